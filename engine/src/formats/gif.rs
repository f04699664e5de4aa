//! A GIF's frames as a sheet, each drawn over those before it as a browser shows them.

use std::io::Cursor;
use std::time::Duration;

use glam::UVec2;
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageDecoder, Limits};

use super::sheet_data::{FrameData, SheetData, TrimmedImage, check_stored_pixels};
use crate::animation::sheet::DEFAULT_FRAME_TIME;
use crate::image::Pixels;
use crate::image::atlas::check_size;
use crate::image::decode::describe_failure;

/// Browsers take a shorter delay than this to mean that the file gives none.
const MIN_DELAY: Duration = Duration::from_millis(20);
/// The minimum charge for a frame, since even a tiny one takes a slot in the atlas.
const MIN_FRAME_PIXELS: u64 = 1024;

/// Frames are named by their index, from `"0"`.
pub(super) fn read(bytes: &[u8]) -> Result<SheetData, String> {
    let broken = |cause| describe_failure("GIF", &cause);
    let mut decoder = GifDecoder::new(Cursor::new(bytes)).map_err(broken)?;
    let size = UVec2::from(decoder.dimensions());
    check_size(size).map_err(|cause| cause.to_string())?;
    let frame_pixels = u64::from(size.element_product()).max(MIN_FRAME_PIXELS);
    // A frame has a size of its own, which may overhang. The decoder holds it and two canvases.
    let mut limits = Limits::no_limits();
    limits.max_alloc = Some(4 * 4 * frame_pixels);
    decoder.set_limits(limits).map_err(broken)?;
    let mut data = SheetData::default();
    for (index, frame) in decoder.into_frames().enumerate() {
        check_stored_pixels((index as u64 + 1) * frame_pixels)?;
        let frame = frame.map_err(|cause| format!("frame {index}: {}", broken(cause)))?;
        let delay = Duration::from(frame.delay());
        let pixels = Pixels::from_rgba(size, frame.into_buffer().as_chunks().0.to_vec());
        data.frames.push(FrameData {
            name: index.to_string(),
            image: TrimmedImage::of(&pixels),
            duration: if delay < MIN_DELAY { DEFAULT_FRAME_TIME } else { delay },
            pivot: None,
        });
    }
    Ok(data)
}
