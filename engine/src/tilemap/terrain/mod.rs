//! Autotiling. A layer remembers the terrain of each cell, and a tile is a function of the terrains
//! around it alone, so the order of painting cannot matter.

mod layout;
mod painting;
mod set;

use std::fmt;
use std::sync::Arc;

use glam::IVec2;

pub use self::layout::TerrainLayout;
use self::painting::CORNERS;
pub(super) use self::painting::Painting;
pub(crate) use self::set::{Kind, Pattern, TerrainSet};
use super::{Tile, Tileset};

/// A kind of ground that is [painted](crate::MapLayerMut::set_terrain) cell by cell, and picks its own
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

    /// What a tile shows of the terrain of its cell, or of those that have its corners. Each has
    /// the step to that cell. The first set that has the tile decides.
    pub(super) fn told_by(tile: &Tile, tilesets: &[Tileset]) -> Vec<(IVec2, Option<Self>)> {
        let own = tilesets.iter().filter(|it| Arc::ptr_eq(it.info(), &tile.def.tileset));
        let mut sets = own.flat_map(|it| (0..it.terrain_sets().len()).map(move |set| (it, set)));
        let found = sets.find_map(|(tileset, set)| {
            Some((tileset, set, tileset.terrain_sets()[set].pattern(tile.id())?))
        });
        let Some((tileset, index, pattern)) = found else { return Vec::new() };
        let (set, pattern) = (&tileset.terrain_sets()[index], pattern.flipped(tile.flips));
        let terrain =
            |color| (color != 0).then(|| Self { tileset: tileset.clone(), set: index, color });
        if set.kind == Kind::Corners {
            CORNERS.map(|(place, step)| (step, terrain(pattern.0[place]))).into()
        } else {
            vec![(IVec2::ZERO, set.color_of_cell(tile.id(), pattern).and_then(terrain))]
        }
    }

    /// Its number in the set of `other`. Two sets share a terrain if they fill it with one tile.
    fn color_beside(&self, other: &Self) -> Option<u8> {
        if self.shares_set_with(other) {
            return Some(self.color);
        }
        let (own, set) = (self.terrain_set(), other.terrain_set());
        let are_alike = own.kind == set.kind && self.tileset.name() == other.tileset.name();
        own.filling(self.color).filter(|_| are_alike).find_map(|id| set.color_filled_by(id))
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
