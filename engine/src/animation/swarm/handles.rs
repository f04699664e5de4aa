//! A swarm's handles: where each sprite's record is, and when its life ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// Shared by all swarms, so that no two sprites have the same handle.
static SPRITES_ADDED: AtomicU64 = AtomicU64::new(0);

/// A handle to one sprite of a [`Swarm`](crate::Swarm), and to its copies in that swarm's clones.
///
/// It finds nothing in any other swarm, or once the sprite has gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SwarmId {
    index: u32,
    serial: NonZeroU64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    serial: NonZeroU64,
    pub record: u32,
    /// The swarm's time at which it is removed.
    pub death: Option<Duration>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Handles {
    entries: Vec<Entry>,
    free: Vec<u32>,
    /// The soonest first. One that differs from its sprite's entry is out of date.
    deaths: BinaryHeap<Reverse<(Duration, SwarmId)>>,
}

impl Handles {
    pub fn add(&mut self, record: u32) -> SwarmId {
        let serial = NonZeroU64::MIN.saturating_add(SPRITES_ADDED.fetch_add(1, Ordering::Relaxed));
        let entry = Entry { serial, record, death: None };
        let index = self.free.pop().unwrap_or_else(|| {
            self.entries.push(entry);
            self.entries.len() as u32 - 1
        });
        self.entries[index as usize] = entry;
        SwarmId { index, serial }
    }

    pub fn get(&self, id: SwarmId) -> Option<Entry> {
        let entry = self.entries.get(id.index as usize);
        entry.copied().filter(|it| it.serial == id.serial && it.record != u32::MAX)
    }

    /// `id` must be alive, as for the next two.
    pub fn move_to(&mut self, id: SwarmId, record: u32) {
        self.entries[id.index as usize].record = record;
    }

    pub fn remove(&mut self, id: SwarmId) {
        let entry = &mut self.entries[id.index as usize];
        (entry.record, entry.death) = (u32::MAX, None);
        self.free.push(id.index);
    }

    pub fn set_death(&mut self, id: SwarmId, death: Option<Duration>) {
        let old = std::mem::replace(&mut self.entries[id.index as usize].death, death);
        let Some(death) = death.filter(|_| death != old) else { return };
        self.deaths.push(Reverse((death, id)));
        if self.deaths.len() > 2 * self.entries.len() {
            self.deaths.clear();
            self.deaths.extend(self.entries.iter().zip(0..).filter_map(|(entry, index)| {
                Some(Reverse((entry.death?, SwarmId { index, serial: entry.serial })))
            }));
        }
    }

    /// A sprite whose life has ended by `now`, if there is one.
    pub fn next_dead(&mut self, now: Duration) -> Option<SwarmId> {
        while self.deaths.peek()?.0.0 <= now {
            let Reverse((death, id)) = self.deaths.pop()?;
            if self.get(id).is_some_and(|entry| entry.death == Some(death)) {
                return Some(id);
            }
        }
        None
    }
}
