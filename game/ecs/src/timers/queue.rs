//! The clocks, and the timers and actions that wait on them, in firing order and by name.

use std::any::{TypeId, type_name};
use std::time::Duration;

use super::sorted_map::SortedMap;
use super::{Action, Delay};
use crate::World;
use crate::name::Name;
use crate::type_map::TypeMap;

/// This few timers are searched one by one, which spares a small world's clones an allocation.
const MAX_UNINDEXED: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clock {
    Turns,
    Time,
}

/// Identifies a timer. The timers of one clock sort in the order that they fire.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Due {
    clock: Clock,
    /// When the timer fires, in turns or nanoseconds. A clock plus a delay cannot overflow `u128`.
    at: u128,
    /// The order in which timers were added.
    serial: u64,
}

/// Runs or drops a scheduled action without knowing its type.
pub struct ActionType {
    pub id: TypeId,
    pub name: fn() -> &'static str,
    pub run: fn(&mut World, Due, &str),
    discard: fn(&mut Timers, Due),
}

impl ActionType {
    fn of<A: Action>() -> &'static Self {
        &const {
            Self {
                id: TypeId::of::<A>(),
                name: type_name::<A>,
                run: |world, due, name| world.timers.take_action::<A>(due).run(world, name),
                discard: |timers, due| drop(timers.take_action::<A>(due)),
            }
        }
    }
}

#[derive(Clone)]
pub struct Timer {
    pub name: Name,
    /// The type of the action to run. If this is `None`, the timer sends `TimerFired` instead.
    pub action: Option<&'static ActionType>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct NameKey {
    name: Name,
    is_action: bool,
    due: Due,
}

impl NameKey {
    fn new(due: Due, timer: &Timer) -> Self {
        Self { name: timer.name.clone(), is_action: timer.action.is_some(), due }
    }
}

/// The values of the scheduled actions, in a `SortedMap<Due, A>` for each type `A`.
#[derive(Default)]
struct Actions {
    by_type: TypeMap,
    len: usize,
}

/// Cloning skips the maps when neither side holds a value, since they are only spare capacity.
impl Clone for Actions {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        if self.len + source.len > 0 {
            self.by_type.clone_from(&source.by_type);
            self.len = source.len;
        }
    }
}

#[derive(Default)]
pub struct Timers {
    pub turn: u64,
    pub elapsed: Duration,
    pub next_serial: u64,
    by_due: SortedMap<Due, Timer>,
    /// Either every timer, or none if there are at most `MAX_UNINDEXED`.
    by_name: SortedMap<NameKey, ()>,
    actions: Actions,
}

clone_by_field!(Timers { turn, elapsed, next_serial, by_due, by_name, actions });

impl Timers {
    pub fn start(&mut self, name: Name, delay: Delay) {
        if let Some(running) = self.first_named(&name, false) {
            self.remove(running);
        }
        self.add(name, delay, None);
    }

    pub fn schedule<A: Action>(&mut self, name: Name, delay: Delay, action: A) {
        let due = self.add(name, delay, Some(ActionType::of::<A>()));
        self.actions_mut().insert(due, action);
        self.actions.len += 1;
    }

    pub fn cancel(&mut self, name: &str) -> usize {
        let mut count = 0;
        for is_action in [false, true] {
            while let Some(due) = self.first_named(name, is_action) {
                if let Some(action) = self.remove(due).action {
                    (action.discard)(self, due);
                }
                count += 1;
            }
        }
        count
    }

    pub fn remaining(&self, name: &str) -> Option<Delay> {
        let firsts = [self.first_named(name, false), self.first_named(name, true)];
        firsts.into_iter().flatten().min().map(|due| self.delay_until(due))
    }

    /// Removes the clock's first timer, if it is due by `now` and its serial is below `first_new`.
    /// The caller must run its action.
    pub fn pop_due(&mut self, clock: Clock, now: u128, first_new: u64) -> Option<(Due, Timer)> {
        let (&due, _) = self.by_due.first_where(|due| due.clock >= clock)?;
        let is_due = due.clock == clock && due.at <= now && due.serial < first_new;
        is_due.then(|| (due, self.remove(due)))
    }

    /// Iterates over the timers with their remaining delays: those in turns, then those in time.
    pub fn pending(&self) -> impl Iterator<Item = (&Timer, Delay)> {
        self.by_due.iter().map(|(&due, timer)| (timer, self.delay_until(due)))
    }

    /// The scheduled actions of one type, in the order of `pending`.
    pub fn pending_actions<A: Action>(&self) -> Option<Vec<&A>> {
        let actions = self.actions.by_type.get::<SortedMap<Due, A>>()?;
        let actions: Vec<&A> = actions.iter().map(|(_, action)| action).collect();
        if actions.is_empty() { None } else { Some(actions) }
    }

    pub fn reserve(&mut self, additional: usize) {
        self.by_due.reserve(additional);
        self.by_name.reserve(additional);
    }

    pub fn actions_mut<A: Action>(&mut self) -> &mut SortedMap<Due, A> {
        self.actions.by_type.or_default::<_, A>()
    }

    fn take_action<A: Action>(&mut self, due: Due) -> A {
        self.actions.len -= 1;
        self.actions_mut().remove(&due)
    }

    fn add(&mut self, name: Name, delay: Delay, action: Option<&'static ActionType>) -> Due {
        let (clock, at) = match delay {
            Delay::Turns(turns) => (Clock::Turns, u128::from(self.turn) + u128::from(turns)),
            Delay::Time(time) => (Clock::Time, self.elapsed.as_nanos() + time.as_nanos()),
        };
        let due = Due { clock, at, serial: self.next_serial };
        self.next_serial += 1;
        let timer = Timer { name, action };
        if self.by_name.is_empty() && self.by_due.len() == MAX_UNINDEXED {
            for (&due, timer) in self.by_due.iter() {
                self.by_name.insert(NameKey::new(due, timer), ());
            }
        }
        if !self.by_name.is_empty() {
            self.by_name.insert(NameKey::new(due, &timer), ());
        }
        self.by_due.insert(due, timer);
        due
    }

    fn remove(&mut self, due: Due) -> Timer {
        let timer = self.by_due.remove(&due);
        if !self.by_name.is_empty() {
            self.by_name.remove(&NameKey::new(due, &timer));
        }
        timer
    }

    /// Finds the plain timer, or the first action, that has this name.
    fn first_named(&self, name: &str, is_action: bool) -> Option<Due> {
        let wanted = (name, is_action);
        if self.by_name.is_empty() {
            let is_wanted = |timer: &Timer| (&*timer.name, timer.action.is_some()) == wanted;
            return self.by_due.iter().find(|(_, timer)| is_wanted(timer)).map(|(&due, _)| due);
        }
        let (key, ()) = self.by_name.first_where(|key| (&*key.name, key.is_action) >= wanted)?;
        ((&*key.name, key.is_action) == wanted).then_some(key.due)
    }

    fn delay_until(&self, due: Due) -> Delay {
        match due.clock {
            Clock::Turns => Delay::Turns(due.at.saturating_sub(self.turn.into()) as u64),
            Clock::Time => {
                let nanos = due.at.saturating_sub(self.elapsed.as_nanos());
                Delay::Time(Duration::from_nanos_u128(nanos))
            }
        }
    }
}
