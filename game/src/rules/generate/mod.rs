//! Generates a floor from a seed, which is the only randomness in the rules.
//!
//! Start at `generate_floor`. `ways.rs` decides what kind of floor it is, and `ordinary.rs` or
//! `arena.rs` makes it.

mod arena;
pub mod drawing;
mod layout;
mod ordinary;
pub mod plans;
mod population;
mod random;
mod roster;
mod sites;
mod ways;

use self::arena::generate_arena;
use self::drawing::symbols;
use self::ordinary::Order;
#[cfg(test)]
pub use self::population::SAFE_RANGES;
pub use self::random::Random;
use self::roster::Roster;
pub use self::ways::seeded_way;
use self::ways::{shuffled_items, ways_to};
use super::{
    Blueprint, Content, Direction, LAST_FLOOR, Objective, Prop, Setup, Terrain, Tile, Tiles, Twist,
    Way,
};

/// A test checks that every kind of floor needs under 1% of this on average, so no seed runs out.
pub const MAX_ATTEMPTS: usize = 100_000;

/// Makes the floor that lies down one of the two ways to `number`.
pub fn generate_floor(
    content: &Content,
    seed: u64,
    number: u8,
    way: u8,
    setup: Setup,
) -> Blueprint {
    let mut random = Random::new(seed, u64::from(2 * number + way));
    let way = ways_to(content, seed, number, setup)[usize::from(way)].clone();
    let layout = content.layouts.keys().nth(random.below(content.layouts.len()));
    let layout = layout.expect("the content has a layout");
    let mut blueprint = attempts(content, seed, number, &way, layout, setup, &mut random)
        .take(MAX_ATTEMPTS)
        .find_map(|attempt| attempt)
        .unwrap_or_else(|| panic!("floor {number}'s creatures do not fit the layout `{layout}`"));
    let level = &mut blueprint.level;
    if number < LAST_FLOOR {
        level.ways_down = ways_to(content, seed, number + 1, setup).into();
        if level.is_arena {
            level.ways_down.retain(|way| way.index == seeded_way(seed, number + 1));
        }
    }
    // The prize is drawn from the other end of the chest's list, so that the two differ.
    level.prizes = match level.is_arena {
        true => shuffled_items(content, setup, &mut random),
        false => level.way.loot.iter().rev().copied().collect(),
    };
    if number == 1 {
        place_sign(&mut blueprint);
    }
    blueprint
}

/// Yields random floors without end. An item is `None` if that attempt failed a check.
pub fn attempts(
    content: &Content,
    seed: u64,
    number: u8,
    way: &Way,
    layout: &str,
    setup: Setup,
    random: &mut Random,
) -> impl Iterator<Item = Option<Blueprint>> {
    let (plain, difficulty) = (Twist::default(), content.difficulty(setup.difficulty));
    let roster = Roster::new(content, seed, number);
    std::iter::repeat_with(move || {
        let mut blueprint = if let Some(boss) = &way.boss {
            generate_arena(&content.arenas[boss], content.biome_of(number), random)?
        } else {
            let order = Order {
                content,
                number,
                layout: &content.layouts[layout],
                objective: way.objective.unwrap_or(Objective::Kindle),
                twist: way.twist.as_ref().map_or(&plain, |id| &content.twists[id]),
                difficulty,
                thief: &content.templates[&setup.thief.kind()],
                roster: &roster,
            };
            let mut blueprint = order.try_floor(random)?;
            blueprint.level.layout = Some(layout.to_owned());
            blueprint
        };
        let level = &mut blueprint.level;
        (level.number, level.setup, level.way) = (number, setup, way.clone());
        Some(blueprint)
    })
}

/// Puts the sign beside the start, on a tile with free ground all round so that it blocks nothing.
fn place_sign(blueprint: &mut Blueprint) {
    let Blueprint { map, start, spawns, level } = blueprint;
    let taken: Tiles =
        spawns.iter().map(|(_, patrol)| patrol.after).chain(level.grates()).collect();
    let is_clear = |&tile: &Tile| (Tiles::around(tile) - (map.ground - taken)).is_empty();
    // North and south come first, since a text box above or below the thief hides the least.
    let places = [6, 2, 4, 5, 3, 7, 1, 0].map(|eighths| *start + Direction::ALL[eighths]);
    if let Some(tile) = places.into_iter().find(is_clear) {
        map.put(tile, Terrain::Prop(Prop::Sign));
    }
}
