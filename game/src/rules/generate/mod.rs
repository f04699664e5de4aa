//! Makes a floor from a seed. Nothing else in the rules is left to chance.

mod layout;
mod population;
mod random;

use std::ops::RangeInclusive;

use self::layout::Layout;
use self::population::Population;
pub use self::random::Random;
use super::components::Patrol;
use super::{Blueprint, Direction, Distances, Item, Level, Map, Prop, Terrain, Tile, Tiles};
use crate::content::{Biome, FloorPlan, Roster, content};

/// Steps in the shortest walk from the entrance, past all three beacons, to the stair.
pub const TOUR: RangeInclusive<i32> = 45..=60;
/// The tide allows twice the tour, and this long for the hunters.
const FIGHTING_TURNS: u64 = 30;
/// A test holds each floor's average under a hundredth of this, so that no seed runs out.
const ATTEMPTS: usize = 100_000;

pub fn generate_floor(seed: u64, number: u8) -> Blueprint {
    let mut random = Random::new(seed, number.into());
    let floor = content().floor(number);
    let mut blueprint = match &floor.plan {
        FloorPlan::Arena(arena) => Blueprint::clone(arena),
        FloorPlan::Rooms(roster) => {
            let biome = &content().biomes[floor.biome];
            let mut attempts = (0..ATTEMPTS).map(|_| attempt(biome, roster, &mut random));
            let found = attempts.find_map(|blueprint| blueprint);
            found.unwrap_or_else(|| {
                panic!("floor {number}'s creatures do not fit its biome's rooms")
            })
        }
    };
    blueprint.level.number = number;
    blueprint.level.prizes = Item::all().collect();
    random.shuffle(&mut blueprint.level.prizes);
    if number == 1 {
        place_sign(&mut blueprint);
    }
    blueprint
}

fn attempt(
    biome: &Biome,
    Roster { guards, hunters, roamers }: &Roster,
    random: &mut Random,
) -> Option<Blueprint> {
    let mut layout = Layout::new(biome, random)?;
    random.shuffle(&mut layout.rooms);
    let [entrance, first, second, third, stair] =
        [0, 1, 2, 3, 4].map(|room| layout.rooms[room].anchor);
    let beacons = [first, second, third];
    layout.map.put(entrance, Terrain::Entrance);
    layout.map.put(stair, Terrain::Stair);

    let open = layout.map.walkable() - layout.braziers - Tiles::from_iter(beacons);
    let steps = tour(&layout.map, open, entrance, beacons, stair).filter(|it| TOUR.contains(it))?;
    let goals = beacons.into_iter().chain([stair]).collect();
    if !layout.has_two_ways(open, entrance, goals) {
        return None;
    }

    let mut population = Population::new(&layout, open - Tiles::of(stair), entrance);
    for (group, beacon) in guards.iter().zip(beacons) {
        group.iter().try_for_each(|&kind| population.guard(kind, beacon, random))?;
    }
    for (&kind, room) in roamers.iter().zip(layout.rooms[4..].iter().cycle()) {
        population.post(kind, room.tiles, random)?;
    }
    for (group, beacon) in hunters.iter().zip(beacons) {
        population.set_grates(group, beacon, random)?;
    }
    let named = &content().bestiary.named;
    let objects = layout.braziers.iter().map(|tile| (named.brazier, tile));
    let objects = objects.chain(beacons.map(|tile| (named.beacon, tile)));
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

/// The length of the shortest tour, unless something cannot be reached.
pub fn tour(
    map: &Map,
    open: Tiles,
    entrance: Tile,
    beacons: [Tile; 3],
    stair: Tile,
) -> Option<i32> {
    let open = open | Tiles::from_iter(beacons);
    let fields = beacons.map(|beacon| Distances::to(map, open, Tiles::of(beacon)));
    let length = |[a, b, c]: [usize; 3]| {
        let legs = [(a, entrance), (b, beacons[a]), (c, beacons[b]), (c, stair)];
        legs.into_iter().map(|(to, from)| fields[to].from(from)).sum::<Option<i32>>()
    };
    [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]
        .map(length)
        .into_iter()
        .min()?
}

/// Beside the start, where it has free ground all round and so can block no way.
fn place_sign(blueprint: &mut Blueprint) {
    let Blueprint { map, start, spawns, .. } = blueprint;
    let taken: Tiles = spawns.iter().map(|(_, patrol)| patrol.after).collect();
    let is_clear = |&tile: &Tile| (Tiles::around(tile) - (map.ground - taken)).is_empty();
    // North and south come first, since a box above or below the thief hides the least.
    let places = [6, 2, 4, 5, 3, 7, 1, 0].map(|eighths| *start + Direction::ALL[eighths]);
    if let Some(tile) = places.into_iter().find(is_clear) {
        map.put(tile, Terrain::Prop(Prop::Sign));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::LAST_FLOOR;

    #[test]
    fn every_roster_fits_its_rooms_with_attempts_to_spare() {
        let tries = ATTEMPTS / 10;
        for number in 1..=LAST_FLOOR {
            let floor = content().floor(number);
            let FloorPlan::Rooms(roster) = &floor.plan else { continue };
            let (biome, mut random) = (&content().biomes[floor.biome], Random::new(1, 0));
            let fits = (0..tries).filter_map(|_| attempt(biome, roster, &mut random));
            assert_eq!(fits.take(20).count(), 20, "floor {number} is too crowded");
        }
    }
}
