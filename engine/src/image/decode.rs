//! Decodes PNG, JPEG, GIF and BMP to straight RGBA. Gamma and colour profiles are ignored, as in
//! art tools.

use std::error::Error;
use std::io::{Cursor, ErrorKind};

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage};

use super::atlas::{MAX_PIXELS, check_size};
use crate::files::signature::Format;

pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    const WANTED: &str = "a PNG, JPEG, GIF or BMP image";
    let (format, kind) = match Format::of(bytes) {
        Some(Format::Png) => (ImageFormat::Png, "PNG"),
        Some(Format::Jpeg) if cfg!(feature = "jpeg") => (ImageFormat::Jpeg, "JPEG"),
        Some(Format::Gif) if cfg!(feature = "gif") => (ImageFormat::Gif, "GIF"),
        Some(Format::Bmp) if cfg!(feature = "bmp") => (ImageFormat::Bmp, "BMP"),
        Some(other) => return Err(other.refusal(WANTED)),
        None => return Err(format!("not {WANTED}")),
    };
    let broken = |cause| describe_failure(kind, &cause);
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(broken)?;
    check_size(decoder.dimensions().into()).map_err(|cause| cause.to_string())?;
    let max_bytes = 4 * MAX_PIXELS;
    if decoder.total_bytes() > max_bytes {
        return Err(format!("at 16 bits a channel, it passes the limit of {max_bytes} bytes"));
    }
    // The decoder fills in the missing part of a truncated JPEG. Its strict mode would not, but
    // that also refuses files with harmless quirks.
    if format == ImageFormat::Jpeg && !has_end_marker(bytes) {
        return Err("cannot decode this JPEG: it is cut short".into());
    }
    // Cameras store a photograph unrotated, with its orientation in the Exif data.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(broken)?;
    decoded.apply_orientation(orientation);
    let mut pixels = decoded.into_rgba8();
    if format == ImageFormat::Bmp {
        restore_bmp_alpha(bytes, &mut pixels);
    }
    Ok(pixels)
}

/// Says why a file of this `kind`, such as "GIF", cannot be decoded.
pub(crate) fn describe_failure(kind: &str, error: &ImageError) -> String {
    let cause = match error {
        // The outer error only repeats the format's name.
        ImageError::Decoding(outer) => outer.source().unwrap_or(outer).to_string(),
        _ => error.to_string(),
    };
    // The type of the GIF decoder's error is not public in `image`, so its text has to do.
    let is_cut_short = cause == "Unexpected End of File"
        || matches!(error, ImageError::IoError(io) if io.kind() == ErrorKind::UnexpectedEof);
    format!("cannot decode this {kind}: {}", if is_cut_short { "it is cut short" } else { &cause })
}

/// In a 32-bit BMP with no channel masks, `image` skips each pixel's fourth byte. Some programs
/// store alpha there and others zeros, so it is alpha unless it is all zeros, as in SDL.
fn restore_bmp_alpha(bytes: &[u8], pixels: &mut RgbaImage) {
    let Some(header) = bytes.first_chunk::<34>() else { return };
    let field = |at: usize| i32::from_le_bytes([0, 1, 2, 3].map(|byte| header[at + byte]));
    let (data_start, header_size, height) = (field(10), field(14), field(22));
    let (bits, compression) = (field(26) >> 16, field(30));
    if header_size < 40 || bits != 32 || compression != 0 {
        return;
    }
    let data = bytes.get(data_start as usize..).and_then(|data| data.get(..pixels.len()));
    let stored = data.unwrap_or_default().as_chunks::<4>().0;
    if stored.iter().all(|pixel| pixel[3] == 0) {
        return;
    }
    let mut rows = Vec::from_iter(stored.chunks(pixels.width() as usize));
    // Rows are stored from the bottom up, unless the height is negative.
    if height > 0 {
        rows.reverse();
    }
    for (pixel, stored) in pixels.pixels_mut().zip(rows.into_iter().flatten()) {
        pixel[3] = stored[3];
    }
}

/// Whether a JPEG's markers lead to its end-of-image marker. Searching for the marker would not do:
/// an embedded thumbnail has one of its own, and phones append other data after the real one.
fn has_end_marker(mut bytes: &[u8]) -> bool {
    while let Some(at) = bytes.windows(2).position(|pair| matches!(pair, [0xff, 0x01..=0xfe])) {
        let segment_length = match bytes[at + 1..] {
            [0xd9, ..] => return true,
            // The start-of-image and restart markers have no segment after them.
            [0x01 | 0xd0..=0xd8, ..] => 0,
            [_, high, low, ..] => usize::from(u16::from_be_bytes([high, low])),
            _ => return false,
        };
        bytes = bytes.get(at + 2 + segment_length..).unwrap_or_default();
    }
    false
}
