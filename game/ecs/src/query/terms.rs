//! Implements `Query` for `Entity`, `&T`, `&mut T`, `Option`, `With` and `Without`.
//!
//! `take`, `trim` and `pop` are always inlined. A real call would take the iterator's address,
//! which forces its state out of registers and makes a `for` loop take twice as long.

use std::any::{TypeId, type_name};
use std::ops::Range;
use std::slice;

use super::{
    Access, Fetch, Private, Query, ReadOnlyQuery, SealedReadOnly, With, Without, filter_id,
};
use crate::storage::{ComponentId, Layout, Source, TableRef};
use crate::{Component, Entity};

impl Fetch for Entity {
    type Ids = ();
    type Cursor<'w> = ();
    const BORROWS: usize = 0;

    fn accesses(_: &mut impl FnMut(Access)) {}
    fn ids(_: &Layout) {}
    fn visit_ids((): (), _: &mut impl FnMut(ComponentId)) {}
    fn cursor<'w>((): (), _: &mut impl Source<'w>) {}

    fn matches((): (), _: &impl Fn(ComponentId, bool) -> bool) -> bool {
        true
    }
}

impl Query for Entity {
    type Item<'w> = Entity;
    type Slices<'w> = &'w [Entity];

    #[inline(always)]
    fn take<'w>((): (), (): &mut (), table: TableRef<'w>, rows: Range<usize>) -> Self::Slices<'w> {
        &table.table.entities[rows]
    }

    #[inline(always)]
    fn trim<'w>(slices: Self::Slices<'w>, len: usize, _: Private) -> Self::Slices<'w> {
        &slices[..len]
    }

    #[inline(always)]
    fn pop<'w>(slices: &mut Self::Slices<'w>, _: Private) -> Option<Self::Item<'w>> {
        slices.split_off_first().copied()
    }
}

impl ReadOnlyQuery for Entity {}
impl SealedReadOnly for Entity {}

/// The `Fetch` items that are the same for `&T` and `&mut T`.
macro_rules! fetch_reference {
    (mutable: $mutable:literal) => {
        type Ids = ComponentId;
        const BORROWS: usize = 1;

        #[inline]
        fn accesses(visit: &mut impl FnMut(Access)) {
            visit(Access {
                component: TypeId::of::<T>(),
                name: type_name::<T>(),
                mutable: $mutable,
            });
        }

        #[inline]
        fn ids(layout: &Layout) -> ComponentId {
            layout.id::<T>()
        }

        #[inline]
        fn visit_ids(id: ComponentId, visit: &mut impl FnMut(ComponentId)) {
            visit(id);
        }

        #[inline]
        fn matches(id: ComponentId, test: &impl Fn(ComponentId, bool) -> bool) -> bool {
            test(id, true)
        }
    };
}

impl<T: Component> Fetch for &T {
    type Cursor<'w> = &'w [Vec<T>];
    fetch_reference!(mutable: false);

    #[inline]
    fn cursor<'w>(id: ComponentId, source: &mut impl Source<'w>) -> Self::Cursor<'w> {
        source.read(id)
    }
}

impl<T: Component> Query for &T {
    type Item<'w> = &'w T;
    type Slices<'w> = &'w [T];

    #[inline(always)]
    fn take<'w>(
        id: ComponentId,
        columns: &mut Self::Cursor<'w>,
        table: TableRef<'w>,
        rows: Range<usize>,
    ) -> &'w [T] {
        &columns[table.known_column(id)][rows]
    }

    #[inline(always)]
    fn trim<'w>(slices: Self::Slices<'w>, len: usize, _: Private) -> Self::Slices<'w> {
        &slices[..len]
    }

    #[inline(always)]
    fn pop<'w>(slices: &mut Self::Slices<'w>, _: Private) -> Option<Self::Item<'w>> {
        slices.split_off_first()
    }
}

impl<T: Component> ReadOnlyQuery for &T {}
impl<T: Component> SealedReadOnly for &T {}

/// The rows that a `&mut T` query has not yet yielded. It only shrinks, so borrows never overlap.
pub struct MutCursor<'w, T> {
    columns: slice::IterMut<'w, Vec<T>>,
    next_column: usize,
    /// The unvisited rows of the current column, which is the one before `next_column`.
    rows: &'w mut [T],
    next_row: usize,
}

impl<T: Component> Fetch for &mut T {
    type Cursor<'w> = MutCursor<'w, T>;
    fetch_reference!(mutable: true);

    #[inline]
    fn cursor<'w>(id: ComponentId, source: &mut impl Source<'w>) -> Self::Cursor<'w> {
        let columns = source.write(id).iter_mut();
        MutCursor { columns, next_column: 0, rows: &mut [], next_row: 0 }
    }
}

impl<T: Component> Query for &mut T {
    type Item<'w> = &'w mut T;
    type Slices<'w> = &'w mut [T];

    #[inline(always)]
    fn take<'w>(
        id: ComponentId,
        cursor: &mut Self::Cursor<'w>,
        table: TableRef<'w>,
        rows: Range<usize>,
    ) -> &'w mut [T] {
        let column = table.known_column(id);
        if let Some(skipped) = column.checked_sub(cursor.next_column) {
            cursor.rows = cursor.columns.nth(skipped).expect("a table's column is in its store");
            cursor.next_column = column + 1;
            cursor.next_row = 0;
        }
        let from_start = &mut std::mem::take(&mut cursor.rows)[rows.start - cursor.next_row..];
        let (taken, after) = from_start.split_at_mut(rows.end - rows.start);
        cursor.rows = after;
        cursor.next_row = rows.end;
        taken
    }

    #[inline(always)]
    fn trim<'w>(slices: Self::Slices<'w>, len: usize, _: Private) -> Self::Slices<'w> {
        &mut slices[..len]
    }

    #[inline(always)]
    fn pop<'w>(slices: &mut Self::Slices<'w>, _: Private) -> Option<Self::Item<'w>> {
        slices.split_off_first_mut()
    }
}

impl<Q: Query> Fetch for Option<Q> {
    type Ids = Q::Ids;
    type Cursor<'w> = Q::Cursor<'w>;
    const BORROWS: usize = Q::BORROWS;

    #[inline]
    fn accesses(visit: &mut impl FnMut(Access)) {
        Q::accesses(visit);
    }

    #[inline]
    fn ids(layout: &Layout) -> Q::Ids {
        Q::ids(layout)
    }

    #[inline]
    fn visit_ids(ids: Q::Ids, visit: &mut impl FnMut(ComponentId)) {
        Q::visit_ids(ids, visit);
    }

    fn matches(_: Q::Ids, _: &impl Fn(ComponentId, bool) -> bool) -> bool {
        true
    }

    #[inline]
    fn cursor<'w>(ids: Q::Ids, source: &mut impl Source<'w>) -> Q::Cursor<'w> {
        Q::cursor(ids, source)
    }
}

impl<Q: Query> Query for Option<Q> {
    type Item<'w> = Option<Q::Item<'w>>;
    type Slices<'w> = Option<Q::Slices<'w>>;

    #[inline(always)]
    fn take<'w>(
        ids: Q::Ids,
        cursor: &mut Q::Cursor<'w>,
        table: TableRef<'w>,
        rows: Range<usize>,
    ) -> Self::Slices<'w> {
        Q::matches_row(ids, table, rows.start).then(|| Q::take(ids, cursor, table, rows))
    }

    #[inline(always)]
    fn trim<'w>(slices: Self::Slices<'w>, len: usize, _: Private) -> Self::Slices<'w> {
        slices.map(|slices| Q::trim(slices, len, Private))
    }

    #[inline(always)]
    fn pop<'w>(slices: &mut Self::Slices<'w>, _: Private) -> Option<Self::Item<'w>> {
        match slices {
            Some(slices) => Q::pop(slices, Private).map(Some),
            None => Some(None),
        }
    }
}

impl<Q: ReadOnlyQuery> ReadOnlyQuery for Option<Q> {}
impl<Q: ReadOnlyQuery> SealedReadOnly for Option<Q> {}

macro_rules! impl_filter {
    ($filter:ident, present: $present:literal) => {
        impl<Q: Query, T: Component> Fetch for $filter<Q, T> {
            type Ids = (Q::Ids, ComponentId);
            type Cursor<'w> = Q::Cursor<'w>;
            const BORROWS: usize = Q::BORROWS;

            #[inline]
            fn accesses(visit: &mut impl FnMut(Access)) {
                Q::accesses(visit);
            }

            #[inline]
            fn ids(layout: &Layout) -> Self::Ids {
                (Q::ids(layout), filter_id::<T>(layout))
            }

            #[inline]
            fn visit_ids(ids: Self::Ids, visit: &mut impl FnMut(ComponentId)) {
                Q::visit_ids(ids.0, visit);
                visit(ids.1);
            }

            #[inline]
            fn matches(ids: Self::Ids, test: &impl Fn(ComponentId, bool) -> bool) -> bool {
                test(ids.1, $present) && Q::matches(ids.0, test)
            }

            #[inline]
            fn cursor<'w>(ids: Self::Ids, source: &mut impl Source<'w>) -> Q::Cursor<'w> {
                Q::cursor(ids.0, source)
            }
        }

        impl<Q: Query, T: Component> Query for $filter<Q, T> {
            type Item<'w> = Q::Item<'w>;
            type Slices<'w> = Q::Slices<'w>;

            #[inline(always)]
            fn take<'w>(
                ids: Self::Ids,
                cursor: &mut Q::Cursor<'w>,
                table: TableRef<'w>,
                rows: Range<usize>,
            ) -> Q::Slices<'w> {
                Q::take(ids.0, cursor, table, rows)
            }

            #[inline(always)]
            fn trim<'w>(slices: Self::Slices<'w>, len: usize, _: Private) -> Self::Slices<'w> {
                Q::trim(slices, len, Private)
            }

            #[inline(always)]
            fn pop<'w>(slices: &mut Self::Slices<'w>, _: Private) -> Option<Self::Item<'w>> {
                Q::pop(slices, Private)
            }

            #[inline(always)]
            fn fold_run<'w, Acc>(
                slices: Self::Slices<'w>,
                len: usize,
                acc: Acc,
                f: &mut impl FnMut(Acc, Self::Item<'w>) -> Acc,
                _: Private,
            ) -> Acc {
                Q::fold_run(slices, len, acc, f, Private)
            }
        }

        impl<Q: ReadOnlyQuery, T: Component> ReadOnlyQuery for $filter<Q, T> {}
        impl<Q: ReadOnlyQuery, T: Component> SealedReadOnly for $filter<Q, T> {}
    };
}

impl_filter!(With, present: true);
impl_filter!(Without, present: false);
