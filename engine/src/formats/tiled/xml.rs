//! Turns Tiled's XML into what Tiled would have saved as JSON.

use encoding_rs::{Encoding, UTF_8};
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value, json};

const MAX_DEPTH: usize = 60;
/// The limit on XML nodes (elements, comments and text), and also on attributes.
const MAX_NODES: u32 = 1 << 21;
/// The limit on elements and polygon points, which take about 1 KiB each. Cells are not counted.
const MAX_OBJECTS: usize = 1 << 19;
/// The limit on attributes in one element, which take quadratic time. Tiled writes up to 20.
const MAX_ATTRIBUTES: usize = 64;
/// The parser copies every namespace into each element. Tiled writes none.
const MAX_NAMESPACES: usize = 16;

#[rustfmt::skip]
const COUNTS: &[&str] = &[
    "id", "gid", "firstgid", "tileid", "duration", "tilewidth", "tileheight", "margin", "spacing",
    "hexsidelength",
];
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "x", "y", "width", "height", "rotation", "opacity", "offsetx", "offsety", "parallaxx",
    "parallaxy", "parallaxoriginx", "parallaxoriginy",
];
const BOOLEANS: &[&str] = &["visible", "infinite", "repeatx", "repeaty"];

type Fields = Map<String, Value>;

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

pub(super) fn to_json(text: &str, kind: &str) -> Result<Value, String> {
    check_tags(text)?;
    // Old versions of Tiled name a DTD, so allow one, unless it has entities that could expand.
    let options = ParsingOptions {
        allow_dtd: !text.contains("<!ENTITY"),
        nodes_limit: MAX_NODES,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options)
        .map_err(|cause| format!("broken XML: {cause}"))?;
    let root = document.root_element();
    if !root.has_tag_name(kind) {
        return Err(format!("it holds a <{}>, not a Tiled <{kind}>", root.tag_name().name()));
    }
    if let Some(deep) = root.descendants().find(|node| node.ancestors().nth(MAX_DEPTH).is_some()) {
        return Err(error_at(deep, format!("nesting passes the limit of {MAX_DEPTH} levels")));
    }
    let is_cell = |node: &Node<'_, '_>| {
        node.has_tag_name("tile")
            && !node.has_children()
            && node.parent().is_some_and(|it| it.has_tag_name("data") || it.has_tag_name("chunk"))
    };
    let objects = root.descendants().filter(|node| node.is_element() && !is_cell(node));
    let points =
        |node: Node<'_, '_>| node.attribute("points").unwrap_or_default().matches(',').count();
    if objects.map(|node| 1 + points(node)).sum::<usize>() > MAX_OBJECTS {
        return Err(format!("it passes the limit of {MAX_OBJECTS} elements and points"));
    }
    element(root).map(Value::Object)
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

fn element(node: Node<'_, '_>) -> Result<Fields, String> {
    let mut fields = attributes(node)?;
    for child in node.children().filter(Node::is_element) {
        match (node.tag_name().name(), child.tag_name().name()) {
            ("template", name @ ("tileset" | "object"))
            | ("tile", name @ "objectgroup")
            | (_, name @ "tileoffset") => set(&mut fields, name, element(child)?),
            (_, name @ ("layer" | "objectgroup" | "imagelayer" | "group")) => {
                let mut layer = element(child)?;
                set(&mut layer, "type", if name == "layer" { "tilelayer" } else { name });
                append(&mut fields, "layers", layer);
            }
            (_, "tileset") => append(&mut fields, "tilesets", element(child)?),
            (_, "tile") => append(&mut fields, "tiles", element(child)?),
            (_, "object") => append(&mut fields, "objects", element(child)?),
            (_, "properties") => set(&mut fields, "properties", properties(child, "property")?),
            (_, "animation") => {
                for frame in named(child, "frame") {
                    append(&mut fields, "animation", attributes(frame)?);
                }
            }
            (_, "image") => {
                let embedded =
                    named(child, "data").next().map(|data| format!("data:,{}", text(data)));
                let source = child.attribute("source").map(str::to_owned);
                set(&mut fields, "image", source.or(embedded));
                set(&mut fields, "transparentcolor", child.attribute("trans"));
            }
            (_, "data") => data(child, &mut fields)?,
            (_, name @ ("ellipse" | "capsule" | "point")) => set(&mut fields, name, true),
            (_, name @ ("polygon" | "polyline")) => set(&mut fields, name, points(child)?),
            (_, "text") => set(&mut fields, "text", json!({ "text": text(child) })),
            // The rest is for the editor: terrains, Wang sets, export settings.
            _ => {}
        }
    }
    Ok(fields)
}

fn attributes(node: Node<'_, '_>) -> Result<Fields, String> {
    let fields = node.attributes().map(|attribute| {
        let (name, written) = (attribute.name(), attribute.value());
        let (value, wanted) = match name {
            _ if COUNTS.contains(&name) => {
                (written.trim().parse::<u32>().ok().map(Value::from), "a whole number from 0")
            }
            _ if NUMBERS.contains(&name) => (number(written), "a number"),
            _ if BOOLEANS.contains(&name) => (boolean(written), "0 or 1"),
            _ => (Some(written.into()), "text"),
        };
        let wrong = || error_at(node, format!("{name} is {written:?}, which is not {wanted}"));
        Ok((name.to_owned(), value.ok_or_else(wrong)?))
    });
    fields.collect()
}

fn data(node: Node<'_, '_>, layer: &mut Fields) -> Result<(), String> {
    let cells = |holder: Node<'_, '_>| -> Result<Value, String> {
        if node.has_attribute("encoding") {
            return Ok(text(holder).into());
        }
        let gid = |tile| Ok(attributes(tile)?.remove("gid").unwrap_or(0.into()));
        named(holder, "tile").map(gid).collect()
    };
    layer.extend(attributes(node)?);
    for chunk in named(node, "chunk") {
        let mut fields = attributes(chunk)?;
        set(&mut fields, "data", cells(chunk)?);
        append(layer, "chunks", fields);
    }
    if !layer.contains_key("chunks") {
        set(layer, "data", cells(node)?);
    }
    Ok(())
}

fn properties(node: Node<'_, '_>, tag: &str) -> Result<Value, String> {
    let each = named(node, tag).map(|property| {
        let (name, kind) = (property.attribute("name"), property.attribute("type"));
        let (name, kind) = (name.unwrap_or_default(), kind.unwrap_or("string"));
        Ok(json!({ "name": name, "type": kind, "value": property_value(property)? }))
    });
    each.collect()
}

fn property_value(node: Node<'_, '_>) -> Result<Value, String> {
    // A multi-line string is saved as the element's text, and not as an attribute.
    let written = node.attribute("value").map_or_else(|| text(node), str::to_owned);
    let kind = node.attribute("type").unwrap_or_default();
    let value = match kind {
        "int" | "float" | "object" => number(&written),
        "bool" => boolean(&written),
        "list" => Some(properties(node, "item")?),
        "class" => {
            let members = named(node, "properties").flat_map(|all| named(all, "property"));
            let members = members.map(|member| {
                Ok((member.attribute("name").unwrap_or_default(), property_value(member)?))
            });
            Some(members.collect::<Result<_, String>>()?)
        }
        _ => Some(written.as_str().into()),
    };
    value.ok_or_else(|| error_at(node, format!("the {kind} property cannot be {written:?}")))
}

fn points(node: Node<'_, '_>) -> Result<Value, String> {
    let pairs = node.attribute("points").unwrap_or_default().split_whitespace();
    let points = pairs.map(|pair| {
        let point = pair.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
        let (x, y) = point.ok_or_else(|| error_at(node, format!("{pair:?} is not a point")))?;
        Ok(json!({ "x": x, "y": y }))
    });
    points.collect()
}

fn number(written: &str) -> Option<Value> {
    let finite = || written.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    written.trim().parse::<i64>().ok().map(Value::from).or_else(|| finite().map(Value::from))
}

fn boolean(written: &str) -> Option<Value> {
    match written.trim() {
        "1" | "true" => Some(true.into()),
        "0" | "false" => Some(false.into()),
        _ => None,
    }
}

fn named<'a, 'input>(node: Node<'a, 'input>, tag: &str) -> impl Iterator<Item = Node<'a, 'input>> {
    node.children().filter(move |child| child.has_tag_name(tag))
}

/// An element's whole text, even where an XML comment splits it into several nodes.
fn text(node: Node<'_, '_>) -> String {
    node.children().filter(Node::is_text).filter_map(|child| child.text()).collect()
}

fn set(fields: &mut Fields, name: &str, value: impl Into<Value>) {
    fields.insert(name.to_owned(), value.into());
}

fn append(fields: &mut Fields, name: &str, item: Fields) {
    if let Value::Array(items) = fields.entry(name).or_insert_with(|| json!([])) {
        items.push(item.into());
    }
}

fn error_at(node: Node<'_, '_>, cause: impl std::fmt::Display) -> String {
    format!("line {}: {cause}", node.document().text_pos_at(node.range().start).row)
}
