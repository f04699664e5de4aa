//! The feats, thieves and difficulties that runs have earned. They are not saved, but worked out
//! from the history, so a run from any version earns whatever its record shows.

use std::ops::BitOr;

use super::{Record, RunResult};
use crate::content::{Feat, feats};
use crate::rules::{MAX_DIFFICULTY, Setup, Thief};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unlocks {
    /// This has one bit for each of `feats()`.
    feats: u64,
    hardest_win: u8,
    pub best_score: u64,
}

impl Unlocks {
    /// A practice run earns nothing.
    pub fn of(record: &Record) -> Self {
        if record.practice.is_some() {
            return Self::default();
        }
        let bits =
            feats().iter().enumerate().map(|(bit, feat)| u64::from(earns(record, feat)) << bit);
        Self {
            feats: bits.sum(),
            hardest_win: if record.outcome == RunResult::Won {
                record.setup().difficulty
            } else {
                0
            },
            best_score: record.details.as_ref().map_or(0, |details| details.score),
        }
    }

    /// Yields every feat, and whether it has been earned.
    pub fn feats(self) -> impl Iterator<Item = (&'static Feat, bool)> {
        feats().iter().enumerate().map(move |(bit, feat)| (feat, self.feats >> bit & 1 == 1))
    }

    /// Yields the feats that these have and `before` lacks.
    pub fn feats_since(self, before: Self) -> impl Iterator<Item = &'static Feat> {
        let new = Self { feats: self.feats & !before.feats, ..self };
        new.feats().filter(|&(_, is_earned)| is_earned).map(|(feat, _)| feat)
    }

    /// Returns the feat that would open a thief, if the thief is still locked.
    pub fn lock_on(self, thief: Thief) -> Option<&'static Feat> {
        let mut keys = self.feats().filter(|(feat, _)| feat.opens == Some(thief));
        keys.next().filter(|&(_, is_earned)| !is_earned).map(|(feat, _)| feat)
    }

    pub fn max_difficulty(self) -> u8 {
        (self.hardest_win + 1).clamp(Setup::default().difficulty, MAX_DIFFICULTY)
    }
}

impl BitOr for Unlocks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            feats: self.feats | other.feats,
            hardest_win: self.hardest_win.max(other.hardest_win),
            best_score: self.best_score.max(other.best_score),
        }
    }
}

fn earns(record: &Record, feat: &Feat) -> bool {
    let setup = record.setup();
    let count = |deed| record.details.as_ref().map_or(0, |details| details.tally.count(deed));
    record.floor >= feat.floor
        && setup.difficulty >= feat.difficulty
        && (record.outcome == RunResult::Won || !feat.is_won)
        && feat.thief.is_none_or(|thief| thief == setup.thief)
        && feat.kill.is_none_or(|kind| record.kills.contains_key(&kind))
        && feat.deed.is_none_or(|deed| count(deed) >= feat.count.max(1))
}
