//! Implements `Query` for tuples. A tuple matches the entities that match all of its elements.

use std::ops::Range;

use super::{Access, Fetch, Private, Query, ReadOnlyQuery, SealedReadOnly, fold_rows};
use crate::storage::{ComponentId, Layout, Source, TableRef};

macro_rules! impl_tuple {
    ($($name:ident $index:tt)*) => {
        #[allow(unused, clippy::unused_unit, reason = "the empty tuple uses no argument")]
        impl<$($name: Query),*> Fetch for ($($name,)*) {
            type Ids = ($($name::Ids,)*);
            type Cursor<'w> = ($($name::Cursor<'w>,)*);
            const BORROWS: usize = 0 $(+ $name::BORROWS)*;

            #[inline]
            fn accesses(visit: &mut impl FnMut(Access)) {
                $($name::accesses(visit);)*
            }

            #[inline]
            fn ids(layout: &Layout) -> Self::Ids {
                ($($name::ids(layout),)*)
            }

            #[inline]
            fn visit_ids(ids: Self::Ids, visit: &mut impl FnMut(ComponentId)) {
                $($name::visit_ids(ids.$index, visit);)*
            }

            #[inline]
            fn matches(ids: Self::Ids, test: &impl Fn(ComponentId, bool) -> bool) -> bool {
                true $(&& $name::matches(ids.$index, test))*
            }

            #[inline]
            fn cursor<'w>(ids: Self::Ids, source: &mut impl Source<'w>) -> Self::Cursor<'w> {
                ($($name::cursor(ids.$index, source),)*)
            }
        }

        #[allow(unused, clippy::unused_unit, reason = "the empty tuple uses no argument")]
        impl<$($name: Query),*> Query for ($($name,)*) {
            type Item<'w> = ($($name::Item<'w>,)*);
            type Slices<'w> = ($($name::Slices<'w>,)*);

            #[inline(always)]
            fn take<'w>(
                ids: Self::Ids,
                cursor: &mut Self::Cursor<'w>,
                table: TableRef<'w>,
                rows: Range<usize>,
            ) -> Self::Slices<'w> {
                ($($name::take(ids.$index, &mut cursor.$index, table, rows.clone()),)*)
            }

            #[inline(always)]
            fn trim<'w>(slices: Self::Slices<'w>, len: usize, _: Private) -> Self::Slices<'w> {
                ($($name::trim(slices.$index, len, Private),)*)
            }

            #[inline(always)]
            fn pop<'w>(slices: &mut Self::Slices<'w>, _: Private) -> Option<Self::Item<'w>> {
                Some(($($name::pop(&mut slices.$index, Private)?,)*))
            }

            #[inline(always)]
            fn fold_run<'w, Acc>(
                slices: Self::Slices<'w>,
                len: usize,
                acc: Acc,
                f: &mut impl FnMut(Acc, Self::Item<'w>) -> Acc,
                _: Private,
            ) -> Acc {
                /// Each slice is its own argument, which tells the optimiser that none overlap.
                #[inline(never)]
                #[allow(non_snake_case, clippy::too_many_arguments, clippy::extra_unused_lifetimes)]
                fn fold_noalias<'w, Acc, $($name: Query),*>(
                    $($name: $name::Slices<'w>,)*
                    len: usize,
                    acc: Acc,
                    f: &mut impl FnMut(Acc, ($($name::Item<'w>,)*)) -> Acc,
                ) -> Acc {
                    fold_rows::<($($name,)*), Acc>(($($name,)*), len, acc, f)
                }
                fold_noalias::<Acc, $($name),*>($(slices.$index,)* len, acc, f)
            }
        }

        impl<$($name: ReadOnlyQuery),*> ReadOnlyQuery for ($($name,)*) {}
        impl<$($name: ReadOnlyQuery),*> SealedReadOnly for ($($name,)*) {}
    };
}

for_each_tuple!(impl_tuple);
