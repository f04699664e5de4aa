//! Finds the tags around a sound. They are skipped unread, since cover art can look like sound.

use super::{DecodeError, bytes_at, has_at};

const ID3V1_LEN: usize = 128;
const ID3V2_HEADER_LEN: usize = 10;
const APE_FOOTER_LEN: usize = 32;

/// The bytes after any ID3v2 tags at the start.
pub(super) fn skip_id3v2(mut bytes: &[u8]) -> Result<&[u8], DecodeError> {
    while bytes.starts_with(b"ID3") {
        let header: [u8; ID3V2_HEADER_LEN] = bytes_at(bytes, 0).ok_or(DecodeError::CutShort)?;
        // The length has seven bits in each byte.
        let body_len = header[6..].iter().fold(0, |len, byte| len << 7 | usize::from(byte & 0x7f));
        let footer_len = if header[5] & 0x10 != 0 { ID3V2_HEADER_LEN } else { 0 };
        let end = ID3V2_HEADER_LEN + body_len + footer_len;
        bytes = bytes.get(end..).ok_or(DecodeError::CutShort)?;
    }
    Ok(bytes)
}

/// The bytes after an ID3v1 tag at the start, as there is between two joined files.
pub(super) fn skip_id3v1(bytes: &[u8]) -> &[u8] {
    match bytes.split_first_chunk::<ID3V1_LEN>() {
        Some((tag, rest)) if tag.starts_with(b"TAG") => rest,
        _ => bytes,
    }
}

/// The bytes before an APE tag and an ID3v1 tag at the end, which come in that order.
pub(super) fn without_end_tags(mut bytes: &[u8]) -> &[u8] {
    if let Some((rest, tag)) = bytes.split_last_chunk::<ID3V1_LEN>()
        && tag.starts_with(b"TAG")
    {
        bytes = rest;
    }
    if let Some(footer) = bytes.last_chunk::<APE_FOOTER_LEN>()
        && footer.starts_with(b"APETAGEX")
        && let Some(len) = bytes_at(footer, 12)
    {
        // The length leaves out the header, which is optional and as long as the footer.
        bytes = &bytes[..bytes.len().saturating_sub(u32::from_le_bytes(len) as usize)];
        let header = bytes.len().saturating_sub(APE_FOOTER_LEN);
        if has_at(bytes, header, b"APETAGEX") {
            bytes = &bytes[..header];
        }
    }
    bytes
}

/// Whether `bytes` start with a tag that goes at the end of a file.
pub(super) fn is_end_tag(bytes: &[u8]) -> bool {
    [&b"TAG"[..], b"APETAGEX", b"LYRICSBEGIN"].iter().any(|name| bytes.starts_with(name))
}
