//! Timers and scheduled actions. They run on one of two clocks: turns or elapsed time.

mod queue;
mod sorted_map;

use std::borrow::Cow;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use queue::Clock;
pub use queue::Timers;

use crate::World;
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

/// # Timers and scheduled actions
///
/// The clocks move only in [`World::advance_turn`] and [`World::advance_time`]. Timers that are due
/// then fire once, earliest first. Ties fire in the order that they were started.
///
/// Starting, finding, cancelling or firing a timer takes time logarithmic in the number of timers.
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
        self.timers.cancel(name)
    }

    /// The delay until the next timer or action with this name. If both clocks have one, this
    /// returns the delay in turns.
    pub fn remaining(&self, name: &str) -> Option<Delay> {
        self.timers.remaining(name)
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
        self.fire(Clock::Turns, self.timers.turn.into());
    }

    /// Adds `time` to the elapsed time, and fires the timers and actions that are due.
    pub fn advance_time(&mut self, time: Duration) {
        self.timers.elapsed = self.timers.elapsed.saturating_add(time);
        self.fire(Clock::Time, self.timers.elapsed.as_nanos());
    }

    /// Reserves capacity for `additional` more timers on each clock. Repeated calls add up.
    ///
    /// To reserve for their events too, call
    /// [`reserve_events::<TimerFired>`](Self::reserve_events).
    pub fn reserve_timers(&mut self, additional: usize) {
        self.timers.reserve(2 * additional);
    }

    /// Reserves capacity for `additional` more scheduled `A` actions. Repeated calls add up.
    pub fn reserve_actions<A: Action>(&mut self, additional: usize) {
        self.reserve_timers(additional);
        self.timers.actions_mut::<A>().reserve(additional);
    }

    fn fire(&mut self, clock: Clock, now: u128) {
        self.channels.trim_bursts();
        // Timers that an action adds wait for the next advance, so this loop always ends.
        let first_new = self.timers.next_serial;
        while let Some((due, timer)) = self.timers.pop_due(clock, now, first_new) {
            match timer.action {
                Some(action) => {
                    (action.run)(self, due, &timer.name);
                    self.flush();
                }
                None => self.send(TimerFired { name: timer.name }),
            }
        }
    }
}
