//! Finds a table by its set of components.

use std::hash::{BuildHasher, Hasher};

use super::{ComponentId, Layout};
use crate::type_map::FixedMap;

/// The tables by the hash of their components. One whose hash is taken has the next free key.
///
/// It catches up with the layout when it is asked. So a clone starts empty, and costs nothing
/// unless its world meets a new set of components.
#[derive(Default)]
pub struct TableIndex(FixedMap<u64, u32>);

impl TableIndex {
    /// Finds the table that has exactly these components. `components` must be sorted.
    pub fn find(&mut self, layout: &Layout, components: &[ComponentId]) -> Option<u32> {
        let components_of = |table| layout.table(table).members().iter().map(|it| it.component);
        for table in self.0.len() as u32..layout.tables.len() as u32 {
            let mut key = self.hash(components_of(table));
            while self.0.contains_key(&key) {
                key = key.wrapping_add(1);
            }
            self.0.insert(key, table);
        }

        let mut key = self.hash(components.iter().copied());
        loop {
            let table = *self.0.get(&key)?;
            if components_of(table).eq(components.iter().copied()) {
                return Some(table);
            }
            key = key.wrapping_add(1);
        }
    }

    /// Reserves capacity for this many tables in all.
    pub fn reserve(&mut self, tables: usize) {
        self.0.reserve(tables - self.0.len());
    }

    fn hash(&self, components: impl Iterator<Item = ComponentId>) -> u64 {
        let mut hasher = self.0.hasher().build_hasher();
        for component in components {
            // Inverted, because an id of zero would hash like no id.
            hasher.write_u32(!component.0);
        }
        hasher.finish()
    }
}

impl Clone for TableIndex {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {
        self.0.clear();
    }
}
