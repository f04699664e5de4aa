//! What the rules report about a turn, for the view, the sounds and the log.

use serde::{Deserialize, Serialize};
use sprightly_ecs::Entity;

use super::{Direction, Item, Kind, Tile, Tool};

/// An entity with its kind and its tile at one moment. It stays usable after the entity is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Actor {
    pub entity: Entity,
    pub kind: Kind,
    pub tile: Tile,
}

/// The source of some damage.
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
    pub fn id(&self) -> &str {
        match self {
            Self::Attack(attacker) => attacker.kind.id(),
            Self::Fire => "fire",
            Self::Blast => "blast",
            Self::Tide => "tide",
            Self::Fall => "fall",
        }
    }
}

/// How an entity moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gait {
    Step,
    /// It was pushed or pulled, or it made a ramming run.
    Slide,
    Leap,
}

/// What flew through the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missile {
    Bolt,
    /// A shot that makes its victim glow.
    Glob,
    /// An object that stays where it lands.
    Thrown(Kind),
}

/// Something that happened in a turn. Each `Actor` has the tile that it was on when the event
/// began. A blast sends one `Blasted` for every tile that it covers, except walls left standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Moved { who: Actor, to: Tile, gait: Gait },
    Noticed { who: Actor },
    Marked { who: Actor },
    Swung { who: Actor, direction: Direction },
    Shot { who: Actor, to: Tile, missile: Missile },
    Missed { who: Actor },
    Hurt { who: Actor, damage: u8, cause: Cause },
    Unharmed { who: Actor },
    Ambushed { who: Actor },
    Dazed { who: Actor },
    MadeToGlow { who: Actor },
    Died { who: Actor, cause: Cause },
    Snuffed { what: Actor },
    Entered { who: Actor },
    Cried { who: Actor },
    Noise { tile: Tile, reach: u8 },
    Blasted { tile: Tile },
    Used { tool: Tool },
    Took { item: Item },
    // The purse gives an item with no choice.
    Pocketed { item: Item },
    Kindling { turns_left: u8 },
    Kindled { tile: Tile },
    Doused { what: Actor },
    Lifted { who: Actor },
    Alarm,
    Opened { tile: Tile },
    StoleFlame { tile: Tile },
    Aimed,
    StairOpened,
    TideRose,
    Descended,
}
