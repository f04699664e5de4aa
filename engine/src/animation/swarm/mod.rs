//! Sprites that live on the GPU and animate there. This file keeps them in order, and edits them.

mod handles;
pub(crate) mod kinds;
pub(crate) mod pose;
mod snapshot;
mod sprite;

use std::fmt;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use bytemuck::Zeroable;

use self::handles::Handles;
pub use self::handles::SwarmId;
use self::kinds::KindTable;
use self::snapshot::Snapshots;
pub use self::sprite::SwarmSprite;
use crate::draw::swarm_data::{DrawnSwarm, Record};
use crate::draw::{DrawList, Drawable};

/// A small swarm may have this many gaps and unused kinds, so that it is not tidied in every frame.
const SLACK: usize = 64;

/// Sprites that move, turn, fade and play clips on the GPU, so that a million cost the CPU no more
/// than one. Only those that are added, changed or removed are uploaded.
///
/// Draw it by reference. The picture is that of drawing each sprite in turn, oldest first, under
/// the current camera, clip, lighting and material. In a y-sorted layer each sorts by its own `y`,
/// which has to be done on the CPU; [`draw_sorted_at`](DrawList::draw_sorted_at) avoids that.
///
/// ```
/// # use sprightly::prelude::*;
/// # use std::time::Duration;
/// # let (mut list, flake, delta) = (DrawList::new(), Image::WHITE, Duration::from_millis(500));
/// let mut snow = Swarm::new();
/// let first = snow.add(SwarmSprite::new(flake.at(10.0, 0.0)).moving(vec2(0.0, 30.0)));
///
/// // In each frame:
/// snow.advance(delta);
/// list.draw(&snow);
///
/// // A gust turns it, from where it has got to.
/// if let Some(flake) = snow.get(first) {
///     assert_eq!(flake.position(), vec2(10.0, 15.0));
///     snow.set(first, flake.moving(vec2(40.0, 10.0)));
/// }
/// ```
#[derive(Default)]
pub struct Swarm {
    now: Duration,
    /// In drawing order. A removed sprite leaves a gap, until there are enough to close up.
    records: Vec<Record>,
    /// The handle of each record, or `None` for a gap.
    owners: Vec<Option<SwarmId>>,
    len: usize,
    handles: Handles,
    kinds: KindTable,
    /// How many kinds were in use when the unused ones were last dropped.
    kinds_kept: usize,
    snapshots: Mutex<Snapshots>,
}

impl Swarm {
    /// An empty swarm.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a sprite, over all the others.
    pub fn add(&mut self, sprite: impl Into<SwarmSprite>) -> SwarmId {
        self.add_at(self.now, sprite.into())
    }

    /// A sprite as it is now: where it has got to, with its velocity and its age. `None` if it has
    /// gone. It is worked out on the CPU, so it does not wait for the GPU.
    pub fn get(&self, id: SwarmId) -> Option<SwarmSprite> {
        let entry = self.handles.get(id)?;
        let record = &self.records[entry.record as usize];
        let kind = self.kinds.get(record.start.image);
        let mut sprite = SwarmSprite::unpack(record, kind, micros(self.now));
        sprite.life = entry.death.map(|it| it.saturating_sub(self.now).saturating_add(sprite.age));
        Some(sprite)
    }

    /// Replaces a sprite, which keeps its handle and its place in the order. Returns false, and
    /// does nothing, if it has gone.
    pub fn set(&mut self, id: SwarmId, sprite: impl Into<SwarmSprite>) -> bool {
        let Some(entry) = self.handles.get(id) else { return false };
        self.write(id, entry.record, self.now, sprite.into());
        true
    }

    /// Removes a sprite. Returns false if it had gone already.
    pub fn remove(&mut self, id: SwarmId) -> bool {
        let Some(entry) = self.handles.get(id) else { return false };
        self.handles.remove(id);
        self.records[entry.record as usize] = Record::zeroed();
        self.owners[entry.record as usize] = None;
        self.len -= 1;
        self.snapshots_mut().note_change(entry.record);
        if self.records.len() - self.len > self.len / 2 + SLACK {
            self.close_gaps();
        }
        true
    }

    /// Removes every sprite.
    pub fn clear(&mut self) {
        self.owners.drain(..).flatten().for_each(|id| self.handles.remove(id));
        self.records.clear();
        (self.len, self.kinds, self.kinds_kept) = (0, KindTable::default(), 0);
        *self.snapshots_mut() = Snapshots::default();
    }

    /// Moves time on, and removes the sprites whose [life](SwarmSprite::lasting) has ended. The
    /// others cost nothing. Call it once a frame.
    pub fn advance(&mut self, delta: Duration) {
        self.now = self.now.saturating_add(delta);
        while let Some(id) = self.handles.next_dead(self.now) {
            self.remove(id);
        }
    }

    /// The handles of its sprites, in the order that they are drawn.
    fn ids(&self) -> impl Iterator<Item = SwarmId> {
        self.owners.iter().flatten().copied()
    }

    /// Each sprite as [`get`](Self::get) gives it, with its handle, in the order that they are drawn.
    pub fn iter(&self) -> impl Iterator<Item = (SwarmId, SwarmSprite)> {
        self.ids().filter_map(|id| Some((id, self.get(id)?)))
    }

    /// How many sprites it has.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a sprite as it is at `time`, which the swarm must reach before it is next drawn.
    pub(super) fn add_at(&mut self, time: Duration, sprite: SwarmSprite) -> SwarmId {
        let index = u32::try_from(self.records.len()).expect("a swarm holds under 2^32 sprites");
        let id = self.handles.add(index);
        self.records.push(Record::zeroed());
        self.owners.push(Some(id));
        self.len += 1;
        self.write(id, index, time, sprite);
        id
    }

    /// Changes every sprite as it was when it was set, and so changes its past too.
    pub(super) fn rewrite(&mut self, change: impl Fn(SwarmSprite) -> SwarmSprite) {
        for (record, _) in self.records.iter_mut().zip(&self.owners).filter(|it| it.1.is_some()) {
            let set_us = pose::set_us(record, micros(self.now));
            let old = SwarmSprite::unpack(record, self.kinds.get(record.start.image), set_us);
            let (new, kind) = change(old).pack(set_us);
            *record = new;
            record.start.image = self.kinds.intern(&kind, new.start.size);
        }
        self.snapshots_mut().invalidate();
        self.drop_unused_kinds();
    }

    pub(super) fn draw_one_by_one(&self, list: &mut DrawList) {
        let now_us = micros(self.now);
        for (record, _) in self.records.iter().zip(&self.owners).filter(|it| it.1.is_some()) {
            let kind = self.kinds.get(record.start.image);
            list.push_blended(pose::instance(record, kind, now_us), kind.call_blend);
        }
    }

    fn write(&mut self, id: SwarmId, index: u32, time: Duration, sprite: SwarmSprite) {
        let death = sprite.life.and_then(|life| time.checked_add(life.saturating_sub(sprite.age)));
        self.handles.set_death(id, death);
        let (mut record, kind) = sprite.pack(micros(time));
        record.start.image = self.kinds.intern(&kind, record.start.size);
        self.records[index as usize] = record;
        self.snapshots_mut().note_change(index);
        self.drop_unused_kinds();
    }

    fn close_gaps(&mut self) {
        let mut kept = 0;
        for index in 0..self.records.len() {
            if let Some(id) = self.owners[index] {
                (self.records[kept], self.owners[kept]) = (self.records[index], Some(id));
                self.handles.move_to(id, kept as u32);
                kept += 1;
            }
        }
        self.records.truncate(kept);
        self.owners.truncate(kept);
        self.records.shrink_to(4 * (kept + SLACK));
        self.owners.shrink_to(4 * (kept + SLACK));
        self.snapshots_mut().invalidate();
    }

    /// It reads every record, so it waits until the new kinds have paid for that.
    fn drop_unused_kinds(&mut self) {
        if self.kinds.len() <= 2 * self.kinds_kept + self.records.len() / 8 + SLACK {
            return;
        }
        let old = std::mem::take(&mut self.kinds);
        for (record, _) in self.records.iter_mut().zip(&self.owners).filter(|it| it.1.is_some()) {
            record.start.image = self.kinds.intern(old.get(record.start.image), record.start.size);
        }
        self.kinds_kept = self.kinds.len();
        self.snapshots_mut().invalidate();
    }

    fn snapshots_mut(&mut self) -> &mut Snapshots {
        self.snapshots.get_mut().unwrap_or_else(PoisonError::into_inner)
    }
}

/// It wraps after 584,000 years, and records keep only the low 48 bits.
fn micros(time: Duration) -> u64 {
    time.as_micros() as u64
}

impl Drawable for &Swarm {
    fn draw_to(self, list: &mut DrawList) {
        if self.is_empty() || list.sorts_each_by_y() || self.kinds.needs_cpu {
            return self.draw_one_by_one(list);
        }
        let mut snapshots = self.snapshots.lock().unwrap_or_else(PoisonError::into_inner);
        let data = snapshots.catch_up(&self.records, &self.kinds, self.records.len() - self.len);
        let swarm = DrawnSwarm { data, now_us: micros(self.now) };
        list.blended(self.kinds.call_blend.unwrap_or_default(), |list| list.push_swarm(swarm));
    }
}

impl Clone for Swarm {
    fn clone(&self) -> Self {
        Self {
            records: self.records.clone(),
            owners: self.owners.clone(),
            handles: self.handles.clone(),
            kinds: self.kinds.clone(),
            snapshots: Mutex::default(),
            ..*self
        }
    }
}

impl fmt::Debug for Swarm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Swarm({} sprites)", self.len)
    }
}
