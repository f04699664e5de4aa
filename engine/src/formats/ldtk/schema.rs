//! LDtk's JSON, as serde types. Fields that only the editor uses are skipped as they are parsed.

use serde::Deserialize;
use serde_json::value::RawValue;

/// What is read first, to tell a newer or older file from a broken one.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Versioned {
    pub json_version: Option<String>,
    pub px_wid: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Project {
    pub json_version: String,
    pub default_grid_size: Option<u32>,
    pub defs: Definitions,
    pub world_layout: Option<String>,
    #[serde(default)]
    pub levels: Vec<Level>,
    #[serde(default)]
    pub worlds: Vec<World>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct World {
    pub identifier: String,
    pub world_layout: Option<String>,
    pub levels: Vec<Level>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Definitions {
    pub layers: Vec<LayerDef>,
    pub entities: Vec<EntityDef>,
    pub tilesets: Vec<TilesetDef>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct LayerDef {
    pub uid: i64,
    #[serde(default)]
    pub parallax_factor_x: f32,
    #[serde(default)]
    pub parallax_factor_y: f32,
    pub parallax_scaling: Option<bool>,
    #[serde(default)]
    pub tile_pivot_x: f32,
    #[serde(default)]
    pub tile_pivot_y: f32,
    #[serde(default)]
    pub int_grid_values: Vec<ValueDef>,
}

#[derive(Deserialize)]
pub(super) struct ValueDef {
    pub value: u32,
    pub identifier: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityDef {
    pub uid: i64,
    pub tile_render_mode: Option<String>,
    pub tile_opacity: Option<f32>,
    /// Up, right, down and left.
    #[serde(default)]
    pub nine_slice_borders: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetDef {
    pub uid: i64,
    pub identifier: String,
    pub rel_path: Option<String>,
    pub tile_grid_size: u32,
    #[serde(rename = "__cWid")]
    pub columns: Option<u32>,
    #[serde(default)]
    pub spacing: u32,
    #[serde(default)]
    pub padding: u32,
    #[serde(default)]
    pub custom_data: Vec<CustomData>,
    #[serde(default)]
    pub enum_tags: Vec<EnumTag>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct CustomData {
    pub tile_id: u32,
    pub data: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EnumTag {
    pub enum_value_id: String,
    pub tile_ids: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Level {
    pub identifier: String,
    pub iid: String,
    #[serde(default)]
    pub world_x: i32,
    #[serde(default)]
    pub world_y: i32,
    #[serde(default)]
    pub world_depth: i32,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub background_color: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "bgPos")]
    pub background_mode: Option<String>,
    #[serde(rename = "__bgPos")]
    pub background_place: Option<BackgroundPlace>,
    #[serde(default)]
    pub bg_pivot_x: f32,
    #[serde(default)]
    pub bg_pivot_y: f32,
    pub external_rel_path: Option<String>,
    #[serde(default)]
    pub field_instances: Vec<Field>,
    /// From the top down. A level that has its own file has none in the project.
    pub layer_instances: Option<Vec<Layer>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct BackgroundPlace {
    pub crop_rect: [f32; 4],
    pub scale: [f32; 2],
    pub top_left_px: [f32; 2],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Layer {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    #[serde(rename = "__cWid")]
    pub columns: u32,
    #[serde(rename = "__cHei")]
    pub rows: u32,
    #[serde(rename = "__gridSize")]
    pub grid_size: u32,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub offset_x: f32,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub offset_y: f32,
    #[serde(rename = "__tilesetDefUid")]
    pub tileset_uid: Option<i64>,
    pub override_tileset_uid: Option<i64>,
    pub layer_def_uid: Option<i64>,
    pub visible: Option<bool>,
    #[serde(default)]
    pub int_grid_csv: Vec<u32>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<Tile>,
    #[serde(default)]
    pub grid_tiles: Vec<Tile>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
pub(super) struct Tile {
    pub px: [f32; 2],
    /// It is -1 in a layer with no tileset.
    pub src: [i32; 2],
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "a")]
    pub opacity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Entity {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__pivot", default)]
    pub pivot: [f32; 2],
    #[serde(rename = "__tags", default)]
    pub tags: Vec<String>,
    #[serde(rename = "__tile")]
    pub tile: Option<TilesetRect>,
    pub iid: String,
    pub def_uid: Option<i64>,
    pub px: [f32; 2],
    pub width: f32,
    pub height: f32,
    #[serde(default)]
    pub field_instances: Vec<Field>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct TilesetRect {
    pub tileset_uid: i64,
    pub x: u32,
    pub y: u32,
    pub w: u32,
    pub h: u32,
}

#[derive(Deserialize)]
pub(super) struct Field {
    #[serde(rename = "__identifier")]
    pub identifier: String,
    #[serde(rename = "__type")]
    pub kind: String,
    /// Left as text until its type is known, since arbitrary JSON takes many times its size.
    #[serde(rename = "__value")]
    pub value: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
pub(super) struct GridPoint {
    pub cx: f32,
    pub cy: f32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct EntityRef {
    pub entity_iid: String,
}
