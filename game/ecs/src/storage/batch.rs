//! Spawning many entities into one table.

use std::any::type_name;

use super::{NO_TABLE, Storage};
use crate::bundle::ColumnsOps;
use crate::entity::Allocator;
use crate::{Bundle, Columns, Entity};

impl Storage {
    pub(crate) fn spawn_batch<B: Bundle>(
        &mut self,
        allocator: &mut Allocator,
        bundles: impl Iterator<Item = B>,
    ) -> &[Entity] {
        let table = self.table_with::<B>(NO_TABLE);
        let first_row = self.layout.tables[table as usize].entities.len();

        let mut batch =
            BatchGuard { storage: self, allocator, table, columns: B::Vecs::default(), added: 0 };
        batch.columns.swap_with_table(batch.storage, table);
        // `extend` skips capacity checks when it can trust the iterator's length. `map` keeps that
        // guarantee, and `inspect` does not.
        #[expect(clippy::manual_inspect)]
        batch.columns.extend(bundles.map(|bundle| {
            batch.added += 1;
            bundle
        }));
        drop(batch);

        &self.layout.tables[table as usize].entities[first_row..]
    }

    #[track_caller]
    pub(crate) fn spawn_columns<C: Columns>(
        &mut self,
        allocator: &mut Allocator,
        columns: C,
    ) -> &[Entity] {
        let count = columns.lengths().next().unwrap_or(0);
        assert!(
            columns.lengths().all(|length| length == count),
            "the columns of `{}` differ in length: {:?}",
            type_name::<C::Row>(),
            columns.lengths().collect::<Vec<_>>()
        );
        let table = self.table_with::<C::Row>(NO_TABLE);
        columns.append_to_table(self, table);
        self.assign_ids(allocator, table, count)
    }

    /// Gives ids to the `count` rows that have just been added to a table's columns.
    fn assign_ids(&mut self, allocator: &mut Allocator, table: u32, count: usize) -> &[Entity] {
        let entities = &mut self.layout.tables[table as usize].entities;
        let first_row = entities.len();
        entities.reserve(count);
        let reused = count.min(allocator.free.len());
        for _ in 0..reused {
            self.layout.push_row(table, allocator.allocate());
        }
        self.layout.push_fresh_rows(table, allocator.allocate_fresh(count - reused));
        &self.layout.tables[table as usize].entities[first_row..]
    }
}

/// Holds a table's columns while they are extended. Dropping it puts them back and gives the new
/// rows their ids, so the world stays consistent even if the iterator panics.
struct BatchGuard<'a, V: ColumnsOps> {
    storage: &'a mut Storage,
    allocator: &'a mut Allocator,
    table: u32,
    columns: V,
    added: usize,
}

impl<V: ColumnsOps> Drop for BatchGuard<'_, V> {
    fn drop(&mut self) {
        self.columns.swap_with_table(self.storage, self.table);
        self.storage.assign_ids(self.allocator, self.table, self.added);
    }
}
