//! A cloneable map that holds one value of each type.

use std::any::{Any, TypeId, type_name};
use std::collections::HashMap;

use crate::Resource;

/// The keys are types and table numbers, never input, so a fixed seed is safe.
pub type FixedMap<K, V> = HashMap<K, V, foldhash::fast::FixedState>;

#[derive(Default)]
pub struct TypeMap(FixedMap<TypeId, Entry>);

pub struct Entry {
    /// What to call the value in an error.
    label: &'static str,
    value: Box<dyn CloneAny>,
}

trait CloneAny: Any + Send + Sync {
    fn clone_box(&self) -> Box<dyn CloneAny>;
    /// `target` has the same type.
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

    /// The `T`, made if need be and labelled as `Label`.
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

    /// Takes a value out in its box, so that putting it back allocates nothing.
    pub fn take<T: 'static>(&mut self) -> Option<Entry> {
        self.0.remove(&TypeId::of::<T>())
    }

    pub fn insert_entry<T: 'static>(&mut self, entry: Entry) {
        self.0.insert(TypeId::of::<T>(), entry);
    }

    /// Each value's type and label, in no set order.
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
