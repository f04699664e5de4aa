//! Autotiling. A layer remembers the terrain of each cell, and a tile is a function of the terrains
//! around it alone, so the order of painting cannot matter.

mod layout;
mod painting;
mod set;

use std::fmt;
use std::sync::Arc;

pub use self::layout::TerrainLayout;
pub(super) use self::painting::Painting;
pub(crate) use self::set::{Kind, Pattern, TerrainSet};
use super::{Tile, Tileset};

/// A kind of ground that is [painted](crate::LayerMut::paint) cell by cell, and picks its own
/// tiles. Get one from [`TileMap::terrain`](crate::TileMap::terrain) or a [`Tileset`].
#[derive(Clone)]
pub struct Terrain {
    pub(super) tileset: Tileset,
    /// Which of the tileset's terrain sets it is in.
    pub(super) set: usize,
    /// Its number in that set, from 1.
    pub(super) color: u8,
}

impl Terrain {
    /// Its name.
    pub fn name(&self) -> &str {
        &self.terrain_set().colors[usize::from(self.color) - 1]
    }

    /// Its set's name and its own, such as `"Ground/Grass"`.
    pub(super) fn path(&self) -> String {
        format!("{}/{}", self.terrain_set().name, self.name())
    }

    pub(super) fn is_on_corners(&self) -> bool {
        self.terrain_set().kind == Kind::Corners
    }

    /// The terrain that a cell with this tile has, unless that is one of corners.
    pub(super) fn of_cell(tile: &Tile, tilesets: &[Tileset]) -> Option<Self> {
        let (any, pattern) = Self::pattern_of(tile, tilesets)?;
        let color = any.terrain_set().color_of_cell(tile.id(), pattern)?;
        Some(Self { color, ..any }).filter(|it| !it.is_on_corners())
    }

    /// The first terrain of the first set that has this tile, and its pattern as it is flipped.
    fn pattern_of(tile: &Tile, tilesets: &[Tileset]) -> Option<(Self, Pattern)> {
        let tileset = tilesets.iter().find(|it| Arc::ptr_eq(it.info(), &tile.def.tileset))?;
        tileset.terrain_sets().iter().enumerate().find_map(|(set, it)| {
            let pattern = it.pattern(tile.id())?.flipped(tile.flips);
            Some((Self { tileset: tileset.clone(), set, color: 1 }, pattern))
        })
    }

    fn terrain_set(&self) -> &TerrainSet {
        &self.tileset.terrain_sets()[self.set]
    }

    /// It goes by names, so a terrain that a game has kept still joins those of a reloaded file.
    fn shares_set_with(&self, other: &Self) -> bool {
        self.set == other.set && (self.tileset.is(&other.tileset) || self.names() == other.names())
    }

    fn names(&self) -> (&str, &str) {
        (self.tileset.name(), &self.terrain_set().name)
    }
}

impl PartialEq for Terrain {
    fn eq(&self, other: &Self) -> bool {
        self.color == other.color && self.shares_set_with(other)
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Terrain({:?})", self.path())
    }
}
