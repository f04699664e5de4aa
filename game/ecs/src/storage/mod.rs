//! Archetype storage. Entities with the same set of components share a table.
//!
//! `Layout` records which entity is in which row. The values are in one `Store` for each component
//! type, which holds that type's column of every table.

mod batch;
mod disabled_bits;
mod layout;
mod split_borrow;
mod store;
mod table_index;

use std::any::{TypeId, type_name};
use std::mem;

pub use layout::{ColumnsOf, ComponentId, Layout, Location, Member, TableRef};
pub use split_borrow::{MAX_BORROWS, Source, SplitBorrow};
pub use store::Store;
use table_index::TableIndex;

use crate::name::Name;
use crate::type_map::FixedMap;
use crate::{Bundle, Component, ComponentError, Entity, NoSuchEntity};

/// The source table of an edge that spawns an entity, since a new entity is in no table yet.
const NO_TABLE: u32 = u32::MAX;

/// The key in `Storage::edges` for removing a `T`. The key for an insertion is the bundle's type.
struct Removal<T>(T);

/// The element type of an empty store whose real type is unknown. See `Storage::placeholders`.
#[derive(Clone, Debug)]
struct Placeholder;

#[derive(Default)]
pub struct Storage {
    pub layout: Layout,
    /// One store for each component type, indexed by `ComponentId`.
    pub stores: Vec<Store>,
    /// Empty stores, by Rust type name, for types that a loaded snapshot mentions but the schema
    /// does not declare. They keep the tables in order until `register` sees the real type.
    pub placeholders: Vec<(Name, ComponentId)>,
    /// Caches the table that an entity moves to, by its old table and the bundle or `Removal`.
    edges: FixedMap<(u32, TypeId), u32>,
    index: TableIndex,
    /// A reusable buffer for `add_edge`, which avoids an allocation. It is empty between calls.
    scratch: Vec<ComponentId>,
}

clone_by_field!(Storage { layout, stores, placeholders, edges, index, scratch });

impl Storage {
    pub fn register<T: Component>(&mut self) -> ComponentId {
        let mut id = self.layout.id::<T>();
        if id == ComponentId::UNKNOWN {
            let name = type_name::<T>();
            if let Some(index) = self.placeholders.iter().position(|(other, _)| **other == *name) {
                id = self.placeholders.remove(index).1;
                let old = mem::replace(&mut self.stores[id.index()], Store::new::<T>());
                let columns = self.stores[id.index()].typed_mut::<T>();
                columns.resize(old.erased().column_count(), Vec::new());
            } else {
                id = self.add_store::<T>();
            }
            self.layout.ids.insert(TypeId::of::<T>(), id);
        }
        id
    }

    pub fn add_placeholder(&mut self, name: Name) -> ComponentId {
        let id = self.add_store::<Placeholder>();
        self.placeholders.push((name, id));
        id
    }

    fn add_store<T: Component>(&mut self) -> ComponentId {
        self.stores.push(Store::new::<T>());
        ComponentId(self.stores.len() as u32 - 1)
    }

    /// Finds the table that has exactly these components. `components` must be sorted.
    pub fn find_table(&mut self, components: &[ComponentId]) -> Option<u32> {
        self.index.find(&self.layout, components)
    }

    fn add_table(&mut self, components: &[ComponentId]) -> u32 {
        self.layout.add_table(components.iter().map(|&component| Member {
            component,
            column: self.stores[component.index()].erased_mut().add_column(),
        }))
    }

    /// The table that an entity in `from` moves to when `change` edits its list of components. The
    /// answer is cached by `from` and `Key`.
    #[inline]
    fn follow_edge<Key: 'static>(
        &mut self,
        from: u32,
        change: fn(&mut Self, &mut Vec<ComponentId>),
    ) -> u32 {
        let edge = (from, TypeId::of::<Key>());
        match self.edges.get(&edge) {
            Some(&to) => to,
            None => self.add_edge(edge, change),
        }
    }

    #[cold]
    fn add_edge(
        &mut self,
        edge: (u32, TypeId),
        change: fn(&mut Self, &mut Vec<ComponentId>),
    ) -> u32 {
        let mut components = mem::take(&mut self.scratch);
        if edge.0 != NO_TABLE {
            components.extend(self.layout.members(edge.0).iter().map(|m| m.component));
        }
        change(self, &mut components);
        components.sort_unstable();
        components.dedup();
        let to = self.find_table(&components).unwrap_or_else(|| self.add_table(&components));
        self.edges.insert(edge, to);
        components.clear();
        self.scratch = components;
        to
    }

    #[inline]
    fn table_with<B: Bundle>(&mut self, from: u32) -> u32 {
        self.follow_edge::<B>(from, |storage, components| {
            let start = components.len();
            B::register(storage, |id| {
                assert!(
                    !components[start..].contains(&id),
                    "the bundle `{}` repeats a component",
                    type_name::<B>()
                );
                components.push(id);
            });
        })
    }

    fn reserve_rows(&mut self, table: u32, additional: usize) {
        for member in self.layout.members(table) {
            let store = self.stores[member.component.index()].erased_mut();
            store.reserve(member.column as usize, additional);
        }
        self.layout.tables[table as usize].entities.reserve(additional);
    }

    /// Reserves rows in `B`'s table, and returns how many entities the world can then come to hold.
    pub fn reserve<B: Bundle>(&mut self, additional: usize) -> usize {
        let index = self.table_with::<B>(NO_TABLE);
        self.reserve_rows(index, additional);
        let table = &mut self.layout.tables[index as usize];
        table.disabled.reserve(table.entities.capacity());

        // Each column has an edge that adds it, one that removes it and one that replaces it.
        let edges = 3 * self.layout.column_count() + 4 * self.layout.tables.len();
        self.edges.reserve(edges.saturating_sub(self.edges.len()));
        self.index.reserve(self.layout.tables.len());
        self.scratch.reserve(2 * self.stores.len());
        self.layout.count_reserved_rows(index) + self.layout.entity_count
    }

    /// Returns the table's column of `T`. The table must have one.
    #[inline(always)]
    pub fn column_mut<T: Component>(&mut self, table: u32) -> &mut Vec<T> {
        let id = self.layout.id::<T>();
        &mut self.stores[id.index()].typed_mut()[self.layout.table(table).known_column(id)]
    }

    /// Writes one component of a row. It replaces and enables an existing value, or else appends.
    #[inline]
    pub fn write<T: Component>(&mut self, at: Location, value: T) {
        let values = self.column_mut(at.table);
        match values.get_mut(at.row as usize) {
            Some(old) => {
                *old = value;
                self.layout.set_enabled(at, self.layout.id::<T>(), true);
            }
            None => values.push(value),
        }
    }

    #[inline]
    pub fn spawn<B: Bundle>(&mut self, id: impl FnOnce() -> Entity, bundle: B) -> Entity {
        // Find the table first, so that an invalid bundle panics before an id is allocated.
        let table = self.table_with::<B>(NO_TABLE);
        let entity = id();
        let at = self.layout.push_row(table, entity);
        bundle.write(self, at);
        entity
    }

    #[inline]
    pub fn despawn(&mut self, entity: Entity) -> Result<(), NoSuchEntity> {
        let at = self.layout.locate(entity)?;
        self.layout.swap_remove_row(at);
        let stores = &mut self.stores[..];
        for member in self.layout.members(at.table) {
            let store = stores[member.component.index()].erased_mut();
            store.swap_remove(member.column as usize, at.row as usize);
        }
        Ok(())
    }

    #[inline]
    pub fn insert<B: Bundle>(&mut self, entity: Entity, bundle: B) -> Result<(), NoSuchEntity> {
        let mut at = self.layout.locate(entity)?;
        let table = self.table_with::<B>(at.table);
        if table != at.table {
            at = self.relocate(entity, at, table);
        }
        bundle.write(self, at);
        Ok(())
    }

    #[inline]
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Result<T, ComponentError> {
        let cell = self.layout.cell::<T>(entity)?;
        let table = self.follow_edge::<Removal<T>>(cell.at.table, |storage, components| {
            components.retain(|&id| id != storage.layout.id::<T>());
        });
        self.relocate(entity, cell.at, table);
        let values = &mut self.stores[cell.component.index()].typed_mut()[cell.column];
        Ok(values.swap_remove(cell.at.row as usize))
    }

    /// Moves an entity to another table, with the components that both tables have and their
    /// disabled bits. The caller must add or remove the values of the other components.
    fn relocate(&mut self, entity: Entity, from: Location, table: u32) -> Location {
        let row = from.row as usize;
        let (source, target) = (self.layout.table(from.table), self.layout.table(table));
        let stores = &mut self.stores[..];
        for member in source.members() {
            if let Some(column) = target.column(member.component) {
                let store = stores[member.component.index()].erased_mut();
                store.move_row(member.column as usize, row, column);
            }
        }
        if source.table.disabled.any() {
            let to = Location { table, row: target.table.entities.len() as u32 };
            for position in 0..source.members().len() {
                let source = self.layout.table(from.table);
                if source.table.disabled.is_set(position, row) {
                    self.layout.set_enabled(to, source.members()[position].component, false);
                }
            }
        }
        self.layout.swap_remove_row(from);
        self.layout.push_row(table, entity)
    }
}
