//! Changes to the tables that wait until no query is running.

use std::collections::VecDeque;

use crate::deferred_values::{DeferredValues, SlabKey};
use crate::entity::Allocator;
use crate::{Bundle, Component, Entity, World};

#[derive(Clone, Copy)]
struct Command {
    entity: Entity,
    /// Where the command's bundle waits, if it has one.
    key: SlabKey,
    /// Returns whether the command could be carried out.
    apply: fn(&mut World, Entity, SlabKey) -> bool,
}

#[derive(Default)]
pub struct CommandQueue {
    commands: VecDeque<Command>,
    bundles: DeferredValues,
}

clone_by_field!(CommandQueue { commands, bundles });

impl CommandQueue {
    pub fn len(&self) -> usize {
        self.commands.len()
    }
}

/// # Deferred commands
impl World {
    /// Queues changes for the next [`flush`](Self::flush).
    pub fn commands(&mut self) -> Commands<'_> {
        Commands { queue: &mut self.queue, allocator: &mut self.allocator }
    }

    /// Carries out the queued commands in order. An [`App`](crate::App) does so after each system.
    ///
    /// A command is skipped if its entity, or the component that it removes or switches, is gone
    /// by then, as when two attackers despawn one target. Returns how many were skipped.
    pub fn flush(&mut self) -> usize {
        let mut skipped = 0;
        while let Some(Command { entity, key, apply }) = self.queue.commands.pop_front() {
            skipped += usize::from(!apply(self, entity, key));
        }
        skipped
    }
}

/// Spawns, despawns and other changes that wait in a world for [`World::flush`].
///
/// Inside a query, get it from [`Rest::commands`](crate::Rest::commands).
///
/// ```
/// # use sprightly_ecs::{Entity, World};
/// # #[derive(Clone, Debug)] struct Egg;
/// # #[derive(Clone, Debug)] struct Chick;
/// let mut world = World::new();
/// world.spawn((Egg,));
///
/// let (eggs, mut rest) = world.split::<Entity>();
/// for egg in eggs.with::<Egg>() {
///     rest.commands().despawn(egg);
///     rest.commands().spawn((Chick,));
/// }
/// world.flush();
/// assert_eq!((world.len(), world.query::<&Chick>().count()), (1, 1));
/// ```
pub struct Commands<'w> {
    pub(crate) queue: &'w mut CommandQueue,
    pub(crate) allocator: &'w mut Allocator,
}

impl Commands<'_> {
    fn push(
        &mut self,
        entity: Entity,
        key: SlabKey,
        apply: fn(&mut World, Entity, SlabKey) -> bool,
    ) {
        self.queue.commands.push_back(Command { entity, key, apply });
    }

    /// Queues [`World::spawn`]. The id can be stored, and used in later commands, at once.
    pub fn spawn<B: Bundle>(&mut self, bundle: B) -> Entity {
        let entity = self.allocator.allocate();
        let key = self.queue.bundles.insert(bundle);
        self.push(entity, key, |world, entity, key| {
            world.storage.spawn(|| entity, world.queue.bundles.take::<B>(key));
            true
        });
        entity
    }

    /// Queues [`World::despawn`].
    pub fn despawn(&mut self, entity: Entity) {
        self.push(entity, 0, |world, entity, _| world.despawn(entity).is_ok());
    }

    /// Queues [`World::insert`].
    pub fn insert(&mut self, entity: Entity, component: impl Component) {
        self.insert_bundle(entity, (component,));
    }

    /// Queues [`World::insert_bundle`].
    pub fn insert_bundle<B: Bundle>(&mut self, entity: Entity, bundle: B) {
        let key = self.queue.bundles.insert(bundle);
        self.push(entity, key, |world, entity, key| {
            world.storage.insert(entity, world.queue.bundles.take::<B>(key)).is_ok()
        });
    }

    /// Queues [`World::remove`].
    pub fn remove<T: Component>(&mut self, entity: Entity) {
        self.push(entity, 0, |world, entity, _| world.remove::<T>(entity).is_ok());
    }

    /// Queues [`World::set_enabled`].
    pub fn set_enabled<T: Component>(&mut self, entity: Entity, enabled: bool) {
        if enabled {
            self.push(entity, 0, |world, entity, _| world.set_enabled::<T>(entity, true).is_ok());
        } else {
            self.push(entity, 0, |world, entity, _| world.set_enabled::<T>(entity, false).is_ok());
        }
    }

    /// Makes room for `additional` more commands that spawn or insert a `B`. Calls add up.
    ///
    /// One inserted component is the bundle `(T,)`. For commands that carry nothing, use `()`.
    pub fn reserve<B: Bundle>(&mut self, additional: usize) {
        let CommandQueue { commands, bundles } = self.queue;
        commands.reserve_exact(commands.capacity() - commands.len() + additional);
        bundles.reserve::<B>(additional);
    }
}

debug_by_name!(Commands);
