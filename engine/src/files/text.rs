//! Decoding the bytes of a text file.

use std::borrow::Cow;

/// Parsed text takes many times its size.
const MAX_TEXT_BYTES: usize = 32 << 20;

pub(crate) fn check_text_size(bytes: &[u8]) -> Result<(), String> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(format!("it passes the limit of {} MiB for text", MAX_TEXT_BYTES >> 20));
    }
    Ok(())
}

/// UTF-8 with or without a byte-order mark, or UTF-16 with one, as Windows editors save it.
pub(crate) fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    check_text_size(bytes)?;
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = rest.as_chunks().0.iter().copied().map(unit);
        char::decode_utf16(units)
            .collect::<Result<String, _>>()
            .map(Cow::Owned)
            .map_err(|cause| format!("broken UTF-16: {cause}"))
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest)
            .map(Cow::Borrowed)
            .map_err(|cause| format!("not UTF-8 text: {cause}")),
    }
}
