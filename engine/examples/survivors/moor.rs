//! Makes the moor in code: grass, autotiled paths, flowers and graves.

use sprightly::Tileset;
use sprightly::prelude::*;

use crate::night::Random;

const SIDE: i32 = 160;

pub fn generate(tiles: &Tileset, random: &mut Random) -> Result<TileMap, Error> {
    let mut map = TileMap::new(UVec2::splat(SIDE as u32), vec2(16.0, 16.0));
    let cells = || (0..SIDE * SIDE).map(|index| ivec2(index % SIDE, index / SIDE));
    let (paving, shift) = (tiles.terrain("paving")?, random.f32() * 100.0);
    // Paths run along the valleys of two crossed waves.
    let height = |cell: IVec2| {
        let Vec2 { x, y } = cell.as_vec2() / 7.0 + shift;
        ((x + (y * 0.7).sin() * 1.5).sin() + (y + (x * 0.6).cos() * 1.5).sin()).abs()
    };
    let mut grass = map.add_layer("grass");
    for cell in cells() {
        grass.set_tile(cell, &tiles.tile(random.u32(10..24).max(16))?)?;
    }
    let mut paths = map.add_layer("paths");
    for cell in cells() {
        if height(cell) < 0.25 {
            paths.set_terrain(cell, &paving)?;
        } else if height(cell) > 0.7 && random.u8(..12) == 0 {
            paths.set_tile(cell, &tiles.tile(random.u32(24..32))?.flip_x(random.bool()))?;
        }
    }
    let mut graves = map.add_layer("graves");
    for cell in cells() {
        let is_edge = cell.min_element() == 0 || cell.max_element() == SIDE - 1;
        if is_edge || (height(cell) > 1.0 && cell % 2 == IVec2::ZERO && random.u8(..6) == 0) {
            graves.set_tile(cell, &tiles.tile(random.u32(32..40))?)?;
        }
    }
    Ok(map)
}
