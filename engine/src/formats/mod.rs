//! File formats: bytes in, and plain data out. Nothing here knows how assets are cached.
//!
//! Formats are told apart by content, never by extension. PNG and JPEG are in `image/decode.rs`. "A
//! file format" in `docs/extending.md` lists the steps for adding one.

#[cfg(feature = "aseprite")]
mod aseprite;
#[cfg(feature = "bmfont")]
mod bmfont;
#[cfg(any(feature = "sheet-json", feature = "tiled"))]
mod json;
#[cfg(any(feature = "bmfont", feature = "sheet-json", feature = "tiled"))]
mod linked_image;
pub(crate) mod sheet_data;
#[cfg(feature = "sheet-json")]
pub(crate) mod sheet_json;
#[cfg(feature = "sheet-json")]
mod sheet_page;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(any(feature = "bmfont", feature = "tiled"))]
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
#[cfg(feature = "tiled")]
use crate::tilemap::data::MapData;

/// A file's contents, shared so that reading an embedded file copies nothing.
pub(crate) type Bytes = Arc<Cow<'static, [u8]>>;

/// How a format reads its file, and the other files that it names.
pub(crate) trait ReadFile {
    fn read(&mut self, path: &Path) -> Result<Bytes, Error>;

    /// The file that the file `referrer` names with `link`. Failing the path as written, that is the
    /// only one that differs in letter case or Unicode form, or else the file of that name beside
    /// `referrer`. Two matches are an error.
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

/// Decodes a PNG or a JPEG, or the first frame of an Aseprite file.
pub(crate) fn decode_image(name: &str, bytes: &[u8]) -> Result<Pixels, Error> {
    if !is_aseprite(bytes) {
        return Pixels::decode(name, bytes);
    }
    let pixels = cfg_select! {
        feature = "aseprite" => aseprite::first_frame(name, bytes),
        _ => Err(feature_is_off("aseprite")),
    };
    pixels.map_err(|cause| Error::bad_asset(name, cause))
}

pub(crate) fn read_sheet(path: &Path, files: &mut dyn ReadFile) -> Result<SheetData, Error> {
    let bytes = files.read(path)?;
    let sheet = if is_aseprite(&bytes) {
        cfg_select! {
            feature = "aseprite" => aseprite::read(&path.to_string_lossy(), &bytes),
            _ => Err(feature_is_off("aseprite")),
        }
    } else {
        cfg_select! {
            feature = "sheet-json" => sheet_json::read(path, &bytes, files),
            _ => Err(feature_is_off("sheet-json")),
        }
    };
    sheet.map_err(|cause| Error::bad_asset(path.display(), cause))
}

#[cfg(feature = "tiled")]
pub(crate) fn read_map(
    path: &Path,
    files: &mut dyn ReadFile,
    images: &mut dyn StoreImage,
) -> Result<MapData, Error> {
    let bytes = files.read(path)?;
    tiled::read(path, &bytes, files, images)
        .map_err(|cause| Error::bad_asset(path.display(), cause))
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
        Some(other) => Err(other.refusal("a font")),
    };
    font.map_err(|cause| Error::bad_asset(path.display(), cause))
}

fn is_aseprite(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

#[allow(dead_code, reason = "it is used only when a feature is off")]
fn feature_is_off(feature: &str) -> String {
    format!("it needs the engine's {feature:?} feature, which is off")
}
