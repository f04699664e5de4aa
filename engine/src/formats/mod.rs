//! File formats: bytes in, and plain data out. Nothing here knows how assets are cached.
//!
//! `files/signature.rs` tells formats apart by content, never by extension. Still images are in
//! `image/decode.rs`. "A file format" in `docs/extending.md` lists the steps for adding one.

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "bmfont")]
mod bmfont;
#[cfg(feature = "gif")]
mod gif;
#[cfg(any(feature = "ldtk", feature = "sheet-json", feature = "tiled"))]
mod json;
#[cfg(feature = "ldtk")]
mod ldtk;
#[cfg(any(
    feature = "bmfont",
    feature = "ldtk",
    feature = "sheet-gdx",
    feature = "sheet-json",
    feature = "sheet-starling",
    feature = "tiled"
))]
mod linked_image;
#[cfg(any(feature = "ldtk", feature = "tiled"))]
mod map_budget;
pub(crate) mod sheet_data;
#[cfg(feature = "sheet-gdx")]
mod sheet_gdx;
#[cfg(feature = "sheet-json")]
pub(crate) mod sheet_json;
#[cfg(any(feature = "sheet-gdx", feature = "sheet-json", feature = "sheet-starling"))]
mod sheet_page;
#[cfg(feature = "sheet-starling")]
mod sheet_starling;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(any(feature = "bmfont", feature = "sheet-starling", feature = "tiled"))]
mod xml;

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::UVec2;

use self::sheet_data::SheetData;
use crate::error::Error;
use crate::files::paths::resolve;
use crate::files::signature::Format;
use crate::image::{Image, Pixels};
use crate::math::Color;
use crate::text::bitmap_data::BitmapFontData;
use crate::tilemap::data::MapData;

/// A file's contents, shared so that reading an embedded file copies nothing.
pub(crate) type Bytes = Arc<Cow<'static, [u8]>>;

/// How a format reads its file, and the other files that it names.
pub(crate) trait ReadFile {
    fn read(&mut self, path: &Path) -> Result<Bytes, Error>;

    /// The file that the file `referrer` names with `link`. Failing the path as written, that is
    /// the only one that differs in letter case or Unicode form, or else the file of that name
    /// beside `referrer`. Two matches are an error.
    fn find(&mut self, referrer: &Path, link: &str) -> Result<Option<PathBuf>, String>;

    /// The names of the files and folders in `folder`.
    fn list(&self, folder: &Path) -> BTreeSet<OsString>;

    /// Like [`find`](Self::find), but a missing file keeps its written path, for `read` to report.
    fn locate(&mut self, referrer: &Path, link: &str) -> Result<PathBuf, String> {
        Ok(self.find(referrer, link)?.unwrap_or_else(|| resolve(referrer, link)))
    }
}

/// How a map's format gets handles for its images. Maps that share a tileset get the same ones.
pub(crate) trait StoreImage {
    /// Adds an image file. Pixels of the colour `key` become transparent.
    fn add(&mut self, path: &Path, bytes: &[u8], key: Option<Color>) -> Result<Image, Error>;
    /// A handle to a rectangle of `image`.
    fn part(&mut self, image: Image, corner: UVec2, size: UVec2) -> Result<Image, String>;
}

/// Decodes a still image, or the first frame of a GIF or an Aseprite file.
pub(crate) fn decode_image(name: &str, bytes: &[u8]) -> Result<Pixels, Error> {
    #[cfg(feature = "aseprite")]
    if Format::of(bytes) == Some(Format::Aseprite) {
        return aseprite::first_frame(name, bytes).map_err(|cause| Error::bad_asset(name, cause));
    }
    Pixels::decode(name, bytes)
}

/// `normal_layer` names the layer of an Aseprite file that holds normal maps.
pub(crate) fn read_sheet(
    path: &Path,
    normal_layer: Option<&str>,
    files: &mut dyn ReadFile,
) -> Result<SheetData, Error> {
    let bytes = files.read(path)?;
    let sheet = match Format::of(&bytes) {
        None if bytes.is_empty() => Err("it is empty".into()),
        #[cfg(feature = "aseprite")]
        Some(Format::Aseprite) => aseprite::read(&path.to_string_lossy(), &bytes, normal_layer),
        _ if normal_layer.is_some() => Err("only an Aseprite file has layers".into()),
        #[cfg(feature = "gif")]
        Some(Format::Gif) => gif::read(&bytes),
        #[cfg(feature = "sheet-gdx")]
        Some(Format::GdxAtlas) => sheet_gdx::read(path, &bytes, files),
        #[cfg(feature = "sheet-starling")]
        Some(Format::StarlingAtlas) => sheet_starling::read(path, &bytes, files),
        // JSON can start with any key, so it gets whatever is not recognised.
        #[cfg(feature = "sheet-json")]
        Some(Format::JsonSheet) | None => sheet_json::read(path, &bytes, files),
        #[cfg(not(feature = "sheet-json"))]
        None => Err("it is in no known format, and the \"sheet-json\" feature is off".into()),
        Some(other) => Err(other.refusal("a sheet")),
    };
    sheet.map_err(|cause: String| Error::bad_asset(path.display(), cause))
}

pub(crate) fn read_map(
    path: &Path,
    files: &mut dyn ReadFile,
    images: &mut dyn StoreImage,
) -> Result<MapData, Error> {
    let map = read_maps(path, false, files, images)?.pop();
    map.ok_or_else(|| Error::bad_asset(path.display(), "it has no levels"))
}

pub(crate) fn read_world(
    path: &Path,
    files: &mut dyn ReadFile,
    images: &mut dyn StoreImage,
) -> Result<Vec<MapData>, Error> {
    read_maps(path, true, files, images)
}

/// Reads every map in a file if it `is_world`, and otherwise the first.
#[cfg_attr(not(any(feature = "ldtk", feature = "tiled")), allow(unused_variables))]
fn read_maps(
    path: &Path,
    is_world: bool,
    files: &mut dyn ReadFile,
    images: &mut dyn StoreImage,
) -> Result<Vec<MapData>, Error> {
    let bytes = files.read(path)?;
    let maps = match Format::of_map(&bytes) {
        _ if bytes.is_empty() => Err("it is empty".into()),
        #[cfg(feature = "ldtk")]
        Format::Ldtk => {
            ldtk::read(path, &bytes, if is_world { usize::MAX } else { 1 }, files, images)
        }
        #[cfg(feature = "tiled")]
        Format::TiledWorld if is_world => tiled::read_world(path, &bytes, files, images),
        #[cfg(feature = "tiled")]
        Format::TiledWorld => Err("it is a Tiled world: load it with `Assets::world`".into()),
        #[cfg(feature = "tiled")]
        Format::Tiled => tiled::read(path, &bytes, files, images).map(|map| vec![map]),
        other => Err(other.refusal("a Tiled map or an LDtk project")),
    };
    maps.map_err(|cause: String| Error::bad_asset(path.display(), cause))
}

/// Reads `bytes` if they are a bitmap font, whose pages are looked for beside `path`. `None` means
/// that they are for the TrueType and OpenType parser. Any other known format is an error.
#[cfg_attr(not(feature = "bmfont"), allow(unused_variables))]
pub(crate) fn read_bitmap_font(
    path: &Path,
    bytes: &[u8],
    files: &mut dyn ReadFile,
) -> Result<Option<BitmapFontData>, Error> {
    let font = match Format::of(bytes) {
        None | Some(Format::OutlineFont) => Ok(None),
        #[cfg(feature = "bmfont")]
        Some(Format::BitmapFont) => bmfont::read(path, bytes, files).map(Some),
        Some(other) => Err(other.refusal("a TrueType, OpenType or BMFont font")),
    };
    font.map_err(|cause| Error::bad_asset(path.display(), cause))
}
