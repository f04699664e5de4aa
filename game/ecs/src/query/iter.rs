//! `QueryIter`, which yields a query's results one entity at a time.

use std::any::type_name;
use std::iter::FusedIterator;

use super::{Private, Query, Runs, With, Without, filter_id};
use crate::storage::{Layout, Location, Source};
use crate::{Component, Entity, QueryError};

/// An iterator over the entities that match a [`Query`].
///
/// It visits tables in the order that they were created, and each table row by row. So the order
/// depends only on the calls made to the world, and clones and snapshots keep it. A query allocates
/// nothing, and `for_each` is the fastest way to loop over one.
///
/// Call [`with`](Self::with), [`without`](Self::without), [`get`](Self::get),
/// [`get_disjoint`](Self::get_disjoint) and [`runs`](Self::runs) before iterating. They panic once
/// the iterator has yielded an item.
///
/// ```
/// # use sprightly_ecs::World;
/// # #[derive(Clone, Debug)] struct Health(u32);
/// # #[derive(Clone, Debug)] struct Hero;
/// let mut world = World::new();
/// let hero = world.spawn((Health(5), Hero));
/// world.spawn((Health(2),));
///
/// world.query_mut::<&mut Health>().without::<Hero>().for_each(|health| health.0 -= 1);
/// assert_eq!(world.query::<&Health>().map(|health| health.0).sum::<u32>(), 6);
/// assert_eq!(world.query::<&Health>().with::<Hero>().single()?.0, 5);
/// assert!(world.query::<(&Health, &Hero)>().get(hero).is_ok());
/// # Ok::<(), sprightly_ecs::QueryError>(())
/// ```
#[must_use = "a query does nothing until it is iterated"]
pub struct QueryIter<'w, Q: Query> {
    runs: Runs<'w, Q>,
    /// The rows of the current run that have not been yielded. There are `remaining` of them.
    slices: Q::Slices<'w>,
    remaining: usize,
}

impl<'w, Q: Query> QueryIter<'w, Q> {
    #[inline]
    pub(crate) fn new(layout: &'w Layout, source: &mut impl Source<'w>) -> Self {
        let ids = Q::ids(layout);
        Self::start(layout, ids, Q::cursor(ids, source))
    }

    #[inline]
    fn start(layout: &'w Layout, ids: Q::Ids, cursor: Q::Cursor<'w>) -> Self {
        let runs = Runs { layout, ids, cursor, next: (0, 0) };
        Self { runs, slices: Default::default(), remaining: 0 }
    }

    /// Keeps only the entities that have an enabled `T`.
    ///
    /// This does not borrow `T`, so write it without `&`. Panics on a reference to a sized type.
    #[inline]
    #[track_caller]
    pub fn with<T: Component>(self) -> QueryIter<'w, With<Q, T>> {
        let Runs { layout, ids, cursor, .. } = self.runs();
        QueryIter::start(layout, (ids, filter_id::<T>(layout)), cursor)
    }

    /// Keeps only the entities whose `T` is missing or disabled. Like [`with`](Self::with), it
    /// panics if `T` is a reference to a sized type.
    #[inline]
    #[track_caller]
    pub fn without<T: Component>(self) -> QueryIter<'w, Without<Q, T>> {
        let Runs { layout, ids, cursor, .. } = self.runs();
        QueryIter::start(layout, (ids, filter_id::<T>(layout)), cursor)
    }

    /// Returns the item for one entity, in constant time.
    #[inline]
    #[track_caller]
    pub fn get(self, entity: Entity) -> Result<Q::Item<'w>, QueryError> {
        let mut runs = self.runs();
        let at = runs.locate(entity)?;
        Ok(runs.item(at))
    }

    /// Returns the items for several distinct entities at once, in the order given.
    ///
    /// ```
    /// # let mut world = sprightly_ecs::World::new();
    /// let (thief, guard) = (world.spawn((0_u32,)), world.spawn((9_u32,)));
    /// let [purse, pocket] = world.query_mut::<&mut u32>().get_disjoint([guard, thief])?;
    /// std::mem::swap(purse, pocket);
    /// assert_eq!(world.get(thief), Ok(&9_u32));
    /// # Ok::<(), sprightly_ecs::QueryError>(())
    /// ```
    #[track_caller]
    pub fn get_disjoint<const N: usize>(
        self,
        entities: [Entity; N],
    ) -> Result<[Q::Item<'w>; N], QueryError> {
        let mut runs = self.runs();
        let mut rows = [(Location::default(), 0); N];
        for (position, &entity) in entities.iter().enumerate() {
            if entities[..position].contains(&entity) {
                return Err(QueryError::Repeated { entity, query: type_name::<Q>() });
            }
            rows[position] = (runs.locate(entity)?, position);
        }
        // The cursor only moves forwards, so fetch in storage order and then restore the caller's.
        rows.sort_unstable_by_key(|(at, _)| (at.table, at.row));
        let mut items = rows.map(|(at, position)| (position, runs.item(at)));
        items.sort_unstable_by_key(|(position, _)| *position);
        Ok(items.map(|(_, item)| item))
    }

    /// Returns the only item. It is an error if no entity matches, or if several do.
    pub fn single(mut self) -> Result<Q::Item<'w>, QueryError> {
        let query = type_name::<Q>();
        let item = self.next().ok_or(QueryError::NoMatch { query })?;
        match self.count() {
            0 => Ok(item),
            others => Err(QueryError::ManyMatches { count: others + 1, query }),
        }
    }

    /// Iterates over runs of consecutive matching rows, as a slice of entities and column slices.
    ///
    /// A run is never empty. It ends at the end of a table, or where a component that the query
    /// mentions changes between enabled and disabled.
    ///
    /// ```
    /// # use sprightly_ecs::World;
    /// let mut world = World::new();
    /// let ids = world.spawn_batch((0..5_u32).map(|n| (n,))).to_vec();
    /// world.set_enabled::<u32>(ids[2], false)?;
    ///
    /// let runs: Vec<_> = world.query::<&u32>().runs().collect();
    /// assert_eq!(runs, [(&ids[..2], &[0, 1][..]), (&ids[3..], &[3, 4][..])]);
    /// # Ok::<(), sprightly_ecs::ComponentError>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn runs(self) -> Runs<'w, Q> {
        assert!(
            self.runs.next == (0, 0),
            "a query cannot be narrowed, or turned into runs, after its first item"
        );
        self.runs
    }
}

impl<'w, Q: Query> Iterator for QueryIter<'w, Q> {
    type Item = Q::Item<'w>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.remaining == 0 {
            let (entities, slices) = self.runs.next()?;
            self.remaining = entities.len();
            self.slices = Q::trim(slices, self.remaining, Private);
        }
        self.remaining -= 1;
        Q::pop(&mut self.slices, Private)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, None)
    }

    fn count(self) -> usize {
        self.remaining + self.runs.map(|(entities, _)| entities.len()).sum::<usize>()
    }

    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, mut acc: B, mut f: F) -> B {
        if self.remaining > 0 {
            acc = Q::fold_run(self.slices, self.remaining, acc, &mut f, Private);
        }
        for (entities, slices) in self.runs {
            acc = Q::fold_run(slices, entities.len(), acc, &mut f, Private);
        }
        acc
    }
}

impl<Q: Query> FusedIterator for QueryIter<'_, Q> {}

debug_by_name!(QueryIter<Q>);
