//! Counts what the thief does in a run, for the score, the summary and the feats.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::components::Mark;
use super::{Actor, BEACONS_FOR_PRIZE, Cause, Dungeon, Event, Item};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    /// The thief took a stair, the last one included.
    Descent,
    /// A turn that was left before the tide when the thief took a stair.
    SpareTurn,
    Boss,
    Chest,
    /// The thief finished a floor's third beacon or great lamp.
    Prize,
    /// The thief took an item other than healing.
    Choice,
    /// A turn ended with the thief's tile lit.
    LitTurn,
    /// The thief lost a point of health.
    Wound,
    /// A creature died, of any cause.
    Kill,
    AmbushKill,
    PitKill,
    FireKill,
    /// One creature killed another.
    Crossfire,
    /// Blasts killed two creatures or more in one turn.
    DoubleBlast,
    /// A creature that is stone stopped a shot.
    StoneCover,
    /// A blast kindled a beacon or smashed a great lamp.
    BlastedBeacon,
    Lift,
    /// A blade and a shot were both marked, and the thief came through the turn unhurt.
    DoubleDodge,
    /// The thief left a floor after the first without having been hurt on it.
    CleanFloor,
    /// The thief took a stair with one point of health.
    LastHeart,
}

/// What each deed adds to the score.
const POINTS: [(Deed, u64); 6] = [
    (Deed::Descent, 100),
    (Deed::Boss, 200),
    (Deed::Chest, 50),
    (Deed::Prize, 50),
    (Deed::CleanFloor, 50),
    (Deed::SpareTurn, 1),
];
const WIN_POINTS: u64 = 1000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Tally(BTreeMap<Deed, u32>);

impl Tally {
    pub fn count(&self, deed: Deed) -> u32 {
        self.0.get(&deed).copied().unwrap_or(0)
    }

    pub fn add(&mut self, deed: Deed, times: u32) {
        if times > 0 {
            self.0.insert(deed, self.count(deed).saturating_add(times));
        }
    }

    /// The points count in full at difficulty 1, and each step adds or takes a quarter of them.
    pub fn score(&self, is_won: bool, difficulty: u8) -> u64 {
        let points = POINTS.iter().map(|&(deed, points)| points * u64::from(self.count(deed)));
        (points.sum::<u64>() + WIN_POINTS * u64::from(is_won)) * (u64::from(difficulty) + 3) / 4
    }

    /// Counts the deeds that single events show. `after` is the floor once they have happened.
    pub(super) fn add_events(&mut self, events: &[Event], after: &Dungeon) {
        let (thief, mut blast_kills) = (after.thief().entity, 0);
        for (index, event) in events.iter().enumerate() {
            let earlier = &events[..index];
            let deed = match *event {
                Event::Hurt { who, damage, .. } if who.entity == thief => {
                    self.add(Deed::Wound, damage.into());
                    continue;
                }
                Event::Died { who, cause } if who.kind.is_creature(after.content()) => {
                    self.add(Deed::Kill, 1);
                    blast_kills += u32::from(cause == Cause::Blast);
                    match cause {
                        Cause::Fall => Deed::PitKill,
                        // A moth dies of its own fire, and is not hurt first.
                        Cause::Fire if matches!(earlier.last(), Some(Event::Hurt { .. })) => {
                            Deed::FireKill
                        }
                        Cause::Attack(by) if by.entity != thief => Deed::Crossfire,
                        _ if earlier.contains(&Event::Ambushed { who }) => Deed::AmbushKill,
                        _ => continue,
                    }
                }
                Event::Unharmed { who }
                    if matches!(earlier.last(), Some(Event::Shot { .. }))
                        && after.body(who).is_stone =>
                {
                    Deed::StoneCover
                }
                Event::Kindled { tile } | Event::Doused { what: Actor { tile, .. } } => {
                    let is_third =
                        !after.level().is_arena && after.progress().kindled == BEACONS_FOR_PRIZE;
                    self.add(Deed::Prize, is_third.into());
                    self.add(
                        Deed::BlastedBeacon,
                        earlier.contains(&Event::Blasted { tile }).into(),
                    );
                    continue;
                }
                Event::StairOpened if after.level().is_arena => Deed::Boss,
                Event::Opened { .. } => Deed::Chest,
                Event::Lifted { .. } => Deed::Lift,
                Event::Took { item } if item != Item::Healing => Deed::Choice,
                _ => continue,
            };
            self.add(deed, 1);
        }
        self.add(Deed::DoubleBlast, (blast_kills > 1).into());
    }

    /// Counts the deeds of taking a stair. `after` is the floor that has just been left.
    pub(super) fn add_descent(&mut self, after: &Dungeon, was_hurt: bool) {
        self.add(Deed::Descent, 1);
        self.add(Deed::SpareTurn, after.tide_in().try_into().unwrap_or(u32::MAX));
        self.add(Deed::CleanFloor, (!was_hurt && after.level().number > 1).into());
        self.add(Deed::LastHeart, (after.health() == 1).into());
    }
}

/// Whether both a blade and a shot are aimed at the thief.
pub(super) fn is_under_both(dungeon: &Dungeon) -> bool {
    let thief = dungeon.thief().tile;
    let aimed = || dungeon.threats().filter(|it| !it.is_dormant && it.tiles.contains(thief));
    aimed().any(|it| matches!(it.mark, Mark::Blade(_)))
        && aimed().any(|it| matches!(it.mark, Mark::Shot(_)))
}
