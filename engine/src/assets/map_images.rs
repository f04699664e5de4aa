//! Loads maps, and counts the users of their images, so that maps can share a tileset's pixels.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};
use glam::UVec2;

use crate::error::Error;
use crate::files::paths::canonical_path;
use crate::formats::{ReadFile, StoreImage, decode_image, read_map, read_world};
use crate::image::Image;
use crate::image::atlas::Atlas;
use crate::image::handle::ImageId;
use crate::math::Color;
use crate::tilemap::{MapWorld, TileMap};

/// A file, and the colour that is made transparent in it.
type Source = (PathBuf, Option<Color>);

#[derive(Default)]
pub(super) struct MapImages {
    /// One file has several versions here if it changed between the loading of two maps.
    versions: HashMap<Source, Vec<Shared>>,
    sources: HashMap<ImageId, Source>,
}

struct Shared {
    /// A hash of the file's bytes, so that a reload decodes only what has changed.
    version: u64,
    image: Image,
    users: usize,
}

impl MapImages {
    /// With `previous` this is a reload, and that map's clones show the new contents.
    pub fn load_map(
        &mut self,
        path: &Path,
        files: &mut dyn ReadFile,
        atlas: &mut Atlas,
        previous: Option<&TileMap>,
    ) -> Result<TileMap, Error> {
        let old_images = previous.map_or(&[][..], TileMap::images);
        let (data, images) = self.load(atlas, old_images, |store| read_map(path, files, store))?;
        Ok(TileMap::build(data, images, previous))
    }

    pub fn load_world(
        &mut self,
        path: &Path,
        files: &mut dyn ReadFile,
        atlas: &mut Atlas,
        previous: Option<&MapWorld>,
    ) -> Result<MapWorld, Error> {
        let old_images = previous.map_or(&[][..], MapWorld::images);
        let (maps, images) =
            self.load(atlas, old_images, |store| read_world(path, files, store))?;
        Ok(MapWorld::build(path.to_string_lossy().into_owned(), maps, images, previous))
    }

    /// Also returns the images that `read` added. If it succeeds, they replace `old_images`.
    fn load<T>(
        &mut self,
        atlas: &mut Atlas,
        old_images: &[Image],
        read: impl FnOnce(&mut dyn StoreImage) -> Result<T, Error>,
    ) -> Result<(T, Vec<Image>), Error> {
        let old_ids = old_images.iter().map(|image| image.id).collect();
        let mut loader = ImageLoader { shared: self, atlas, old_ids, added: Vec::new() };
        let data = read(&mut loader);
        let added = loader.added;
        let data = data.inspect_err(|_| self.release(atlas, &added))?;
        self.release(atlas, old_images);
        Ok((data, added))
    }

    /// Removes one user from an image for each time it is listed, and frees those with none left.
    pub fn release(&mut self, atlas: &mut Atlas, images: &[Image]) {
        for image in images {
            let Some(source) = self.sources.get(&image.id) else { continue };
            let Some(versions) = self.versions.get_mut(source) else { continue };
            let Some(index) = versions.iter().position(|it| it.image.id == image.id) else {
                continue;
            };
            versions[index].users -= 1;
            if versions[index].users == 0 {
                atlas.free(versions.remove(index).image);
                if versions.is_empty() {
                    self.versions.remove(source);
                }
                self.sources.remove(&image.id);
            }
        }
    }
}

/// Stores the images of one map while it loads.
struct ImageLoader<'a> {
    shared: &'a mut MapImages,
    atlas: &'a mut Atlas,
    /// In a reload, the images of the previous version. A changed file reuses its old handle.
    old_ids: HashSet<ImageId>,
    /// An entry for each successful call of `add`.
    added: Vec<Image>,
}

impl StoreImage for ImageLoader<'_> {
    fn add(&mut self, path: &Path, bytes: &[u8], key: Option<Color>) -> Result<Image, Error> {
        let image = self.acquire(path, bytes, key)?;
        self.added.push(image);
        Ok(image)
    }

    fn part(&mut self, image: Image, corner: UVec2, size: UVec2) -> Result<Image, String> {
        self.atlas.part(image, corner, size).map_err(|cause| cause.to_string())
    }
}

impl ImageLoader<'_> {
    fn acquire(&mut self, path: &Path, bytes: &[u8], key: Option<Color>) -> Result<Image, Error> {
        let source = (canonical_path(path), key);
        let versions = self.shared.versions.entry(source.clone()).or_default();
        let version = FixedState::default().hash_one(bytes);
        let mut old = None;
        for shared in versions.iter_mut().filter(|shared| self.atlas.contains(shared.image)) {
            if shared.version == version {
                shared.users += 1;
                return Ok(shared.image);
            }
            if self.old_ids.contains(&shared.image.id) {
                old = Some(shared);
            }
        }
        let name = path.to_string_lossy();
        let mut pixels = decode_image(&name, bytes)?;
        if let Some(key) = key {
            let keyed = pixels.rgba_mut().iter_mut().filter(|pixel| **pixel == key.to_array());
            keyed.for_each(|pixel| *pixel = [0; 4]);
        }
        let mut image =
            self.atlas.add(&name, &pixels).map_err(|cause| Error::bad_asset(&name, cause))?;
        if let Some(old) = old {
            image = self.atlas.replace(old.image, image);
            if image.id == old.image.id {
                *old = Shared { version, image, users: old.users + 1 };
                return Ok(image);
            }
        }
        versions.push(Shared { version, image, users: 1 });
        self.shared.sources.insert(image.id, source);
        Ok(image)
    }
}
