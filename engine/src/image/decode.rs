//! Decodes PNG, JPEG, GIF and BMP to straight RGBA. Gamma and colour profiles are ignored, as in
//! art tools.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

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
    let broken = |cause| format!("cannot decode this {kind}: {cause}");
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
    Ok(decoded.into_rgba8())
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
