//! Gets one component type from many entities, finding its storage only once.

use crate::storage::{ComponentId, Layout, Source};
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
        Lookup { layout, component, columns: self.storage.stores.as_slice().read(component) }
    }
}

/// Every entity's `T`, ready to be read in any order. See [`World::lookup`].
#[must_use]
pub struct Lookup<'w, T> {
    layout: &'w Layout,
    component: ComponentId,
    columns: &'w [Vec<T>],
}

impl<'w, T: Component> Lookup<'w, T> {
    /// Borrows an entity's `T`, even if disabled.
    #[inline]
    pub fn get(&self, entity: Entity) -> Result<&'w T, ComponentError> {
        let cell = self.layout.cell_of::<T>(self.component, entity)?;
        Ok(&self.columns[cell.column][cell.at.row as usize])
    }
}

impl<T> std::fmt::Debug for Lookup<'_, T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Lookup<{}>", std::any::type_name::<T>())
    }
}
