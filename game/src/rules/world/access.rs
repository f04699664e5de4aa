//! Shorthand for the lookups that systems make in a floor's world.

use std::sync::Arc;

use sprightly_ecs::{Component, Entity, World};

use super::components::{Facing, Mind, Petrifies, Solid};
use super::resources::{Bodies, Player};
use crate::rules::systems::environment::light::Lighting;
use crate::rules::{
    Actor, Content, Difficulty, Direction, Ending, Kind, Kit, Level, Map, Tile, Tiles, Twist,
};

/// Adds the game's own methods to the ECS's `World`.
pub trait Access {
    fn world(&self) -> &World;
    fn world_mut(&mut self) -> &mut World;

    fn content(&self) -> &'static Content {
        self.world().resource::<&'static Content>()
    }

    fn map(&self) -> &Map {
        self.world().resource::<Arc<Map>>()
    }

    /// Clones of a world share one map, so the first change after a clone copies it.
    fn map_mut(&mut self) -> &mut Map {
        Arc::make_mut(self.world_mut().resource_mut::<Arc<Map>>())
    }

    fn level(&self) -> &Level {
        self.world().resource::<Arc<Level>>()
    }

    fn difficulty(&self) -> &'static Difficulty {
        self.content().difficulty(self.level().setup.difficulty)
    }

    fn twist(&self) -> Option<&'static Twist> {
        self.level().way.twist.as_ref().map(|id| &self.content().twists[id])
    }

    fn has_draught(&self) -> bool {
        self.twist().is_some_and(|twist| twist.has_draught)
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

    /// Returns `None` if the entity has been despawned.
    fn actor(&self, entity: Entity) -> Option<Actor> {
        let world = self.world();
        Some(Actor { entity, kind: *world.get(entity).ok()?, tile: *world.get(entity).ok()? })
    }

    fn thief_entity(&self) -> Entity {
        self.world().resource::<Player>().0
    }

    /// The thief's entity is never despawned, even after death.
    fn thief(&self) -> Actor {
        self.actor(self.thief_entity()).expect("a floor has a thief")
    }

    fn is_thief(&self, who: Actor) -> bool {
        self.thief_entity() == who.entity
    }

    /// A creature is an entity with a `Mind`. Objects and the thief have none.
    fn is_creature(&self, who: Actor) -> bool {
        self.world().has::<Mind>(who.entity)
    }

    fn actors_with<T: Component>(&self) -> impl Iterator<Item = Actor> {
        let all = self.world().query::<(Entity, &Kind, &Tile)>().with::<T>();
        all.map(|(entity, &kind, &tile)| Actor { entity, kind, tile })
    }

    fn tiles_with<T: Component>(&self) -> Tiles {
        self.world().query::<&Tile>().with::<T>().copied().collect()
    }

    /// Returns the `Solid` entity on a tile.
    fn body_at(&self, tile: Tile) -> Option<Actor> {
        if !self.bodies().contains(tile) {
            return None;
        }
        self.actors_with::<Solid>().find(|who| who.tile == tile)
    }

    /// Returns a copy of a component, or `None` if it is missing or switched off.
    fn enabled<T: Component + Copy>(&self, who: Actor) -> Option<T> {
        let component = self.world().get::<T>(who.entity).ok()?;
        self.world().is_enabled::<T>(who.entity).then_some(*component)
    }

    /// Borrows a component to change it. Panics, naming the component, if `who` lacks it.
    #[track_caller]
    fn edit<T: Component>(&mut self, who: Actor) -> &mut T {
        match self.world_mut().get_mut(who.entity) {
            Ok(component) => component,
            Err(error) => panic!("cannot edit the {:?}: {error}", who.kind),
        }
    }

    /// Switches a component on or off. Panics, naming the component, if `who` lacks it.
    #[track_caller]
    fn switch<T: Component>(&mut self, who: Actor, is_on: bool) {
        if let Err(error) = self.world_mut().set_enabled::<T>(who.entity, is_on) {
            panic!("cannot switch the {:?}: {error}", who.kind);
        }
    }

    /// Objects and the thief have no `Mind`, and count as calm.
    fn mind(&self, who: Actor) -> Mind {
        self.world().get(who.entity).copied().unwrap_or_default()
    }

    /// Objects have no `Facing`, and count as facing east.
    fn facing(&self, who: Actor) -> Direction {
        self.world().get::<Facing>(who.entity).map_or(Direction::East, |facing| facing.0)
    }

    fn face(&mut self, who: Actor, direction: Direction) {
        self.edit::<Facing>(who).0 = direction;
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
