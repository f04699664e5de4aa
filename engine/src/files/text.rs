//! Decoding the bytes of a text file.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

/// Lower than the limit for other files, because parsed text takes many times its size in memory.
const MAX_TEXT_BYTES: usize = 32 << 20;

/// Decodes UTF-8, or UTF-16 with a byte-order mark, as Windows editors save it.
pub(crate) fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    check_text_size(bytes)?;
    decode_text_as(UTF_8, bytes)
}

pub(crate) fn check_text_size(bytes: &[u8]) -> Result<(), String> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(format!("it passes the limit of {} MiB for text", MAX_TEXT_BYTES >> 20));
    }
    Ok(())
}

/// A byte-order mark overrides `encoding`. The caller limits the size.
pub(crate) fn decode_text_as<'a>(
    encoding: &'static Encoding,
    bytes: &'a [u8],
) -> Result<Cow<'a, str>, String> {
    let (text, encoding, is_malformed) = encoding.decode(without_odd_byte(bytes));
    if is_malformed {
        let line = text.split('\n').take_while(|line| !line.contains('\u{fffd}')).count() + 1;
        return Err(format!("line {line} is not {} text", encoding.name()));
    }
    Ok(text)
}

/// Like [`decode_text_as`], but malformed bytes become U+FFFD.
pub(crate) fn decode_text_lossy<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Cow<'a, str> {
    encoding.decode(without_odd_byte(bytes)).0
}

/// Each line that is not blank, trimmed, with its number from 1. A line ends in LF, CRLF or CR.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    (1..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// UTF-16 comes in pairs of bytes. An odd one at the end is a newline that a tool appended.
fn without_odd_byte(bytes: &[u8]) -> &[u8] {
    let is_utf16 = matches!(Encoding::for_bom(bytes), Some((_, 2)));
    if is_utf16 { &bytes[..bytes.len() / 2 * 2] } else { bytes }
}
