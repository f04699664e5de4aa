//! Aseprite's own files, flattened as its editor shows them.
//!
//! The chunks are read here because the crates that do it either panic and allocate without bound
//! on broken files, or refuse good ones, such as those with more than 256 palette colours.

mod blend;
mod cursor;
mod document;
mod flatten;
mod limits;

use glam::{UVec2, uvec2};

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
        let (image, duration) = (trim(&pixels), frame.duration);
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

fn trim(pixels: &Pixels) -> TrimmedImage {
    let (mut min, mut end) = (pixels.size(), UVec2::ZERO);
    let rows = pixels.as_bytes().as_chunks::<4>().0.chunks(pixels.size().x as usize);
    for (row, y) in rows.zip(0..) {
        let shows = |pixel: &[u8; 4]| pixel[3] > 0;
        if let Some((first, last)) = row.iter().position(shows).zip(row.iter().rposition(shows)) {
            min = min.min(uvec2(first as u32, y));
            end = end.max(uvec2(last as u32, y) + 1);
        }
    }
    let min = min.min(end);
    TrimmedImage::new(pixels.size(), min, end - min, |at| pixels.get(min.x + at.x, min.y + at.y))
}
