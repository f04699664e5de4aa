//! Scores a position for the planner. For scale, a healthy thief's point of health is about 100.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;
use sprightly_ecs::Entity;

use super::BotKind;
use super::impatience::Impatience;
use super::moves::is_doorway;
use super::route::{Route, Wants};
use crate::rules::components::{Awareness, Blade, Boss, Gentle, Hardened, Mark, Shot, Summons};
use crate::rules::{Distances, Dungeon, Ending, Kind, LightControl, Tile, Tiles};

/// The value of each amount of health. Losing a point costs more when fewer are left.
const HEALTH: [i32; 11] = [0, 0, 220, 390, 530, 650, 755, 855, 950, 1040, 1125];
const DEATH: i32 = -1_000_000;
const TOOL: i32 = 30;
const CHARGE: i32 = 55;
const FLAME: i32 = 14;
const BOSS_HEALTH: i32 = 85;
const DESCENT: i32 = 60;
/// The cost of leaving by the stair with the worse loot, and of leaving a wanted chest behind.
const WORSE_WAY: i32 = 40;
const MISSED_CHEST: i32 = 250;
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
    pub route: Route,
    /// Only the doorway bot has these.
    doorways: Option<Distances>,
    /// Each alarm, with the cost of all the hunters that it calls.
    hunter_costs: Vec<(Tile, i32)>,
    /// Each wave of helpers: the boss, the health at which the boss calls it, and its cost.
    waves: Vec<(Entity, u8, i32)>,
}

impl Evaluator {
    pub fn new(dungeon: &Dungeon, kind: BotKind, wants: Wants, avoided: Tiles) -> Self {
        let (map, weights) = (dungeon.map(), weights(kind));
        let doorways = (kind == BotKind::Doorway).then(|| {
            let gaps = map.walkable().iter().filter(|&tile| is_doorway(map, tile));
            Distances::to(map, map.walkable(), gaps.collect())
        });
        let hunter_cost = |alarm| {
            let called = dungeon.hunters_of(alarm);
            (alarm, called.map(|hunter| weights.future_threat(dungeon, &hunter.kind)).sum())
        };
        let hunter_costs = dungeon.alarms().iter().map(hunter_cost).collect();
        let mut waves = Vec::new();
        for (who, ..) in dungeon.creatures() {
            if let Some(Summons { at, kinds }) = dungeon.enabled(who) {
                let cost = kinds.iter().map(|kind| weights.future_threat(dungeon, kind)).sum();
                waves.extend(at.iter().map(|&health| (who.entity, health, cost)));
            }
        }
        let route = Route::new(dungeon, wants, avoided);
        Self { weights, route, doorways, hunter_costs, waves }
    }

    pub fn turns_left(&self, dungeon: &Dungeon) -> i32 {
        self.route.turns_left(dungeon, dungeon.thief().tile)
    }

    fn descent(&self, dungeon: &Dungeon) -> i32 {
        let is_worse_way = !self.route.stair.contains(dungeon.thief().tile);
        let misses_chest = self.route.wants.chest && dungeon.loot().is_some();
        DESCENT - WORSE_WAY * i32::from(is_worse_way) - MISSED_CHEST * i32::from(misses_chest)
    }

    /// Returns the position's value, and a hash of its main features to find near-duplicates by.
    pub fn value(&self, dungeon: &Dungeon, impatience: &Impatience) -> (i32, u64) {
        let (kit, thief, weights) = (dungeon.kit(), dungeon.thief().tile, &self.weights);
        let mut value = HEALTH[usize::from(dungeon.health()).min(HEALTH.len() - 1)]
            + CHARGE * i32::from(kit.charges)
            + TOOL * kit.ready_tools().count() as i32;
        if let LightControl::Throw { kind, in_hand, .. } = dungeon.light_control()
            && kind != Kind::FLAME
        {
            value += FLAME * i32::from(in_hand);
        }
        let mut hasher = FixedState::default().build_hasher();
        (thief, value, dungeon.progress().kindling).hash(&mut hasher);
        // Hunters count before they come, or the bot would avoid the goals that call them.
        let alarms = dungeon.alarms();
        value -=
            self.hunter_costs.iter().filter(|it| alarms.contains(it.0)).map(|it| it.1).sum::<i32>();
        match dungeon.ending() {
            Some(Ending::Descended) => return (value + self.descent(dungeon), hasher.finish()),
            Some(Ending::Died(_)) => return (DEATH, hasher.finish()),
            None => {}
        }
        let urgency = impatience.urgency;
        value -=
            (weights.turn_cost + urgency) * self.turns_left(dungeon) + impatience.cost_of(thief);
        for (_, due) in dungeon.due_hunters() {
            value -= weights.future_threat(dungeon, &due.kind);
        }
        value -= OPEN_SHUTTER * i32::from(dungeon.is_shutter_open());

        let mut blast_area = Tiles::NONE;
        for blast in dungeon.blasts() {
            blast_area |= blast.area;
            value -= i32::from(blast.area.contains(thief)) * 60 / i32::from(blast.turns_left);
        }
        (blast_area, dungeon.lighting().smoke).hash(&mut hasher);
        dungeon.object_tiles().for_each(|tile| tile.hash(&mut hasher));
        let is_gentle = dungeon.has::<Gentle>(dungeon.thief());
        let (mut blades, mut shots, mut is_pursued) = (0, 0, false);
        for (who, health, mind) in dungeon.creatures() {
            (who.tile, health, mind.marks, mind.is_alert()).hash(&mut hasher);
            if dungeon.has::<Boss>(who) {
                let is_caught =
                    blast_area.contains(who.tile) && (dungeon.has::<Hardened>(who) || is_gentle);
                value -= (BOSS_HEALTH + 4 * urgency)
                    * (i32::from(health) + 2 - 2 * i32::from(is_caught));
                // A boss's helpers count before they come, or the bot would avoid hurting it.
                let to_come = self.waves.iter().filter(|it| it.0 == who.entity && it.1 < health);
                value -= to_come.map(|(.., cost)| cost).sum::<i32>();
            } else {
                let has_blade = dungeon.has::<Blade>(who);
                // Nobody steps away from a squib, so one that is in its blast is as good as hurt.
                let health = health - u8::from(is_gentle && blast_area.contains(who.tile));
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
