use sprightly_ecs::Entity;

use super::{Direction, Tile};
use crate::content::Kind;

/// Someone, and where they stood when the event began. It stays meaningful after they are gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor {
    pub entity: Entity,
    pub kind: Kind,
    pub tile: Tile,
}

/// Something that happened in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Stepped { who: Actor, to: Tile },
    Pushed { who: Actor, to: Tile },
    Marked { who: Actor, direction: Direction },
    Attacked { who: Actor, direction: Direction, hit: Option<(Actor, u8)> },
    Died { who: Actor },
}
