//! The components that have no data, which `assets/creatures.toml` lists as `traits`.

use serde::{Deserialize, Serialize};
use sprightly_ecs::{Entity, Schema, World};

macro_rules! traits {
    ($($(#[$meaning:meta])* $name:ident $id:literal,)*) => {
        $(
            $(#[$meaning])*
            #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
            pub struct $name;
        )*

        /// Names a component that has no data, as the `traits` of `creatures.toml` do.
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
    /// The entity blocks its tile. Everything with health gets this.
    Solid "solid",
    /// The entity cannot be pushed or pulled.
    Anchored "anchored",
    /// The entity blocks light and sight.
    Opaque "opaque",
    /// While its light is on, the entity ignites any gas on its own tile.
    Flame "flame",
    /// The object spills fire if it is struck and cannot move. Bellows put out its light.
    Spills "spills",
    /// The object's light is off until the thief kindles it.
    Beacon "beacon",
    /// The beacon's light is on until the thief puts it out.
    StartsLit "starts-lit",
    /// The object is the flame that must be carried to the stairs.
    Sacred "sacred",
    /// The object holds the floor's loot.
    Chest "chest",
    /// A strike, a blast or fire turns the object into a charge.
    Powder "powder",
    /// The charge is small, humans take no notice of it, and it comes back to whoever threw it.
    Squib "squib",
    /// The thief can take the flame of any light beside her.
    StealsFlames "steals-flames",
    /// The thief's strikes push, but never wound.
    Gentle "gentle",
    /// Hunters know where the thief is only as they enter.
    Elusive "elusive",
    /// The creature is always visible, and has the key to the stairs.
    HoldsKey "holds-key",
    /// The creature moves only on every other turn while it is calm.
    Plods "plods",
    /// The creature does not move, see or sense until a noise, a strike or the lantern wakes it.
    Asleep "asleep",
    /// The creature's light is on for a few turns, and then off for as many.
    Pulses "pulses",
    /// The creature opens doors, and steps out of the area of a pending blast.
    Human "human",
    /// The creature walks to and fro between two tiles while it is calm.
    Patrols "patrols",
    /// The creature crosses pits, and does not make moss glow.
    Flying "flying",
    /// The creature steps only on water, but it can be pushed or pulled ashore.
    Aquatic "aquatic",
    /// The creature steps on dark tiles where it has a choice.
    PrefersDark "prefers-dark",
    /// While it is alert, the creature puts out flares and braziers within 2 tiles.
    Snuffs "snuffs",
    /// The creature never enters light, and retreats if it is lit.
    ShunsLight "shuns-light",
    /// The creature heads for the nearest burning `Flame`, braziers aside, and bursts into fire.
    SeeksLight "seeks-light",
    /// While it is lit, the creature is stone: it cannot act, and only blasts hurt it.
    Petrifies "petrifies",
    /// The creature can be hurt only while it is stone.
    Hardened "hardened",
    /// The creature can be hurt only while it is unlit, or by a blast.
    Ghostly "ghostly",
    /// The creature can be hurt only while the thief is unlit.
    Dazzling "dazzling",
    Invulnerable "invulnerable",
    /// The thief's strikes from the three tiles in front of the creature do nothing.
    Shielded "shielded",
    /// The creature cancels light within 1 tile, and escorts the nearest creature that has a blade.
    Gloom "gloom",
    /// The creature turns 45 degrees each turn, and makes a noise when its ray finds the thief.
    Revolves "revolves",
    /// The creature moves between the arena's stations, in order.
    Orbits "orbits",
    /// The creature is always alert and visible. It keeps the stair shut, unless invulnerable.
    Boss "boss",
}
