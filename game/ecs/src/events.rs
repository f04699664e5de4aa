//! Typed events. Each type has a ring buffer, and each reader has its own position in it.

use std::any::type_name;
use std::collections::VecDeque;
use std::marker::PhantomData;
use std::{fmt, iter};

use serde::{Deserialize, Serialize};

use crate::name::Name;
use crate::type_map::TypeMap;
use crate::{Missed, World};

/// A message for any number of readers. Any type with these bounds is an event.
///
/// Events do not expire at the end of a frame, so each reader sees each event exactly once,
/// whenever it runs. A world keeps the latest 1,024 events of each type [by
/// default](World::set_event_limit). A reader that falls further behind gets one [`Missed`] instead
/// of the dropped events.
///
/// Systems read with [`World::receive`]. Code outside the world uses an [`EventReader`].
pub trait Event: Clone + Send + Sync + 'static {}

impl<T: Clone + Send + Sync + 'static> Event for T {}

const DEFAULT_LIMIT: usize = 1024;

/// The events of one type. They are numbered from zero in the order sent.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Channel<T> {
    pub kept: VecDeque<T>,
    /// How many old events have been dropped. This is also the number of the first one in `kept`.
    pub dropped: u64,
    pub limit: usize,
    /// Each named reader, with the number of the next event that it will read.
    pub readers: Vec<(Name, u64)>,
}

impl<T> Default for Channel<T> {
    fn default() -> Self {
        Self { kept: VecDeque::new(), dropped: 0, limit: DEFAULT_LIMIT, readers: Vec::new() }
    }
}

impl<T: Clone> Clone for Channel<T> {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        // Going through a `Vec` makes this two block copies for events that are `Copy`.
        self.kept.clear();
        let mut kept = Vec::from(std::mem::take(&mut self.kept));
        let (older, newer) = source.kept.as_slices();
        kept.reserve(source.kept.len());
        kept.extend_from_slice(older);
        kept.extend_from_slice(newer);
        self.kept = kept.into();
        self.dropped = source.dropped;
        self.limit = source.limit;
        self.readers.clone_from(&source.readers);
    }
}

impl<T> Channel<T> {
    pub fn sent(&self) -> u64 {
        self.dropped + self.kept.len() as u64
    }

    /// An empty channel of another event type, with the same limit, readers and sent count.
    pub fn without_events<U>(&self) -> Channel<U> {
        Channel {
            kept: VecDeque::new(),
            dropped: self.sent(),
            limit: self.limit,
            readers: self.readers.clone(),
        }
    }

    fn keep_latest(&mut self, count: usize) {
        while self.kept.len() > count {
            self.kept.pop_front();
            self.dropped += 1;
        }
    }

    /// Returns the event numbered `next`, and advances `next` past it.
    fn read(&self, next: &mut u64) -> Option<Result<&T, Missed>> {
        if *next < self.dropped {
            let count = self.dropped - std::mem::replace(next, self.dropped);
            return Some(Err(Missed { count, event: type_name::<T>() }));
        }
        *next = self.sent().min(*next);
        let event = self.kept.get((*next - self.dropped) as usize)?;
        *next += 1;
        Some(Ok(event))
    }

    fn reader(&mut self, name: &'static str) -> usize {
        self.readers.iter().position(|(known, _)| **known == *name).unwrap_or_else(|| {
            self.readers.push((Name::Literal(name), 0));
            self.readers.len() - 1
        })
    }
}

#[derive(Default)]
pub struct Channels {
    pub by_type: TypeMap,
}

clone_by_field!(Channels { by_type });

impl Channels {
    pub fn get<T: Event>(&self) -> Option<&Channel<T>> {
        self.by_type.get()
    }

    pub fn get_or_insert<T: Event>(&mut self) -> &mut Channel<T> {
        self.by_type.or_default::<Channel<T>, T>()
    }

    pub fn send<T: Event>(&mut self, event: T) {
        let channel = self.get_or_insert();
        channel.keep_latest(channel.limit - 1);
        channel.kept.push_back(event);
    }
}

/// # Events
impl World {
    /// Sends an [`Event`] to every reader of its type, present and future.
    pub fn send(&mut self, event: impl Event) {
        self.channels.send(event);
    }

    /// Returns a clone of the named reader's next event. A new reader starts at the first one sent.
    ///
    /// The world stores each reader's position, and clones and saves it, so a system needs no state
    /// of its own. Two readers of the same event type need different names.
    ///
    /// ```
    /// # use sprightly_ecs::World;
    /// #[derive(Clone)]
    /// struct Slain { gold: u32 }
    ///
    /// fn drop_loot(world: &mut World) {
    ///     while let Some(event) = world.receive::<Slain>("drop_loot") {
    ///         let slain = event.expect("it runs every turn");
    ///         world.spawn((slain.gold,));
    ///     }
    /// }
    ///
    /// let mut world = World::new();
    /// world.send(Slain { gold: 7 });
    /// drop_loot(&mut world);
    /// drop_loot(&mut world);
    /// assert_eq!(world.len(), 1);
    /// ```
    #[must_use = "the reader has moved past this event, and will not see it again"]
    pub fn receive<T: Event>(&mut self, reader: &'static str) -> Option<Result<T, Missed>> {
        let channel = self.channels.by_type.get_mut::<Channel<T>>()?;
        let index = channel.reader(reader);
        let mut next = channel.readers[index].1;
        let event = channel.read(&mut next).map(|event| event.cloned());
        channel.readers[index].1 = next;
        event
    }

    /// Sets how many of the latest `T` events are kept. The default is 1,024. Panics on zero.
    ///
    /// Cloning a world copies the events that it keeps, so a low limit makes clones cheaper.
    #[track_caller]
    pub fn set_event_limit<T: Event>(&mut self, limit: usize) {
        assert!(limit > 0, "the event limit of `{}` must be at least 1", type_name::<T>());
        let channel = self.channels.get_or_insert::<T>();
        channel.limit = limit;
        channel.keep_latest(limit);
    }

    /// [Sets the limit](Self::set_event_limit), and reserves capacity for that many `T` events and
    /// for `readers` more named readers.
    #[track_caller]
    pub fn reserve_events<T: Event>(&mut self, limit: usize, readers: usize) {
        self.set_event_limit::<T>(limit);
        let channel = self.channels.get_or_insert::<T>();
        channel.kept.reserve(channel.limit - channel.kept.len());
        channel.readers.reserve(readers);
    }
}

/// Reads `T` events from outside the world, and remembers its own position.
///
/// Reading needs only `&World`. A reader is valid for the world that it has been reading, and for
/// clones and snapshots made since its last read. If you go back to an earlier copy of the world,
/// make a new reader with [`from_now`](Self::from_now).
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
    event: PhantomData<fn() -> T>,
}

impl<T: Event> EventReader<T> {
    /// A reader that starts at the first event ever sent.
    pub const fn new() -> Self {
        Self { next: 0, event: PhantomData }
    }

    /// A reader that starts at the next event to be sent.
    pub fn from_now(world: &World) -> Self {
        Self { next: world.channels.get::<T>().map_or(0, Channel::sent), event: PhantomData }
    }

    /// Iterates over the unread events, oldest first. If you stop early, the rest stay unread.
    pub fn read<'w>(&mut self, world: &'w World) -> impl Iterator<Item = Result<&'w T, Missed>> {
        let channel = world.channels.get::<T>();
        iter::from_fn(move || channel?.read(&mut self.next))
    }
}

impl<T: Event> Default for EventReader<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Clone for EventReader<T> {
    fn clone(&self) -> Self {
        Self { next: self.next, event: PhantomData }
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
