//! Chooses where a floor's entrance, objective and stairs go.

use std::ops::RangeInclusive;

use super::layout::Ground;
use crate::rules::{Direction, Distances, Map, ObjectivePlan, Random, Terrain, Tile, Tiles};

/// Going to the chest adds this many steps to the shortest tour.
const CHEST_DETOUR: RangeInclusive<i32> = 5..=18;
/// This many arrangements are tried on one map, since each is far cheaper than a new map.
const TRIES: usize = 30;
/// The entrance, each site and the stairs are at least this many steps from one another.
const MIN_STEPS: i32 = 7;

pub struct Sites {
    pub entrance: Tile,
    pub goals: Vec<Tile>,
    /// The western of the two stairs.
    pub stair: Tile,
    /// The steps of the shortest tour, by way of the chest.
    pub steps: i32,
}

impl Sites {
    pub fn choose(ground: &Ground, plan: &ObjectivePlan, random: &mut Random) -> Option<Self> {
        let (map, mut anchors) = (&ground.map, ground.anchors.clone());
        let places = Vec::from_iter(anchors.iter().copied().chain([ground.chest]));
        let legs = Legs::between(map, map.walkable() - ground.braziers, &places);
        let is_plain =
            |tile| map.terrain(tile) == Terrain::Floor && !ground.braziers.contains(tile);
        for _ in 0..TRIES {
            random.shuffle(&mut anchors);
            let used = anchors.get(..usize::from(plan.sites) + 2)?;
            let &[entrance, stair, ref goals @ ..] = used else { return None };
            let is_apart = |&from: &Tile| {
                used.iter().all(|&to| to == from || legs.steps(from, to) >= Some(MIN_STEPS))
            };
            if !is_plain(stair + Direction::East) || !used.iter().all(is_apart) {
                continue;
            }
            let direct = legs.tour(entrance, goals, stair)?;
            let steps = legs.tour(entrance, &[goals, &[ground.chest]].concat(), stair)?;
            if (plan.tour[0]..=plan.tour[1]).contains(&direct)
                && CHEST_DETOUR.contains(&(steps - direct))
            {
                return Some(Self { entrance, goals: goals.to_vec(), stair, steps });
            }
        }
        None
    }

    pub fn stairs(&self) -> Tiles {
        Tiles::from_iter([self.stair, self.stair + Direction::East])
    }
}

/// The walking distances between a few places.
struct Legs(Vec<(Tile, Distances)>);

impl Legs {
    fn between(map: &Map, open: Tiles, places: &[Tile]) -> Self {
        let open = open | places.iter().copied().collect();
        Self(places.iter().map(|&to| (to, Distances::to(map, open, Tiles::of(to)))).collect())
    }

    fn steps(&self, from: Tile, to: Tile) -> Option<i32> {
        self.0.iter().find(|(place, _)| *place == to)?.1.from(from)
    }

    /// Returns the length of the shortest walk past every stop, or `None` if there is no way.
    fn tour(&self, from: Tile, stops: &[Tile], end: Tile) -> Option<i32> {
        if stops.is_empty() {
            return self.steps(from, end);
        }
        let via = |index: usize| {
            let rest = [&stops[..index], &stops[index + 1..]].concat();
            Some(self.steps(from, stops[index])? + self.tour(stops[index], &rest, end)?)
        };
        (0..stops.len()).map(via).min()?
    }
}
