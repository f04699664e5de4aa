//! What a draw list holds of a swarm: the tables that the GPU keeps a copy of, and the time.

use std::sync::Arc;

use bytemuck::Pod;
use glam::Vec2;

use super::DrawList;
use super::instance::Instance;
use super::layer::Item;
use super::shape::table::Texel;
use super::sprite_kinds::SpriteKinds;

/// One sprite of a swarm, as `swarm.wgsl` reads it. All zeros is a removed one.
#[derive(Clone, Copy, Debug, Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Record {
    /// The sprite when it was last set. In place of an image it has the texel of its kind.
    pub start: Instance,
    pub velocity: Vec2,
    /// In 2^-24 turns for each 2^20 microseconds. Whole numbers wrap, so it is exact at any age.
    pub spin: i32,
    /// How long its tint and scale take to change.
    pub tween_us: f32,
    /// Times have 48 bits: when it was last set, and when its age was zero.
    pub set_us: u32,
    pub born_us: u32,
    pub high_us: [u16; 2],
    pub end_color: u32,
}

const _: () = assert!(size_of::<Record>() == 64);

/// A swarm as it was when it was drawn.
#[derive(Clone, Debug, Default)]
pub(crate) struct SwarmData {
    pub identity: Identity,
    pub records: LoggedTable<Record>,
    /// What sprites share: images, clips, forces and easing. `swarm.wgsl` has the layout.
    pub kinds: LoggedTable<Texel>,
    /// One instance for each image and sampling, no larger than any that is drawn.
    pub smallest_of_each: Vec<Instance>,
    pub sprite_kinds: SpriteKinds,
    /// How many of the records have been removed.
    pub gaps: usize,
}

/// Names the GPU's copy. A clone goes its own way, so it has another identity.
#[derive(Debug, Default)]
pub(crate) struct Identity(pub Arc<()>);

impl Clone for Identity {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Rows, and which of them have changed lately, so that any number of copies can catch up.
#[derive(Clone, Debug)]
pub(crate) struct LoggedTable<Row> {
    rows: Vec<Row>,
    log: Vec<u32>,
    /// The version before the first change in `log`. Each change adds one.
    first_version: u64,
}

impl<Row> Default for LoggedTable<Row> {
    fn default() -> Self {
        Self { rows: Vec::new(), log: Vec::new(), first_version: 0 }
    }
}

impl<Row: Pod> LoggedTable<Row> {
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn version(&self) -> u64 {
        self.first_version + self.log.len() as u64
    }

    /// The indices of the rows that differ from those of `version`, with repeats. `None` if the
    /// log does not go back so far.
    pub fn changed_since(&self, version: u64) -> Option<&[u32]> {
        self.log.get(usize::try_from(version.checked_sub(self.first_version)?).ok()?..)
    }

    /// Makes it equal to `rows`, which differ from its own only at `changed` and past its end.
    pub fn update(&mut self, rows: &[Row], changed: &[u32]) {
        let old_len = self.rows.len();
        let (count, max) = (changed.len() + rows.len() - old_len, rows.len() / 2 + 16);
        if count > max {
            return self.replace(rows);
        }
        if self.log.len() + count > max {
            self.first_version = self.version();
            self.log.clear();
        }
        for &index in changed.iter().filter(|&&index| (index as usize) < old_len) {
            self.rows[index as usize] = rows[index as usize];
            self.log.push(index);
        }
        self.rows.extend_from_slice(&rows[old_len..]);
        self.log.extend(old_len as u32..rows.len() as u32);
    }

    pub fn replace(&mut self, rows: &[Row]) {
        self.first_version = self.version() + 1;
        self.log.clear();
        rows.clone_into(&mut self.rows);
        self.rows.shrink_to(2 * rows.len());
    }
}

#[derive(Clone, Debug)]
pub(crate) struct DrawnSwarm {
    pub data: Arc<SwarmData>,
    pub now_us: u64,
}

impl DrawList {
    pub(crate) fn push_swarm(&mut self, swarm: DrawnSwarm) {
        self.kinds.include(swarm.data.sprite_kinds);
        // In a y-sorted layer a swarm gets here only within a group, which has its own `y`.
        self.push_item(Item::Swarm(self.swarms.len()), 0.0);
        self.swarms.push(swarm);
    }
}
