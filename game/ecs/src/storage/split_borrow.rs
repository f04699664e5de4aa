//! Borrowing several stores at once, by cutting their slice into pieces.

use std::any::type_name;
use std::mem;

use super::{ComponentId, Store};
use crate::Component;

/// The most components that one query can borrow.
pub const MAX_LOANS: usize = 12;

/// Somewhere that a query gets its columns. A type that was never stored has none.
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

/// A world's stores, less those that are out on loan.
pub struct Lender<'w> {
    /// The stores before the lowest loan.
    head: &'w mut [Store],
    loans: [Option<Loan<'w>>; MAX_LOANS],
}

struct Loan<'w> {
    index: usize,
    /// The store, if the borrower only reads it.
    shared: Option<&'w Store>,
    /// The stores from here to the next loan.
    after: &'w mut [Store],
}

impl<'w> Lender<'w> {
    #[inline]
    pub fn new(stores: &'w mut [Store]) -> Self {
        Self { head: stores, loans: [const { None }; MAX_LOANS] }
    }

    #[inline]
    fn loans(&self) -> impl Iterator<Item = &Loan<'w>> {
        self.loans.iter().map_while(Option::as_ref)
    }

    /// The piece that holds a store which is not on loan, and the store's place in it.
    #[inline]
    fn piece(&mut self, index: usize) -> Option<(&mut &'w mut [Store], usize)> {
        if index < self.head.len() {
            return Some((&mut self.head, index));
        }
        self.loans.iter_mut().map_while(Option::as_mut).find_map(|loan| {
            let offset = index.checked_sub(loan.index + 1)?;
            (offset < loan.after.len()).then_some((&mut loan.after, offset))
        })
    }

    /// Cuts a store out, and returns it with the record of its loan.
    #[inline]
    fn lend(&mut self, index: usize) -> Option<(&'w mut Store, &mut Loan<'w>)> {
        let (piece, offset) = self.piece(index)?;
        let (before, from) = mem::take(piece).split_at_mut(offset);
        *piece = before;
        let (store, after) = from.split_first_mut()?;
        let vacant = self.loans.iter_mut().find(|loan| loan.is_none());
        let vacant = vacant.expect("queries are limited at compile time");
        Some((store, vacant.insert(Loan { index, shared: None, after })))
    }

    /// Reads a store for a moment. Panics if it is on loan to a writer.
    #[track_caller]
    pub fn peek<T: Component>(&self, id: ComponentId) -> &[Vec<T>] {
        let index = id.index();
        let store = self.head.get(index).or_else(|| {
            self.loans().find_map(|loan| match index.checked_sub(loan.index)? {
                0 => loan.shared,
                offset => loan.after.get(offset - 1),
            })
        });
        match store {
            Some(store) => store.typed(),
            None if id == ComponentId::UNSEEN => &[],
            None => panic!("cannot read `{}` while the query writes it", type_name::<T>()),
        }
    }

    /// Writes a store for a moment. Panics if it is on loan.
    #[track_caller]
    pub fn peek_mut<T: Component>(&mut self, id: ComponentId) -> &mut [Vec<T>] {
        match self.piece(id.index()) {
            Some((piece, offset)) => piece[offset].typed_mut(),
            None if id == ComponentId::UNSEEN => &mut [],
            None => panic!("cannot write `{}` while the query borrows it", type_name::<T>()),
        }
    }
}

/// Lends for all of `'w`. The borrower has already ruled out conflicts among its own loans.
impl<'w> Source<'w> for Lender<'w> {
    #[inline]
    fn read<T: Component>(&mut self, id: ComponentId) -> &'w [Vec<T>] {
        let store = match self.lend(id.index()) {
            Some((store, loan)) => Some(*loan.shared.insert(store)),
            None => self.loans().find(|loan| loan.index == id.index()).and_then(|loan| loan.shared),
        };
        store.map_or(&[], |store| store.typed())
    }

    #[inline]
    fn write<T: Component>(&mut self, id: ComponentId) -> &'w mut [Vec<T>] {
        self.lend(id.index()).map_or(&mut [], |(store, _)| store.typed_mut())
    }
}

impl<'a> Source<'a> for &'a Lender<'_> {
    fn read<T: Component>(&mut self, id: ComponentId) -> &'a [Vec<T>] {
        self.peek(id)
    }
}
