//! Deferred commands: changes to entities that are queued during a query and applied after it.

use std::collections::VecDeque;

use crate::deferred_values::{DeferredValues, SlabKey};
use crate::entity::Allocator;
use crate::{Bundle, Component, Entity, World};

#[derive(Clone, Copy)]
struct Command {
    entity: Entity,
    /// The key of this command's bundle in `CommandQueue::bundles`. Unused if it has no bundle.
    key: SlabKey,
    /// Applies the command. Returns false if it had to be skipped.
    apply: fn(&mut World, Entity, SlabKey) -> bool,
}

#[derive(Default)]
pub struct CommandQueue {
    commands: VecDeque<Command>,
    bundles: DeferredValues,
    /// The sum of what `Commands::reserve` has been asked for.
    reserved: usize,
}

clone_by_field!(CommandQueue { commands, bundles } spare { reserved });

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

    /// Applies the queued commands in order. An [`App`](crate::App) calls this after each system.
    ///
    /// Returns how many commands were skipped. A command is skipped if its entity or the component
    /// that it needs no longer exists, as when two attackers despawn one target.
    pub fn flush(&mut self) -> usize {
        let mut skipped = 0;
        while let Some(Command { entity, key, apply }) = self.queue.commands.pop_front() {
            skipped += usize::from(!apply(self, entity, key));
        }
        skipped
    }
}

/// Queues spawns, despawns and other changes until the next [`World::flush`].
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

    /// Queues [`World::spawn`]. The returned id can be stored or used in other commands at once.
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

    /// Reserves capacity for `additional` more commands that carry a `B`. Repeated calls add up.
    ///
    /// For [`insert`](Self::insert), `B` is `(T,)`. For commands that carry no value, `B` is `()`.
    pub fn reserve<B: Bundle>(&mut self, additional: usize) {
        let CommandQueue { commands, bundles, reserved } = self.queue;
        *reserved = commands.len().max(*reserved) + additional;
        commands.reserve(*reserved - commands.len());
        bundles.reserve::<B>(additional);
    }
}

debug_by_name!(Commands);
