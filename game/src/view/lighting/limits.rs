//! The minimum and maximum light on each tile, so that a tile looks lit only if the rules light it.
//!
//! The colours are light-map values, which the ground's material multiplies by its gain.

use sprightly::prelude::*;

use crate::rules::{Direction, HEIGHT, Map, Offset, Tile, Tiles, WIDTH};
use crate::view::terrain::autotile::has_face;
use crate::view::{BOARD_AREA, TILE_PX, Visible};

type Limits = (Color, Color);

const fn between(min: u32, max: u32) -> Limits {
    (Color::hex(min), Color::hex(max))
}

const LIT: Limits = between(0xac8664, 0xffe0b0);
const LIT_UNSEEN: Limits = between(0xa68260, 0xe0b888);
const MOSSY: Limits = between(0x70ac90, 0xa8ecc0);
const DARK: Limits = between(0x3c50a8, 0x4856a8);
const DARK_UNSEEN: Limits = between(0x2e3a7e, 0x383c7e);
const WALL_LIT: Limits = between(0x887068, 0xd8b898);
const WALL_DARK: Limits = between(0x5060b0, 0x686cb0);
const WALL_UNSEEN: Limits = between(0x44508e, 0x50548e);

/// Each tile has 2x2 cells, so that each side of a wall can have its own light.
const COLUMNS: u32 = WIDTH as u32 * 2;
const ROWS: u32 = HEIGHT as u32 * 2;

pub struct LightLimits(Vec<Limits>);

impl LightLimits {
    /// `mossy` is the ground that glowing moss lights.
    pub fn of(map: &Map, visible: &Visible, mossy: Tiles) -> Self {
        let ground = |tile| match (visible.lit.contains(tile), visible.in_sight.contains(tile)) {
            (true, _) if mossy.contains(tile) => MOSSY,
            (true, true) => LIT,
            (true, false) => LIT_UNSEEN,
            (false, true) => DARK,
            (false, false) => DARK_UNSEEN,
        };
        let seen = visible.in_sight - map.walls;
        let wall = |beside: &[Tile]| match beside {
            _ if beside.iter().any(|&tile| visible.lit.contains(tile)) => WALL_LIT,
            _ if beside.iter().any(|&tile| seen.contains(tile)) => WALL_DARK,
            _ => WALL_UNSEEN,
        };
        let mut cells = vec![WALL_UNSEEN; (COLUMNS * ROWS) as usize];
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
    pub fn mask_from(&self, before: &Self, fraction_at: impl Fn(Vec2) -> f32) -> LightMask {
        LightMask::from_fn(BOARD_AREA, COLUMNS, ROWS, |column, row| {
            let index = (row * COLUMNS + column) as usize;
            let (from, to) = (before.0[index], self.0[index]);
            if from == to {
                return to;
            }
            let fraction = fraction_at((vec2(column as f32, row as f32) + 0.5) * TILE_PX / 2.0);
            (from.0.mixed(to.0, fraction), from.1.mixed(to.1, fraction))
        })
    }
}
