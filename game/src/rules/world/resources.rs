//! The state of a floor that play changes, and that belongs to no single entity.

use serde::{Deserialize, Serialize};
use sprightly_ecs::Entity;

use crate::rules::{Cause, Tile, Tiles};

/// How far the thief has got towards opening the stair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Progress {
    /// The number of beacons kindled, or of great lamps and shrines put out.
    pub kindled: u8,
    /// The beacon that the thief is working on, and the turns spent on it so far.
    pub kindling: Option<(Tile, u8)>,
    pub is_stair_open: bool,
    /// Whether the shutter was open during the thief's latest action.
    pub(in crate::rules) acted_lit: bool,
    /// Whether the shrine's flame is in the thief's hands.
    #[serde(default)]
    pub is_carrying: bool,
    /// The number of flames that the Snuffer has thrown and not replaced.
    #[serde(default)]
    pub flames_spent: u8,
    /// These offers have been earned, and wait for another to be answered.
    #[serde(default)]
    pub(in crate::rules) owes_loot: bool,
    #[serde(default)]
    pub(in crate::rules) owes_prize: bool,
}

/// Why play on a floor stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Descended,
    Died(Cause),
}

/// The thief's entity.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Player(pub Entity);

/// The tiles that `Solid` entities stand on, cached because pathfinding reads them often.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Bodies(pub Tiles);
