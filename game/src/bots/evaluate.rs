//! What a position is worth to the planner. A heart is about 100.

use std::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FixedState;

use super::Style;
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
const FINISHING: i32 = 60;
/// An open lantern may be seen by someone who is not.
const OPEN_SHUTTER: i32 = 2;
/// Beyond this range a pursuer matters no less.
const PURSUIT_RANGE: i32 = 8;

struct Weights {
    /// For each turn still to go.
    haste: i32,
    /// For each alert creature, and for each point of its health.
    pursuer: i32,
    pursuer_health: i32,
    /// More for each one that shoots, and for each with a blade.
    shooter: i32,
    blade: i32,
    /// For each tile by which it is within `PURSUIT_RANGE`.
    nearness: i32,
    /// For each step from a doorway, while pursued.
    exposure: i32,
}

fn weights(style: Style) -> Weights {
    let planner = Weights {
        haste: 8,
        pursuer: 25,
        pursuer_health: 16,
        shooter: 0,
        blade: 0,
        nearness: 0,
        exposure: 0,
    };
    match style {
        Style::Runner => Weights { haste: 10, pursuer: 20, nearness: 3, ..planner },
        Style::Doorway => Weights { nearness: 1, exposure: 9, ..planner },
        Style::AlwaysDark => Weights { blade: 25, ..planner },
        Style::AlwaysLit => Weights { shooter: 40, ..planner },
        _ => planner,
    }
}

pub struct Judge {
    weights: Weights,
    route: Route,
    doorways: Option<Distances>,
}

impl Judge {
    pub fn new(dungeon: &Dungeon, style: Style, is_greedy: bool) -> Self {
        let map = dungeon.map();
        let doorways = (style == Style::Doorway).then(|| {
            let gaps = map.walkable().iter().filter(|&tile| is_doorway(map, tile));
            Distances::to(map, map.walkable(), gaps.collect())
        });
        Self { weights: weights(style), route: Route::survey(dungeon, is_greedy), doorways }
    }

    pub fn turns_left(&self, dungeon: &Dungeon) -> i32 {
        self.route.turns_left(dungeon, dungeon.thief().tile)
    }

    /// Values progress more, so that the bot takes a risk rather than dither until the tide.
    pub fn hurry(&mut self, extra_haste: i32) {
        self.weights.haste += extra_haste;
    }

    fn menace(&self, kind: Kind, health: u8) -> i32 {
        let (weights, line_up) = (&self.weights, kind.line_up());
        weights.pursuer
            + weights.pursuer_health * i32::from(health.min(3))
            + weights.shooter * i32::from(line_up.shot.is_some())
            + weights.blade * i32::from(line_up.blade.is_some())
    }

    /// Counting them already keeps the bot from sparing a boss so as not to call them.
    fn helpers_to_come(&self, boss: Kind, health: u8) -> i32 {
        let Some(summons) = &boss.line_up().summons else { return 0 };
        let waves = summons.at.iter().filter(|&&threshold| threshold < health).count() as i32;
        waves * summons.kinds.iter().map(|&kind| self.menace(kind, kind.max_health())).sum::<i32>()
    }

    /// Also gives a fingerprint, which positions that play alike share.
    pub fn worth(&self, dungeon: &Dungeon) -> (i32, u64) {
        let (kit, thief, weights) = (dungeon.kit(), dungeon.thief().tile, &self.weights);
        let health = dungeon.health();
        let mut worth = HEALTH[usize::from(health).min(HEALTH.len() - 1)]
            + CHARGE * i32::from(kit.charges)
            + TOOL * kit.ready_tools().count() as i32;
        let mut fingerprint = FixedState::default().build_hasher();
        (thief, worth, dungeon.progress().kindling).hash(&mut fingerprint);
        // Hunters must be met sooner or later, so calling them is no loss.
        for (beacon, _) in dungeon.beacons().filter(|(_, is_kindled)| *is_kindled) {
            let called = dungeon.level().hunters.iter().filter(|hunter| hunter.beacon == beacon);
            worth += called
                .map(|hunter| self.menace(hunter.kind, hunter.kind.max_health()))
                .sum::<i32>();
        }
        match dungeon.ending() {
            Some(Ending::Descended) => return (worth + FINISHING, fingerprint.finish()),
            Some(Ending::Died(_)) => return (DEATH, fingerprint.finish()),
            None => {}
        }
        worth -= weights.haste * self.turns_left(dungeon);
        worth -= OPEN_SHUTTER * i32::from(dungeon.is_shutter_open());

        let mut doomed = Tiles::NONE;
        for (_, turns, area) in dungeon.blasts() {
            doomed |= area;
            worth -= i32::from(area.contains(thief)) * 60 / i32::from(turns);
        }
        (doomed, dungeon.lighting().smoke).hash(&mut fingerprint);
        dungeon.object_tiles().for_each(|tile| tile.hash(&mut fingerprint));
        let (mut blades, mut shots, mut is_pursued) = (0, 0, false);
        for (who, health, mind) in dungeon.creatures() {
            (who.tile, health, mind.marks, mind.is_alert()).hash(&mut fingerprint);
            let range = who.tile.range_to(thief);
            if who.kind.has(Trait::Boss) {
                let is_caught = who.kind.has(Trait::Hardened) && doomed.contains(who.tile);
                worth -= BOSS_HEALTH * (i32::from(health) + 2 - 2 * i32::from(is_caught));
                worth -= self.helpers_to_come(who.kind, health);
            } else {
                let full = self.menace(who.kind, health);
                worth -= match mind.awareness {
                    Awareness::Alert { perceives: true, .. } => {
                        is_pursued |= who.kind.line_up().blade.is_some();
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
        worth -= 6 * (blades + shots) + 40 * blades.min(shots);
        if let Some(doorways) = self.doorways.as_ref().filter(|_| is_pursued) {
            worth -= weights.exposure * doorways.from(thief).unwrap_or(0).min(PURSUIT_RANGE);
        }
        (worth, fingerprint.finish())
    }
}
