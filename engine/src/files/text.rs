//! Decoding the bytes of a text file.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

/// Lower than the limit for other files, because parsed text takes many times its size in memory.
const MAX_TEXT_BYTES: usize = 32 << 20;

/// Decodes UTF-8, or UTF-16 with a byte-order mark, as Windows editors save it.
pub(crate) fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    decode_text_as(UTF_8, bytes)
}

/// A byte-order mark overrides `encoding`.
pub(crate) fn decode_text_as<'a>(
    encoding: &'static Encoding,
    bytes: &'a [u8],
) -> Result<Cow<'a, str>, String> {
    if bytes.len() > MAX_TEXT_BYTES {
        return Err(format!("it passes the limit of {} MiB for text", MAX_TEXT_BYTES >> 20));
    }
    let (text, encoding, is_malformed) = encoding.decode(bytes);
    if !is_malformed {
        return Ok(text);
    }
    match text.split_once(char::REPLACEMENT_CHARACTER).unwrap_or_default() {
        // One stray byte at the end is harmless, such as a newline appended to UTF-16.
        (valid, "") => Ok(valid.to_owned().into()),
        (valid, _) => {
            Err(format!("line {} is not {} text", valid.split('\n').count(), encoding.name()))
        }
    }
}
