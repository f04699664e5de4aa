//! What a position is worth to the planner. A heart is about 100.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use super::BotKind;
use super::moves::is_doorway;
use super::route::Route;
use crate::content::Kind;
use crate::rules::components::{Awareness, Mark, Trait};
use crate::rules::{Distances, Dungeon, Ending, Tiles};

/// The worth of having each amount of health. The last hearts are the dearest.
const HEALTH: [i32; 9] = [0, 0, 220, 390, 530, 650, 755, 855, 950];
const DEATH: i32 = -1_000_000;
const TOOL: i32 = 30;
const CHARGE: i32 = 55;
const BOSS_HEALTH: i32 = 85;
const DESCENT: i32 = 60;
/// An open lantern may be seen by someone who is not.
const OPEN_SHUTTER: i32 = 2;
/// Beyond this range a pursuer matters no less.
const PURSUIT_RANGE: i32 = 8;

struct Weights {
    /// For each turn still to go.
    turn_cost: i32,
    /// For each alert creature, and for each point of its health.
    pursuer: i32,
    pursuer_health: i32,
    /// More for each one that shoots, and for each with a blade.
    shooter: i32,
    blade: i32,
    /// For each tile by which it is within `PURSUIT_RANGE`.
    nearness: i32,
    /// For each step from a doorway, while pursued.
    doorway_distance: i32,
}

fn weights(kind: BotKind) -> Weights {
    let planner = Weights {
        turn_cost: 8,
        pursuer: 25,
        pursuer_health: 16,
        shooter: 0,
        blade: 0,
        nearness: 0,
        doorway_distance: 0,
    };
    match kind {
        BotKind::Runner => Weights { turn_cost: 10, pursuer: 20, nearness: 3, ..planner },
        BotKind::Doorway => Weights { nearness: 1, doorway_distance: 9, ..planner },
        BotKind::AlwaysDark => Weights { blade: 25, ..planner },
        BotKind::AlwaysLit => Weights { shooter: 40, ..planner },
        _ => planner,
    }
}

pub struct Evaluator {
    weights: Weights,
    route: Route,
    doorways: Option<Distances>,
}

impl Evaluator {
    pub fn new(dungeon: &Dungeon, kind: BotKind, wants_third_beacon: bool) -> Self {
        let map = dungeon.map();
        let doorways = (kind == BotKind::Doorway).then(|| {
            let gaps = map.walkable().iter().filter(|&tile| is_doorway(map, tile));
            Distances::to(map, map.walkable(), gaps.collect())
        });
        Self { weights: weights(kind), route: Route::new(dungeon, wants_third_beacon), doorways }
    }

    pub fn turns_left(&self, dungeon: &Dungeon) -> i32 {
        self.route.turns_left(dungeon, dungeon.thief().tile)
    }

    /// Values progress more, so that the bot takes a risk rather than dither until the tide.
    pub fn add_urgency(&mut self, extra_cost: i32) {
        self.weights.turn_cost += extra_cost;
    }

    fn threat_cost(&self, kind: Kind, health: u8) -> i32 {
        let (weights, template) = (&self.weights, kind.template());
        weights.pursuer
            + weights.pursuer_health * i32::from(health.min(3))
            + weights.shooter * i32::from(template.shot.is_some())
            + weights.blade * i32::from(template.blade.is_some())
    }

    /// Counting them already keeps the bot from sparing a boss so as not to call them.
    fn helpers_to_come(&self, boss: Kind, health: u8) -> i32 {
        let Some(summons) = &boss.template().summons else { return 0 };
        let waves = summons.at.iter().filter(|&&threshold| threshold < health).count() as i32;
        waves
            * summons
                .kinds
                .iter()
                .map(|&kind| self.threat_cost(kind, kind.max_health()))
                .sum::<i32>()
    }

    /// Also gives a fingerprint, which positions that play alike share.
    pub fn value(&self, dungeon: &Dungeon) -> (i32, u64) {
        let (kit, thief, weights) = (dungeon.kit(), dungeon.thief().tile, &self.weights);
        let health = dungeon.health();
        let mut value = HEALTH[usize::from(health).min(HEALTH.len() - 1)]
            + CHARGE * i32::from(kit.charges)
            + TOOL * kit.ready_tools().count() as i32;
        let mut state_hash = FixedState::default().build_hasher();
        (thief, value, dungeon.progress().kindling).hash(&mut state_hash);
        // Hunters must be met sooner or later, so calling them is no loss.
        for (beacon, _) in dungeon.beacons().filter(|(_, is_kindled)| *is_kindled) {
            let called = dungeon.level().hunters.iter().filter(|hunter| hunter.beacon == beacon);
            value += called
                .map(|hunter| self.threat_cost(hunter.kind, hunter.kind.max_health()))
                .sum::<i32>();
        }
        match dungeon.ending() {
            Some(Ending::Descended) => return (value + DESCENT, state_hash.finish()),
            Some(Ending::Died(_)) => return (DEATH, state_hash.finish()),
            None => {}
        }
        value -= weights.turn_cost * self.turns_left(dungeon);
        value -= OPEN_SHUTTER * i32::from(dungeon.is_shutter_open());

        let mut blast_area = Tiles::NONE;
        for (_, turns, area) in dungeon.blasts() {
            blast_area |= area;
            value -= i32::from(area.contains(thief)) * 60 / i32::from(turns);
        }
        (blast_area, dungeon.lighting().smoke).hash(&mut state_hash);
        dungeon.object_tiles().for_each(|tile| tile.hash(&mut state_hash));
        let (mut blades, mut shots, mut is_pursued) = (0, 0, false);
        for (who, health, mind) in dungeon.creatures() {
            (who.tile, health, mind.marks, mind.is_alert()).hash(&mut state_hash);
            let range = who.tile.range_to(thief);
            if who.kind.has(Trait::Boss) {
                let is_caught = who.kind.has(Trait::Hardened) && blast_area.contains(who.tile);
                value -= BOSS_HEALTH * (i32::from(health) + 2 - 2 * i32::from(is_caught));
                value -= self.helpers_to_come(who.kind, health);
            } else {
                let full = self.threat_cost(who.kind, health);
                value -= match mind.awareness {
                    Awareness::Alert { perceives: true, .. } => {
                        is_pursued |= who.kind.template().blade.is_some();
                        full + weights.nearness * (PURSUIT_RANGE - range).max(0)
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
        // Either sort alone can be dodged by the shutter, but not both at once.
        value -= 6 * (blades + shots) + 40 * blades.min(shots);
        if let Some(doorways) = self.doorways.as_ref().filter(|_| is_pursued) {
            value -=
                weights.doorway_distance * doorways.from(thief).unwrap_or(0).min(PURSUIT_RANGE);
        }
        (value, state_hash.finish())
    }
}
