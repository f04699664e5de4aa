//! Tiled's JSON, as serde types. Fields keep Tiled's names.

use std::collections::BTreeMap;
use std::fmt;

use encoding_rs::UTF_8;
use serde::de::{self, DeserializeOwned, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::terrain::{Transformations, WangSet};
use super::{legacy, xml};
use crate::files::signature::Format;
use crate::files::text::{check_text_size, decode_text_as};
use crate::formats::json::{list_or_object, parse_json};
use crate::formats::xml::declared_encoding;

/// Reads XML or JSON. `kind` is "map", "tileset", "template" or "project".
pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8], kind: &str) -> Result<T, String> {
    match Format::of(bytes) {
        None | Some(Format::Tiled) => {}
        Some(other) => return Err(other.refusal(&format!("a Tiled {kind}"))),
    }
    // A map may be as large as any file, since its tile numbers take little memory once parsed.
    if kind != "map" {
        check_text_size(bytes)?;
    }
    let text = decode_text_as(declared_encoding(bytes).unwrap_or(UTF_8), bytes)?;
    let parsed = match text.trim_start().chars().next() {
        Some('<') => serde_json::from_value(xml::to_json(text.trim_start(), kind)?)
            .map_err(|cause| cause.to_string()),
        _ => parse_json(&text),
    };
    parsed.map_err(|cause| format!("cannot read it as a Tiled {kind}: {cause}"))
}

#[derive(Deserialize)]
pub(super) struct Map {
    pub orientation: String,
    #[serde(default)]
    pub class: String,
    pub renderorder: Option<String>,
    #[serde(default)]
    pub width: u32,
    #[serde(default)]
    pub height: u32,
    pub tilewidth: u32,
    pub tileheight: u32,
    #[serde(default)]
    pub infinite: bool,
    #[serde(default)]
    pub hexsidelength: u32,
    pub staggeraxis: Option<String>,
    pub staggerindex: Option<String>,
    #[serde(default)]
    pub parallaxoriginx: f32,
    #[serde(default)]
    pub parallaxoriginy: f32,
    pub backgroundcolor: Option<String>,
    #[serde(default)]
    pub tilesets: Vec<Tileset>,
    #[serde(default)]
    pub layers: Vec<Layer>,
    #[serde(default, deserialize_with = "legacy::properties")]
    pub properties: Vec<Property>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    #[serde(rename = "type")]
    pub kind: String,
    pub name: String,
    pub class: String,
    pub visible: Option<bool>,
    pub opacity: Option<f32>,
    pub tintcolor: Option<String>,
    pub mode: Option<String>,
    pub x: f32,
    pub y: f32,
    pub offsetx: Option<f32>,
    pub offsety: Option<f32>,
    pub parallaxx: Option<f32>,
    pub parallaxy: Option<f32>,
    #[serde(deserialize_with = "legacy::properties")]
    pub properties: Vec<Property>,

    pub width: u32,
    pub height: u32,
    pub data: Option<Data>,
    pub chunks: Vec<Chunk>,
    pub encoding: Option<String>,
    pub compression: Option<String>,

    pub objects: Vec<Object>,
    pub draworder: Option<String>,

    pub image: Option<String>,
    pub transparentcolor: Option<String>,
    pub repeatx: bool,
    pub repeaty: bool,

    pub layers: Vec<Layer>,
}

#[derive(Deserialize)]
pub(super) struct Chunk {
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub data: Data,
}

pub(super) enum Data {
    Numbers(Vec<u32>),
    Text(String),
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    pub source: Option<String>,
    pub name: String,
    pub tilewidth: u32,
    pub tileheight: u32,
    pub margin: u32,
    pub spacing: u32,
    pub image: Option<String>,
    pub transparentcolor: Option<String>,
    pub tileoffset: Point,
    pub objectalignment: Option<String>,
    pub tilerendersize: Option<String>,
    pub fillmode: Option<String>,
    #[serde(deserialize_with = "list_or_object")]
    pub tiles: Vec<(Option<String>, Tile)>,
    pub wangsets: Vec<WangSet>,
    pub transformations: Transformations,
    /// The tiles' properties by tile id, as Tiled saved them before 1.2.
    pub tileproperties: BTreeMap<String, serde_json::Map<String, Value>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(alias = "type")]
    pub class: String,
    pub image: Option<String>,
    pub transparentcolor: Option<String>,
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
    pub probability: Option<f32>,
    pub animation: Vec<Frame>,
    pub objectgroup: Option<Layer>,
    #[serde(deserialize_with = "legacy::properties")]
    pub properties: Vec<Property>,
}

#[derive(Deserialize)]
pub(super) struct Frame {
    pub tileid: u32,
    pub duration: u32,
}

/// Whatever an object leaves out comes from its template.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub id: u32,
    pub x: f32,
    pub y: f32,
    pub template: Option<String>,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub kind: Option<String>,
    /// Tiled 1.9's name for `type`.
    pub class: Option<String>,
    pub gid: Option<u32>,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub rotation: Option<f32>,
    pub opacity: Option<f32>,
    pub visible: Option<bool>,
    pub ellipse: Option<bool>,
    pub capsule: Option<bool>,
    pub point: Option<bool>,
    pub polygon: Option<Vec<Point>>,
    pub polyline: Option<Vec<Point>>,
    pub text: Option<Text>,
    #[serde(deserialize_with = "legacy::properties")]
    pub properties: Vec<Property>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Text {
    pub text: String,
}

#[derive(Deserialize)]
pub(super) struct Template {
    pub tileset: Option<Tileset>,
    pub object: Object,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Property {
    pub name: String,
    #[serde(rename = "type")]
    pub kind: String,
    /// The name of its class or enum. A project file spells it in camel case.
    #[serde(alias = "propertyType")]
    pub propertytype: String,
    pub value: Value,
}

/// Written by hand, because an untagged enum would first buffer every tile number in 32 bytes.
impl<'de> Deserialize<'de> for Data {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Data;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("an array of tile numbers, or base64")
            }

            fn visit_str<E>(self, text: &str) -> Result<Data, E> {
                Ok(Data::Text(text.to_owned()))
            }

            fn visit_seq<A: SeqAccess<'de>>(self, numbers: A) -> Result<Data, A::Error> {
                Vec::deserialize(de::value::SeqAccessDeserializer::new(numbers)).map(Data::Numbers)
            }
        }

        deserializer.deserialize_any(Either)
    }
}
