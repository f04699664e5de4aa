//! The text of a file whose XML declaration may name an encoding.

use std::borrow::Cow;

use crate::files::text::{check_text_size, decode_text};

/// Bytes 0x80 to 0x9f of Windows-1252. In Latin-1 they are control codes that no text uses.
const WINDOWS_LETTERS: [char; 32] = [
    '€', '\u{81}', '‚', 'ƒ', '„', '…', '†', '‡', 'ˆ', '‰', 'Š', '‹', 'Œ', '\u{8d}', 'Ž', '\u{8f}',
    '\u{90}', '‘', '’', '“', '”', '•', '–', '—', '˜', '™', 'š', '›', 'œ', '\u{9d}', 'ž', 'Ÿ',
];

pub(super) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    check_text_size(bytes)?;
    let Some(name) = declared(bytes) else { return decode_text(bytes) };
    match name.to_ascii_lowercase().replace(['-', '_'], "").as_str() {
        "utf8" => decode_text(bytes),
        "iso88591" | "latin1" | "l1" | "windows1252" | "cp1252" => {
            let letter = |&byte: &u8| match byte {
                0x80..0xa0 => WINDOWS_LETTERS[usize::from(byte - 0x80)],
                _ => char::from(byte),
            };
            Ok(bytes.iter().map(letter).collect())
        }
        _ => decode_text(bytes).map_err(|_| format!("the encoding {name:?} is not supported")),
    }
}

/// `None` too after a byte-order mark, which outranks the declaration.
fn declared(bytes: &[u8]) -> Option<&str> {
    let rest = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = str::from_utf8(rest.split(|&byte| byte == b'>').next()?).ok()?;
    declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)
}
