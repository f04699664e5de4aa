//! Aseprite's own files, flattened as its editor shows them.
//!
//! The chunks are read here because the crates that do it either panic and allocate without bound
//! on broken files, or refuse good ones, such as those with more than 256 palette colours.

mod blend;
mod cursor;
mod document;
mod flatten;
mod limits;

use self::document::Document;
use self::flatten::Flattener;
use super::sheet_data::{FrameData, SheetData, TrimmedImage};
use crate::image::Pixels;

/// Blending this many pixels can take a second, so a larger file is first checked for damage.
const SLOW_PIXELS: u64 = 1 << 25;

/// Frames are named by their index, from `"0"`.
pub(super) fn read(name: &str, bytes: &[u8]) -> Result<SheetData, String> {
    let document = Document::parse(name, bytes)?;
    let work = limits::check(&document, &document.frames)?;
    let mut flattener = Flattener::new(&document)?;
    if work > SLOW_PIXELS {
        flattener.check_cels()?;
    }
    let mut data = SheetData::default();
    for (index, frame) in document.frames.iter().enumerate() {
        let pixels = flattener.frame(index).map_err(|cause| format!("frame {index}: {cause}"))?;
        let (image, duration) = (TrimmedImage::of(&pixels), frame.duration);
        data.frames.push(FrameData { name: index.to_string(), image, duration, pivot: None });
    }
    (data.clips, data.slices) = (document.tags, document.slices);
    Ok(data)
}

pub(super) fn first_frame(name: &str, bytes: &[u8]) -> Result<Pixels, String> {
    let document = Document::parse(name, bytes)?;
    limits::check(&document, &document.frames[..1])?;
    Flattener::new(&document)?.frame(0)
}
