//! PNG and JPEG files to straight RGBA. Gamma and colour profiles are ignored, as in art tools.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage};

use super::atlas::{MAX_PIXELS, check_size};

pub(super) fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    let (format, kind) = match image::guess_format(bytes) {
        Ok(ImageFormat::Png) => (ImageFormat::Png, "PNG"),
        Ok(ImageFormat::Jpeg) if !cfg!(feature = "jpeg") => {
            return Err("it is a JPEG, and the engine's \"jpeg\" feature is off".into());
        }
        Ok(ImageFormat::Jpeg) => (ImageFormat::Jpeg, "JPEG"),
        Ok(other) => return Err(format!("not a PNG or JPEG image, but {other:?}")),
        Err(_) => return Err("not a PNG or JPEG image".into()),
    };
    let broken = |cause| format!("cannot decode this {kind}: {cause}");
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(broken)?;
    check_size(decoder.dimensions().into()).map_err(|cause| cause.to_string())?;
    if decoder.total_bytes() > 4 * MAX_PIXELS {
        return Err(format!(
            "at 16 bits a channel, it passes the limit of {} bytes",
            4 * MAX_PIXELS
        ));
    }
    #[cfg(feature = "jpeg")]
    if format == ImageFormat::Jpeg {
        super::jpeg::check_is_whole(bytes)
            .map_err(|cause| format!("cannot decode this JPEG: {cause}"))?;
    }
    // Cameras store a photograph on its side and record the turn.
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(broken)?;
    decoded.apply_orientation(orientation);
    Ok(decoded.into_rgba8())
}
