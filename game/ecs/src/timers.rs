//! Timers and scheduled actions. They run on one of two clocks: turns or elapsed time.

use std::any::{TypeId, type_name};
use std::borrow::Cow;
use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::World;
use crate::deferred_values::{DeferredValues, SlabKey};
use crate::name::Name;

/// How long to wait, and on which of the world's two clocks.
///
/// A delay of zero ends the next time that its clock advances.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Delay {
    /// Waits for this many calls of [`World::advance_turn`].
    Turns(u64),
    /// Waits until [`World::advance_time`] has added this much time.
    Time(Duration),
}

/// The event that a timer sends when it ends. See [`World::start_timer`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TimerFired {
    name: Name,
}

impl TimerFired {
    /// The name that the timer was started with.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Work to run after a delay. It is a value, not a closure, so it can be cloned and saved.
///
/// ```
/// # use sprightly_ecs::{Action, Delay, Entity, World};
/// #[derive(Clone)]
/// struct Crumble(Entity);
///
/// impl Action for Crumble {
///     fn run(self, world: &mut World, _name: &str) {
///         world.commands().despawn(self.0);
///     }
/// }
///
/// let mut world = World::new();
/// let floor = world.spawn(());
/// world.schedule("loose floor", Delay::Turns(2), Crumble(floor));
/// world.advance_turn();
/// assert!(world.contains(floor));
/// world.advance_turn();
/// assert!(!world.contains(floor));
/// ```
pub trait Action: Clone + Send + Sync + 'static {
    /// Runs the action that was scheduled as `name`. A [flush](World::flush) follows.
    fn run(self, world: &mut World, name: &str);
}

/// A handle to an action in `Timers::actions`, which can run or drop it without knowing its type.
#[derive(Clone, Copy)]
pub struct ErasedAction {
    pub key: SlabKey,
    pub type_id: TypeId,
    pub type_name: &'static str,
    run: fn(&mut World, SlabKey, &str),
    discard: fn(&mut DeferredValues, SlabKey),
}

impl ErasedAction {
    pub fn new<A: Action>(values: &mut DeferredValues, action: A) -> Self {
        Self {
            key: values.insert(action),
            type_id: TypeId::of::<A>(),
            type_name: type_name::<A>(),
            run: |world, key, name| {
                world.timers.actions.take::<A>(key).run(world, name);
                world.flush();
            },
            discard: |values, key| drop(values.take::<A>(key)),
        }
    }
}

#[derive(Clone)]
pub struct Timer {
    pub name: Name,
    /// When the timer fires, in turns or nanoseconds. A clock plus a delay cannot overflow `u128`.
    due: u128,
    /// The order in which timers were added. `World::fire` uses it to skip those added as it runs.
    serial: u64,
    /// The action to run. If this is `None`, the timer sends `TimerFired` instead.
    pub action: Option<ErasedAction>,
}

#[derive(Default)]
pub struct Timers {
    pub turn: u64,
    pub elapsed: Duration,
    /// Both queues are sorted by `due`, and then by `serial`.
    turn_queue: VecDeque<Timer>,
    time_queue: VecDeque<Timer>,
    next_serial: u64,
    pub actions: DeferredValues,
}

clone_by_field!(Timers { turn, elapsed, turn_queue, time_queue, next_serial, actions });

impl Timers {
    pub fn start(&mut self, name: Name, delay: Delay) {
        self.cancel(|timer| timer.action.is_none() && timer.name == name);
        self.add(name, delay, None);
    }

    pub fn schedule(&mut self, name: Name, delay: Delay, action: impl Action) {
        let action = ErasedAction::new(&mut self.actions, action);
        self.add(name, delay, Some(action));
    }

    pub fn add(&mut self, name: Name, delay: Delay, action: Option<ErasedAction>) {
        let (queue, due) = match delay {
            Delay::Turns(turns) => {
                (&mut self.turn_queue, u128::from(self.turn) + u128::from(turns))
            }
            Delay::Time(time) => (&mut self.time_queue, self.elapsed.as_nanos() + time.as_nanos()),
        };
        let index = queue.partition_point(|timer| timer.due <= due);
        queue.insert(index, Timer { name, due, serial: self.next_serial, action });
        self.next_serial += 1;
    }

    /// Iterates over the timers with their remaining delays: the turn queue, then the time queue.
    pub fn pending(&self) -> impl Iterator<Item = (&Timer, Delay)> {
        let turn_queue = self
            .turn_queue
            .iter()
            .map(|timer| (timer, Delay::Turns(timer.due.saturating_sub(self.turn.into()) as u64)));
        let time_queue = self.time_queue.iter().map(|timer| {
            let nanos = timer.due.saturating_sub(self.elapsed.as_nanos());
            (timer, Delay::Time(Duration::from_nanos_u128(nanos)))
        });
        turn_queue.chain(time_queue)
    }

    fn cancel(&mut self, should_cancel: impl Fn(&Timer) -> bool) -> usize {
        let mut count = 0;
        for queue in [&mut self.turn_queue, &mut self.time_queue] {
            queue.retain(|timer| {
                if !should_cancel(timer) {
                    return true;
                }
                count += 1;
                if let Some(action) = timer.action {
                    (action.discard)(&mut self.actions, action.key);
                }
                false
            });
        }
        count
    }
}

/// # Timers and scheduled actions
///
/// The clocks move only in [`World::advance_turn`] and [`World::advance_time`]. Timers that are due
/// then fire once, earliest first. Ties fire in the order that they were started.
impl World {
    /// Sends one [`TimerFired`] event after `delay`. Restarts any running timer of the same name.
    ///
    /// ```
    /// # use sprightly_ecs::{Delay, TimerFired, World};
    /// # use std::time::Duration;
    /// let mut world = World::new();
    /// world.start_timer("hint", Delay::Time(Duration::from_secs(2)));
    ///
    /// world.advance_time(Duration::from_millis(1999));
    /// assert_eq!(world.receive::<TimerFired>("hints"), None);
    /// world.advance_time(Duration::from_millis(1));
    /// assert_eq!(world.receive::<TimerFired>("hints").unwrap()?.name(), "hint");
    /// # Ok::<(), sprightly_ecs::Missed>(())
    /// ```
    pub fn start_timer(&mut self, name: impl Into<Cow<'static, str>>, delay: Delay) {
        self.timers.start(name.into().into(), delay);
    }

    /// Runs an [`Action`] once, after `delay`. Any number of actions can share a name.
    pub fn schedule(
        &mut self,
        name: impl Into<Cow<'static, str>>,
        delay: Delay,
        action: impl Action,
    ) {
        self.timers.schedule(name.into().into(), delay, action);
    }

    /// Cancels the timer and all actions with this name, and returns how many it cancelled.
    pub fn cancel(&mut self, name: &str) -> usize {
        self.timers.cancel(|timer| *timer.name == *name)
    }

    /// The delay until the next timer or action with this name. If both clocks have one, this
    /// returns the delay in turns.
    pub fn remaining(&self, name: &str) -> Option<Delay> {
        self.timers.pending().find(|(timer, _)| *timer.name == *name).map(|(_, left)| left)
    }

    /// How many turns have passed.
    pub fn turn(&self) -> u64 {
        self.timers.turn
    }

    /// How much time has passed.
    pub fn elapsed(&self) -> Duration {
        self.timers.elapsed
    }

    /// Advances the turn counter by one, and fires the timers and actions that are due.
    pub fn advance_turn(&mut self) {
        self.timers.turn = self.timers.turn.saturating_add(1);
        self.fire(self.timers.turn.into(), |timers| &mut timers.turn_queue);
    }

    /// Adds `time` to the elapsed time, and fires the timers and actions that are due.
    pub fn advance_time(&mut self, time: Duration) {
        self.timers.elapsed = self.timers.elapsed.saturating_add(time);
        self.fire(self.timers.elapsed.as_nanos(), |timers| &mut timers.time_queue);
    }

    /// Reserves capacity for `additional` more timers on each clock. Repeated calls add up.
    ///
    /// To reserve for their events too, call
    /// [`reserve_events::<TimerFired>`](Self::reserve_events).
    pub fn reserve_timers(&mut self, additional: usize) {
        for queue in [&mut self.timers.turn_queue, &mut self.timers.time_queue] {
            queue.reserve_exact(queue.capacity() - queue.len() + additional);
        }
    }

    /// Reserves capacity for `additional` more scheduled `A` actions. Repeated calls add up.
    pub fn reserve_actions<A: Action>(&mut self, additional: usize) {
        self.reserve_timers(additional);
        self.timers.actions.reserve::<A>(additional);
    }

    fn fire(&mut self, now: u128, queue: fn(&mut Timers) -> &mut VecDeque<Timer>) {
        // Timers that an action adds wait for the next advance, so this loop always ends.
        let first_new = self.timers.next_serial;
        let is_due = |timer: &mut Timer| timer.due <= now && timer.serial < first_new;
        while let Some(Timer { name, action, .. }) = queue(&mut self.timers).pop_front_if(is_due) {
            match action {
                Some(action) => (action.run)(self, action.key, &name),
                None => self.send(TimerFired { name }),
            }
        }
    }
}
