//! The types that a snapshot may hold, and how each is written and read.

use std::any::TypeId;
use std::collections::HashMap;
use std::fmt;

use erased_serde::deserialize;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::load::{LoadedAction, PartialWorld};
use super::{LoadError, TypeKind};
use crate::events::Channel;
use crate::storage::Store;
use crate::type_map::FixedMap;
use crate::{Action, Component, Event, Resource, TimerFired, World};

/// Lists the types that a saved world may hold. Each has a name, so saves survive a rename in code.
///
/// Loading restores ids (used and free), disabled components, events, named readers, clocks, timers
/// and iteration order, so the game continues identically. Any serde format works if it keeps your
/// values exactly. For floats, serde_json needs its `float_roundtrip` feature.
///
/// Declare every component, resource, event and action type in the world. Declaring a name or a
/// type twice as the same [`TypeKind`] panics. A component that no entity has any more need not be
/// declared: its empty tables are saved under its Rust name. If that name changes before loading,
/// those tables lose their position in the iteration order.
///
/// ```
/// use serde::{Deserialize, Serialize};
/// use sprightly_ecs::{Schema, World};
///
/// #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
/// struct Health(u32);
/// #[derive(Clone, Debug, Default, PartialEq)]
/// struct CachedPath(Vec<u32>);
///
/// let schema = Schema::new()
///     .component::<Health>("health")
///     .transient_component::<CachedPath>("path");
///
/// let mut world = World::new();
/// let rat = world.spawn((Health(3), CachedPath(vec![1, 2])));
/// let json = serde_json::to_string(&schema.save(&world)?)?;
///
/// let loaded = schema.load(&mut serde_json::Deserializer::from_str(&json))?;
/// assert_eq!(loaded.get(rat), Ok(&Health(3)));
/// assert_eq!(loaded.get(rat), Ok(&CachedPath(vec![])));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Schema {
    declarations: Vec<Declaration>,
    /// The index of each declaration, in one map for each `TypeKind`.
    names: [HashMap<&'static str, usize>; 4],
    types: FixedMap<(TypeKind, TypeId), usize>,
}

pub(super) type Value<'w> = Box<dyn erased_serde::Serialize + 'w>;

/// Borrows the world's values of one declared type for serializing. `None` if it has none.
type SaveFn = for<'w> fn(&'w World) -> Option<Value<'w>>;

/// Reads one declared type. The outer error is serde's, and the inner one means invalid content.
type LoadFn = fn(&mut PartialWorld, &mut dyn erased_serde::Deserializer<'_>) -> LoadResult;
type LoadResult = erased_serde::Result<Result<(), LoadError>>;

#[derive(Clone)]
pub(super) struct Declaration {
    pub kind: TypeKind,
    pub name: &'static str,
    /// The declared type. For an event `T`, this is the id of `Channel<T>`.
    pub type_id: TypeId,
    pub save: SaveFn,
    pub load: LoadFn,
    /// Adds a column of this many default values. Only a transient component has this function.
    pub fill: Option<fn(&mut Store, usize)>,
}

impl Schema {
    /// Creates a schema that declares only the crate's own [`TimerFired`] event.
    pub fn new() -> Self {
        let (declarations, names, types) = Default::default();
        Self { declarations, names, types }.event::<TimerFired>("sprightly-ecs/timer-fired")
    }

    /// Declares a component whose values are saved.
    #[track_caller]
    pub fn component<T: Component + Serialize + DeserializeOwned>(
        self,
        name: &'static str,
    ) -> Self {
        self.declare::<T>(
            TypeKind::Component,
            name,
            |world| Some(Box::new(columns::<T>(world)?)),
            |partial, input| {
                let id = partial.world.storage.register::<T>();
                *partial.world.storage.stores[id.index()].typed_mut::<T>() = deserialize(input)?;
                Ok(Ok(()))
            },
        )
    }

    /// Declares a component whose values are not saved, and load as `T::default()`.
    ///
    /// Its entities still have it after loading, which keeps them in their order.
    #[track_caller]
    pub fn transient_component<T: Component + Default>(self, name: &'static str) -> Self {
        let mut schema = self.declare::<T>(
            TypeKind::Component,
            name,
            |world| columns::<T>(world).map(|_| no_value()),
            |partial, input| {
                partial.world.storage.register::<T>();
                deserialize::<NoValue>(input).map(|_| Ok(()))
            },
        );
        if let Some(added) = schema.declarations.last_mut() {
            added.fill = Some(|store, rows| store.typed_mut().push(vec![T::default(); rows]));
        }
        schema
    }

    /// Declares a resource whose value is saved.
    #[track_caller]
    pub fn resource<T: Resource + Serialize + DeserializeOwned>(self, name: &'static str) -> Self {
        self.declare::<T>(
            TypeKind::Resource,
            name,
            |world| Some(Box::new(world.get_resource::<T>()?)),
            |partial, input| {
                partial.world.insert_resource::<T>(deserialize(input)?);
                Ok(Ok(()))
            },
        )
    }

    /// Declares a resource whose value is not saved. If present, it loads as `T::default()`.
    #[track_caller]
    pub fn transient_resource<T: Resource + Default>(self, name: &'static str) -> Self {
        self.declare::<T>(
            TypeKind::Resource,
            name,
            |world| world.get_resource::<T>().map(|_| no_value()),
            |partial, input| {
                partial.world.insert_resource(T::default());
                deserialize::<NoValue>(input).map(|_| Ok(()))
            },
        )
    }

    /// Declares an event type. The events that the world still holds are saved.
    #[track_caller]
    pub fn event<T: Event + Serialize + DeserializeOwned>(self, name: &'static str) -> Self {
        self.declare::<Channel<T>>(
            TypeKind::Event,
            name,
            |world| Some(Box::new(world.channels.get::<T>()?)),
            |partial, input| Ok(partial.add_channel::<T>(deserialize(input)?)),
        )
    }

    /// Declares an event type whose events are not saved.
    ///
    /// Readers' positions are saved, so a reader with unread events gets [`Missed`](crate::Missed).
    #[track_caller]
    pub fn transient_event<T: Event>(self, name: &'static str) -> Self {
        self.declare::<Channel<T>>(
            TypeKind::Event,
            name,
            |world| Some(Box::new(world.channels.get::<T>()?.without_events::<u8>())),
            |partial, input| {
                let saved: Channel<u8> = deserialize(input)?;
                let empty = saved.without_events::<T>();
                Ok(saved.check::<T>().and_then(|()| partial.add_channel(empty)))
            },
        )
    }

    /// Declares an action type. Actions that are scheduled but have not yet run are saved.
    #[track_caller]
    pub fn action<A: Action + Serialize + DeserializeOwned>(self, name: &'static str) -> Self {
        self.declare::<A>(
            TypeKind::Action,
            name,
            |world| Some(Box::new(world.timers.pending_actions::<A>()?)),
            |partial, input| {
                let erase = |action: A| -> LoadedAction {
                    Box::new(|timers, name, delay| timers.schedule(name, delay, action))
                };
                let actions = deserialize::<Vec<A>>(input)?.into_iter().map(erase).collect();
                partial.actions.insert(TypeId::of::<A>(), actions);
                Ok(Ok(()))
            },
        )
    }

    #[track_caller]
    fn declare<T: 'static>(
        mut self,
        kind: TypeKind,
        name: &'static str,
        save: SaveFn,
        load: LoadFn,
    ) -> Self {
        let type_id = TypeId::of::<T>();
        assert!(self.by_name(kind, name).is_err(), "the {kind} name `{name}` is declared twice");
        if let Some(first) = self.by_type(kind, type_id) {
            panic!("one {kind} type is declared as both `{}` and `{name}`", first.name);
        }
        self.names[kind as usize].insert(name, self.declarations.len());
        self.types.insert((kind, type_id), self.declarations.len());
        self.declarations.push(Declaration { kind, name, type_id, save, load, fill: None });
        self
    }

    pub(super) fn of_kind(&self, kind: TypeKind) -> impl Iterator<Item = &Declaration> {
        self.declarations.iter().filter(move |declaration| declaration.kind == kind)
    }

    pub(super) fn by_type(&self, kind: TypeKind, type_id: TypeId) -> Option<&Declaration> {
        self.types.get(&(kind, type_id)).map(|&index| &self.declarations[index])
    }

    pub(super) fn by_name(&self, kind: TypeKind, name: &str) -> Result<&Declaration, LoadError> {
        match self.names[kind as usize].get(name) {
            Some(&index) => Ok(&self.declarations[index]),
            None => Err(LoadError::UnknownName { kind, name: name.to_owned() }),
        }
    }
}

fn columns<T: Component>(world: &World) -> Option<&Vec<Vec<T>>> {
    let store = world.storage.stores.get(world.storage.layout.id::<T>().index())?;
    Some(store.typed())
}

/// Saved instead of a transient type's values. `()` would not do, because some formats lack it.
#[derive(Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum NoValue {
    Transient,
}

fn no_value<'w>() -> Value<'w> {
    Box::new(NoValue::Transient)
}

impl Default for Schema {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Schema ")?;
        f.debug_list().entries(self.declarations.iter().map(|it| (it.kind, it.name))).finish()
    }
}
