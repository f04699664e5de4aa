//! Tells a sound's format from its signature, or else from the frames of an MP3.

use super::{DecodeError, mp3};
use crate::files::signature::Format as FileFormat;

pub(super) enum Format {
    Wav,
    Ogg,
    Mp3,
    Flac,
}

/// How far into a file an MP3's first frames may be, in bytes.
const MAX_MP3_SEARCH: usize = 1 << 18;

pub(super) fn identify(bytes: &[u8]) -> Result<Format, DecodeError> {
    let signed = FileFormat::of(bytes);
    match signed {
        Some(FileFormat::Wav) => return Ok(Format::Wav),
        Some(FileFormat::Ogg) => return Ok(Format::Ogg),
        Some(FileFormat::Flac) => return Ok(Format::Flac),
        _ if mp3::starts_with_frames(bytes) => return Ok(Format::Mp3),
        Some(FileFormat::UnsupportedSound(name)) => return Err(DecodeError::Unsupported(name)),
        _ => {}
    }
    // An MP3 has no header, and may start with padding or in the middle of a frame.
    if mp3::find_frames(&bytes[..bytes.len().min(MAX_MP3_SEARCH)]).is_some() {
        return Ok(Format::Mp3);
    }
    // These start as an MP3's frame does, and differ in the two bits that give the layer.
    let name = match bytes {
        [0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9, ..] => "AAC",
        [0xff, 0xf4 | 0xf5 | 0xfc | 0xfd, ..] => "MP2",
        [0xff, 0xf2 | 0xf3 | 0xfa | 0xfb, 0x00..0x10, ..] => "free-format MP3",
        [0xff, 0xe2 | 0xe3 | 0xf2 | 0xf3 | 0xfa | 0xfb, ..] => return Err(DecodeError::CutShort),
        [] => return Err(DecodeError::Empty),
        _ => return Err(signed.map_or(DecodeError::Unknown, DecodeError::NotSound)),
    };
    Err(DecodeError::Unsupported(name))
}
