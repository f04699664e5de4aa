//! The components of entities, other than `Kind` and `Tile`. Those without data are in `traits.rs`.

use serde::{Deserialize, Serialize};

pub use super::traits::*;
use crate::rules::{Direction, Kind, MAX_RADIUS, Offset, Tile, Tiles};

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Health {
    pub current: u8,
    /// A save does not store this, so `snapshot.rs` restores it.
    #[serde(skip)]
    pub max: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Facing(pub Direction);

/// The steps that an alert creature takes in a turn. `steps_per_turn` has the exceptions.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pace(pub u8);

/// What a creature knows and is about to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mind {
    pub awareness: Awareness,
    /// The attacks that will land on its next turn. Only a frenzied boss marks two.
    pub marks: [Option<Mark>; 2],
    /// Whether it loses its next turn, because of surprise, a tool or a relic.
    pub is_dazed: bool,
    /// Whether it lost its latest turn.
    #[serde(default)]
    pub is_reeling: bool,
    /// The turns until it can lob or cry again.
    #[serde(rename = "reload")]
    pub cooldown: u8,
}

impl Mind {
    pub fn is_alert(&self) -> bool {
        matches!(self.awareness, Awareness::Alert { .. })
    }

    pub fn has_marked(&self) -> bool {
        self.marks != [None; 2]
    }
}

/// What a creature knows of the thief. A searching one goes to `tile` and looks round for `turns`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Awareness {
    #[default]
    Calm,
    Searching {
        tile: Tile,
        turns: u8,
    },
    Alert {
        last_seen: Tile,
        perceives: bool,
    },
}

/// An attack that lands next turn. Its target is relative to the attacker, so a push moves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Blade(Direction),
    Shot(Offset),
    Lob(Offset),
    #[serde(rename = "run")]
    Ram(Direction),
    Burst,
    /// The creature raises the alarm after this many turns.
    Cry(u8),
}

/// A calm creature walks to `next`, then swaps it with `after`. If the two match, it stands guard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Patrol {
    pub next: Tile,
    pub after: Tile,
    pub facing: Direction,
}

impl Patrol {
    pub fn post(tile: Tile, facing: Direction) -> Self {
        Self { next: tile, after: tile, facing }
    }
}

/// A source of light. A closed shutter or a cold brazier is a `Light` that is switched off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Light {
    Radius(u8),
    /// A 90-degree cone with this range, which does not light its bearer.
    Beam(u8),
    /// A line one tile wide with this range, which mirrors reflect.
    Ray(u8),
    /// The False Sun's light, which reaches every tile in its sight within any `Sector`.
    Sun,
}

impl Light {
    /// Changes the reach of a radius or a beam, within the limits that the rules can light.
    pub fn widened(self, tiles: i8) -> Self {
        let change = |reach: u8| reach.saturating_add_signed(tiles).clamp(1, MAX_RADIUS);
        match self {
            Self::Radius(reach) => Self::Radius(change(reach)),
            Self::Beam(reach) => Self::Beam(change(reach)),
            other => other,
        }
    }
}

/// The direction of a beam that its bearer aims freely. Such a beam never lights its bearer.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Aimed(pub Direction);

/// Lets the thief throw lights of a kind without taking a turn. She can hold `stock` of them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Throws {
    pub kind: Kind,
    pub range: u8,
    pub stock: u8,
}

/// Lights this radius while an `Aimed` beam falls on the entity.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Reflects(pub u8);

/// A hunter who has been called, and will enter at this entity's tile after some turns.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Due {
    pub kind: Kind,
    pub turns: u8,
}

/// A melee attack, which is marked on an adjacent tile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blade {
    pub damage: u8,
    /// Whether the blow also hits the tile on each side of the marked one.
    #[serde(default)]
    pub sweeps: bool,
}

/// A ranged attack along a line. If it `drags`, it pulls the victim to the shooter.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    pub range: u8,
    pub damage: u8,
    /// The number of turns for which the victim glows.
    #[serde(default)]
    pub glow: u8,
    #[serde(default)]
    pub drags: bool,
}

/// Throws an object beside the thief, at most once in `every` turns.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lob {
    pub range: u8,
    pub every: u8,
    #[serde(default = "charge")]
    pub kind: Kind,
}

fn charge() -> Kind {
    Kind::CHARGE
}

/// Runs in a straight line, and hurts the first body in the way.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ram {
    pub range: u8,
    pub damage: u8,
    /// Whether the run ends at `range`, and does not go on until something stops it.
    #[serde(default)]
    pub stops_short: bool,
}

/// Counts down `count` turns and then makes a noise, at most once in `every` turns.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cry {
    pub count: u8,
    pub noise: u8,
    pub every: u8,
}

/// Lets a creature perceive the thief within `range`, in any light and any direction.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Senses {
    pub range: u8,
    #[serde(default)]
    pub through_walls: bool,
}

impl Senses {
    /// Hunters have these senses, so they always know where the thief is.
    pub const UNERRING: Self = Self { range: u8::MAX, through_walls: true };
}

/// Makes a creature alternate its blade and its shot, and use both at `frenzy` health or less.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alternates {
    pub frenzy: u8,
}

/// Calls in one of each of `kinds` whenever its health falls to or past a value in `at`.
///
/// A save stores only that an entity has one, so `snapshot.rs` restores the lists.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summons {
    pub at: &'static [u8],
    pub kinds: &'static [Kind],
}

/// The turns until the entity is despawned.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lifetime(pub u8);

/// Makes an entity explode, over its `Area` if it has one and otherwise over a 3x3 square.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fuse {
    pub turns_left: u8,
    /// The turns that a charge started with, or 0 for a cloud of gas. A save does not store
    /// this, so `snapshot.rs` restores it.
    #[serde(skip)]
    pub length: u8,
}

/// Makes a noise that carries this many steps when the entity's `Lifetime` ends.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rattle(pub u8);

/// The turns for which the entity lights its own tile.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Glowing(pub u8);

/// The tiles that an effect covers.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Area(pub Tiles);

/// The tiles that an effect lights.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Glow(pub Tiles);

/// The part of the arena that the False Sun lights through this lens.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Sector(pub Tiles);

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Fire;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Smoke;

/// Marks a moth that attacks the thief's enemies, because the thief has the crown.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tame;
