//! Estimates the turns that are needed to finish a floor, from the map alone.

use crate::rules::components::{Boss, Dazzling, Hardened, Invulnerable};
use crate::rules::{Actor, BEACONS_FOR_STAIR, Distances, Dungeon, KINDLING_TURNS, Tile, Tiles};

/// This is used as the distance to anything that cannot be reached.
const FAR: i32 = 100;
/// The bot goes for the third beacon only if it would finish this many turns before the tide.
const SPARE_TURNS: i32 = 40;

pub struct Route {
    beacons: Vec<(Tile, Distances)>,
    stair: Distances,
    /// In an arena, the distances to the tiles from which to fight the boss.
    fight: Option<Distances>,
    /// The number of beacons that the bot plans to kindle.
    wanted: u8,
    /// `legs[a][b]` is the steps from beacon `a` to beacon `b`. A row's last entry is to the stair.
    legs: Vec<Vec<i32>>,
}

impl Route {
    pub fn new(dungeon: &Dungeon, wants_third_beacon: bool) -> Self {
        let (map, level) = (dungeon.map(), dungeon.level());
        let beacons: Tiles = dungeon.beacons().map(|(tile, _)| tile).collect();
        let field = |goal| Distances::to(map, map.walkable() - beacons, goal);
        let mut route = Self {
            beacons: beacons.iter().map(|tile| (tile, field(Tiles::of(tile)))).collect(),
            stair: field(level.stair),
            fight: level.is_arena.then(|| field(fighting_places(dungeon))),
            wanted: beacons.len() as u8,
            legs: Vec::new(),
        };
        let fields = || route.beacons.iter().map(|(_, field)| field).chain([&route.stair]);
        // A beacon blocks its own tile, so a leg starts from the best tile beside it.
        let leg = |from, field: &Distances| {
            let nearest = Tiles::around(from).iter().filter_map(|it| field.from(it)).min();
            nearest.map_or(FAR, |steps| steps + 2)
        };
        let legs_from = |from| fields().map(|field| leg(from, field)).collect();
        route.legs = beacons.iter().map(legs_from).collect();
        let finish = dungeon.turn() as i32 + route.turns_left(dungeon, dungeon.thief().tile);
        if !wants_third_beacon || finish + SPARE_TURNS > level.tide_turn as i32 {
            route.wanted = BEACONS_FOR_STAIR;
        }
        route
    }

    /// Estimates the turns left for a thief at `from`, if no creature gets in the way.
    pub fn turns_left(&self, dungeon: &Dungeon, from: Tile) -> i32 {
        let progress = dungeon.progress();
        let to_stair = self.stair.from(from).unwrap_or(FAR);
        match &self.fight {
            Some(_) if progress.is_stair_open => to_stair,
            Some(fight) => FAR + fight.from(from).unwrap_or(FAR),
            None => {
                let mut cold = 0;
                for tile in dungeon.cold_beacons() {
                    cold |= self.beacons.iter().position(|it| it.0 == tile).map_or(0, |it| 1 << it);
                }
                let work_done = progress.kindling.map_or(0, |(_, turns)| i32::from(turns));
                let needed = self.wanted.saturating_sub(progress.kindled);
                let steps = |to: usize| {
                    self.beacons.get(to).map_or(to_stair, |it| it.1.from(from).unwrap_or(FAR))
                };
                self.tour(&steps, cold, needed) - if needed > 0 { work_done } else { 0 }
            }
        }
    }

    /// Returns the turns to kindle `needed` beacons and reach the stair. `steps` gives the
    /// distances from here, indexed like a row of `legs`. `cold` has one bit for each unlit beacon.
    fn tour(&self, steps: &dyn Fn(usize) -> i32, cold: u8, needed: u8) -> i32 {
        let choices = (0..self.beacons.len()).filter(|index| needed > 0 && cold >> index & 1 == 1);
        let via = |index: usize| {
            let rest = self.tour(&|to| self.legs[index][to], cold & !(1 << index), needed - 1);
            steps(index) + i32::from(KINDLING_TURNS) + rest
        };
        choices.map(via).min().unwrap_or_else(|| steps(self.beacons.len()))
    }
}

/// Returns where to go in an arena: to the boss, or to whatever the thief needs to hurt it.
fn fighting_places(dungeon: &Dungeon) -> Tiles {
    let is_target = |&who: &Actor| dungeon.has::<Boss>(who) && !dungeon.has::<Invulnerable>(who);
    let bosses = || dungeon.creatures().map(|(who, ..)| who).filter(is_target);
    let (map, places) = (dungeon.map(), Tiles::from_iter(bosses().map(|who| who.tile)));
    let needs_blasts = bosses().any(|who| dungeon.has::<Hardened>(who));
    if needs_blasts && dungeon.kit().charges == 0 && dungeon.blasts().next().is_none() {
        let cold: Tiles = dungeon.cold_beacons().collect();
        return if cold.is_empty() { map.vents } else { cold };
    }
    let shadows = places.grown() & (map.ground - dungeon.occupied() - dungeon.lighting().lit);
    let needs_dark = bosses().any(|who| dungeon.has::<Dazzling>(who));
    if needs_dark && !shadows.is_empty() { shadows } else { places }
}
