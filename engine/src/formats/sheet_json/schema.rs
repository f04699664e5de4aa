//! The JSON that Aseprite, TexturePacker and free-tex-packer export, as serde types.

use std::iter;
use std::mem::take;

use glam::{IVec2, UVec2, ivec2, uvec2};
use serde::{Deserialize, Deserializer, de};

use crate::formats::json::list_or_object;
use crate::formats::sheet_page::Region;

/// An item with its key, if it is in an object.
pub(super) type Keyed<T> = (Option<String>, T);

#[derive(Default, Deserialize)]
#[serde(default, expecting = "a sheet, which is an object with \"frames\"")]
pub(super) struct SheetFile {
    #[serde(deserialize_with = "list_or_object")]
    pub frames: Vec<Keyed<Frame>>,
    /// Phaser's way of listing several pages in one file.
    pub textures: Vec<Page>,
    /// Named clips, each a list of frame names.
    #[serde(deserialize_with = "list_or_object")]
    pub animations: Vec<Keyed<Vec<String>>>,
    pub meta: Meta,
}

impl SheetFile {
    /// How many images hold frames.
    pub fn page_count(&self) -> usize {
        let listed = self.textures.iter().map(|page| &page.frames);
        listed.chain([&self.frames]).filter(|frames| !frames.is_empty()).count()
    }

    /// Moves out the pages that have frames, whichever way the file lists them.
    pub fn take_pages(&mut self) -> Vec<Page> {
        let Meta { size, scale, .. } = self.meta;
        let own =
            Page { image: self.meta.image.take(), size, scale, frames: take(&mut self.frames) };
        let with_scale =
            |page: Page| Page { scale: page.scale.filter(|own| own.0 != 1.0).or(scale), ..page };
        let listed = self.textures.drain(..).map(with_scale);
        iter::once(own).chain(listed).filter(|page| !page.frames.is_empty()).collect()
    }
}

#[derive(Deserialize)]
pub(super) struct Page {
    pub image: Option<String>,
    #[serde(default, deserialize_with = "size_or_none")]
    pub size: Option<Size>,
    pub scale: Option<Scale>,
    #[serde(deserialize_with = "list_or_object")]
    pub frames: Vec<Keyed<Frame>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Frame {
    pub filename: Option<String>,
    pub frame: Area,
    /// Stored rotated 90 degrees clockwise. `frame` still gives the upright width and height.
    #[serde(default)]
    pub rotated: bool,
    pub sprite_source_size: Option<Area<i32>>,
    pub source_size: Option<Size>,
    #[serde(rename = "duration")]
    pub duration_ms: Option<f64>,
    /// Another name for `pivot`. Both are fractions of the untrimmed size.
    pub anchor: Option<Point>,
    pub pivot: Option<Point>,
    pub borders: Option<Edges>,
    /// The middle of a nine-slice.
    pub scale9_borders: Option<Area<i32>>,
    /// The outline of a frame that was packed as a polygon, in pixels of the page.
    #[serde(default, rename = "verticesUV")]
    pub page_vertices: Vec<[f32; 2]>,
    #[serde(default)]
    pub triangles: Vec<[usize; 3]>,
}

impl Frame {
    pub fn region(&self) -> Region {
        let (mut position, mut size) = (self.frame.corner(), self.frame.size());
        // Aseprite's inner padding is on all four sides of `frame`, and not in the source's area.
        if let Some(inner) = self.sprite_source_size.map(Area::size)
            && let Some(extra) = size.checked_sub(inner)
            && inner.min_element() > 0
            && extra.x == extra.y
            && extra.x.is_multiple_of(2)
        {
            (position, size) = (position.saturating_add(extra / 2), inner);
        }
        Region {
            position,
            size,
            quarter_turns: self.rotated.into(),
            corner: self.sprite_source_size.map_or(IVec2::ZERO, |area| ivec2(area.x, area.y)),
            full_size: self.source_size.map_or(size, |size| uvec2(size.w, size.h)),
        }
    }
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Edges {
    pub left: u16,
    pub top: u16,
    pub right: u16,
    pub bottom: u16,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Meta {
    /// The address of the tool that wrote the file.
    pub app: serde_json::Value,
    pub image: Option<String>,
    #[serde(deserialize_with = "size_or_none")]
    pub size: Option<Size>,
    pub scale: Option<Scale>,
    pub frame_tags: Vec<Tag>,
    pub slices: Vec<Slice>,
    /// Other tools give this key other shapes, so only what fits Aseprite's is read.
    pub layers: serde_json::Value,
    /// The JSON files of the other pages.
    #[serde(alias = "related_multi_packs")]
    pub related_multi_packs: Vec<String>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Scale(#[serde(deserialize_with = "number")] pub f64);

#[derive(Deserialize)]
pub(super) struct Tag {
    pub name: String,
    #[serde(deserialize_with = "integer")]
    pub from: i64,
    #[serde(deserialize_with = "integer")]
    pub to: i64,
    #[serde(default)]
    pub direction: Direction,
    /// How many times it plays. Zero means that it loops.
    #[serde(default, deserialize_with = "integer")]
    pub repeat: u32,
    /// Its user data.
    #[serde(default)]
    pub data: serde_json::Value,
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

/// A slice's shape from `frame` onwards. `center` and `pivot` are relative to `bounds`.
#[derive(Deserialize)]
pub(super) struct SliceKey {
    #[serde(deserialize_with = "integer")]
    pub frame: usize,
    pub bounds: Area<i32>,
    pub center: Option<Area<i32>>,
    pub pivot: Option<Point>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(bound = "Coordinate: TryFrom<i64>")]
pub(super) struct Area<Coordinate = u32> {
    #[serde(deserialize_with = "integer")]
    pub x: Coordinate,
    #[serde(deserialize_with = "integer")]
    pub y: Coordinate,
    #[serde(deserialize_with = "integer")]
    pub w: u32,
    #[serde(deserialize_with = "integer")]
    pub h: u32,
}

impl Area {
    pub fn corner(self) -> UVec2 {
        uvec2(self.x, self.y)
    }
}

impl Area<i32> {
    pub fn corner_and_size(self) -> (IVec2, UVec2) {
        (ivec2(self.x, self.y), self.size())
    }
}

impl<Coordinate> Area<Coordinate> {
    pub fn size(self) -> UVec2 {
        uvec2(self.w, self.h)
    }
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Size {
    #[serde(deserialize_with = "integer")]
    pub w: u32,
    #[serde(deserialize_with = "integer")]
    pub h: u32,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

/// A page's size is only a check, so one in an unknown form is ignored.
fn size_or_none<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Size>, D::Error> {
    Ok(Size::deserialize(serde_json::Value::deserialize(deserializer)?).ok())
}

/// Aseprite writes some numbers as strings.
fn number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a number")]
    enum Written {
        Number(f64),
        Text(String),
    }

    match Written::deserialize(deserializer)? {
        Written::Number(number) => Ok(number),
        Written::Text(text) => (text.trim().parse().ok())
            .filter(|number: &f64| number.is_finite())
            .ok_or_else(|| de::Error::custom(format!("{text:?} is not a number"))),
    }
}

/// Rounds, since a packer that scales its output writes fractions of a pixel.
fn integer<'de, D: Deserializer<'de>, T: TryFrom<i64>>(deserializer: D) -> Result<T, D::Error> {
    let number = number(deserializer)?;
    T::try_from(number.round() as i64)
        .map_err(|_| de::Error::custom(format!("{number} is out of range")))
}
