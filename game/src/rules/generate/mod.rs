//! Generates a floor from a seed, which is the only randomness in the rules. Start at `try_floor`.

mod layout;
pub mod plans;
mod population;
mod random;

use std::ops::RangeInclusive;

use self::layout::Layout;
use self::population::Population;
pub use self::random::Random;
use super::components::Patrol;
use super::{
    Blueprint, Content, Direction, Distances, FloorPlan, Item, Kind, Level, Map, Prop, Roster,
    Terrain, Tile, Tiles,
};

/// The allowed length of the shortest walk from the entrance, past all three beacons, to the stair.
pub const TOUR: RangeInclusive<i32> = 45..=60;
/// The tide starts after twice the tour's length, plus this many turns for fighting.
const FIGHTING_TURNS: u64 = 30;
/// A test checks that floors need under 1% of this on average, so that no seed runs out.
pub const MAX_ATTEMPTS: usize = 100_000;

pub fn generate_floor(content: &Content, seed: u64, number: u8) -> Blueprint {
    let mut random = Random::new(seed, number.into());
    let mut blueprint = (0..MAX_ATTEMPTS)
        .find_map(|_| try_floor(content, number, &mut random))
        .unwrap_or_else(|| panic!("floor {number}'s creatures do not fit its biome's rooms"));
    blueprint.level.number = number;
    blueprint.level.prizes = Item::all().collect();
    random.shuffle(&mut blueprint.level.prizes);
    if number == 1 {
        place_sign(&mut blueprint);
    }
    blueprint
}

/// Makes one random floor. Returns `None` if it fails any check, so that the caller tries again.
pub fn try_floor(content: &Content, number: u8, random: &mut Random) -> Option<Blueprint> {
    let Roster { guards, hunters, roamers } = match &content.floor(number).plan {
        FloorPlan::Rooms(roster) => roster,
        FloorPlan::Arena(arena) => return Some(Blueprint::clone(arena)),
    };
    let mut layout = Layout::new(content.biome_of(number), random)?;
    random.shuffle(&mut layout.rooms);
    let anchor = |room: usize| layout.rooms[room].anchor;
    let (entrance, beacons, stair) = (anchor(0), [1, 2, 3].map(anchor), anchor(4));
    layout.map.put(entrance, Terrain::Entrance);
    layout.map.put(stair, Terrain::Stair);

    let open = layout.map.walkable() - layout.braziers - Tiles::from_iter(beacons);
    let steps = tour(&layout.map, open, entrance, beacons, stair).filter(|it| TOUR.contains(it))?;
    let goals = beacons.into_iter().chain([stair]).collect();
    if !layout.has_two_ways(open, entrance, goals) {
        return None;
    }

    let mut population = Population::new(content, &layout, open - Tiles::of(stair), entrance);
    for (group, beacon) in guards.iter().zip(beacons) {
        group.iter().try_for_each(|&kind| population.guard(kind, beacon, random))?;
    }
    for (&kind, room) in roamers.iter().zip(layout.rooms[4..].iter().cycle()) {
        population.post(kind, room.tiles, random)?;
    }
    for (group, beacon) in hunters.iter().zip(beacons) {
        population.set_grates(group, beacon, random)?;
    }

    let objects = layout.braziers.iter().map(|tile| (Kind::BRAZIER, tile));
    let objects = objects.chain(beacons.map(|tile| (Kind::BEACON, tile)));
    let Population { mut spawns, hunters, .. } = population;
    spawns.extend(objects.map(|(kind, tile)| (kind, Patrol::post(tile, Direction::South))));

    let level = Level {
        entrance: Tiles::of(entrance),
        stair: Tiles::of(stair),
        hunters,
        tide_turn: 2 * steps as u64 + FIGHTING_TURNS,
        ..Level::default()
    };
    Some(Blueprint { map: layout.map, level, start: entrance, spawns })
}

/// Returns the length of the shortest tour, or `None` if a beacon or the stair cannot be reached.
pub fn tour(map: &Map, open: Tiles, start: Tile, beacons: [Tile; 3], stair: Tile) -> Option<i32> {
    let open = open | Tiles::from_iter(beacons);
    let fields = beacons.map(|beacon| Distances::to(map, open, Tiles::of(beacon)));
    let length = |[a, b, c]: [usize; 3]| {
        let legs = [(a, start), (b, beacons[a]), (c, beacons[b]), (c, stair)];
        legs.into_iter().map(|(to, from)| fields[to].from(from)).sum::<Option<i32>>()
    };
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    orders.into_iter().map(length).min()?
}

/// Puts the sign beside the start, on a tile with free ground all round so that it blocks nothing.
fn place_sign(blueprint: &mut Blueprint) {
    let Blueprint { map, start, spawns, .. } = blueprint;
    let taken: Tiles = spawns.iter().map(|(_, patrol)| patrol.after).collect();
    let is_clear = |&tile: &Tile| (Tiles::around(tile) - (map.ground - taken)).is_empty();
    // North and south come first, since a text box above or below the thief hides the least.
    let places = [6, 2, 4, 5, 3, 7, 1, 0].map(|eighths| *start + Direction::ALL[eighths]);
    if let Some(tile) = places.into_iter().find(is_clear) {
        map.put(tile, Terrain::Prop(Prop::Sign));
    }
}
