//! A swarm's handles: where each sprite's record is, and when its life ends.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::num::NonZeroU32;
use std::time::Duration;

/// A handle to one sprite of a [`Swarm`](crate::Swarm), and of that swarm's clones.
///
/// Once the sprite has gone, its handle finds nothing, and never another sprite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SwarmId {
    index: u32,
    generation: NonZeroU32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    generation: NonZeroU32,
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
        let index = self.free.pop().unwrap_or_else(|| {
            self.entries.push(Entry { generation: NonZeroU32::MIN, record, death: None });
            self.entries.len() as u32 - 1
        });
        let entry = &mut self.entries[index as usize];
        entry.record = record;
        SwarmId { index, generation: entry.generation }
    }

    pub fn get(&self, id: SwarmId) -> Option<Entry> {
        let entry = self.entries.get(id.index as usize);
        entry.copied().filter(|it| it.generation == id.generation && it.record != u32::MAX)
    }

    /// `id` must be alive, as for the next two.
    pub fn move_to(&mut self, id: SwarmId, record: u32) {
        self.entries[id.index as usize].record = record;
    }

    pub fn remove(&mut self, id: SwarmId) {
        let entry = &mut self.entries[id.index as usize];
        (entry.record, entry.death) = (u32::MAX, None);
        // An entry whose generations have run out is never used again.
        if let Some(next) = entry.generation.checked_add(1) {
            entry.generation = next;
            self.free.push(id.index);
        }
    }

    pub fn set_death(&mut self, id: SwarmId, death: Option<Duration>) {
        let old = std::mem::replace(&mut self.entries[id.index as usize].death, death);
        let Some(death) = death.filter(|_| death != old) else { return };
        self.deaths.push(Reverse((death, id)));
        if self.deaths.len() > 2 * self.entries.len() {
            self.deaths.clear();
            self.deaths.extend(self.entries.iter().zip(0..).filter_map(|(entry, index)| {
                Some(Reverse((entry.death?, SwarmId { index, generation: entry.generation })))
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
