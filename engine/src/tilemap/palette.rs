//! The different tiles that a layer has used. Its cells hold their numbers here, from 1.

use std::sync::Arc;

use foldhash::HashMap;
use glam::Vec2;

use super::geometry::Geometry;
use super::placement::Placement;
use super::solids::TilePieces;
use super::{Flips, Tile};
use crate::math::Rect;

/// It only grows, so a number means the same in a map and in its edited copies.
#[derive(Clone, Debug, Default)]
pub(super) struct Palette {
    entries: Vec<Entry>,
    /// By the address of the tile's definition, which its entry keeps alive.
    numbers: HashMap<(usize, Flips), u32>,
    /// How far outside its cell any tile is drawn, along each axis.
    pub overhang: Vec2,
    /// How far outside its cell any tile is solid.
    pub solid_overhang: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub tile: Tile,
    /// From the top-left corner of its cell.
    pub pieces: TilePieces,
}

impl Palette {
    #[inline]
    pub fn get(&self, number: u32) -> Option<&Entry> {
        self.entries.get(number.wrapping_sub(1) as usize)
    }

    pub fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.entries.iter().map(|entry| &entry.tile)
    }

    pub fn find(&self, tile: &Tile) -> Option<u32> {
        self.numbers.get(&key(tile)).copied()
    }

    /// Returns the tile's number, adding it if it is new.
    pub fn add(&mut self, tile: &Tile, geometry: Geometry) -> u32 {
        if let Some(number) = self.find(tile) {
            return number;
        }
        let cell = Rect::from_corner(Vec2::ZERO, geometry.tile_size);
        let beyond = |area: Rect| (cell.min - area.min).max(area.max - cell.max);
        let placement = Placement::in_cell(tile, cell);
        self.overhang = self.overhang.max(beyond(placement.bounds()));
        let pieces = TilePieces::new(&tile.def, placement);
        for piece in pieces.shapes() {
            self.solid_overhang = self.solid_overhang.max(beyond(piece.bounds).max_element());
        }
        self.entries.push(Entry { tile: tile.clone(), pieces });
        self.numbers.insert(key(tile), self.entries.len() as u32);
        self.entries.len() as u32
    }
}

fn key(tile: &Tile) -> (usize, Flips) {
    (Arc::as_ptr(&tile.def).addr(), tile.flips)
}
