//! The images that maps use. Maps that share a tileset share its room in the atlas.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use foldhash::quality::FixedState;

use super::files::canonical_path;
use super::load::decode_image;
use crate::error::Error;
use crate::image::Image;
use crate::image::atlas::Atlas;
use crate::math::Color;

/// By file, and by the colour that is made transparent. A file has several versions if it changed
/// between the loading of two maps.
#[derive(Default)]
pub(crate) struct MapImages(HashMap<(PathBuf, Option<Color>), Vec<Shared>>);

struct Shared {
    /// A hash of the file's bytes, so that a reload decodes only what has changed.
    version: u64,
    image: Image,
    users: usize,
}

impl MapImages {
    /// A changed file takes over its old handle if that is `replaceable`.
    pub(crate) fn acquire(
        &mut self,
        atlas: &mut Atlas,
        path: &Path,
        bytes: &[u8],
        key: Option<Color>,
        replaceable: &[Image],
    ) -> Result<Image, Error> {
        let versions = self.0.entry((canonical_path(path), key)).or_default();
        let version = FixedState::default().hash_one(bytes);
        let mut old = None;
        for shared in versions.iter_mut().filter(|shared| atlas.contains(shared.image)) {
            if shared.version == version {
                shared.users += 1;
                return Ok(shared.image);
            }
            if replaceable.iter().any(|image| image.id == shared.image.id) {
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
            atlas.add(&name, &pixels).map_err(|cause| Error::bad_asset(&name, cause))?;
        if let Some(old) = old {
            image = atlas.replace(old.image, image);
            if image.id == old.image.id {
                *old = Shared { version, image, users: old.users + 1 };
                return Ok(image);
            }
        }
        versions.push(Shared { version, image, users: 1 });
        Ok(image)
    }

    /// `images` has each image once for every time that it was acquired.
    pub(crate) fn release(&mut self, atlas: &mut Atlas, images: &[Image]) {
        let mut counts = HashMap::default();
        images.iter().for_each(|image| *counts.entry(image.id).or_insert(0) += 1);
        self.0.retain(|_, versions| {
            let unused = versions.extract_if(.., |shared| {
                shared.users -= counts.get(&shared.image.id).unwrap_or(&0);
                shared.users == 0
            });
            unused.for_each(|shared| atlas.free(shared.image));
            !versions.is_empty()
        });
    }
}
