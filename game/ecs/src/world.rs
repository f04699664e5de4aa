//! The world, and its methods for entities and components.

use std::fmt;

use crate::commands::CommandQueue;
use crate::entity::Allocator;
use crate::events::Channels;
use crate::storage::Storage;
use crate::timers::Timers;
use crate::type_map::TypeMap;
use crate::{
    Bundle, Columns, Component, ComponentError, Entity, NoSuchEntity, Query, QueryIter,
    ReadOnlyQuery,
};

/// Entities and their components, with resources, events, timers and deferred commands.
///
/// A world is `Send` and `Sync`, and changing it changes no other.
///
/// # Cloning
///
/// A clone has the same ids and the same iteration order, so it behaves exactly like the original.
/// Cloning makes about one allocation for each column in use, and two for each component, resource
/// and event type. `clone_from` reuses the target's memory, so a scratch world that is reset
/// repeatedly soon stops allocating.
///
/// ```
/// # use sprightly_ecs::World;
/// #[derive(Clone, Debug, PartialEq)]
/// struct Health(u32);
///
/// let mut world = World::new();
/// let rat = world.spawn((Health(3),));
///
/// let mut preview = world.clone();
/// preview.get_mut::<Health>(rat)?.0 -= 2;
/// assert_eq!(world.get(rat), Ok(&Health(3)));
///
/// preview.clone_from(&world);
/// assert_eq!(preview.get(rat), Ok(&Health(3)));
/// # Ok::<(), sprightly_ecs::ComponentError>(())
/// ```
#[derive(Default)]
pub struct World {
    pub(crate) storage: Storage,
    pub(crate) allocator: Allocator,
    pub(crate) resources: TypeMap,
    pub(crate) channels: Channels,
    pub(crate) queue: CommandQueue,
    pub(crate) timers: Timers,
}

clone_by_field!(World { storage, allocator, resources, channels, queue, timers });

/// # Entities and components
impl World {
    /// An empty world. It allocates nothing until it is used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Creates an entity from a tuple of components. Write one component as `(component,)`.
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.storage.spawn(|| self.allocator.allocate(), bundle)
    }

    /// Creates an entity from each tuple and returns their ids. It is faster than a `spawn` loop.
    ///
    /// ```
    /// # let mut world = sprightly_ecs::World::new();
    /// let ids = world.spawn_batch((0..100).map(|n| (n, "spark")));
    /// assert_eq!(ids.len(), 100);
    /// ```
    pub fn spawn_batch<B: Bundle>(&mut self, bundles: impl IntoIterator<Item = B>) -> &[Entity] {
        self.storage.spawn_batch(&mut self.allocator, bundles.into_iter())
    }

    /// Like [`spawn_batch`](Self::spawn_batch), but takes one `Vec` for each component type.
    ///
    /// If the table is empty, the `Vec`s move in with no copy, unless it already has the capacity
    /// for them. Panics if their lengths differ.
    ///
    /// ```
    /// # let mut world = sprightly_ecs::World::new();
    /// let ids = world.spawn_columns((vec![3, 7], vec!["rat", "bat"])).to_vec();
    /// assert_eq!(world.get(ids[1]), Ok(&"bat"));
    /// ```
    #[track_caller]
    pub fn spawn_columns(&mut self, columns: impl Columns) -> &[Entity] {
        self.storage.spawn_columns(&mut self.allocator, columns)
    }

    /// Destroys an entity and its components. The last entity in its table moves into its row.
    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> Result<(), NoSuchEntity> {
        self.storage.despawn(entity)?;
        self.allocator.release(entity);
        Ok(())
    }

    /// Reserves capacity for `additional` more entities that have exactly the components `B`.
    ///
    /// Call this for every set of components that the entities will have. Within that capacity,
    /// spawning, despawning, inserting, removing, enabling and disabling allocate nothing. A clone
    /// does not inherit spare capacity. See also [`Commands::reserve`](crate::Commands::reserve),
    /// [`reserve_events`](Self::reserve_events), [`reserve_timers`](Self::reserve_timers) and
    /// [`reserve_actions`](Self::reserve_actions).
    pub fn reserve<B: Bundle>(&mut self, additional: usize) {
        let rows = self.storage.reserve::<B>(additional);
        let ids = rows.max(self.allocator.next_index as usize);
        self.storage.layout.reserve_slots(ids);
        self.allocator.free.reserve(ids - self.allocator.free.len());
    }

    /// Whether the entity exists.
    pub fn contains(&self, entity: Entity) -> bool {
        self.storage.layout.locate(entity).is_ok()
    }

    /// How many entities exist.
    pub fn len(&self) -> usize {
        self.storage.layout.entity_count
    }

    /// Whether the world has no entities.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds a component to an entity, or replaces the existing one. The component is then enabled.
    ///
    /// Adding a component moves the entity to the end of another table.
    pub fn insert(
        &mut self,
        entity: Entity,
        component: impl Component,
    ) -> Result<(), NoSuchEntity> {
        self.storage.insert(entity, (component,))
    }

    /// [Inserts](Self::insert) each component of a tuple. The entity changes table at most once.
    pub fn insert_bundle(
        &mut self,
        entity: Entity,
        bundle: impl Bundle,
    ) -> Result<(), NoSuchEntity> {
        self.storage.insert(entity, bundle)
    }

    /// Removes and returns a `T`, even if disabled. The entity moves to the end of another table.
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Result<T, ComponentError> {
        self.storage.remove(entity)
    }

    /// Whether the entity exists and has a `T`, even a disabled one.
    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        self.storage.layout.cell::<T>(entity).is_ok()
    }

    /// Borrows an entity's `T`, even if it is disabled.
    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Result<&T, ComponentError> {
        let cell = self.storage.layout.cell::<T>(entity)?;
        Ok(&self.storage.stores[cell.component.index()].typed()[cell.column][cell.at.row as usize])
    }

    /// Mutably borrows an entity's `T`, even if disabled. [`QueryIter::get`] borrows several types.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Result<&mut T, ComponentError> {
        let cell = self.storage.layout.cell::<T>(entity)?;
        let columns = self.storage.stores[cell.component.index()].typed_mut();
        Ok(&mut columns[cell.column][cell.at.row as usize])
    }

    /// Enables or disables an entity's `T`. The value is kept, and the entity stays in its table.
    ///
    /// Queries treat a disabled component as absent. [`has`](Self::has), [`get`](Self::get),
    /// [`get_mut`](Self::get_mut) and [`remove`](Self::remove) still find it.
    ///
    /// ```
    /// # let mut world = sprightly_ecs::World::new();
    /// #[derive(Clone, Debug)]
    /// struct Light { radius: u32 }
    ///
    /// let lantern = world.spawn((Light { radius: 4 },));
    /// world.set_enabled::<Light>(lantern, false)?;
    /// assert_eq!(world.query::<&Light>().count(), 0);
    /// assert_eq!(world.get::<Light>(lantern)?.radius, 4);
    /// # Ok::<(), sprightly_ecs::ComponentError>(())
    /// ```
    pub fn set_enabled<T: Component>(
        &mut self,
        entity: Entity,
        enabled: bool,
    ) -> Result<(), ComponentError> {
        let cell = self.storage.layout.cell::<T>(entity)?;
        self.storage.layout.set_enabled(cell.at, cell.component, enabled);
        Ok(())
    }

    /// Whether the entity exists and has a `T` that is enabled.
    pub fn is_enabled<T: Component>(&self, entity: Entity) -> bool {
        self.storage.layout.is_enabled::<T>(entity)
    }

    /// Reads the entities that match a [`Query`]. Any number of these can run at once.
    #[inline]
    pub fn query<Q: ReadOnlyQuery>(&self) -> QueryIter<'_, Q> {
        QueryIter::new(&self.storage.layout, &mut &self.storage.stores[..])
    }

    /// Reads and changes the entities that match a [`Query`].
    ///
    /// This borrows the whole world. To use the world inside the loop, call [`split`](Self::split).
    ///
    /// ```compile_fail,E0499
    /// # use sprightly_ecs::{Entity, World};
    /// # let mut world = World::new();
    /// for (entity, _) in world.query_mut::<(Entity, &mut u32)>() {
    ///     world.despawn(entity).unwrap();
    /// }
    /// ```
    ///
    /// # Panics
    ///
    /// If `Q` borrows a component mutably and also a second time, as `(&mut T, &T)` does.
    #[inline]
    #[track_caller]
    pub fn query_mut<Q: Query>(&mut self) -> QueryIter<'_, Q> {
        self.split().0
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let views = self.query::<Entity>().filter_map(|entity| self.view(entity).ok());
        f.write_str("World ")?;
        f.debug_list().entries(views).finish()
    }
}
