//! What entities are made of, beside their `Kind` and their `Tile`.

use serde::{Deserialize, Serialize};
use sprightly_ecs::{Entity, Schema, World};

use crate::rules::{Direction, Kind, Offset, Tile, Tiles};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Health {
    pub current: u8,
    /// Save format 1 does not store this, so `snapshot.rs` restores it.
    #[serde(skip)]
    pub max: u8,
}

impl Health {
    pub fn full(max: u8) -> Self {
        Self { current: max, max }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Facing(pub Direction);

/// Steps a turn.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Pace(pub u8);

/// What a creature knows and is about to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Mind {
    pub awareness: Awareness,
    /// The attacks that land on its next turn. Only a frenzied boss has two.
    pub marks: [Option<Mark>; 2],
    /// Its next turn is lost, to surprise or to a flash.
    pub is_dazed: bool,
    /// Turns until it can lob or cry again.
    pub reload: u8,
}

impl Mind {
    pub fn is_alert(&self) -> bool {
        matches!(self.awareness, Awareness::Alert { .. })
    }

    pub fn has_marked(&self) -> bool {
        self.marks != [None; 2]
    }

    /// Cancels the creature's marked attacks and ends any daze.
    pub(in crate::rules) fn interrupt(&mut self) {
        (self.marks, self.is_dazed) = ([None; 2], false);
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

/// An attack that lands next turn. It is relative, so it moves when its bearer is pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mark {
    Blade(Direction),
    Shot(Offset),
    Lob(Offset),
    Run(Direction),
    Burst,
    /// With the turns still to count.
    Cry(u8),
}

/// A calm creature walks to `next`, and the two swap. If they are one tile, it stands guard there.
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

/// Switched off, it is a closed shutter or a cold brazier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Light {
    Radius(u8),
    /// A 90-degree cone that leaves its bearer dark.
    Beam(u8),
    /// One tile wide, and turned by mirrors.
    Ray(u8),
    /// All in sight that lies in the `Sector` of a lens.
    Sun,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blade {
    pub damage: u8,
    /// Also hits the tile on each side of its mark.
    #[serde(default)]
    pub sweeps: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shot {
    pub range: u8,
    pub damage: u8,
    /// Turns that the victim glows.
    #[serde(default)]
    pub glow: u8,
    #[serde(default)]
    pub drags: bool,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lob {
    pub range: u8,
    pub every: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ram {
    pub range: u8,
    pub damage: u8,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cry {
    pub count: u8,
    pub noise: u8,
    pub every: u8,
}

/// Perceives the thief in any light and any direction.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Senses {
    pub range: u8,
    #[serde(default)]
    pub through_walls: bool,
}

impl Senses {
    /// A hunter always knows where the thief is.
    pub const UNERRING: Self = Self { range: u8::MAX, through_walls: true };
}

/// Takes turns with its blade and its shot, and uses both once its health is down to `frenzy`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alternates {
    pub frenzy: u8,
}

/// Calls in one of each of `kinds` whenever its health falls to a value in `at`.
///
/// Save format 1 stores only that an entity has one, so `snapshot.rs` restores the lists.
#[derive(Clone, Copy, Debug, Default)]
pub struct Summons {
    pub at: &'static [u8],
    pub kinds: &'static [Kind],
}

/// Turns until it is gone.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Lifetime(pub u8);

/// Makes an entity explode, over its `Area` if it has one and otherwise over a 3x3 square.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Fuse {
    pub turns_left: u8,
    /// The turns that a charge started with, or 0 for a cloud of gas. Save format 1 does not store
    /// this, so `snapshot.rs` restores it.
    #[serde(skip)]
    pub length: u8,
}

/// The noise that it makes when its `Lifetime` ends.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Rattle(pub u8);

/// Turns for which its own tile is lit.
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

/// A moth that hunts for the thief who wears the crown.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Tame;

macro_rules! traits {
    ($($(#[$meaning:meta])* $name:ident $id:literal,)*) => {
        $(
            $(#[$meaning])*
            #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
            pub struct $name;
        )*

        /// A component that holds no data, as a content file names it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
        pub enum Trait { $(#[serde(rename = $id)] $name,)* }

        impl Trait {
            pub(super) fn insert(self, world: &mut World, entity: Entity) {
                match self { $(Self::$name => world.commands().insert(entity, $name),)* }
            }

            /// Returns a mask with bit `Trait as u32` set for each trait that the entity has.
            pub(in crate::rules) fn bits_of(world: &World, entity: Entity) -> u64 {
                0 $(| u64::from(world.has::<$name>(entity)) << Self::$name as u32)*
            }

            pub(super) fn declare_all(schema: Schema) -> Schema {
                schema$(.component::<$name>($id))*
            }
        }
    };
}

traits! {
    /// Takes up its tile. All that has health is.
    Solid "solid",
    /// Cannot be pushed or pulled.
    Anchored "anchored",
    /// Blocks light and sight.
    Opaque "opaque",
    /// Its light sets off gas.
    Flame "flame",
    /// Becomes fire when a push on it is blocked, and bellows put it out.
    Spills "spills",
    /// Its light is off until it is kindled.
    Beacon "beacon",
    /// Opens doors and steps out of a marked blast.
    Human "human",
    Patrols "patrols",
    /// Crosses pits, and does not tread on moss.
    Flying "flying",
    /// Never leaves the water.
    Aquatic "aquatic",
    PrefersDark "prefers-dark",
    /// While alert, puts out flares and braziers within 2.
    Snuffs "snuffs",
    /// Never enters light, and retreats from it.
    ShunsLight "shuns-light",
    /// Flies to the nearest light and bursts into fire.
    SeeksLight "seeks-light",
    /// Is stone while lit.
    Petrifies "petrifies",
    /// Hurt only by blasts, and only while it is stone.
    Hardened "hardened",
    /// Hurt only while unlit.
    Ghostly "ghostly",
    /// Hurt only while the thief is unlit.
    Dazzling "dazzling",
    Invulnerable "invulnerable",
    /// Strikes from its front three tiles do nothing.
    Shielded "shielded",
    /// Cancels light within 1, and keeps beside a blade.
    Gloom "gloom",
    /// Turns 45 degrees a turn, and raises a noise when its ray finds the thief.
    Revolves "revolves",
    /// Moves round the arena's ring.
    Orbits "orbits",
    /// Is always alert and always shown, and bars the stair while it can be hurt.
    Boss "boss",
}
