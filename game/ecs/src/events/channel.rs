//! The events of one type, and the rule for when old ones are dropped.

use std::any::type_name;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use crate::Missed;
use crate::name::Name;

/// The `limit` of a channel that has none set. Snapshots hold this number, so it cannot change.
const NO_LIMIT: usize = 1024;

/// How many of the latest events stay after they are read, for readers that start later.
const HISTORY: usize = 1024;

/// How many unread events a channel with no limit keeps.
const MAX_UNREAD: usize = 1 << 20;

/// A reader this far behind has gone away, and no events are kept for it until it reads again.
const GONE: u64 = 2 * MAX_UNREAD as u64;

/// How many times each reader runs out of events before a channel first drops any. Until then, more
/// readers may be about to start, as when the burst comes in a game's first frame.
const GRACE_PASSES: usize = 256;

/// Sending looks for events to drop once in this many events, because that visits every reader.
const TRIM_INTERVAL: u64 = 256;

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
    /// The index of the named reader that read last.
    #[serde(skip)]
    last_reader: usize,
    /// How often a reader has run out of events, while there were more than `HISTORY` of them and
    /// none had been dropped.
    #[serde(skip)]
    passes: AtomicUsize,
}

impl<T> Default for Channel<T> {
    fn default() -> Self {
        Self {
            kept: VecDeque::new(),
            dropped: 0,
            limit: NO_LIMIT,
            readers: Vec::new(),
            last_reader: 0,
            passes: AtomicUsize::new(0),
        }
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
        self.last_reader = source.last_reader;
        self.passes = source.passes.load(Relaxed).into();
    }
}

impl<T> Channel<T> {
    pub fn sent(&self) -> u64 {
        self.dropped + self.kept.len() as u64
    }

    pub fn has_limit(&self) -> bool {
        self.limit != NO_LIMIT
    }

    pub fn max_kept(&self) -> usize {
        if self.has_limit() { self.limit } else { MAX_UNREAD }
    }

    pub fn set_limit(&mut self, limit: usize) {
        // A snapshot could not tell this limit from none.
        self.limit = if limit == NO_LIMIT { limit + 1 } else { limit };
        self.keep_latest(self.limit);
        self.shrink(self.limit);
    }

    /// An empty channel of another event type, with the same limit, readers and sent count.
    pub fn without_events<U>(&self) -> Channel<U> {
        let readers = self.readers.clone();
        Channel { dropped: self.sent(), limit: self.limit, readers, ..Channel::default() }
    }

    /// Adds an event, and returns whether it is time to `trim`.
    pub fn push(&mut self, event: T) -> bool {
        self.keep_latest(self.max_kept() - 1);
        self.kept.push_back(event);
        !self.has_limit() && self.kept.len() > HISTORY && self.sent().is_multiple_of(TRIM_INTERVAL)
    }

    /// Whether it holds enough to be worth a `trim` now, and not only after more events are sent.
    pub fn holds_burst(&self) -> bool {
        !self.has_limit() && self.kept.len() > 2 * HISTORY
    }

    /// Drops the events that every reader has read, apart from the latest `HISTORY`. `outside` has
    /// the position of each `EventReader`.
    pub fn trim(&mut self, outside: impl Iterator<Item = u64>) {
        let sent = self.sent();
        let unread = |next: u64| match sent.saturating_sub(next) {
            GONE.. => 0,
            count => count as usize,
        };
        let (mut readers, mut needed) = (0, HISTORY);
        for next in self.readers.iter().map(|&(_, next)| next).chain(outside) {
            count_steps!(1);
            readers += 1;
            needed = needed.max(unread(next));
        }
        let is_new = self.dropped == 0 && *self.passes.get_mut() < GRACE_PASSES * readers;
        if readers == 0 || is_new {
            // A reader that is yet to start will want the first event.
            needed = needed.max(unread(0));
        }
        self.keep_latest(needed);
        self.shrink(self.kept.len());
    }

    fn keep_latest(&mut self, count: usize) {
        while self.kept.len() > count {
            self.kept.pop_front();
            self.dropped += 1;
        }
    }

    /// Gives memory back if there is far more than `count` events need.
    fn shrink(&mut self, count: usize) {
        let count = count.max(HISTORY);
        if self.kept.capacity() / 4 > count {
            self.kept.shrink_to(2 * count);
        }
    }

    /// Returns the event numbered `next`, and advances `next` past it.
    pub fn read(&self, next: &mut u64) -> Option<Result<&T, Missed>> {
        if *next < self.dropped {
            let count = self.dropped - std::mem::replace(next, self.dropped);
            return Some(Err(Missed { count, event: type_name::<T>() }));
        }
        *next = self.sent().min(*next);
        let Some(event) = self.kept.get((*next - self.dropped) as usize) else {
            if self.dropped == 0 && self.kept.len() > HISTORY {
                self.passes.fetch_add(1, Relaxed);
            }
            return None;
        };
        *next += 1;
        Some(Ok(event))
    }

    /// Returns the index of a named reader, which is added if it is new.
    pub fn reader(&mut self, name: &'static str) -> usize {
        // Systems run in a fixed order, so it is nearly always the last reader or the one after.
        let mut indices = (self.last_reader..self.readers.len()).chain(0..self.last_reader);
        let known = indices.find(|&index| *self.readers[index].0 == *name);
        self.last_reader = known.unwrap_or_else(|| {
            self.readers.push((Name::Literal(name), 0));
            self.readers.len() - 1
        });
        self.last_reader
    }
}
