//! A floor's resources, and the questions that every system asks of its world.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use sprightly_ecs::{Component, Entity, World};

use super::components::{Facing, Mind, Petrifies, Solid};
use crate::content::Kind;
use crate::rules::systems::environment::light::Lighting;
use crate::rules::{Actor, Cause, Direction, Item, Kit, Map, Tile, Tiles};

/// What is settled when a floor is made.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Level {
    /// From 1.
    pub number: u8,
    pub is_arena: bool,
    pub entrance: Tiles,
    pub stair: Tiles,
    /// The turn of this floor on which the tide starts.
    pub tide_turn: u64,
    pub hunters: Vec<Hunter>,
    /// Where a boss's helpers enter.
    pub gates: Vec<Tile>,
    /// The False Sun's stations, in order.
    pub ring: Vec<Tile>,
    /// Offers are the first of these that the thief lacks.
    pub prizes: Vec<Item>,
}

impl Level {
    /// Every tile that someone may enter at.
    pub fn grates(&self) -> impl Iterator<Item = Tile> {
        self.hunters.iter().map(|hunter| hunter.grate).chain(self.gates.iter().copied())
    }
}

/// A creature that climbs out of a grate when a beacon is kindled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hunter {
    pub beacon: Tile,
    pub kind: Kind,
    pub grate: Tile,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Progress {
    pub kindled: u8,
    /// The beacon that the latest actions went on, and how many.
    pub kindling: Option<(Tile, u8)>,
    pub is_stair_open: bool,
    /// The shutter's position at the latest action.
    pub(in crate::rules) acted_lit: bool,
}

/// How play on a floor stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Descended,
    Died(Cause),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Thief(pub Entity);

/// The tiles of all that is `Solid`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Bodies(pub Tiles);

pub trait Access {
    fn world(&self) -> &World;
    fn world_mut(&mut self) -> &mut World;

    fn map(&self) -> &Map {
        self.world().resource::<Arc<Map>>()
    }

    /// Clones of a world share their map until one of them changes it.
    fn map_mut(&mut self) -> &mut Map {
        Arc::make_mut(self.world_mut().resource_mut::<Arc<Map>>())
    }

    fn level(&self) -> &Level {
        self.world().resource::<Arc<Level>>()
    }

    fn kit(&self) -> &Kit {
        self.world().resource()
    }

    fn kit_mut(&mut self) -> &mut Kit {
        self.world_mut().resource_mut()
    }

    fn lighting(&self) -> &Lighting {
        self.world().resource()
    }

    fn is_lit(&self, tile: Tile) -> bool {
        self.lighting().lit.contains(tile)
    }

    fn is_stone(&self, who: Actor) -> bool {
        self.world().has::<Petrifies>(who.entity) && self.is_lit(who.tile)
    }

    fn has_ended(&self) -> bool {
        self.world().resource::<Option<Ending>>().is_some()
    }

    fn bodies(&self) -> &Tiles {
        &self.world().resource::<Bodies>().0
    }

    /// `None` once it is gone.
    fn actor(&self, entity: Entity) -> Option<Actor> {
        let world = self.world();
        Some(Actor { entity, kind: *world.get(entity).ok()?, tile: *world.get(entity).ok()? })
    }

    /// The thief stays in the world even when dead.
    fn thief(&self) -> Actor {
        self.actor(self.world().resource::<Thief>().0).expect("a floor has a thief")
    }

    fn is_thief(&self, who: Actor) -> bool {
        self.world().resource::<Thief>().0 == who.entity
    }

    /// All that has a kind, a tile and this component.
    fn actors_with<T: Component>(&self) -> impl Iterator<Item = Actor> {
        let all = self.world().query::<(Entity, &Kind, &Tile)>().with::<T>();
        all.map(|(entity, &kind, &tile)| Actor { entity, kind, tile })
    }

    fn body_at(&self, tile: Tile) -> Option<Actor> {
        let is_taken = self.bodies().contains(tile);
        is_taken.then(|| self.actors_with::<Solid>().find(|who| who.tile == tile))?
    }

    /// A component, unless it is missing or switched off.
    fn enabled<T: Component + Copy>(&self, who: Actor) -> Option<T> {
        let component = self.world().get::<T>(who.entity).ok()?;
        self.world().is_enabled::<T>(who.entity).then_some(*component)
    }

    /// Changes a component, if it is there.
    fn edit<T: Component>(&mut self, who: Actor, change: impl FnOnce(&mut T)) {
        self.world_mut().get_mut(who.entity).map(change).ok();
    }

    /// Switches a component, if it is there.
    fn switch<T: Component>(&mut self, who: Actor, is_on: bool) {
        self.world_mut().set_enabled::<T>(who.entity, is_on).ok();
    }

    fn mind(&self, who: Actor) -> Mind {
        self.world().get(who.entity).copied().unwrap_or_default()
    }

    fn facing(&self, who: Actor) -> Direction {
        self.world().get::<Facing>(who.entity).map_or(Direction::East, |facing| facing.0)
    }

    fn face(&mut self, who: Actor, direction: Direction) {
        self.edit(who, |facing: &mut Facing| facing.0 = direction);
    }
}

impl Access for World {
    fn world(&self) -> &World {
        self
    }

    fn world_mut(&mut self) -> &mut World {
        self
    }
}
