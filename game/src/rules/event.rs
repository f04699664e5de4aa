use serde::{Deserialize, Serialize};
use sprightly_ecs::Entity;

use super::{Direction, Item, Tile, Tool};
use crate::content::Kind;

/// Someone or something, and where it stood when the event began. It outlives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actor {
    pub entity: Entity,
    pub kind: Kind,
    pub tile: Tile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    Attack(Actor),
    Fire,
    Blast,
    Tide,
    Fall,
}

impl Cause {
    pub fn id(self) -> &'static str {
        match self {
            Self::Attack(attacker) => attacker.kind.id(),
            Self::Fire => "fire",
            Self::Blast => "blast",
            Self::Tide => "tide",
            Self::Fall => "fall",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Step,
    /// Pushed, pulled or running headlong.
    Slide,
    Leap,
}

/// Something that happened in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Moved {
        who: Actor,
        to: Tile,
        gait: Gait,
    },
    Noticed {
        who: Actor,
    },
    Marked {
        who: Actor,
    },
    Swung {
        who: Actor,
        direction: Direction,
    },
    Shot {
        who: Actor,
        to: Tile,
    },
    Missed {
        who: Actor,
    },
    Hurt {
        who: Actor,
        damage: u8,
        cause: Cause,
    },
    Unharmed {
        who: Actor,
    },
    Spattered {
        who: Actor,
    },
    Died {
        who: Actor,
        cause: Cause,
    },
    Snuffed {
        what: Actor,
    },
    Entered {
        who: Actor,
    },
    Cried {
        who: Actor,
    },
    Noise {
        tile: Tile,
        reach: u8,
    },
    /// One for each tile of the blast.
    Blasted {
        tile: Tile,
    },
    Used {
        tool: Tool,
    },
    Took {
        item: Item,
    },
    Kindling {
        turns_left: u8,
    },
    Kindled {
        tile: Tile,
    },
    StairOpened,
    TideRose,
    Descended,
}
