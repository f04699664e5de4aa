//! How a layer's cells, stacks and objects are divided into blocks, each rebuilt on its own.
//! Drawing the blocks in the order of their keys draws the sprites in the layer's order.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2, ivec2};

use super::picture::{Key, Source};
use crate::animation::Clip;
use crate::draw::Sprite;
use crate::math::Rect;
use crate::tilemap::MapLayer;
use crate::tilemap::cell_grid::{MAX_COORDINATE, SIDE, chunk_of};
use crate::tilemap::geometry::Orientation;

/// The cells in a block of a layer whose tiles overlap sideways, which is part of one row.
const ROW_LENGTH: i32 = 32;
const STACKED_PER_BLOCK: usize = 256;
const OBJECTS_PER_BLOCK: usize = 64;
/// In a list, this many blocks make a row, which takes one draw call if any of it is in view.
const BLOCKS_PER_ROW: usize = 8;

/// Which of its neighbours a tile of a layer can cover.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Overlap {
    #[default]
    None,
    Column,
    Any,
}

impl Overlap {
    pub fn of(layer: &MapLayer) -> Self {
        let overhang = layer.palette.overhang;
        if !layer.geometry.is_orthogonal() || overhang.x > 0.0 {
            Self::Any
        } else if overhang.y > 0.0 {
            Self::Column
        } else {
            Self::None
        }
    }
}

pub(super) struct CellBlocks<'a> {
    layer: &'a MapLayer,
    overlap: Overlap,
    /// Whether rows are drawn down (1) or up (-1).
    down: i32,
}

impl<'a> CellBlocks<'a> {
    pub fn new(layer: &'a MapLayer) -> Self {
        let down = match layer.geometry.orientation {
            Orientation::Orthogonal { order } => order.y,
            _ => 1,
        };
        Self { layer, overlap: layer.pictures.overlap, down }
    }

    pub fn key(&self, cell: IVec2) -> Key {
        if self.overlap == Overlap::Any {
            let (row, place) = self.layer.geometry.drawing_order(cell);
            (row, place.div_euclid(ROW_LENGTH))
        } else {
            (chunk_of(cell).y * self.down, chunk_of(cell).x)
        }
    }
}

impl Source for CellBlocks<'_> {
    fn keys(&self) -> Vec<Key> {
        let (mut keys, mut last) = (BTreeSet::new(), None);
        self.layer.cells.for_each_in(IVec2::MIN, IVec2::MAX, |cell, _| {
            let key = self.key(cell);
            if last.replace(key) != Some(key) {
                keys.insert(key);
            }
        });
        keys.into_iter().collect()
    }

    fn keys_over(&self, area: Rect) -> (Key, Key) {
        let layer = self.layer;
        // One more, for a tile that is nudged off a half pixel.
        let overhang = layer.palette.overhang + Vec2::ONE;
        let area = Rect { min: area.min - overhang, max: area.max + overhang };
        let (first, last) = layer.geometry.cells_over(area.moved(-layer.style.offset));
        let limit = IVec2::splat(4 * MAX_COORDINATE as i32);
        let corners = [first, ivec2(first.x, last.y), ivec2(last.x, first.y), last];
        let keys = corners.map(|cell| IVec2::from(self.key(cell.clamp(-limit, limit))));
        let [min, max] = [IVec2::min, IVec2::max].map(|pick| keys.into_iter().fold(keys[0], pick));
        (min.into(), max.into())
    }

    fn sprites(&self, (row, column): Key, add: &mut dyn FnMut(Sprite, Option<&Clip>)) {
        let layer = self.layer;
        let mut add_cell = |cell: IVec2, number: u32| {
            if let Some(tile) = layer.plain_tile(cell, number) {
                add(tile.untinted(), tile.tile.clip());
            }
        };
        if self.overlap == Overlap::Any {
            let places = column * ROW_LENGTH..(column + 1) * ROW_LENGTH;
            for cell in places.filter_map(|place| layer.geometry.cell_in_order((row, place))) {
                add_cell(cell, layer.cells.get(cell));
            }
            return;
        }
        let corner = ivec2(column, row * self.down) * SIDE;
        for step in 0..SIDE {
            let first = corner + ivec2(0, if self.down > 0 { step } else { SIDE - 1 - step });
            layer.cells.for_each_in(first, first + ivec2(SIDE - 1, 0), &mut add_cell);
        }
    }

    fn may_overlap(&self) -> bool {
        self.overlap != Overlap::None
    }
}

pub(super) struct StackBlocks<'a>(pub &'a MapLayer);

impl StackBlocks<'_> {
    pub fn key(index: usize) -> Key {
        list_key(index / STACKED_PER_BLOCK)
    }
}

impl Source for StackBlocks<'_> {
    fn keys(&self) -> Vec<Key> {
        (0..self.0.stacks.tiles.len().div_ceil(STACKED_PER_BLOCK)).map(list_key).collect()
    }

    fn sprites(&self, key: Key, add: &mut dyn FnMut(Sprite, Option<&Clip>)) {
        let stacked = list_block(&self.0.stacks.tiles, STACKED_PER_BLOCK, key);
        for tile in stacked.iter().filter_map(|tile| self.0.stacked_tile(tile)) {
            add(tile.untinted(), tile.tile.clip());
        }
    }
}

pub(super) struct ObjectBlocks<'a>(pub &'a MapLayer);

impl ObjectBlocks<'_> {
    pub fn key(rank: usize) -> Key {
        list_key(rank / OBJECTS_PER_BLOCK)
    }
}

impl Source for ObjectBlocks<'_> {
    fn keys(&self) -> Vec<Key> {
        (0..self.0.objects.all.len().div_ceil(OBJECTS_PER_BLOCK)).map(list_key).collect()
    }

    fn sprites(&self, key: Key, add: &mut dyn FnMut(Sprite, Option<&Clip>)) {
        let objects = &self.0.objects;
        for &index in list_block(&objects.draw_order, OBJECTS_PER_BLOCK, key) {
            let object = &objects.all[index];
            if let Some(art) = object.art.as_ref().filter(|_| object.is_visible()) {
                art.sprites().iter().for_each(|&sprite| add(sprite, art.tile.clip()));
            }
        }
    }
}

fn list_key(block: usize) -> Key {
    ((block / BLOCKS_PER_ROW) as i32, (block % BLOCKS_PER_ROW) as i32)
}

fn list_block<T>(items: &[T], length: usize, (row, column): Key) -> &[T] {
    items.chunks(length).nth(row as usize * BLOCKS_PER_ROW + column as usize).unwrap_or_default()
}
