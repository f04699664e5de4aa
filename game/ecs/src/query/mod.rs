//! Typed queries: the `Query` trait, and the sealed traits that implement it.

mod iter;
mod runs;
mod terms;
mod tuples;

use std::any::{TypeId, type_name};
use std::marker::PhantomData;
use std::ops::Range;

pub use iter::QueryIter;
pub use runs::Runs;

use crate::storage::{ComponentId, Layout, MAX_BORROWS, Source, TableRef};

/// A type that says which entities to visit and what to borrow from each. Sealed.
///
/// | Query | Matches | [`Item`](Self::Item) | [`Slices`](Self::Slices) |
/// |---|---|---|---|
/// | [`Entity`](crate::Entity) | every entity | `Entity` | `&[Entity]` |
/// | `&T` | those with a `T` | `&T` | `&[T]` |
/// | `&mut T` | those with a `T` | `&mut T` | `&mut [T]` |
/// | `Option<Q>` | every entity | `Option` of `Q`'s | `Option` of `Q`'s |
/// | [`With<Q, T>`] | those of `Q` with a `T` | `Q`'s | `Q`'s |
/// | [`Without<Q, T>`] | those of `Q` with no `T` | `Q`'s | `Q`'s |
/// | a tuple of queries | those that match all | a tuple | a tuple |
///
/// A [disabled](crate::World::set_enabled) component counts as absent. One query can borrow up to
/// 12 components.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query",
    note = "name a component as `&T` or `&mut T`, and derive `Clone` and `Debug` for it"
)]
pub trait Query: Fetch + Sized {
    /// What the query yields for one entity.
    type Item<'w>;
    /// What the query yields for one [run](QueryIter::runs) of consecutive entities.
    type Slices<'w>: Default;

    /// Borrows `rows`, which must match. Each call must ask for a later table or later rows.
    #[doc(hidden)]
    fn take<'w>(
        ids: Self::Ids,
        cursor: &mut Self::Cursor<'w>,
        table: TableRef<'w>,
        rows: Range<usize>,
    ) -> Self::Slices<'w>;

    /// Cuts the slices to `len`, so that the optimiser checks bounds once and not for each row.
    #[doc(hidden)]
    fn trim<'w>(slices: Self::Slices<'w>, len: usize, _: Private) -> Self::Slices<'w>;

    #[doc(hidden)]
    fn pop<'w>(slices: &mut Self::Slices<'w>, _: Private) -> Option<Self::Item<'w>>;

    #[doc(hidden)]
    #[inline(always)]
    fn fold_run<'w, Acc>(
        slices: Self::Slices<'w>,
        len: usize,
        acc: Acc,
        f: &mut impl FnMut(Acc, Self::Item<'w>) -> Acc,
        _: Private,
    ) -> Acc {
        fold_rows::<Self, Acc>(slices, len, acc, f)
    }
}

/// Folds over `len` rows. The loop has a known count, so the optimiser can vectorise it.
#[inline(always)]
fn fold_rows<'w, Q: Query, Acc>(
    slices: Q::Slices<'w>,
    len: usize,
    mut acc: Acc,
    f: &mut impl FnMut(Acc, Q::Item<'w>) -> Acc,
) -> Acc {
    let mut rows = Q::trim(slices, len, Private);
    for _ in 0..len {
        let Some(item) = Q::pop(&mut rows, Private) else { break };
        acc = f(acc, item);
    }
    acc
}

/// A [`Query`] with no `&mut` in it, which needs only `&World`. Sealed.
///
/// ```compile_fail,E0277
/// let world = sprightly_ecs::World::new();
/// world.query::<(&u8, &mut u32)>().count();
/// ```
///
/// ```compile_fail,E0277
/// #[derive(Clone, Debug)]
/// struct Health(u32);
/// impl sprightly_ecs::ReadOnlyQuery for &mut Health {}
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a read-only query",
    note = "a query with `&mut` needs `World::query_mut` or `World::split`"
)]
pub trait ReadOnlyQuery: Query + SealedReadOnly {}

/// Seals [`ReadOnlyQuery`]. Otherwise another crate could implement that for `&mut ItsOwnType`.
pub trait SealedReadOnly {}

/// The query `Q`, for entities that also have a `T`. See [`QueryIter::with`].
pub struct With<Q, T>(PhantomData<fn() -> (Q, T)>);

/// The query `Q`, for entities that have no `T`. See [`QueryIter::without`].
pub struct Without<Q, T>(PhantomData<fn() -> (Q, T)>);

/// Other crates cannot construct this, so they cannot call the hidden methods that take it.
pub struct Private;

/// How a [`Query`] matches tables and borrows their columns. Other crates cannot name this trait.
pub trait Fetch {
    /// The id of each component that the query mentions.
    type Ids: Copy;
    /// The borrowed columns that the query has not yet yielded.
    type Cursor<'w>;
    const BORROWS: usize;

    fn accesses(visit: &mut impl FnMut(Access));
    fn ids(layout: &Layout) -> Self::Ids;
    fn visit_ids(ids: Self::Ids, visit: &mut impl FnMut(ComponentId));
    /// Calls `test(id, true)` for each required component and `test(id, false)` for each excluded.
    fn matches(ids: Self::Ids, test: &impl Fn(ComponentId, bool) -> bool) -> bool;
    fn cursor<'w>(ids: Self::Ids, source: &mut impl Source<'w>) -> Self::Cursor<'w>;

    #[inline]
    fn matches_row(ids: Self::Ids, table: TableRef<'_>, row: usize) -> bool {
        Self::matches(ids, &|id, present| table.is_enabled(id, row) == present)
    }
}

/// Returns the id of the `T` in `With` or `Without`. Panics if `T` was written with a `&`.
#[inline]
#[track_caller]
fn filter_id<T: 'static>(layout: &Layout) -> ComponentId {
    // Without this check, `without::<&A>` would silently match everything. `&str` and other wide
    // references can only be meant as components, so they pass. It costs nothing when optimised.
    assert!(
        !(type_name::<T>().starts_with('&') && size_of::<T>() == size_of::<&()>()),
        "the filter `{}` is a reference: name the component without `&`, \
         or wrap a stored reference in a struct",
        type_name::<T>()
    );
    layout.id::<T>()
}

#[derive(Clone, Copy)]
pub struct Access {
    component: TypeId,
    name: &'static str,
    mutable: bool,
}

/// Panics if `Q` borrows a component mutably and also a second time, even in an empty world. The
/// check depends only on types, so an optimised build removes it for a valid query.
#[inline]
#[track_caller]
pub fn assert_no_conflict<Q: Query>() {
    const { assert!(Q::BORROWS <= MAX_BORROWS, "a query can borrow at most 12 components") };
    let mut conflict = None;
    Q::accesses(&mut |access| {
        let mut uses = 0;
        Q::accesses(&mut |other| uses += usize::from(other.component == access.component));
        if access.mutable && uses > 1 {
            conflict = Some(access.name);
        }
    });
    if let Some(name) = conflict {
        panic!("the query `{}` borrows `{name}` twice, once mutably", type_name::<Q>());
    }
}
