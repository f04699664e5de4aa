//! The minimum and maximum light on each tile, so that a tile looks lit only if the rules light it.
//!
//! The colours are light-map values, which the ground's material multiplies by its gain.

use sprightly::prelude::*;

use super::biome_light::{BiomeLight, Hex, Limits};
use crate::rules::{Direction, HEIGHT, Map, Offset, Tile, Tiles, WIDTH};
use crate::view::terrain::autotile::has_face;
use crate::view::{BOARD_AREA, TILE_PX, Visible};

/// Each tile has 2x2 cells, so that each side of a wall can have its own light.
const COLUMNS: u32 = WIDTH as u32 * 2;
const ROWS: u32 = HEIGHT as u32 * 2;
const CELL_PX: f32 = TILE_PX / 2.0;

#[derive(Clone)]
pub struct LightLimits(Vec<Limits>);

impl LightLimits {
    pub fn of(map: &Map, visible: &Visible, light: &BiomeLight) -> Self {
        let ground = |tile| match (visible.lit.contains(tile), visible.in_sight.contains(tile)) {
            (true, true) => light.lit,
            (true, false) => light.lit_unseen,
            (false, true) => [light.dark; 2],
            (false, false) => [light.dark_unseen; 2],
        };
        let seen = visible.in_sight - map.walls;
        let wall = |beside: &[Tile]| match beside {
            _ if beside.iter().any(|&tile| visible.lit.contains(tile)) => light.wall_lit,
            _ if beside.iter().any(|&tile| seen.contains(tile)) => [light.wall_dark; 2],
            _ => [light.wall_unseen; 2],
        };
        let mut cells = vec![[light.wall_unseen; 2]; (COLUMNS * ROWS) as usize];
        // The tiles that this loop skips are walls with nothing lit or seen beside them.
        for tile in ((Tiles::BOARD - map.walls) | (visible.lit | seen).grown()).iter() {
            let whole = match map.is_wall(tile) {
                false => Some(ground(tile)),
                true => has_face(map, tile).then(|| wall(&[tile + Direction::South])),
            };
            for (east, south) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
                let corner = tile + Offset(east * 2 - 1, south * 2 - 1);
                let rim = [corner, Tile { x: corner.x, ..tile }, Tile { y: corner.y, ..tile }];
                let index = (tile.y * 2 + south) * COLUMNS as i32 + tile.x * 2 + east;
                cells[index as usize] = whole.unwrap_or_else(|| wall(&rim));
            }
        }
        Self(cells)
    }

    /// Blends from `before` to these limits. `fraction_at` gives the blend at each position.
    pub fn blended_from(&self, before: &Self, fraction_at: impl Fn(Vec2) -> f32) -> Self {
        let mut blended = self.clone();
        for ((to, from), index) in blended.0.iter_mut().zip(&before.0).zip(0_u32..) {
            if from != to {
                let cell = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
                let fraction = fraction_at((cell + 0.5) * CELL_PX);
                *to = [0, 1].map(|end| Hex(from[end].0.mixed(to[end].0, fraction)));
            }
        }
        blended
    }

    pub fn mask(&self) -> LightMask {
        LightMask::from_fn(BOARD_AREA, COLUMNS, ROWS, |column, row| {
            let [min, max] = self.0[(row * COLUMNS + column) as usize];
            (min.0, max.0)
        })
    }

    /// Returns the light on a tile or a cell, if it is the same all over whatever the lamps do.
    pub fn even_light(&self, area: Rect) -> Option<Color> {
        let [first, last] = [area.min, area.max - 1.0].map(|it| (it / CELL_PX).as_uvec2());
        let at = |column: u32, row: u32| self.0[(row * COLUMNS + column) as usize];
        let [light, _] = at(first.x, first.y);
        let cells =
            [at(first.x, first.y), at(last.x, first.y), at(first.x, last.y), at(last.x, last.y)];
        (cells == [[light; 2]; 4]).then_some(light.0)
    }
}
