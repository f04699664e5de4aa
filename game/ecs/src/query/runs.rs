//! Finds runs: ranges of consecutive rows in one table that all match a query.

use std::any::type_name;
use std::cell::Cell;
use std::iter::FusedIterator;
use std::ops::Range;

use super::{Private, Query};
use crate::storage::{Layout, Location, TableRef};
use crate::{Entity, QueryError};

/// An iterator over a query's column slices. See [`QueryIter::runs`](crate::QueryIter::runs).
#[must_use = "a query does nothing until it is iterated"]
pub struct Runs<'w, Q: Query> {
    pub(super) layout: &'w Layout,
    pub(super) ids: Q::Ids,
    pub(super) cursor: Q::Cursor<'w>,
    /// The table and row where the search for the next run starts.
    pub(super) next: (u32, usize),
}

impl<'w, Q: Query> Runs<'w, Q> {
    /// Returns the entity's table and row, or an error if it does not match the query.
    #[inline]
    pub(super) fn locate(&self, entity: Entity) -> Result<Location, QueryError> {
        let query = type_name::<Q>();
        match self.layout.locate(entity) {
            Ok(at) if Q::matches_row(self.ids, self.layout.table(at.table), at.row as usize) => {
                Ok(at)
            }
            Ok(_) => Err(QueryError::Mismatch { entity, query }),
            Err(_) => Err(QueryError::NoSuchEntity { entity, query }),
        }
    }

    /// Borrows one matching row. It must come after every row that was borrowed earlier.
    #[inline]
    pub(super) fn item(&mut self, at: Location) -> Q::Item<'w> {
        let (table, row) = (self.layout.table(at.table), at.row as usize);
        let mut slices = Q::take(self.ids, &mut self.cursor, table, row..row + 1);
        Q::pop(&mut slices, Private).expect("the slices hold one row")
    }
}

impl<'w, Q: Query> Iterator for Runs<'w, Q> {
    type Item = (&'w [Entity], Q::Slices<'w>);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (table, rows) = next_run::<Q>(self.layout, self.ids, self.next)?;
        self.next = (table, rows.end);
        let table = self.layout.table(table);
        let entities = &table.table.entities[rows.clone()];
        Some((entities, Q::take(self.ids, &mut self.cursor, table, rows)))
    }
}

impl<Q: Query> FusedIterator for Runs<'_, Q> {}

debug_by_name!(Runs<Q>);

/// Finds the next run. It takes the iterator's fields by value, so they can stay in registers.
fn next_run<Q: Query>(
    layout: &Layout,
    ids: Q::Ids,
    (first_table, first_row): (u32, usize),
) -> Option<(u32, Range<usize>)> {
    let mut unvisited = u64::MAX << (first_table % 64);
    for block in first_table as usize / 64..layout.tables.len().div_ceil(64) {
        // Intersect the required components' bitmasks, to skip the tables that lack one.
        let required = Cell::new(unvisited);
        Q::matches(ids, &|id, present| {
            if present {
                required.update(|tables| tables & layout.tables_with(id, block));
            }
            true
        });
        let mut candidates = required.get();
        while candidates != 0 {
            let index = block as u32 * 64 + candidates.trailing_zeros();
            candidates &= candidates - 1;
            let row = if index == first_table { first_row } else { 0 };
            if row < layout.tables.get(index as usize)?.entities.len()
                && let Some(rows) = run_from::<Q>(layout.table(index), ids, row)
            {
                return Some((index, rows));
            }
        }
        unvisited = u64::MAX;
    }
    None
}

/// Returns the first run of matching rows that starts at or after `row`.
#[inline]
fn run_from<Q: Query>(table: TableRef<'_>, ids: Q::Ids, mut row: usize) -> Option<Range<usize>> {
    let len = table.table.entities.len();
    if !table.table.disabled.any() {
        let has = |id| table.column(id).is_some();
        return Q::matches(ids, &|id, present| has(id) == present).then_some(row..len);
    }
    while row < len {
        let end = if row + 1 == len { len } else { next_toggle::<Q>(table, ids, row) };
        if Q::matches_row(ids, table, row) {
            return Some(row..end);
        }
        row = end;
    }
    None
}

/// Returns the first row after `start` at which one of the query's components changes between
/// enabled and disabled, or the table's length if there is none. It checks 64 rows at a time.
fn next_toggle<Q: Query>(table: TableRef<'_>, ids: Q::Ids, start: usize) -> usize {
    let len = table.table.entities.len();
    let disabled = &table.table.disabled;
    let mut row_mask = u64::MAX << (start % 64);
    for block in start / 64..len.div_ceil(64) {
        let mut toggles = 0;
        Q::visit_ids(ids, &mut |id| {
            if let Some(position) = table.position(id) {
                let word = disabled.word(position, block);
                toggles |= if disabled.is_set(position, start) { !word } else { word };
            }
        });
        if toggles & row_mask != 0 {
            return len.min(block * 64 + (toggles & row_mask).trailing_zeros() as usize);
        }
        row_mask = u64::MAX;
    }
    len
}
