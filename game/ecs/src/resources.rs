//! Resources: values that belong to the whole world, at most one of each type.

use std::any::type_name;

use crate::World;
use crate::type_map::Entry;

/// A value that belongs to the world, not to an entity. Any type with these bounds is a resource.
pub trait Resource: Clone + Send + Sync + 'static {}

impl<T: Clone + Send + Sync + 'static> Resource for T {}

#[inline]
#[track_caller]
pub fn expect_resource<T, R>(found: Option<R>) -> R {
    match found {
        Some(resource) => resource,
        None => panic!(
            "the world has no resource `{}`: insert it first, and do not ask inside its own scope",
            type_name::<T>()
        ),
    }
}

/// # Resources
impl World {
    /// Stores a resource, and returns the previous `T` if there was one.
    pub fn insert_resource<T: Resource>(&mut self, resource: T) -> Option<T> {
        self.resources.insert(resource)
    }

    /// Removes the `T` resource and returns it.
    pub fn remove_resource<T: Resource>(&mut self) -> Option<T> {
        self.resources.take::<T>().map(Entry::into_value)
    }

    /// Borrows the `T` resource. Panics if there is none.
    #[track_caller]
    pub fn resource<T: Resource>(&self) -> &T {
        expect_resource::<T, _>(self.get_resource())
    }

    /// Mutably borrows the `T` resource. Panics if there is none.
    #[track_caller]
    pub fn resource_mut<T: Resource>(&mut self) -> &mut T {
        expect_resource::<T, _>(self.get_resource_mut())
    }

    /// Borrows the `T` resource, if there is one.
    pub fn get_resource<T: Resource>(&self) -> Option<&T> {
        self.resources.get()
    }

    /// Mutably borrows the `T` resource, if there is one.
    pub fn get_resource_mut<T: Resource>(&mut self) -> Option<&mut T> {
        self.resources.get_mut()
    }

    /// Calls `f` with both the world and its `T` resource. Panics if there is no `T`.
    ///
    /// The resource is removed while `f` runs, so a clone or a snapshot made inside `f` lacks it.
    /// It is put back afterwards, even after a panic, and replaces any `T` that `f` inserted.
    ///
    /// ```
    /// # let mut world = sprightly_ecs::World::new();
    /// #[derive(Clone)]
    /// struct Nests(Vec<u32>);
    ///
    /// world.insert_resource(Nests(vec![4, 9]));
    /// world.resource_scope(|world, nests: &mut Nests| {
    ///     for cell in nests.0.drain(..) {
    ///         world.spawn((cell, "rat"));
    ///     }
    /// });
    /// assert_eq!(world.len(), 2);
    /// ```
    #[track_caller]
    pub fn resource_scope<T: Resource, R>(&mut self, f: impl FnOnce(&mut World, &mut T) -> R) -> R {
        let entry = expect_resource::<T, _>(self.resources.take::<T>());
        let mut scope = ScopeGuard {
            world: self,
            entry: None,
            restore: |world, entry| world.resources.insert_entry::<T>(entry),
        };
        f(scope.world, scope.entry.insert(entry).value_mut())
    }
}

struct ScopeGuard<'w> {
    world: &'w mut World,
    entry: Option<Entry>,
    restore: fn(&mut World, Entry),
}

impl Drop for ScopeGuard<'_> {
    fn drop(&mut self) {
        if let Some(entry) = self.entry.take() {
            (self.restore)(self.world, entry);
        }
    }
}
