//! Helpers for XML: finding its encoding, and parsing it within limits.

use encoding_rs::{Encoding, UTF_8};
use roxmltree::{Document, Node, ParsingOptions};

/// The limit on XML nodes (elements, comments and text), and also on attributes.
const MAX_NODES: u32 = 1 << 21;
/// The limit on attributes in one element, which take quadratic time. Tiled writes up to 20.
const MAX_ATTRIBUTES: usize = 64;
/// The parser copies every namespace into each element. Tiled writes none.
const MAX_NAMESPACES: usize = 16;

/// The encoding that `<?xml encoding="..."?>` names, if there is one and it is known.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let rest = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = str::from_utf8(rest.split(|&byte| byte == b'>').next()?).ok()?;
    let label = declaration.split_once("encoding")?.1.split(['"', '\'']).nth(1)?;
    // Scripts write non-standard labels, such as "latin-1" and "windows1252".
    let bare = label.to_ascii_lowercase().replace(['-', '_'], "").replace("windows", "cp");
    let encoding = [label, &bare].iter().find_map(|label| Encoding::for_label(label.as_bytes()))?;
    // UTF-8 covers ASCII. A claim of UTF-16 must be wrong, as the declaration was read as UTF-8.
    Some(if bare.ends_with("ascii") { UTF_8 } else { encoding.output_encoding() })
}

pub(super) fn parse_xml(text: &str) -> Result<Document<'_>, String> {
    check_tags(text)?;
    // Old versions of Tiled name a DTD, so allow one, unless it has entities that could expand.
    let options = ParsingOptions {
        allow_dtd: !text.contains("<!ENTITY"),
        nodes_limit: MAX_NODES,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(text, options).map_err(|cause| format!("broken XML: {cause}"))
}

/// Applies the limits that must hold before the parser runs.
fn check_tags(text: &str) -> Result<(), String> {
    let (mut namespaces, mut all_attributes) = (0, 0);
    // Splitting at `<` finds every tag, since an attribute's value cannot contain one.
    for mut rest in text.split('<').filter(|tag| !tag.starts_with(['!', '?'])) {
        let mut attributes = 0;
        while let Some(at) = rest.find(['"', '\'', '>']).filter(|&at| &rest[at..=at] != ">") {
            let quote = char::from(rest.as_bytes()[at]);
            attributes += 1;
            namespaces += usize::from(rest[..at].contains("xmlns"));
            rest = rest[at + 1..].split_once(quote).map_or("", |(_, after)| after);
        }
        if attributes > MAX_ATTRIBUTES {
            return Err(format!("an element passes the limit of {MAX_ATTRIBUTES} attributes"));
        }
        all_attributes += attributes;
    }
    if all_attributes > MAX_NODES as usize {
        return Err(format!("it passes the limit of {MAX_NODES} attributes"));
    }
    if namespaces > MAX_NAMESPACES {
        return Err(format!("it passes the limit of {MAX_NAMESPACES} namespaces"));
    }
    Ok(())
}

/// The children of `node` that are `tag` elements.
pub(super) fn named<'a, 'input>(
    node: Node<'a, 'input>,
    tag: &str,
) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

pub(super) fn error_at(node: Node<'_, '_>, cause: impl std::fmt::Display) -> String {
    format!("line {}: {cause}", node.document().text_pos_at(node.range().start).row)
}
