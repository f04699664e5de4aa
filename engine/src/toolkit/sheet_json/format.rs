//! The JSON that Aseprite exports, as serde types.

use std::borrow::Cow;
use std::fmt;

use glam::{UVec2, uvec2};
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(expecting = "a sheet, which is an object with \"frames\"")]
pub(crate) struct SheetFile {
    #[serde(deserialize_with = "frames_in_file_order")]
    pub(super) frames: Vec<Frame>,
    #[serde(default)]
    pub(super) meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    #[serde(default)]
    pub filename: String,
    pub frame: Area,
    /// Stored turned a quarter clockwise. `frame` still gives the upright width and height.
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<Area>,
    pub source_size: Option<Size>,
    #[serde(rename = "duration")]
    pub duration_ms: Option<u32>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Meta {
    pub image: Option<String>,
    pub frame_tags: Vec<Tag>,
    pub slices: Vec<Slice>,
}

#[derive(Deserialize)]
pub(super) struct Tag {
    pub name: String,
    pub from: usize,
    pub to: usize,
    #[serde(default)]
    pub direction: Direction,
    /// Zero loops.
    #[serde(default, deserialize_with = "number_or_string")]
    pub repeat: u32,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
    #[default]
    Forward,
    Reverse,
    Pingpong,
    PingpongReverse,
}

#[derive(Deserialize)]
pub(super) struct Slice {
    pub name: String,
    pub keys: Vec<SliceKey>,
}

/// A slice from `frame` onwards. `center` and `pivot` count from the corner of `bounds`.
#[derive(Deserialize)]
pub(super) struct SliceKey {
    pub frame: usize,
    pub bounds: Area<i32>,
    pub center: Option<Area>,
    pub pivot: Option<Point>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
pub(super) struct Area<Coordinate = u32> {
    pub x: Coordinate,
    pub y: Coordinate,
    pub w: u32,
    pub h: u32,
}

impl Area {
    pub fn corner(self) -> UVec2 {
        uvec2(self.x, self.y)
    }
}

impl<Coordinate> Area<Coordinate> {
    pub fn size(self) -> UVec2 {
        uvec2(self.w, self.h)
    }
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size {
    pub w: u32,
    pub h: u32,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

/// UTF-8 with or without a byte-order mark, or UTF-16 with one, as Windows editors save it.
pub(super) fn decode_text(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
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

/// Frames come as an array, or as an object by name whose order is the frames' order.
fn frames_in_file_order<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Frame>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
            formatter.write_str("an array or an object of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, frames: A) -> Result<Self::Value, A::Error> {
            Vec::deserialize(de::value::SeqAccessDeserializer::new(frames))
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut frames = Vec::new();
            while let Some((filename, frame)) = entries.next_entry::<String, Frame>()? {
                frames.push(Frame { filename, ..frame });
            }
            Ok(frames)
        }
    }

    deserializer.deserialize_any(Frames)
}

fn number_or_string<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "a repeat count must be a whole number")]
    enum Count {
        Number(u32),
        Text(String),
    }

    match Count::deserialize(deserializer)? {
        Count::Number(count) => Ok(count),
        Count::Text(text) => text.parse().map_err(|_| {
            de::Error::custom(format!("the repeat count {text:?} is not a whole number"))
        }),
    }
}
