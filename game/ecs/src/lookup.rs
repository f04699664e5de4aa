//! Gets one component type from many entities, finding its storage only once.

use crate::storage::{ColumnsOf, Layout, Source};
use crate::{Component, ComponentError, Entity, World};

/// # Random access
impl World {
    /// Prepares to [`get`](Self::get) a `T` from many entities, which is then quicker for each.
    ///
    /// ```
    /// # let mut world = sprightly_ecs::World::new();
    /// #[derive(Clone, Debug)]
    /// struct Weight(u32);
    ///
    /// let carried = [world.spawn((Weight(2),)), world.spawn(()), world.spawn((Weight(5),))];
    /// let weights = world.lookup::<Weight>();
    /// let load: u32 = carried.iter().filter_map(|&it| weights.get(it).ok()).map(|it| it.0).sum();
    /// assert_eq!(load, 7);
    /// ```
    #[inline]
    pub fn lookup<T: Component>(&self) -> Lookup<'_, T> {
        let layout = &self.storage.layout;
        let component = layout.id::<T>();
        let store = self.storage.stores.as_slice().read(component);
        Lookup { layout, columns: layout.columns_of(component), store }
    }
}

/// Every entity's `T`, ready to be read in any order. See [`World::lookup`].
#[must_use]
pub struct Lookup<'w, T> {
    layout: &'w Layout,
    columns: ColumnsOf<'w>,
    store: &'w [Vec<T>],
}

impl<'w, T: Component> Lookup<'w, T> {
    /// Borrows an entity's `T`, even if disabled.
    #[inline]
    pub fn get(&self, entity: Entity) -> Result<&'w T, ComponentError> {
        let component = std::any::type_name::<T>();
        let Ok(at) = self.layout.locate(entity) else {
            return Err(ComponentError::NoSuchEntity { entity, component });
        };
        match self.columns.pick(at.table, self.store) {
            Some(column) => Ok(&column[at.row as usize]),
            None => Err(ComponentError::Missing { entity, component }),
        }
    }
}

impl<T> std::fmt::Debug for Lookup<'_, T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Lookup<{}>", std::any::type_name::<T>())
    }
}
