//! What the player can ask for, and why the rules may refuse it.

use serde::{Deserialize, Serialize};

use super::{Direction, Offset, Tool};

/// Something that the player does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Command {
    /// Steps in a direction, or acts on the creature, object or mirror there.
    Go(Direction),
    #[default]
    Wait,
    Kindle,
    /// Sets a charge on the next tile in a direction.
    Charge(Direction),
    /// Uses a tool on the tile at an offset from the thief. A tool with no aim ignores the offset.
    Use(Tool, Offset),
    Shutter {
        is_open: bool,
    },
    /// Throws, steals or aims a light, at an offset from the thief. `LightControl` says which.
    Cast(Offset),
    /// Takes the offered item with this index.
    Take(u8),
}

impl Command {
    pub fn takes_a_turn(self) -> bool {
        !matches!(self, Self::Shutter { .. } | Self::Cast(_) | Self::Take(_))
    }
}

/// Why a command cannot be done. A refused command costs no turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Refusal {
    Blocked,
    Pit,
    Corner,
    Over,
    MustChoose,
    NotOffered,
    NoBeacon,
    NoCharges,
    Wet,
    NoLantern,
    Lanternless,
    HandsFull,
    NothingToThrow,
    NotCarried,
    Spent,
    OutOfReach,
    NotInLine,
    NoTarget,
}

pub fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
