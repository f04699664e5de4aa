//! Varies a boss's arena with the seed: its facing, entrance, pillars, lights and helpers.

use super::layout::place_fixtures;
use super::symbols::START;
use crate::rules::{Arena, Biome, Blueprint, Random, Tiles};

/// No scattered creature starts within this range of the thief.
const SAFE_RANGE: i32 = 8;

pub fn generate_arena(arena: &Arena, biome: &Biome, random: &mut Random) -> Option<Blueprint> {
    let mut drawing = arena.map.mirrored_at_random(random);
    for symbol in arena.one_of.chars().chain([START]) {
        let places = drawing.tiles_of(symbol);
        let unused = places - Tiles::of(random.tile(places)?);
        unused.iter().for_each(|tile| drawing.put(tile, '.'));
    }
    let start = drawing.tiles_of(START).iter().next()?;
    for (count, choices) in &arena.scatter {
        for _ in 0..*count {
            let symbol = random.pick(&Vec::from_iter(choices.chars()))?;
            // With floor all round it, a pillar closes no way.
            let clear = Tiles::BOARD - (Tiles::BOARD - drawing.tiles_of('.')).grown();
            let range = if arena.legend.contains_key(&symbol) { SAFE_RANGE } else { 0 };
            let places = clear.iter().filter(|tile| tile.range_to(start) > range).collect();
            drawing.put(random.tile(places)?, symbol);
        }
    }
    let mut blueprint = drawing.to_blueprint(&arena.legend)?;
    place_fixtures(&mut blueprint.map, biome.has_torches, random);
    let level = &mut blueprint.level;
    random.shuffle(&mut level.helper_grates);
    (level.is_arena, level.tide_turn, level.helpers) =
        (true, arena.tide_turn, random.below(60) as u8);
    Some(blueprint)
}
