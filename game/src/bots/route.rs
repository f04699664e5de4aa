//! Estimates the turns that are needed to finish a floor, from the map alone.

use super::choices::preferred_stair;
use crate::rules::components::{
    Anchored, Boss, Chest, Dazzling, Gentle, Hardened, HoldsKey, Invulnerable, Sacred, Trait,
};
use crate::rules::{Actor, BEACONS_FOR_STAIR, Distances, Dungeon, KINDLING_TURNS, Tile, Tiles};

/// This is used as the distance to anything that cannot be reached.
const FAR: i32 = 100;
/// The bot goes for the chest, and for the third beacon, only with this many turns to spare.
const CHEST_SPARE_TURNS: i32 = 12;
const PRIZE_SPARE_TURNS: i32 = 50;
/// Catching up with the Keeper unseen takes about this long.
const LIFTING_TURNS: i32 = 4;
/// A floor has at most three beacons and a chest.
const MAX_STOPS: usize = 4;

/// The extras that a bot is well enough to go for.
#[derive(Clone, Copy, Default)]
pub struct Wants {
    pub chest: bool,
    pub prize: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    Beacon,
    Keeper,
    Chest,
}

struct Stop {
    goal: Goal,
    tile: Tile,
    distances: Distances,
}

pub struct Route {
    stops: Vec<Stop>,
    pub stair: Tiles,
    to_stair: Distances,
    /// In an arena, the distances to the tiles from which to fight the boss.
    fight: Option<Distances>,
    /// The shrine's flame, if it lies on the ground.
    flame: Option<(Tile, Distances)>,
    pub wants: Wants,
    /// The number of pending beacons that the bot plans to leave alone.
    skipped: u32,
    /// `rest[pending][stop]` is the turns from a stop to the end, with a bit for each pending stop.
    rest: [[i32; MAX_STOPS]; 1 << MAX_STOPS],
}

impl Route {
    pub fn new(dungeon: &Dungeon, wants: Wants, avoided: Tiles) -> Self {
        let (level, thief, stair) =
            (dungeon.level(), dungeon.thief().tile, preferred_stair(dungeon));
        let distances = distances_on(dungeon, avoided);
        let mut goals = Vec::new();
        if !level.is_arena {
            goals.extend(dungeon.find::<Chest>().map(|it| (Goal::Chest, it.tile)));
            goals.extend(dungeon.find::<HoldsKey>().map(|it| (Goal::Keeper, it.tile)));
            goals.extend(dungeon.pending_beacons().map(|tile| (Goal::Beacon, tile)));
        }
        goals.truncate(MAX_STOPS);
        let stop = |(goal, tile)| Stop { goal, tile, distances: distances(Tiles::of(tile)) };
        let mut route = Self {
            stops: goals.into_iter().map(stop).collect(),
            stair,
            to_stair: distances(stair),
            fight: level.is_arena.then(|| distances(fighting_places(dungeon))),
            flame: dungeon.find::<Sacred>().map(|it| (it.tile, distances(Tiles::of(it.tile)))),
            wants,
            skipped: 0,
            rest: Default::default(),
        };
        let extra_beacons =
            dungeon.beacons().count().saturating_sub(BEACONS_FOR_STAIR.into()) as u32;
        let mut spare_turns = |wants: Wants| {
            route.plan(wants, if wants.prize { 0 } else { extra_beacons });
            dungeon.tide_in() as i32 - route.turns_left(dungeon, thief)
        };
        let is_all_in_time = wants.prize && spare_turns(wants) >= PRIZE_SPARE_TURNS;
        if !is_all_in_time && spare_turns(Wants { prize: false, ..wants }) < CHEST_SPARE_TURNS {
            spare_turns(Wants::default());
        }
        route
    }

    /// Fills `rest`. Each set of pending stops needs only the sets that have one stop fewer.
    fn plan(&mut self, wants: Wants, skipped: u32) {
        (self.wants, self.skipped) = (wants, skipped);
        for pending in 0..1 << self.stops.len() {
            for (index, stop) in self.stops.iter().enumerate() {
                // A stop blocks its own tile, so a leg starts from the best tile beside it.
                let leg = |to: &Distances| {
                    let beside = Tiles::around(stop.tile).iter().filter_map(|tile| to.from(tile));
                    beside.min().map_or(FAR, |steps| steps + 2)
                };
                self.rest[pending][index] = self.finish(pending, leg);
            }
        }
    }

    /// Returns the turns to visit the wanted ones of the `pending` stops, and reach the stair.
    fn finish(&self, pending: usize, steps_to: impl Fn(&Distances) -> i32) -> i32 {
        let stops = || self.stops.iter().enumerate().filter(|(index, _)| pending >> index & 1 == 1);
        let beacons = stops().filter(|(_, stop)| stop.goal == Goal::Beacon).count() as u32;
        let via = |(index, stop): (usize, &Stop)| {
            let work = match stop.goal {
                Goal::Beacon if beacons > self.skipped => KINDLING_TURNS.into(),
                Goal::Chest if self.wants.chest => 1,
                Goal::Keeper => LIFTING_TURNS,
                Goal::Beacon | Goal::Chest => return None,
            };
            Some(steps_to(&stop.distances) + work + self.rest[pending & !(1 << index)][index])
        };
        stops().filter_map(via).min().unwrap_or_else(|| steps_to(&self.to_stair))
    }

    /// Estimates the turns left for a thief at `from`, if no creature gets in the way.
    pub fn turns_left(&self, dungeon: &Dungeon, from: Tile) -> i32 {
        let progress = dungeon.progress();
        if let Some(fight) = self.fight.as_ref().filter(|_| !progress.is_stair_open) {
            return FAR + fight.from(from).unwrap_or(FAR);
        }
        let (alarms, mut pending) = (dungeon.alarms(), 0);
        for (index, stop) in self.stops.iter().enumerate() {
            let is_pending = match stop.goal {
                Goal::Keeper => !progress.is_stair_open,
                Goal::Beacon | Goal::Chest => alarms.contains(stop.tile),
            };
            pending |= usize::from(is_pending) << index;
        }
        // A flame on the ground must be fetched before anything else.
        let (fetching, start) = match (dungeon.find::<Sacred>(), &self.flame) {
            (None, _) => (0, from),
            _ if progress.is_carrying => (0, from),
            (Some(flame), Some((tile, to))) if flame.tile == *tile => {
                (to.from(from).unwrap_or(FAR).max(1), flame.tile)
            }
            (Some(flame), _) => (from.steps_to(flame.tile).max(1), flame.tile),
        };
        let is_wanted = !progress.is_stair_open || self.wants.prize;
        let work_done =
            progress.kindling.filter(|_| is_wanted).map_or(0, |(_, turns)| turns.into());
        fetching + self.finish(pending, |to| to.from(start).unwrap_or(FAR)) - work_done
    }
}

/// Returns a function that measures the walks to some tiles. They go round objects and `avoided` if they can.
fn distances_on(dungeon: &Dungeon, avoided: Tiles) -> impl Fn(Tiles) -> Distances {
    let (map, thief) = (dungeon.map(), dungeon.thief().tile);
    let (mut fixed, mut solid) =
        (dungeon.level().stair - Tiles::of(thief), avoided - Tiles::of(thief));
    for object in dungeon.objects().filter(|it| it.has(Trait::Solid) && it.countdown.is_none()) {
        solid.insert(object.actor.tile);
        fixed.set(object.actor.tile, dungeon.has::<Anchored>(object.actor));
    }
    move |goal| {
        let round = Distances::to(map, map.walkable() - fixed - solid, goal);
        match round.from(thief) {
            Some(_) => round,
            None => Distances::to(map, map.walkable() - fixed, goal),
        }
    }
}

/// Returns where to go in an arena: to the boss, or to whatever the thief needs to hurt it.
fn fighting_places(dungeon: &Dungeon) -> Tiles {
    let is_target = |&who: &Actor| dungeon.has::<Boss>(who) && !dungeon.has::<Invulnerable>(who);
    let bosses = || dungeon.creatures().map(|(who, ..)| who).filter(is_target);
    let (map, places) = (dungeon.map(), Tiles::from_iter(bosses().map(|who| who.tile)));
    let throws_squibs = dungeon.has::<Gentle>(dungeon.thief());
    let needs_charges = bosses().any(|who| dungeon.has::<Hardened>(who)) && !throws_squibs;
    if needs_charges && dungeon.kit().charges == 0 && dungeon.blasts().next().is_none() {
        let cold: Tiles = dungeon.pending_beacons().collect();
        return if cold.is_empty() { map.vents } else { cold };
    }
    let near = places.grown();
    let stations = if throws_squibs { near.grown().grown() - near } else { near };
    let free = map.ground - (dungeon.occupied() - Tiles::of(dungeon.thief().tile));
    let shadows = stations & (free - dungeon.lighting().lit);
    let needs_dark = bosses().any(|who| dungeon.has::<Dazzling>(who));
    if needs_dark && !shadows.is_empty() {
        shadows
    } else if throws_squibs {
        stations & free
    } else {
        places
    }
}
