//! Scores a position for the planner. For scale, a healthy thief's point of health is about 100.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use sprightly_ecs::Entity;

use super::BotKind;
use super::moves::is_doorway;
use super::route::Route;
use crate::rules::components::{Awareness, Blade, Boss, Hardened, Mark, Shot, Summons};
use crate::rules::{Distances, Dungeon, Ending, Kind, Tile, Tiles};

/// The value of each amount of health. Losing a point costs more when fewer are left.
const HEALTH: [i32; 9] = [0, 0, 220, 390, 530, 650, 755, 855, 950];
const DEATH: i32 = -1_000_000;
const TOOL: i32 = 30;
const CHARGE: i32 = 55;
const BOSS_HEALTH: i32 = 85;
const DESCENT: i32 = 60;
/// An open shutter has a small cost, because a creature that the bot cannot see may notice it.
const OPEN_SHUTTER: i32 = 2;
/// A pursuer costs more the nearer it is, but only within this range.
const PURSUIT_RANGE: i32 = 8;

#[derive(Default)]
struct Weights {
    /// The cost of each turn that is still needed to finish the floor.
    turn_cost: i32,
    /// The cost of an alert creature, and of each point of its health.
    pursuer: i32,
    pursuer_health: i32,
    /// The extra cost of a creature that shoots, and of one that has a blade.
    shooter: i32,
    blade: i32,
    /// The cost of each tile by which a pursuer is closer than `PURSUIT_RANGE`.
    nearness: i32,
    /// The cost of each step between the thief and a doorway, while a blade is in pursuit.
    doorway_distance: i32,
}

fn weights(kind: BotKind) -> Weights {
    let planner = Weights { turn_cost: 8, pursuer: 25, pursuer_health: 16, ..Default::default() };
    match kind {
        BotKind::Runner => Weights { turn_cost: 10, pursuer: 20, nearness: 3, ..planner },
        BotKind::Doorway => Weights { nearness: 1, doorway_distance: 9, ..planner },
        BotKind::AlwaysDark => Weights { blade: 25, ..planner },
        BotKind::AlwaysLit => Weights { shooter: 40, ..planner },
        _ => planner,
    }
}

impl Weights {
    /// Returns what one alert creature costs.
    fn threat(&self, health: u8, has_shot: bool, has_blade: bool) -> i32 {
        self.pursuer
            + self.pursuer_health * i32::from(health.min(3))
            + self.shooter * i32::from(has_shot)
            + self.blade * i32::from(has_blade)
    }

    /// Returns what a creature that has yet to spawn will cost. Only its template can say.
    fn future_threat(&self, dungeon: &Dungeon, kind: &Kind) -> i32 {
        let template = &dungeon.content().templates[kind];
        self.threat(template.max_health(), template.shot.is_some(), template.blade.is_some())
    }
}

/// Scores the positions of one search.
pub struct Evaluator {
    weights: Weights,
    route: Route,
    /// Only the doorway bot has these.
    doorways: Option<Distances>,
    /// Each beacon, with the cost of all the hunters that it calls.
    hunter_costs: Vec<(Tile, i32)>,
    /// Each wave of helpers: the boss, the health at which the boss calls it, and its cost.
    waves: Vec<(Entity, u8, i32)>,
}

impl Evaluator {
    pub fn new(dungeon: &Dungeon, kind: BotKind, wants_third_beacon: bool) -> Self {
        let (map, weights) = (dungeon.map(), weights(kind));
        let doorways = (kind == BotKind::Doorway).then(|| {
            let gaps = map.walkable().iter().filter(|&tile| is_doorway(map, tile));
            Distances::to(map, map.walkable(), gaps.collect())
        });
        let hunter_cost = |(beacon, _)| {
            let called = dungeon.level().hunters.iter().filter(|hunter| hunter.beacon == beacon);
            (beacon, called.map(|hunter| weights.future_threat(dungeon, &hunter.kind)).sum())
        };
        let hunter_costs = dungeon.beacons().map(hunter_cost).collect();
        let mut waves = Vec::new();
        for (who, ..) in dungeon.creatures() {
            if let Some(Summons { at, kinds }) = dungeon.enabled(who) {
                let cost = kinds.iter().map(|kind| weights.future_threat(dungeon, kind)).sum();
                waves.extend(at.iter().map(|&health| (who.entity, health, cost)));
            }
        }
        let route = Route::new(dungeon, wants_third_beacon);
        Self { weights, route, doorways, hunter_costs, waves }
    }

    pub fn turns_left(&self, dungeon: &Dungeon) -> i32 {
        self.route.turns_left(dungeon, dungeon.thief().tile)
    }

    /// Raises the cost of a turn, so that the bot takes a risk instead of waiting for the tide.
    pub fn add_urgency(&mut self, extra_cost: i32) {
        self.weights.turn_cost += extra_cost;
    }

    /// Returns the position's value, and a hash of its main features to find near-duplicates by.
    pub fn value(&self, dungeon: &Dungeon) -> (i32, u64) {
        let (kit, thief, weights) = (dungeon.kit(), dungeon.thief().tile, &self.weights);
        let mut value = HEALTH[usize::from(dungeon.health()).min(HEALTH.len() - 1)]
            + CHARGE * i32::from(kit.charges)
            + TOOL * kit.ready_tools().count() as i32;
        let mut hasher = FixedState::default().build_hasher();
        (thief, value, dungeon.progress().kindling).hash(&mut hasher);
        // The bot must kindle beacons, so it gets back the cost of the hunters that they call.
        for (beacon, _) in dungeon.beacons().filter(|(_, is_kindled)| *is_kindled) {
            value += self.hunter_costs.iter().find(|it| it.0 == beacon).map_or(0, |it| it.1);
        }
        match dungeon.ending() {
            Some(Ending::Descended) => return (value + DESCENT, hasher.finish()),
            Some(Ending::Died(_)) => return (DEATH, hasher.finish()),
            None => {}
        }
        value -= weights.turn_cost * self.turns_left(dungeon);
        value -= OPEN_SHUTTER * i32::from(dungeon.is_shutter_open());

        let mut blast_area = Tiles::NONE;
        for blast in dungeon.blasts() {
            blast_area |= blast.area;
            value -= i32::from(blast.area.contains(thief)) * 60 / i32::from(blast.turns_left);
        }
        (blast_area, dungeon.lighting().smoke).hash(&mut hasher);
        dungeon.object_tiles().for_each(|tile| tile.hash(&mut hasher));
        let (mut blades, mut shots, mut is_pursued) = (0, 0, false);
        for (who, health, mind) in dungeon.creatures() {
            (who.tile, health, mind.marks, mind.is_alert()).hash(&mut hasher);
            if dungeon.has::<Boss>(who) {
                let is_caught = blast_area.contains(who.tile) && dungeon.has::<Hardened>(who);
                value -= BOSS_HEALTH * (i32::from(health) + 2 - 2 * i32::from(is_caught));
                // A boss's helpers count before they come, or the bot would avoid hurting it.
                let to_come = self.waves.iter().filter(|it| it.0 == who.entity && it.1 < health);
                value -= to_come.map(|(.., cost)| cost).sum::<i32>();
            } else {
                let has_blade = dungeon.has::<Blade>(who);
                let full = weights.threat(health, dungeon.has::<Shot>(who), has_blade);
                value -= match mind.awareness {
                    Awareness::Alert { perceives: true, .. } => {
                        is_pursued |= has_blade;
                        full + weights.nearness * (PURSUIT_RANGE - who.tile.range_to(thief)).max(0)
                    }
                    Awareness::Alert { .. } => full * 3 / 4,
                    Awareness::Searching { .. } => full / 2,
                    Awareness::Calm => full / 3,
                };
            }
            for mark in mind.marks.into_iter().flatten() {
                blades += i32::from(matches!(mark, Mark::Blade(_)));
                shots += i32::from(matches!(mark, Mark::Shot(_)));
            }
        }
        // The shutter can dodge blades or shots, but not both in one turn.
        value -= 6 * (blades + shots) + 40 * blades.min(shots);
        if is_pursued && let Some(doorways) = &self.doorways {
            let steps = doorways.from(thief).unwrap_or(0).min(PURSUIT_RANGE);
            value -= weights.doorway_distance * steps;
        }
        (value, hasher.finish())
    }
}
