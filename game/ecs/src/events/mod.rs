//! Typed events. Each type has a ring buffer, and each reader has its own position in it.

mod channel;
mod reader;

use std::any::{Any, TypeId, type_name};

pub use channel::Channel;
pub use reader::EventReader;
use reader::OutsideReaders;

use crate::type_map::TypeMap;
use crate::{Missed, World};

/// A message for any number of readers. Any type with these bounds is an event.
///
/// Events do not expire at the end of a frame, so each reader sees each event exactly once,
/// whenever it runs. Systems read with [`World::receive`]. Code outside the world uses an
/// [`EventReader`].
///
/// # How long events are kept
///
/// A world keeps an event until every reader that it knows has read it, and then gives the memory
/// back. It knows a reader from its first attempt to read, even if nothing has been sent yet.
///
/// For readers that start later, it keeps the latest 1,024 events of each type. It keeps all of
/// them while a type has no reader, and for the first 256 times that each reader catches up once
/// there are more than 1,024. That count starts again in a loaded world.
///
/// A reader that is over 1,048,576 events behind gets one [`Missed`] instead of the oldest. At
/// twice that it has gone away, and nothing is kept for it until it reads again.
///
/// [`World::set_event_limit`] replaces these rules with a fixed number.
pub trait Event: Clone + Send + Sync + 'static {}

impl<T: Clone + Send + Sync + 'static> Event for T {}

/// Works on a channel without knowing its type of event.
struct EventType {
    name: fn() -> &'static str,
    is_used: fn(&Channels) -> bool,
    trim_burst: fn(&mut dyn Any, &mut OutsideReaders),
}

impl EventType {
    fn of<T: Event>() -> &'static Self {
        &Self {
            name: type_name::<T>,
            is_used: |all| all.get::<T>().is_some_and(|it| it.sent() > 0 || it.has_limit()),
            trim_burst: |channel, outside| {
                if let Some(channel) = channel.downcast_mut::<Channel<T>>()
                    && channel.holds_burst()
                {
                    channel.trim(outside.positions::<T>());
                }
            },
        }
    }
}

#[derive(Default)]
pub struct Channels {
    by_type: TypeMap<&'static EventType>,
    outside: OutsideReaders,
}

clone_by_field!(Channels { by_type, outside });

impl Channels {
    pub fn get<T: Event>(&self) -> Option<&Channel<T>> {
        self.by_type.get()
    }

    pub fn get_or_insert<T: Event>(&mut self) -> &mut Channel<T> {
        self.by_type.or_labelled(EventType::of::<T>())
    }

    pub fn send<T: Event>(&mut self, event: T) {
        if self.get_or_insert().push(event) {
            self.trim::<T>();
        }
    }

    /// The channels that a schema must declare: all but those that have only been read.
    pub fn used(&self) -> impl Iterator<Item = (TypeId, &'static str)> {
        let used = self.by_type.labels().filter(|(_, event)| (event.is_used)(self));
        used.map(|(channel, event)| (channel, (event.name)()))
    }

    /// Frees the bursts that `EventReader`s have finished, since they cannot change the world.
    pub fn trim_bursts(&mut self) {
        for (channel, event) in self.by_type.values_mut() {
            (event.trim_burst)(channel, &mut self.outside);
        }
    }

    fn trim<T: Event>(&mut self) {
        if let Some(channel) = self.by_type.get_mut::<Channel<T>>() {
            channel.trim(self.outside.positions::<T>());
        }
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
        let channel = self.channels.get_or_insert::<T>();
        let index = channel.reader(reader);
        let mut next = channel.readers[index].1;
        let event = channel.read(&mut next).map(|event| event.cloned());
        channel.readers[index].1 = next;
        if event.is_none() && channel.holds_burst() {
            self.channels.trim::<T>();
        }
        event
    }

    /// Keeps only the latest `limit` events of type `T`, read or not. Panics on zero.
    ///
    /// A reader that falls further behind gets [`Missed`]. A limit of 1,024 keeps 1,025, because
    /// snapshots use that number to mean no limit.
    ///
    /// Clones and snapshots copy the events that a world keeps, so a limit suits a type that may
    /// have no reader. It also makes what is kept independent of [`EventReader`]s.
    #[track_caller]
    pub fn set_event_limit<T: Event>(&mut self, limit: usize) {
        assert!(limit > 0, "the event limit of `{}` must be at least 1", type_name::<T>());
        self.channels.get_or_insert::<T>().set_limit(limit);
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
