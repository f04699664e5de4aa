//! All the columns of one component type, behind one `dyn` pointer.

use std::any::{Any, TypeId, type_name};
use std::fmt::Debug;

use crate::Component;

/// The columns of one component type, in the order of their tables.
///
/// Because they are together, a query downcasts only once, however many tables it visits. Borrowing
/// two component types at once needs only a split of the slice of stores.
pub struct Store(Box<dyn ErasedStore>);

impl Store {
    pub fn new<T: Component>() -> Self {
        Self(Box::new(Vec::<Vec<T>>::new()))
    }

    #[inline]
    pub fn typed<T: Component>(&self) -> &Vec<Vec<T>> {
        (&*self.0 as &dyn Any).downcast_ref().expect("a component's id leads to its own store")
    }

    #[inline]
    pub fn typed_mut<T: Component>(&mut self) -> &mut Vec<Vec<T>> {
        (&mut *self.0 as &mut dyn Any)
            .downcast_mut()
            .expect("a component's id leads to its own store")
    }

    pub fn erased(&self) -> &dyn ErasedStore {
        &*self.0
    }

    #[inline]
    pub fn erased_mut(&mut self) -> &mut dyn ErasedStore {
        &mut *self.0
    }
}

impl Clone for Store {
    fn clone(&self) -> Self {
        self.0.clone_store()
    }

    fn clone_from(&mut self, source: &Self) {
        source.0.clone_to(self);
    }
}

/// The operations on a store that do not need to know its component type.
pub trait ErasedStore: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn component_type(&self) -> TypeId;
    /// The number of tables that have this component.
    fn column_count(&self) -> usize;
    fn row_count(&self, column: usize) -> usize;
    /// Appends an empty column and returns its index.
    fn add_column(&mut self) -> u32;
    fn reserve(&mut self, column: usize, additional: usize);
    fn swap_remove(&mut self, column: usize, row: usize);
    /// Swap-removes a value and pushes it onto the column `to`.
    fn move_row(&mut self, column: usize, row: usize, to: usize);
    fn value(&self, column: usize, row: usize) -> &dyn Debug;
    fn clone_store(&self) -> Store;
    fn clone_to(&self, target: &mut Store);
}

impl<T: Component> ErasedStore for Vec<Vec<T>> {
    fn name(&self) -> &'static str {
        type_name::<T>()
    }

    fn component_type(&self) -> TypeId {
        TypeId::of::<T>()
    }

    fn column_count(&self) -> usize {
        self.len()
    }

    fn row_count(&self, column: usize) -> usize {
        self[column].len()
    }

    fn add_column(&mut self) -> u32 {
        self.push(Vec::new());
        self.len() as u32 - 1
    }

    fn reserve(&mut self, column: usize, additional: usize) {
        self[column].reserve(additional);
    }

    fn swap_remove(&mut self, column: usize, row: usize) {
        self[column].swap_remove(row);
    }

    fn move_row(&mut self, column: usize, row: usize, to: usize) {
        let value = self[column].swap_remove(row);
        self[to].push(value);
    }

    fn value(&self, column: usize, row: usize) -> &dyn Debug {
        &self[column][row]
    }

    fn clone_store(&self) -> Store {
        Store(Box::new(self.clone()))
    }

    fn clone_to(&self, target: &mut Store) {
        match (&mut *target.0 as &mut dyn Any).downcast_mut::<Self>() {
            Some(same_type) => same_type.clone_from(self),
            None => *target = self.clone_store(),
        }
    }
}
