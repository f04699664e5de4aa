//! Readers outside the world, and the world's record of how far they have read.

use std::any::{TypeId, type_name};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::{fmt, iter};

use super::{Channel, Event};
use crate::type_map::FixedMap;
use crate::{Missed, World};

/// Reads `T` events from outside the world, and remembers its own position.
///
/// Reading needs only `&World`. A reader is valid for the world that it has been reading, and for
/// clones and snapshots made since its last read. If you go back to an earlier copy of the world,
/// make a new reader with [`from_now`](Self::from_now).
///
/// A world and its clones keep a reader's unread events from its `from_now` or first `read` until
/// it is dropped. A loaded world learns of the reader at its next `read`.
///
/// ```
/// # use sprightly_ecs::{EventReader, World};
/// let mut world = World::new();
/// let mut sounds = EventReader::<&str>::new();
///
/// world.send("creak");
/// world.send("thud");
/// assert_eq!(sounds.read(&world).collect::<Vec<_>>(), [Ok(&"creak"), Ok(&"thud")]);
/// assert_eq!(sounds.read(&world).count(), 0);
/// ```
pub struct EventReader<T> {
    next: u64,
    /// A copy of `next` that worlds watch.
    shared: Option<Arc<AtomicU64>>,
    event: PhantomData<fn() -> T>,
}

impl<T: Event> EventReader<T> {
    /// A reader that starts at the first event ever sent.
    pub const fn new() -> Self {
        Self { next: 0, shared: None, event: PhantomData }
    }

    /// A reader that starts at the next event to be sent.
    pub fn from_now(world: &World) -> Self {
        let next = world.channels.get::<T>().map_or(0, Channel::sent);
        let mut reader = Self { next, ..Self::new() };
        reader.register(world);
        reader
    }

    /// Iterates over the unread events, oldest first. If you stop early, the rest stay unread.
    pub fn read<'w>(&mut self, world: &'w World) -> impl Iterator<Item = Result<&'w T, Missed>> {
        self.register(world);
        let channel = world.channels.get::<T>();
        iter::from_fn(move || {
            let event = channel?.read(&mut self.next);
            if let Some(shared) = &self.shared {
                shared.store(self.next, Relaxed);
            }
            event
        })
    }

    fn register(&mut self, world: &World) {
        // Clones of a reader share a position until one of them reads.
        self.shared.take_if(|shared| Arc::strong_count(shared) > 1);
        // A limit ignores readers, so reading under one allocates nothing.
        if !world.channels.get::<T>().is_some_and(Channel::has_limit) {
            let shared = self.shared.get_or_insert_with(|| Arc::new(self.next.into()));
            world.channels.outside.add::<T>(shared);
        }
    }
}

impl<T: Event> Default for EventReader<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for EventReader<T> {
    fn clone(&self) -> Self {
        Self { next: self.next, shared: self.shared.clone(), event: PhantomData }
    }
}

impl<T> fmt::Debug for EventReader<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EventReader")
            .field("event", &type_name::<T>())
            .field("next", &self.next)
            .finish()
    }
}

/// Each reader's event type and position, by the position's address. A `Weak` keeps its address
/// from being reused.
type Positions = FixedMap<usize, (TypeId, Weak<AtomicU64>)>;

/// The `EventReader`s that a world keeps events for. They add themselves through `&World`.
#[derive(Default)]
pub struct OutsideReaders(Mutex<Positions>);

impl OutsideReaders {
    fn lock(&self) -> MutexGuard<'_, Positions> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn get_mut(&mut self) -> &mut Positions {
        self.0.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    fn add<T: Event>(&self, position: &Arc<AtomicU64>) {
        let (mut positions, address) = (self.lock(), Arc::as_ptr(position).addr());
        if positions.contains_key(&address) {
            return;
        }
        if positions.len() == positions.capacity() {
            positions.retain(|_, (_, position)| position.strong_count() > 0);
            // Room for as many again keeps these sweeps rare.
            let living = positions.len();
            positions.reserve(living);
        }
        positions.insert(address, (TypeId::of::<T>(), Arc::downgrade(position)));
    }

    /// The positions of the `T` readers that still exist, in an arbitrary order.
    pub fn positions<T: Event>(&mut self) -> impl Iterator<Item = u64> {
        let of_type = self.get_mut().values().filter(|(event, _)| *event == TypeId::of::<T>());
        of_type.filter_map(|(_, position)| Some(position.upgrade()?.load(Relaxed)))
    }
}

/// A reader may go on to read a clone, so the clone keeps events for it too.
impl Clone for OutsideReaders {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }

    fn clone_from(&mut self, source: &Self) {
        // `HashMap::clone_from` would allocate whenever the capacities differ.
        let positions = self.get_mut();
        positions.clear();
        positions.extend(source.lock().iter().map(|(&address, entry)| (address, entry.clone())));
    }
}
