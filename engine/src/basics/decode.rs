//! PNG and JPEG files to straight RGBA. Gamma and colour profiles are ignored, as in art tools.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use super::atlas::check_size;

pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    let (format, kind) = match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => (ImageFormat::Png, "PNG"),
        Ok(ImageFormat::Jpeg) if !cfg!(feature = "jpeg") => {
            return Err("it is a JPEG, and the engine's \"jpeg\" feature is off".into());
        }
        Ok(ImageFormat::Jpeg) if !is_whole_jpeg(bytes) => {
            return Err("cannot decode this JPEG: it is cut short".into());
        }
        Ok(ImageFormat::Jpeg) => (ImageFormat::Jpeg, "JPEG"),
        Ok(other) => return Err(format!("not a PNG or JPEG image, but {other:?}")),
        Err(_) => return Err("not a PNG or JPEG image".into()),
    };
    let broken = |cause| format!("cannot decode this {kind}: {cause}");
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(broken)?;
    check_size(decoder.dimensions().into()).map_err(|cause| cause.to_string())?;
    // Cameras store a photograph on its side and record the turn.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(broken)?;
    decoded.apply_orientation(orientation);
    Ok(decoded.into_rgba8())
}

/// The decoder pads a half-written file with grey instead of failing.
fn is_whole_jpeg(mut bytes: &[u8]) -> bool {
    // The segments before the first scan are skipped, since a thumbnail has an end marker too.
    loop {
        bytes = match bytes {
            [0xff, 0xda, scans @ ..] => return scans.windows(2).any(|pair| pair == [0xff, 0xd9]),
            [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] => {
                bytes.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, rest @ ..] => rest,
            [] => return false,
        };
    }
}
