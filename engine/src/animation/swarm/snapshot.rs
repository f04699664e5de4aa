//! The copy of a swarm that draw lists hold, and the changes that it has yet to be given.
//!
//! A swarm edits only its own records, so an edit never waits for a list or copies one. The snapshot
//! catches up when the swarm is next drawn, by which time the list that held it is usually cleared.

use std::sync::Arc;

use super::kinds::KindTable;
use crate::draw::swarm_data::{Record, SwarmData};

#[derive(Debug, Default)]
pub(super) struct Snapshot {
    data: Option<Arc<SwarmData>>,
    changed: Vec<u32>,
    /// Whether so much has changed that all is copied again.
    is_stale: bool,
    smallest_version: u64,
}

impl Snapshot {
    /// Notes a change to one record. New records at the end need no note.
    pub fn note_change(&mut self, index: u32) {
        let known = self.data.as_ref().map_or(0, |data| data.records.rows().len());
        if self.changed.len() > known {
            self.invalidate();
        } else if (index as usize) < known && !self.is_stale {
            self.changed.push(index);
        }
    }

    pub fn invalidate(&mut self) {
        self.is_stale = true;
        self.changed.clear();
    }

    pub fn catch_up(
        &mut self,
        records: &[Record],
        kinds: &KindTable,
        gaps: usize,
    ) -> Arc<SwarmData> {
        let shared = self.data.get_or_insert_default();
        if !self.is_stale && self.changed.is_empty() && shared.records.rows().len() == records.len()
        {
            return Arc::clone(shared);
        }
        let data = Arc::make_mut(shared);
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
        Arc::clone(shared)
    }
}
