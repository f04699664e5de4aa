//! The cache of assets that were loaded by path, and of which files each was read from.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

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

/// Part of the cache's key, since one Aseprite file can be loaded as an image and as a sheet.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Image,
    Sheet,
    Shader,
    #[cfg(feature = "tiled")]
    Map,
}

#[derive(Clone)]
pub(super) enum Asset {
    Image(Image),
    Sheet(Sheet),
    Shader(Shader),
    #[cfg(feature = "tiled")]
    Map(crate::tilemap::TileMap),
}

pub(super) struct Loaded {
    /// The path as the game gave it, which a reload reads again.
    pub path: PathBuf,
    pub asset: Asset,
    pub sources: Vec<PathBuf>,
}

#[derive(Default)]
pub(super) struct AssetCache {
    pub files: Files,
    pub loaded: BTreeMap<(Kind, PathBuf), Loaded>,
    #[cfg(feature = "tiled")]
    map_images: super::map_images::MapImages,
    #[cfg(feature = "hot-reload")]
    pub watcher: Option<super::watcher::Watcher>,
    #[cfg(feature = "hot-reload")]
    pub reloads: u64,
}

impl AssetCache {
    pub fn load(&mut self, atlas: &mut Atlas, kind: Kind, path: &Path) -> Result<Asset, Error> {
        let key = (kind, canonical_path(path));
        if let Some(loaded) = self.loaded.get(&key) {
            return Ok(loaded.asset.clone());
        }
        let (asset, sources) = self.build(atlas, kind, path, None);
        let asset = asset?;
        self.loaded.insert(key, Loaded { path: path.to_owned(), asset: asset.clone(), sources });
        Ok(asset)
    }

    /// Reads an asset. In a reload it reuses the handles of `previous`, which a failure leaves
    /// unchanged. Also returns the files that it read or tried to read.
    pub fn build(
        &mut self,
        atlas: &mut Atlas,
        kind: Kind,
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
            Kind::Sheet => read_sheet(path, &mut reader).and_then(|data| {
                let old = if let Some(Asset::Sheet(old)) = previous { Some(&old.0) } else { None };
                // Under hot reload, identical frames each keep a handle: the next save may differ.
                let may_share = !self.is_watching();
                let contents = pack_sheet(&data, &name, atlas, old.map(|old| &**old), may_share);
                let contents = contents.map_err(|cause| Error::bad_asset(&name, cause))?;
                Ok(Asset::Sheet(Sheet(Reloadable::next_version(old, contents))))
            }),
            Kind::Shader => reader.read(path).and_then(|bytes| {
                let wgsl = decode_text(&bytes).map_err(|cause| Error::bad_asset(&name, cause))?;
                let program = Arc::new(Program::new(&name, &wgsl)?);
                let old = if let Some(Asset::Shader(old)) = previous { Some(&old.0) } else { None };
                Ok(Asset::Shader(Shader(Reloadable::next_version(old, program))))
            }),
            #[cfg(feature = "tiled")]
            Kind::Map => {
                let old = if let Some(Asset::Map(old)) = previous { Some(old) } else { None };
                self.map_images.load_map(path, &mut reader, atlas, old).map(Asset::Map)
            }
        };
        #[cfg(feature = "hot-reload")]
        if let Some(watcher) = &mut self.watcher {
            reader.sources.iter().for_each(|source| watcher.watch(source));
        }
        (asset, reader.sources)
    }

    pub fn forget_freed(&mut self, atlas: &Atlas) {
        self.loaded.retain(|_, loaded| match &loaded.asset {
            Asset::Image(image) => atlas.contains(*image),
            Asset::Sheet(sheet) => sheet.frames().iter().all(|&frame| atlas.contains(frame)),
            _ => true,
        });
    }

    #[cfg(feature = "tiled")]
    pub fn free_map(&mut self, atlas: &mut Atlas, map: &crate::tilemap::TileMap) {
        let count = self.loaded.len();
        self.loaded.retain(|_, other| !matches!(&other.asset, Asset::Map(other) if other == map));
        if self.loaded.len() < count {
            self.map_images.release(atlas, map.images());
        }
    }

    pub fn is_watching(&self) -> bool {
        cfg_select! {
            feature = "hot-reload" => self.watcher.is_some(),
            _ => false,
        }
    }
}
