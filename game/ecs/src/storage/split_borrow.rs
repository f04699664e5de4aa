//! Borrows several stores at once in safe code, by splitting the slice that holds them.

use std::any::type_name;
use std::mem;

use super::{ComponentId, Store};
use crate::Component;

/// The maximum number of components that one query can borrow.
pub const MAX_BORROWS: usize = 12;

/// Gives a query the columns of a component type. A type that was never stored has no columns.
pub trait Source<'w> {
    fn read<T: Component>(&mut self, id: ComponentId) -> &'w [Vec<T>];

    fn write<T: Component>(&mut self, _: ComponentId) -> &'w mut [Vec<T>] {
        unreachable!("shared sources serve only read-only queries")
    }
}

impl<'w> Source<'w> for &'w [Store] {
    #[inline]
    fn read<T: Component>(&mut self, id: ComponentId) -> &'w [Vec<T>] {
        self.get(id.index()).map_or(&[], |store| store.typed())
    }
}

/// A world's stores, split into those that a query has borrowed and the free slices between them.
pub struct SplitBorrow<'w> {
    /// The free stores before the first borrowed one.
    head: &'w mut [Store],
    borrows: [Option<Borrowed<'w>>; MAX_BORROWS],
}

struct Borrowed<'w> {
    index: usize,
    /// The store, if it is borrowed read-only. `None` if it is borrowed mutably.
    shared: Option<&'w Store>,
    /// The free stores between this one and the next borrowed one.
    after: &'w mut [Store],
}

impl<'w> SplitBorrow<'w> {
    #[inline]
    pub fn new(stores: &'w mut [Store]) -> Self {
        Self { head: stores, borrows: [const { None }; MAX_BORROWS] }
    }

    #[inline]
    fn borrows(&self) -> impl Iterator<Item = &Borrowed<'w>> {
        self.borrows.iter().map_while(Option::as_ref)
    }

    /// Finds the free slice that holds a store, and its offset there. `None` if it is borrowed.
    #[inline]
    fn find_slice(&mut self, index: usize) -> Option<(&mut &'w mut [Store], usize)> {
        if index < self.head.len() {
            return Some((&mut self.head, index));
        }
        self.borrows.iter_mut().map_while(Option::as_mut).find_map(|borrow| {
            let offset = index.checked_sub(borrow.index + 1)?;
            (offset < borrow.after.len()).then_some((&mut borrow.after, offset))
        })
    }

    /// Splits a free store off its slice, and returns it with the new record of the borrow.
    #[inline]
    fn split_off(&mut self, index: usize) -> Option<(&'w mut Store, &mut Borrowed<'w>)> {
        let (slice, offset) = self.find_slice(index)?;
        let (before, from) = mem::take(slice).split_at_mut(offset);
        *slice = before;
        let (store, after) = from.split_first_mut()?;
        let unused = self.borrows.iter_mut().find(|borrow| borrow.is_none());
        let unused = unused.expect("queries are limited at compile time");
        Some((store, unused.insert(Borrowed { index, shared: None, after })))
    }

    /// Borrows a store on behalf of `Rest`. Panics if the query writes it.
    #[track_caller]
    pub fn get<T: Component>(&self, id: ComponentId) -> &[Vec<T>] {
        let index = id.index();
        let store = self.head.get(index).or_else(|| {
            self.borrows().find_map(|borrow| match index.checked_sub(borrow.index)? {
                0 => borrow.shared,
                offset => borrow.after.get(offset - 1),
            })
        });
        match store {
            Some(store) => store.typed(),
            None if id == ComponentId::UNKNOWN => &[],
            None => panic!("cannot read `{}` while the query writes it", type_name::<T>()),
        }
    }

    /// Mutably borrows a store on behalf of `Rest`. Panics if the query reads or writes it.
    #[track_caller]
    pub fn get_mut<T: Component>(&mut self, id: ComponentId) -> &mut [Vec<T>] {
        match self.find_slice(id.index()) {
            Some((slice, offset)) => slice[offset].typed_mut(),
            None if id == ComponentId::UNKNOWN => &mut [],
            None => panic!("cannot write `{}` while the query borrows it", type_name::<T>()),
        }
    }
}

/// These borrows last for all of `'w`. `assert_no_conflict` has checked that they do not alias.
impl<'w> Source<'w> for SplitBorrow<'w> {
    #[inline]
    fn read<T: Component>(&mut self, id: ComponentId) -> &'w [Vec<T>] {
        let store = match self.split_off(id.index()) {
            Some((store, borrow)) => Some(*borrow.shared.insert(store)),
            None => self
                .borrows()
                .find(|borrow| borrow.index == id.index())
                .and_then(|borrow| borrow.shared),
        };
        store.map_or(&[], |store| store.typed())
    }

    #[inline]
    fn write<T: Component>(&mut self, id: ComponentId) -> &'w mut [Vec<T>] {
        self.split_off(id.index()).map_or(&mut [], |(store, _)| store.typed_mut())
    }
}

impl<'a> Source<'a> for &'a SplitBorrow<'_> {
    fn read<T: Component>(&mut self, id: ComponentId) -> &'a [Vec<T>] {
        self.get(id)
    }
}
