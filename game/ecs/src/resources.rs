//! The values that a world holds once.

use std::any::type_name;

use crate::World;
use crate::type_map::Entry;

/// A value that a world holds once. Every type with these bounds is one.
pub trait Resource: Clone + Send + Sync + 'static {}

impl<T: Clone + Send + Sync + 'static> Resource for T {}

/// Unwraps a resource, or panics with its name.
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
    /// Stores the world's one `T`, and returns the one that it replaces.
    pub fn insert_resource<T: Resource>(&mut self, resource: T) -> Option<T> {
        self.resources.insert(resource)
    }

    /// Takes the `T` out of the world.
    pub fn remove_resource<T: Resource>(&mut self) -> Option<T> {
        self.resources.take::<T>().map(Entry::into_value)
    }

    /// The world's `T`. Panics if it has none.
    #[track_caller]
    pub fn resource<T: Resource>(&self) -> &T {
        expect_resource::<T, _>(self.get_resource())
    }

    /// The world's `T`, to change. Panics if it has none.
    #[track_caller]
    pub fn resource_mut<T: Resource>(&mut self) -> &mut T {
        expect_resource::<T, _>(self.get_resource_mut())
    }

    /// The world's `T`, if it has one.
    pub fn get_resource<T: Resource>(&self) -> Option<&T> {
        self.resources.get()
    }

    /// The world's `T`, if it has one, to change.
    pub fn get_resource_mut<T: Resource>(&mut self) -> Option<&mut T> {
        self.resources.get_mut()
    }

    /// Lends a resource and the whole world at once. Panics if the world has no `T`.
    ///
    /// The resource is out of the world while `f` runs, so a clone or a snapshot made inside
    /// lacks it. It goes back afterwards, even on a panic, in place of any `T` that `f` inserts.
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
