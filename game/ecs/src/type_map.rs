//! A cloneable map that holds one value of each type.

use std::any::{Any, TypeId, type_name};
use std::collections::HashMap;

use crate::Resource;

/// A hash map with a fixed seed. That is safe because its keys never come from outside input.
pub type FixedMap<K, V> = HashMap<K, V, foldhash::fast::FixedState>;

/// Each value has a label. By default that is the type name that error messages use for it.
pub struct TypeMap<Label = &'static str>(FixedMap<TypeId, Entry<Label>>);

pub struct Entry<Label = &'static str> {
    label: Label,
    value: Box<dyn CloneAny>,
}

trait CloneAny: Any + Send + Sync {
    fn clone_box(&self) -> Box<dyn CloneAny>;
    /// Clones this value into `target`, reusing its memory. `target` must hold the same type.
    fn clone_to(&self, target: &mut dyn Any);
}

impl<T: Resource> CloneAny for T {
    fn clone_box(&self) -> Box<dyn CloneAny> {
        Box::new(self.clone())
    }

    fn clone_to(&self, target: &mut dyn Any) {
        target.downcast_mut::<T>().expect("an entry is keyed by its type").clone_from(self);
    }
}

impl<Label> Entry<Label> {
    #[inline]
    pub fn value_mut<T: 'static>(&mut self) -> &mut T {
        (&mut *self.value as &mut dyn Any).downcast_mut().expect("an entry is keyed by its type")
    }

    pub fn into_value<T: 'static>(self) -> T {
        *(self.value as Box<dyn Any>).downcast().expect("an entry is keyed by its type")
    }
}

impl<Label: Copy> Clone for Entry<Label> {
    fn clone(&self) -> Self {
        Self { label: self.label, value: (*self.value).clone_box() }
    }
}

impl<Label> Default for TypeMap<Label> {
    fn default() -> Self {
        Self(FixedMap::default())
    }
}

impl<Label: Copy> TypeMap<Label> {
    #[inline]
    pub fn get<T: 'static>(&self) -> Option<&T> {
        (&*self.0.get(&TypeId::of::<T>())?.value as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn get_mut<T: 'static>(&mut self) -> Option<&mut T> {
        self.0.get_mut(&TypeId::of::<T>()).map(Entry::value_mut)
    }

    /// Returns the `T`, inserting a default one with this label if needed.
    #[inline]
    pub fn or_labelled<T: Resource + Default>(&mut self, label: Label) -> &mut T {
        let make = || Entry { label, value: Box::new(T::default()) };
        self.0.entry(TypeId::of::<T>()).or_insert_with(make).value_mut()
    }

    /// Iterates over each value's type and label, in an arbitrary order.
    pub fn labels(&self) -> impl Iterator<Item = (TypeId, Label)> {
        self.0.iter().map(|(&id, entry)| (id, entry.label))
    }

    /// Iterates over each value with its label, in an arbitrary order.
    pub fn values_mut(&mut self) -> impl Iterator<Item = (&mut dyn Any, Label)> {
        self.0.values_mut().map(|entry| (&mut *entry.value as &mut dyn Any, entry.label))
    }
}

impl TypeMap {
    /// Returns the `T`, inserting a default one if needed. Errors will call it by `Label`'s name.
    #[inline]
    pub fn or_default<T: Resource + Default, Label>(&mut self) -> &mut T {
        self.or_labelled(type_name::<Label>())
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
}

impl<Label: Copy> Clone for TypeMap<Label> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.retain(|id, _| source.0.contains_key(id));
        for (id, entry) in &source.0 {
            match self.0.get_mut(id) {
                Some(target) => (*entry.value).clone_to(&mut *target.value),
                None => drop(self.0.insert(*id, entry.clone())),
            }
        }
    }
}
