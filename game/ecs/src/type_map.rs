//! A cloneable map that holds one value of each type.

use std::any::{Any, TypeId, type_name};
use std::collections::HashMap;

use crate::Resource;

/// A hash map with a fixed seed. That is safe because its keys never come from outside input.
pub type FixedMap<K, V> = HashMap<K, V, foldhash::fast::FixedState>;

#[derive(Default)]
pub struct TypeMap(FixedMap<TypeId, Entry>);

pub struct Entry {
    /// The type name that error messages use for this value.
    label: &'static str,
    value: Box<dyn CloneAny>,
}

trait CloneAny: Any + Send + Sync {
    fn clone_box(&self) -> Box<dyn CloneAny>;
    /// Clones this value into `target`, reusing its memory. `target` must hold the same type.
    fn clone_to(&self, target: &mut Entry);
}

impl<T: Resource> CloneAny for T {
    fn clone_box(&self) -> Box<dyn CloneAny> {
        Box::new(self.clone())
    }

    fn clone_to(&self, target: &mut Entry) {
        target.value_mut::<T>().clone_from(self);
    }
}

impl Entry {
    #[inline]
    pub fn value_mut<T: 'static>(&mut self) -> &mut T {
        (&mut *self.value as &mut dyn Any).downcast_mut().expect("an entry is keyed by its type")
    }

    pub fn into_value<T: 'static>(self) -> T {
        *(self.value as Box<dyn Any>).downcast().expect("an entry is keyed by its type")
    }
}

impl Clone for Entry {
    fn clone(&self) -> Self {
        Self { label: self.label, value: (*self.value).clone_box() }
    }
}

impl TypeMap {
    #[inline]
    pub fn get<T: 'static>(&self) -> Option<&T> {
        (&*self.0.get(&TypeId::of::<T>())?.value as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.0.get_mut(&TypeId::of::<T>()).map(Entry::value_mut)
    }

    /// Returns the `T`, inserting a default one if needed. Errors will call it by `Label`'s name.
    #[inline]
    pub fn or_default<T: Resource + Default, Label>(&mut self) -> &mut T {
        let make = || Entry { label: type_name::<Label>(), value: Box::new(T::default()) };
        self.0.entry(TypeId::of::<T>()).or_insert_with(make).value_mut()
    }

    pub fn insert<T: Resource>(&mut self, value: T) -> Option<T> {
        if let Some(old) = self.get_mut() {
            return Some(std::mem::replace(old, value));
        }
        self.insert_entry::<T>(Entry { label: type_name::<T>(), value: Box::new(value) });
        None
    }

    /// Removes a value but keeps it boxed, so that putting it back allocates nothing.
    pub fn take<T: 'static>(&mut self) -> Option<Entry> {
        self.0.remove(&TypeId::of::<T>())
    }

    pub fn insert_entry<T: 'static>(&mut self, entry: Entry) {
        self.0.insert(TypeId::of::<T>(), entry);
    }

    /// Iterates over each value's type and label, in an arbitrary order.
    pub fn labels(&self) -> impl Iterator<Item = (TypeId, &'static str)> {
        self.0.iter().map(|(&id, entry)| (id, entry.label))
    }
}

impl Clone for TypeMap {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.retain(|id, _| source.0.contains_key(id));
        for (id, entry) in &source.0 {
            match self.0.get_mut(id) {
                Some(target) => (*entry.value).clone_to(target),
                None => drop(self.0.insert(*id, entry.clone())),
            }
        }
    }
}
