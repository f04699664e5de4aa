//! The copy of a swarm that draw lists hold, and the changes that it has yet to be given.
//!
//! A swarm edits only its own records, so an edit never waits for a list or copies one. The snapshot
//! catches up when the swarm is next drawn, by which time the list that held it is usually cleared.

use std::sync::Arc;

use super::kinds::KindTable;
use crate::draw::swarm_data::{Record, SwarmData};

#[derive(Debug, Default)]
pub(super) struct Snapshots {
    latest: Snapshot,
    /// A target's last painting is held until its next is made, so two snapshots take turns there.
    spare: Option<Snapshot>,
}

impl Snapshots {
    /// Notes a change to one record. New records at the end need no note.
    pub fn note_change(&mut self, index: u32) {
        self.latest.note_change(index);
        if let Some(spare) = &mut self.spare {
            spare.note_change(index);
            self.spare.take_if(|spare| spare.is_stale);
        }
    }

    pub fn invalidate(&mut self) {
        self.latest.invalidate();
        self.spare = None;
    }

    pub fn catch_up(
        &mut self,
        records: &[Record],
        kinds: &KindTable,
        gaps: usize,
    ) -> Arc<SwarmData> {
        let Self { latest, spare } = self;
        if latest.is_behind(records) && Arc::strong_count(&latest.data) > 1 {
            std::mem::swap(latest, spare.get_or_insert_default());
        }
        if latest.is_behind(records) {
            latest.catch_up(records, kinds, gaps);
        }
        Arc::clone(&latest.data)
    }
}

#[derive(Debug, Default)]
struct Snapshot {
    data: Arc<SwarmData>,
    changed: Vec<u32>,
    /// Whether so much has changed that all is copied again.
    is_stale: bool,
    smallest_version: u64,
}

impl Snapshot {
    fn note_change(&mut self, index: u32) {
        let known = self.data.records.rows().len();
        if self.changed.len() > known {
            self.invalidate();
        } else if (index as usize) < known && !self.is_stale {
            self.changed.push(index);
        }
    }

    fn invalidate(&mut self) {
        self.is_stale = true;
        self.changed.clear();
    }

    fn is_behind(&self, records: &[Record]) -> bool {
        self.is_stale || !self.changed.is_empty() || self.data.records.rows().len() != records.len()
    }

    fn catch_up(&mut self, records: &[Record], kinds: &KindTable, gaps: usize) {
        let data = Arc::make_mut(&mut self.data);
        if self.is_stale {
            data.records.replace(records);
            data.kinds.replace(&kinds.texels);
        } else {
            data.records.update(records, &self.changed);
            data.kinds.update(&kinds.texels, &[]);
        }
        if self.is_stale || self.smallest_version != kinds.smallest_version {
            data.smallest_of_each.clear();
            data.smallest_of_each.extend(kinds.smallest_of_each());
        }
        (data.sprite_kinds, data.gaps) = (kinds.sprite_kinds, gaps);
        (self.is_stale, self.smallest_version) = (false, kinds.smallest_version);
        self.changed.clear();
    }
}
