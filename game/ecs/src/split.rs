//! `World::split`, which gives access to the rest of the world while a query runs.

use std::borrow::Cow;

use crate::commands::CommandQueue;
use crate::entity::Allocator;
use crate::events::Channels;
use crate::query::assert_no_conflict;
use crate::resources::expect_resource;
use crate::storage::{Layout, SplitBorrow};
use crate::timers::Timers;
use crate::type_map::TypeMap;
use crate::{
    Action, Commands, Component, ComponentError, Delay, Entity, Event, Query, QueryIter,
    ReadOnlyQuery, Resource, World,
};

/// # Using the world inside a query
impl World {
    /// Splits the world into a query and the [`Rest`], which can both be used at the same time.
    ///
    /// ```
    /// # use sprightly_ecs::{Entity, World};
    /// # #[derive(Clone, Debug)] struct Health(u32);
    /// # #[derive(Clone, Debug)] struct Attack { target: Entity }
    /// # #[derive(Clone)] struct Damage(u32);
    /// # #[derive(Clone)] struct Slain(Entity);
    /// let mut world = World::new();
    /// world.insert_resource(Damage(3));
    /// let rat = world.spawn((Health(3),));
    /// world.spawn((Attack { target: rat },));
    ///
    /// let (attacks, mut rest) = world.split::<&Attack>();
    /// for attack in attacks {
    ///     let damage = rest.resource::<Damage>().0;
    ///     let health = rest.get_mut::<Health>(attack.target)?;
    ///     health.0 -= damage;
    ///     if health.0 == 0 {
    ///         rest.send(Slain(attack.target));
    ///         rest.commands().despawn(attack.target);
    ///     }
    /// }
    /// world.flush();
    /// assert!(!world.contains(rat));
    /// # Ok::<(), sprightly_ecs::ComponentError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If `Q` borrows a component mutably and also a second time, as `(&mut T, &T)` does.
    #[inline(always)]
    #[track_caller]
    pub fn split<Q: Query>(&mut self) -> (QueryIter<'_, Q>, Rest<'_>) {
        assert_no_conflict::<Q>();
        let Self { storage, allocator, resources, channels, queue, timers } = self;
        let layout = &storage.layout;
        let mut stores = SplitBorrow::new(&mut storage.stores);
        let query = QueryIter::new(layout, &mut stores);
        (query, Rest { layout, stores, allocator, resources, channels, queue, timers })
    }
}

/// Access to resources, events, timers, commands and other components while a query runs.
///
/// [`World::split`] returns it, and its methods work like those of [`World`]. It can read a
/// component that the query reads. It cannot borrow a component that the query writes, on any
/// entity: that panics with the component's name.
pub struct Rest<'w> {
    layout: &'w Layout,
    stores: SplitBorrow<'w>,
    allocator: &'w mut Allocator,
    resources: &'w mut TypeMap,
    channels: &'w mut Channels,
    queue: &'w mut CommandQueue,
    timers: &'w mut Timers,
}

impl Rest<'_> {
    /// See [`World::contains`].
    pub fn contains(&self, entity: Entity) -> bool {
        self.layout.locate(entity).is_ok()
    }

    /// See [`World::has`]. It borrows no value, so it works for any `T`.
    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        self.layout.cell::<T>(entity).is_ok()
    }

    /// See [`World::is_enabled`]. It borrows no value, so it works for any `T`.
    pub fn is_enabled<T: Component>(&self, entity: Entity) -> bool {
        self.layout.is_enabled::<T>(entity)
    }

    /// See [`World::get`]. Panics if the query writes `T`.
    #[track_caller]
    pub fn get<T: Component>(&self, entity: Entity) -> Result<&T, ComponentError> {
        let columns = self.stores.get(self.layout.id::<T>());
        let cell = self.layout.cell::<T>(entity)?;
        Ok(&columns[cell.column][cell.at.row as usize])
    }

    /// See [`World::get_mut`]. Panics if the query reads or writes `T`.
    #[track_caller]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Result<&mut T, ComponentError> {
        let columns = self.stores.get_mut(self.layout.id::<T>());
        let cell = self.layout.cell::<T>(entity)?;
        Ok(&mut columns[cell.column][cell.at.row as usize])
    }

    /// See [`World::query`]. Panics if the outer query writes a component that this one reads.
    pub fn query<Q: ReadOnlyQuery>(&self) -> QueryIter<'_, Q> {
        QueryIter::new(self.layout, &mut &self.stores)
    }

    /// See [`World::resource`].
    #[track_caller]
    pub fn resource<T: Resource>(&self) -> &T {
        expect_resource::<T, _>(self.resources.get())
    }

    /// See [`World::resource_mut`].
    #[track_caller]
    pub fn resource_mut<T: Resource>(&mut self) -> &mut T {
        expect_resource::<T, _>(self.resources.get_mut())
    }

    /// See [`World::send`].
    pub fn send(&mut self, event: impl Event) {
        self.channels.send(event);
    }

    /// See [`World::start_timer`].
    pub fn start_timer(&mut self, name: impl Into<Cow<'static, str>>, delay: Delay) {
        self.timers.start(name.into().into(), delay);
    }

    /// See [`World::schedule`].
    pub fn schedule(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        delay: Delay,
        action: impl Action,
    ) {
        self.timers.schedule(name.into().into(), delay, action);
    }

    /// See [`World::commands`].
    pub fn commands(&mut self) -> Commands<'_> {
        Commands { queue: self.queue, allocator: self.allocator }
    }
}

debug_by_name!(Rest);
