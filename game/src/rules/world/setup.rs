//! What the player chooses before a run: a thief and a difficulty.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::named::named;
use crate::rules::Kind;

pub const MAX_DIFFICULTY: u8 = 8;

named! {
    /// What each thief can do is in their entry of `assets/creatures.toml`.
    Thief { Linkboy "linkboy", Snuffer "snuffer", Glazier "glazier", Sapper "sapper", }
}

impl Thief {
    pub const fn kind(self) -> Kind {
        match self {
            Self::Linkboy => Kind::THIEF,
            Self::Snuffer => const { Kind::new("thief-snuffer") },
            Self::Glazier => const { Kind::new("thief-glazier") },
            Self::Sapper => const { Kind::new("thief-sapper") },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub thief: Thief,
    pub difficulty: u8,
}

impl Default for Setup {
    fn default() -> Self {
        Self { thief: Thief::Linkboy, difficulty: 1 }
    }
}

/// How a difficulty differs from the default one. In `assets/floors.toml`, each step of the ladder
/// gives only what it adds.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Difficulty {
    pub stair_healing: i8,
    /// This is added to the damage of a blade that follows.
    pub blade_damage: u8,
    /// This is added to the damage of a shot that follows.
    pub shot_damage: u8,
    /// This is added to the turn on which the tide starts.
    pub tide_turns: i8,
    /// This is added to each alarm's budget of hunters, in percent of the floor's.
    pub hunters: i16,
    /// The budget of the hunters that a chest calls, in percent of the floor's.
    pub chest_hunters: u8,
    /// The budget of each alarm's second wave, in percent of the floor's.
    pub late_hunters: u8,
    /// Whether only an ambush wounds an unlit blade, unless it is a boss or `Ghostly`.
    pub darkness_shields: bool,
    /// Whether every creature with a blade `Snuffs`.
    pub blades_snuff: bool,
    /// The range of the beam that each shooter carries, unless it has a light of its own.
    pub shooter_beam: u8,
}

impl Add for Difficulty {
    type Output = Self;

    fn add(self, step: Self) -> Self {
        Self {
            stair_healing: self.stair_healing.saturating_add(step.stair_healing),
            blade_damage: self.blade_damage.saturating_add(step.blade_damage),
            shot_damage: self.shot_damage.saturating_add(step.shot_damage),
            tide_turns: self.tide_turns.saturating_add(step.tide_turns),
            hunters: self.hunters.saturating_add(step.hunters),
            chest_hunters: self.chest_hunters.saturating_add(step.chest_hunters),
            late_hunters: self.late_hunters.saturating_add(step.late_hunters),
            shooter_beam: self.shooter_beam.max(step.shooter_beam),
            darkness_shields: self.darkness_shields || step.darkness_shields,
            blades_snuff: self.blades_snuff || step.blades_snuff,
        }
    }
}
