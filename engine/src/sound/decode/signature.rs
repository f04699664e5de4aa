//! Tells a sound's format from its first bytes.

use super::{DecodeError, has_at, mp3};

pub(super) enum Format {
    Wav,
    Ogg,
    Mp3,
    Flac,
}

/// How far into a file an MP3's first frames may be, in bytes.
const MAX_MP3_SEARCH: usize = 1 << 18;

/// Formats that are refused by name: an offset, the bytes there, and the name.
const UNSUPPORTED: &[(usize, &[u8], &str)] = &[
    (8, b"AIFF", "AIFF"),
    (8, b"AIFC", "AIFF"),
    (4, b"ftyp", "MP4 or M4A (AAC or ALAC)"),
    (0, b"ADIF", "AAC"),
    (0, b"\x30\x26\xb2\x75\x8e\x66\xcf\x11", "WMA"),
    (8, b"XWMA", "xWMA"),
    (0, b"\x1a\x45\xdf\xa3", "WebM or Matroska"),
    (0, b"caff", "Core Audio (CAF)"),
    (0, b".snd", "Sun AU"),
    (0, b"RF64", "RF64 WAV"),
    (0, b"RIFX", "big-endian WAV"),
    (0, b"riff\x2e\x91\xcf\x11", "Wave64"),
    (0, b"wvpk", "WavPack"),
    (0, b"MAC ", "Monkey's Audio"),
    (0, b"MPCK", "Musepack"),
    (0, b"qoaf", "QOA"),
    (0, b"#!AMR", "AMR"),
    (0, b"\x0b\x77", "AC-3"),
    (0, b"Creative Voice File", "Creative Voice (VOC)"),
    (0, b"FSB5", "an FMOD sound bank"),
    (8, b"FEV ", "an FMOD sound bank"),
    (0, b"BKHD", "a Wwise sound bank"),
    (0, b"MThd", "MIDI"),
    (8, b"RMID", "MIDI"),
    (8, b"sfbk", "a SoundFont"),
    (0, b"NESM\x1a", "NES music (NSF)"),
    (0, b"Vgm ", "chip music (VGM)"),
    (0, b"Extended Module:", "a tracker module (XM)"),
    (0, b"IMPM", "a tracker module (IT)"),
    (44, b"SCRM", "a tracker module (S3M)"),
    (1080, b"M.K.", "a tracker module (MOD)"),
    (1080, b"M!K!", "a tracker module (MOD)"),
    (1080, b"FLT4", "a tracker module (MOD)"),
    (1081, b"CHN", "a tracker module (MOD)"),
];

pub(super) fn identify(bytes: &[u8]) -> Result<Format, DecodeError> {
    if bytes.starts_with(b"RIFF") && has_at(bytes, 8, b"WAVE") {
        return Ok(Format::Wav);
    }
    if bytes.starts_with(b"OggS") {
        return Ok(Format::Ogg);
    }
    if bytes.starts_with(b"fLaC") {
        return Ok(Format::Flac);
    }
    if mp3::starts_with_frames(bytes) {
        return Ok(Format::Mp3);
    }
    if let Some((.., name)) = UNSUPPORTED.iter().find(|(at, text, _)| has_at(bytes, *at, text)) {
        return Err(DecodeError::Unsupported(name));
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
        _ => return Err(DecodeError::Unknown),
    };
    Err(DecodeError::Unsupported(name))
}
