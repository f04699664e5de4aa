//! The assets that were loaded by path: how often each was, and which files it was read from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use super::files::Files;
use super::sheet_packing::pack_sheet;
use crate::animation::Sheet;
use crate::draw::Shader;
use crate::draw::shader::program::Program;
use crate::error::Error;
use crate::files::paths::canonical_path;
use crate::files::reloadable::Reloadable;
use crate::files::text::decode_text;
use crate::formats::{ReadFile, decode_image, read_sheet};
use crate::image::Image;
use crate::image::atlas::Atlas;
use crate::image::handle::ImageId;
use crate::tilemap::{MapWorld, TileMap};

/// Part of the cache's key, since one Aseprite file can be loaded as an image and as a sheet.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Image,
    /// With the name of the layer that holds its normal maps, if it has them.
    Sheet(Option<String>),
    Shader,
    Map,
    World,
}

#[derive(Clone)]
pub(super) enum Asset {
    Image(Image),
    Sheet(Sheet),
    Shader(Shader),
    Map(TileMap),
    World(MapWorld),
}

/// Finds an asset in the cache from the handle that the game holds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum AssetId {
    Image(ImageId),
    Reloadable(u64),
}

impl Asset {
    fn id(&self) -> AssetId {
        match self {
            Self::Image(image) => AssetId::Image(image.id),
            Self::Sheet(sheet) => AssetId::Reloadable(sheet.0.id()),
            Self::Shader(shader) => AssetId::Reloadable(shader.0.id()),
            Self::Map(map) => AssetId::Reloadable(map.id()),
            Self::World(world) => AssetId::Reloadable(world.id()),
        }
    }

    /// False for a sheet whose frames the game has freed one by one.
    pub fn is_whole(&self, atlas: &Atlas) -> bool {
        let Self::Sheet(sheet) = self else { return true };
        sheet.frames().iter().all(|&frame| atlas.contains(frame))
    }
}

pub(super) type Key = (Kind, PathBuf);

pub(super) struct Loaded {
    /// The path as the game gave it, which a reload reads again.
    pub path: PathBuf,
    pub asset: Asset,
    pub sources: Vec<PathBuf>,
    /// The loads that have not yet been matched by a free.
    loads: usize,
}

#[derive(Default)]
pub(super) struct AssetCache {
    pub files: Files,
    loaded: BTreeMap<Key, Loaded>,
    keys: HashMap<AssetId, Key>,
    map_images: super::map_images::MapImages,
    #[cfg(feature = "hot-reload")]
    pub watcher: Option<super::watcher::Watcher>,
    #[cfg(feature = "hot-reload")]
    pub reloads: u64,
}

impl AssetCache {
    pub fn load(&mut self, atlas: &mut Atlas, kind: Kind, path: &Path) -> Result<Asset, Error> {
        let key = (kind, canonical_path(path));
        if let Some(loaded) = self.loaded.get_mut(&key)
            && loaded.asset.is_whole(atlas)
        {
            loaded.loads += 1;
            return Ok(loaded.asset.clone());
        }
        let (asset, sources) = self.build(atlas, &key.0, path, None);
        let asset = asset?;
        self.insert(key, Loaded { path: path.to_owned(), asset: asset.clone(), sources, loads: 1 });
        Ok(asset)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Loaded)> {
        self.loaded.iter()
    }

    pub fn insert(&mut self, key: Key, loaded: Loaded) {
        self.remove(&key);
        self.keys.insert(loaded.asset.id(), key.clone());
        self.loaded.insert(key, loaded);
    }

    pub fn remove(&mut self, key: &Key) -> Option<Loaded> {
        let loaded = self.loaded.remove(key)?;
        self.keys.remove(&loaded.asset.id());
        Some(loaded)
    }

    /// Takes back one load. Returns whether none is left, as for what was never loaded by path.
    pub fn release(&mut self, id: AssetId) -> bool {
        let Some(key) = self.keys.get(&id).cloned() else { return true };
        if let Some(loaded) = self.loaded.get_mut(&key)
            && loaded.loads > 1
        {
            loaded.loads -= 1;
            return false;
        }
        self.remove(&key);
        true
    }

    /// Reads an asset. In a reload it reuses the handles of `previous`, which a failure leaves
    /// unchanged. Also returns the files that it read or tried to read.
    pub fn build(
        &mut self,
        atlas: &mut Atlas,
        kind: &Kind,
        path: &Path,
        previous: Option<&Asset>,
    ) -> (Result<Asset, Error>, Vec<PathBuf>) {
        let name = path.to_string_lossy();
        let mut reader = self.files.reader();
        let asset = match kind {
            Kind::Image => reader.read(path).and_then(|bytes| {
                let image = atlas.add(&name, &decode_image(&name, &bytes)?);
                let image = image.map_err(|cause| Error::bad_asset(&name, cause))?;
                Ok(Asset::Image(match previous {
                    Some(&Asset::Image(old)) => atlas.replace(old, image),
                    _ => image,
                }))
            }),
            Kind::Sheet(normal_layer) => read_sheet(path, normal_layer.as_deref(), &mut reader)
                .and_then(|data| {
                    let old =
                        if let Some(Asset::Sheet(old)) = previous { Some(&old.0) } else { None };
                    // Under hot reload, identical frames each keep a handle: the next save may differ.
                    let may_share = !self.is_watching();
                    let contents =
                        pack_sheet(&data, &name, atlas, old.map(|old| &**old), may_share);
                    let contents = contents.map_err(|cause| Error::bad_asset(&name, cause))?;
                    Ok(Asset::Sheet(Sheet(Reloadable::next_version(old, contents))))
                }),
            Kind::Shader => reader.read(path).and_then(|bytes| {
                let wgsl = decode_text(&bytes).map_err(|cause| Error::bad_asset(&name, cause))?;
                let program = Arc::new(Program::new(&name, &wgsl)?);
                let old = if let Some(Asset::Shader(old)) = previous { Some(&old.0) } else { None };
                Ok(Asset::Shader(Shader(Reloadable::next_version(old, program))))
            }),
            Kind::Map => {
                let old = if let Some(Asset::Map(old)) = previous { Some(old) } else { None };
                self.map_images.load_map(path, &mut reader, atlas, old).map(Asset::Map)
            }
            Kind::World => {
                let old = if let Some(Asset::World(old)) = previous { Some(old) } else { None };
                self.map_images.load_world(path, &mut reader, atlas, old).map(Asset::World)
            }
        };
        #[cfg(feature = "hot-reload")]
        if let Some(watcher) = &mut self.watcher {
            reader.sources.iter().for_each(|source| watcher.watch(source));
        }
        (asset, reader.sources)
    }

    /// `id` and `images` are those of a map or a world.
    pub fn free_map(&mut self, atlas: &mut Atlas, id: u64, images: &[Image]) {
        let id = AssetId::Reloadable(id);
        if self.keys.contains_key(&id) && self.release(id) {
            self.map_images.release(atlas, images);
        }
    }

    pub fn is_watching(&self) -> bool {
        cfg_select! {
            feature = "hot-reload" => self.watcher.is_some(),
            _ => false,
        }
    }
}
