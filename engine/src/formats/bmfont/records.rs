//! BMFont's two syntaxes. A line of text and an XML element both hold a tag and named values.

use encoding_rs::UTF_8;

use crate::files::text::{check_text_size, decode_text_lossy, numbered_lines};
use crate::formats::xml::{declared_encoding, error_at, parse_xml};

/// Real files have up to 13.
const MAX_FIELDS: usize = 64;

pub(super) struct Record<'a> {
    pub tag: &'a str,
    fields: Vec<(&'a str, &'a str)>,
}

/// Hands each record to `visit`, in the file's order. An error is given its line.
pub(super) fn for_each(
    bytes: &[u8],
    mut visit: impl FnMut(&Record<'_>) -> Result<(), String>,
) -> Result<(), String> {
    check_text_size(bytes)?;
    // BMFont writes the typeface's name, which is not needed, in the code page of its machine.
    let text = decode_text_lossy(declared_encoding(bytes).unwrap_or(UTF_8), bytes);
    if text.trim_start().starts_with('<') {
        let document = parse_xml(text.trim_start())?;
        for node in document.descendants().filter(|node| node.is_element()) {
            let fields = node.attributes().map(|field| (field.name(), field.value())).collect();
            let record = Record { tag: node.tag_name().name(), fields };
            visit(&record).map_err(|cause| error_at(node, cause))?;
        }
    } else {
        for (number, line) in numbered_lines(&text) {
            visit(&Record::from_line(line)).map_err(|cause| format!("line {number}: {cause}"))?;
        }
    }
    Ok(())
}

impl<'a> Record<'a> {
    /// Reads `tag key=value key="a value"`.
    fn from_line(line: &'a str) -> Self {
        let (tag, mut rest) = split_word(line);
        let mut fields = Vec::new();
        while let Some((before, after)) = rest.split_once('=')
            && fields.len() < MAX_FIELDS
        {
            let (value, after) = match after.trim_start().strip_prefix('"') {
                Some(quoted) => split_quoted(quoted),
                None => split_word(after),
            };
            fields.push((before.split_whitespace().next_back().unwrap_or_default(), value));
            rest = after;
        }
        Self { tag, fields }
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.fields.iter().find(|field| field.0 == key).map(|field| field.1)
    }

    /// Rounds, since a tool that scales a font writes fractions of a pixel.
    pub fn optional<T: TryFrom<i64>>(&self, key: &str) -> Result<Option<T>, String> {
        let Some(text) = self.text(key) else { return Ok(None) };
        let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
        let number =
            number.ok_or_else(|| format!("{key} is \"{text:.20}\", which is not a number"))?;
        match T::try_from(number.round() as i64) {
            Ok(number) => Ok(Some(number)),
            Err(_) => Err(format!("{key} is {text:.20}, which is out of range")),
        }
    }

    pub fn required<T: TryFrom<i64>>(&self, key: &str) -> Result<T, String> {
        self.optional(key)?.ok_or_else(|| format!("this {} has no {key}", self.tag))
    }
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// Nothing is escaped, as in `letter="""`, so a value ends at a quote that ends a word.
fn split_quoted(text: &str) -> (&str, &str) {
    let mut splits = text.match_indices('"').map(|(at, _)| (&text[..at], &text[at + 1..]));
    let closed = splits.find(|(_, after)| after.chars().next().is_none_or(char::is_whitespace));
    closed.unwrap_or((text, ""))
}
