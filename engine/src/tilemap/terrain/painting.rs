//! The terrain of each cell of a layer, and the tile that follows from it.

use glam::{IVec2, ivec2};

use super::{Kind, Pattern, Terrain};
use crate::tilemap::cell_grid::CellGrid;
use crate::tilemap::palette::Palette;
use crate::tilemap::{Tile, Tileset};

/// From a cell to the neighbour at each place of a pattern.
const AROUND: [IVec2; 8] = [
    ivec2(0, -1),
    ivec2(1, -1),
    ivec2(1, 0),
    ivec2(1, 1),
    ivec2(0, 1),
    ivec2(-1, 1),
    ivec2(-1, 0),
    ivec2(-1, -1),
];
/// Each corner's place in a pattern, and the cell that has it at its top left.
pub(super) const CORNERS: [(usize, IVec2); 4] =
    [(1, IVec2::X), (3, IVec2::ONE), (5, IVec2::Y), (7, IVec2::ZERO)];

#[derive(Clone, Debug, Default)]
pub(crate) struct Painting {
    /// It only grows. `grid` numbers these from 1.
    pub terrains: Vec<Terrain>,
    pub(in crate::tilemap) grid: CellGrid,
    pub seed: u64,
}

/// The tile that a cell needs: a terrain's number, and a pattern in that terrain's set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wish(u32, Pattern);

impl Painting {
    /// Works out what a layer's tiles were painted with.
    pub(in crate::tilemap) fn read(
        cells: &CellGrid,
        palette: &Palette,
        tilesets: &[Tileset],
    ) -> Self {
        let mut painting = Self::default();
        // For each tile, the cells near it that it tells the terrain of.
        let mut told: Vec<Vec<(IVec2, u32)>> = Vec::new();
        for tile in palette.tiles() {
            let terrains = Terrain::told_by(tile, tilesets).into_iter();
            told.push(
                terrains.filter_map(|(step, it)| Some((step, painting.number(&it?)))).collect(),
            );
        }
        if !painting.terrains.is_empty() {
            cells.for_each_in(IVec2::MIN, IVec2::MAX, |cell, number| {
                for &(step, terrain) in &told[number as usize - 1] {
                    painting.grid.set(cell + step, terrain);
                }
            });
        }
        painting
    }

    pub fn get(&self, cell: IVec2) -> Option<&Terrain> {
        self.terrain(self.grid.get(cell))
    }

    pub fn terrain(&self, number: u32) -> Option<&Terrain> {
        self.terrains.get(number.wrapping_sub(1) as usize)
    }

    pub fn set(&mut self, cell: IVec2, terrain: Option<&Terrain>) {
        let number = terrain.map_or(0, |terrain| self.number(terrain));
        self.grid.set(cell, number);
    }

    /// `limits` are the layer's first and last cell. Terrain carries on past them.
    pub fn wish(&self, cell: IVec2, (first, last): (IVec2, IVec2)) -> Option<Wish> {
        let number = self.grid.get(cell);
        let Some(own) = self.terrain(number).filter(|it| !it.is_on_corners()) else {
            return self.corner_wish(cell);
        };
        let set = own.terrain_set();
        let colors = AROUND.map(|step| self.color_in(own, (cell + step).clamp(first, last)));
        let pattern = std::array::from_fn(|place| {
            let touching =
                if place % 2 == 0 { [place; 3] } else { [place - 1, place, (place + 1) % 8] };
            let colors = touching.into_iter().map(|at| colors[at]).chain([own.color]);
            colors.min_by_key(|&it| set.rank(it)).filter(|_| set.kind.counts(place)).unwrap_or(0)
        });
        Some(Wish(number, Pattern(pattern)))
    }

    pub fn tile_for(&self, Wish(number, pattern): Wish, cell: IVec2) -> Option<Tile> {
        let terrain = self.terrain(number)?;
        let color = if terrain.terrain_set().kind == Kind::Corners { 0 } else { terrain.color };
        let (id, flips) = terrain.terrain_set().choose(pattern, color, self.roll(cell))?;
        Some(Tile { def: terrain.tileset.def(id)?.clone(), flips })
    }

    /// If two sets meet in a cell, it takes the one that has more of its corners, and then the
    /// first, clockwise from the top right.
    fn corner_wish(&self, cell: IVec2) -> Option<Wish> {
        let numbers = CORNERS.into_iter().map(|(_, step)| self.grid.get(cell + step));
        let terrains = numbers.filter_map(|number| Some((number, self.terrain(number)?)));
        let terrains = terrains.filter(|it| it.1.is_on_corners());
        let (number, own) = terrains.clone().min_by_key(|(_, own)| {
            terrains.clone().filter(|it| it.1.color_beside(own).is_none()).count()
        })?;
        let mut pattern = Pattern::default();
        for (place, step) in CORNERS {
            pattern.0[place] = self.color_in(own, cell + step);
        }
        Some(Wish(number, pattern))
    }

    /// A cell's terrain, as a number in the set of `own`.
    fn color_in(&self, own: &Terrain, cell: IVec2) -> u8 {
        let color = self.get(cell).and_then(|other| other.color_beside(own));
        color.unwrap_or_else(|| own.terrain_set().unpainted())
    }

    fn number(&mut self, terrain: &Terrain) -> u32 {
        let index = self.terrains.iter().position(|known| known == terrain).unwrap_or_else(|| {
            self.terrains.push(terrain.clone());
            self.terrains.len() - 1
        });
        index as u32 + 1
    }

    /// From 0 up to 1. It is written out, so that no update of a crate changes a game's maps.
    fn roll(&self, cell: IVec2) -> f32 {
        let mut bits = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
        bits ^= self.seed.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        for multiplier in [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb] {
            bits = (bits ^ bits >> 31).wrapping_mul(multiplier);
        }
        (bits >> 40) as f32 / (1 << 24) as f32
    }
}
