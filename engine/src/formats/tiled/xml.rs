//! Turns Tiled's XML into what Tiled would have saved as JSON.

use roxmltree::Node;
use serde_json::{Map, Value, json};

use crate::formats::xml::{error_at, named, parse_xml};

const MAX_DEPTH: usize = 60;
/// The limit on elements and polygon points, which take about 1 KiB each. Cells are not counted.
const MAX_OBJECTS: usize = 1 << 19;

#[rustfmt::skip]
const COUNTS: &[&str] = &[
    "id", "gid", "firstgid", "tileid", "duration", "tilewidth", "tileheight", "margin", "spacing",
    "hexsidelength",
];
#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "x", "y", "width", "height", "rotation", "opacity", "offsetx", "offsety", "parallaxx",
    "parallaxy", "parallaxoriginx", "parallaxoriginy", "probability", "tile",
];
#[rustfmt::skip]
const BOOLEANS: &[&str] = &[
    "visible", "infinite", "repeatx", "repeaty", "hflip", "vflip", "rotate", "preferuntransformed",
];

type Fields = Map<String, Value>;

pub(super) fn to_json(text: &str, kind: &str) -> Result<Value, String> {
    let document = parse_xml(text)?;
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

fn element(node: Node<'_, '_>) -> Result<Fields, String> {
    let mut fields = attributes(node)?;
    for child in node.children().filter(Node::is_element) {
        match (node.tag_name().name(), child.tag_name().name()) {
            ("template", name @ ("tileset" | "object"))
            | ("tile", name @ "objectgroup")
            | (_, name @ ("tileoffset" | "transformations")) => {
                set(&mut fields, name, element(child)?)
            }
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
            (_, "wangsets") => {
                for set in named(child, "wangset") {
                    append(&mut fields, "wangsets", element(set)?);
                }
            }
            (_, "wangcolor") => append(&mut fields, "colors", attributes(child)?),
            (_, "wangtile") => append(&mut fields, "wangtiles", attributes(child)?),
            // The rest is for the editor, such as export settings.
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
        let class = property.attribute("propertytype").unwrap_or_default();
        let value = property_value(property)?;
        Ok(json!({ "name": name, "type": kind, "propertytype": class, "value": value }))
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
