//! The index of the storage: component ids, tables, and each entity's table and row.

use std::any::{TypeId, type_name};
use std::ops::Range;

use super::disabled_bits::DisabledBits;
use crate::type_map::FixedMap;
use crate::{ComponentError, Entity, NoSuchEntity};

/// The index of a component type's store in one world.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ComponentId(pub u32);

impl ComponentId {
    /// The id of every type that the world has never stored. No table has a column for it.
    pub const UNKNOWN: Self = Self(u32::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Default)]
pub struct Location {
    pub table: u32,
    pub row: u32,
}

/// The address of one component value: `stores[component][column][at.row]`.
#[derive(Clone, Copy)]
pub struct TableCell {
    pub component: ComponentId,
    pub column: usize,
    pub at: Location,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The generation of the living entity with this index, or zero if there is none.
    generation: u32,
    at: Location,
}

/// One component type of a table, and where the table's values of that type are stored.
#[derive(Clone, Copy)]
pub struct Member {
    pub component: ComponentId,
    /// The column's index in the component's store.
    pub column: u32,
}

/// The entities that have one exact set of components.
pub struct Table {
    pub entities: Vec<Entity>,
    pub disabled: DisabledBits,
    /// The range of `Layout::members` that lists this table's components.
    members: Range<u32>,
    /// This table's part of `Layout::reserved_rows`.
    reserved_rows: usize,
}

clone_by_field!(Table { entities, disabled, members, reserved_rows });

const NO_COLUMN: u32 = u32::MAX;

/// All of the storage except the component values. Its arrays are flat so that cloning is cheap.
#[derive(Default)]
pub struct Layout {
    pub ids: FixedMap<TypeId, ComponentId>,
    /// The tables in order of creation, which queries follow. A table is never removed.
    pub tables: Vec<Table>,
    slots: Vec<Slot>,
    pub entity_count: usize,
    /// The total capacity of the tables in which rows have been reserved.
    reserved_rows: usize,
    /// The members of all tables, end to end. Each table's members are sorted by component.
    members: Vec<Member>,
    /// `matrix[table * stride + component]` is that column's index in its store, or `NO_COLUMN`.
    matrix: Vec<u32>,
    /// For each component, a bitset of the tables that have it. A table is bit `table % 64` of the
    /// word at `table / 64 * stride + component`.
    table_masks: Vec<u64>,
    stride: usize,
}

clone_by_field!(Layout {
    ids,
    tables,
    slots,
    entity_count,
    reserved_rows,
    members,
    matrix,
    table_masks,
    stride,
});

impl Layout {
    #[inline]
    pub fn id<T: 'static>(&self) -> ComponentId {
        // Catches `without::<(A, B)>`, which would match everything. The test is a constant.
        assert!(
            !type_name::<T>().starts_with('('),
            "the tuple `{}` is used as one component: name its parts one at a time, \
             use `insert_bundle`, or wrap it in a struct",
            type_name::<T>()
        );
        self.ids.get(&TypeId::of::<T>()).copied().unwrap_or(ComponentId::UNKNOWN)
    }

    #[inline]
    pub fn table(&self, index: u32) -> TableRef<'_> {
        count_steps!(1);
        let start = index as usize * self.stride;
        TableRef {
            layout: self,
            table: &self.tables[index as usize],
            matrix_row: &self.matrix[start..start + self.stride],
        }
    }

    #[inline]
    pub fn members(&self, table: u32) -> &[Member] {
        self.tables[table as usize].members(&self.members)
    }

    /// Returns a bitmask of the tables that have `component`, among the 64 from `64 * block`.
    #[inline]
    pub fn tables_with(&self, component: ComponentId, block: usize) -> u64 {
        if component.index() < self.stride {
            self.table_masks[block * self.stride + component.index()]
        } else {
            0
        }
    }

    pub fn all_tables(&self) -> impl Iterator<Item = TableRef<'_>> {
        (0..self.tables.len() as u32).map(|index| self.table(index))
    }

    #[inline]
    pub fn locate(&self, entity: Entity) -> Result<Location, NoSuchEntity> {
        match self.slots.get(entity.index as usize) {
            Some(slot) if slot.generation == entity.generation.get() => Ok(slot.at),
            _ => Err(NoSuchEntity(entity)),
        }
    }

    #[inline]
    pub fn cell<T: 'static>(&self, entity: Entity) -> Result<TableCell, ComponentError> {
        let component = self.id::<T>();
        let Ok(at) = self.locate(entity) else {
            return Err(ComponentError::NoSuchEntity { entity, component: type_name::<T>() });
        };
        match self.column(at.table, component) {
            Some(column) => Ok(TableCell { component, column, at }),
            None => Err(ComponentError::Missing { entity, component: type_name::<T>() }),
        }
    }

    /// Like [`TableRef::column`], without reading the table itself.
    #[inline]
    fn column(&self, table: u32, component: ComponentId) -> Option<usize> {
        count_steps!(1);
        if component.index() >= self.stride {
            return None;
        }
        let column = self.matrix[table as usize * self.stride + component.index()];
        (column != NO_COLUMN).then_some(column as usize)
    }

    /// Returns one component's part of the matrix.
    #[inline]
    pub fn columns_of(&self, component: ComponentId) -> ColumnsOf<'_> {
        let is_stored = component.index() < self.stride;
        let cells = if is_stored { &self.matrix[component.index()..] } else { &[] };
        ColumnsOf { cells, stride: self.stride }
    }

    pub fn is_enabled<T: 'static>(&self, entity: Entity) -> bool {
        self.locate(entity)
            .is_ok_and(|at| self.table(at.table).is_enabled(self.id::<T>(), at.row as usize))
    }

    pub fn set_enabled(&mut self, at: Location, component: ComponentId, enabled: bool) {
        if let Some(position) = self.table(at.table).position(component) {
            self.tables[at.table as usize].disabled.set(position, at.row as usize, !enabled);
        }
    }

    /// Adds a table and returns its index. `members` must be sorted by component.
    pub fn add_table(&mut self, members: impl Iterator<Item = Member>) -> u32 {
        let start = self.members.len() as u32;
        self.members.extend(members);
        let end = self.members.len() as u32;
        self.tables.push(Table {
            entities: Vec::new(),
            disabled: DisabledBits::new(end - start),
            members: start..end,
            reserved_rows: 0,
        });

        let min_stride = self.members.last().map_or(0, |member| member.component.index() + 1);
        let mut first_unwritten = self.tables.len() - 1;
        if min_stride > self.stride {
            // This rewrites every row, so the stride grows by a fraction. The fraction is small
            // because clones and random access pay for the unused part.
            self.stride = min_stride.max(self.stride + self.stride / 8).next_multiple_of(8);
            self.matrix.clear();
            self.table_masks.clear();
            first_unwritten = 0;
        }
        self.matrix.resize(self.tables.len() * self.stride, NO_COLUMN);
        self.table_masks.resize(self.tables.len().div_ceil(64) * self.stride, 0);
        for (index, table) in self.tables.iter().enumerate().skip(first_unwritten) {
            count_steps!(1);
            for member in table.members(&self.members) {
                self.matrix[index * self.stride + member.component.index()] = member.column;
                self.table_masks[index / 64 * self.stride + member.component.index()] |=
                    1 << (index % 64);
            }
        }
        self.tables.len() as u32 - 1
    }

    /// Appends `entity` to `table`, and records its location. The caller writes its components.
    #[inline(always)]
    pub fn push_row(&mut self, table: u32, entity: Entity) -> Location {
        let entities = &mut self.tables[table as usize].entities;
        let at = Location { table, row: entities.len() as u32 };
        entities.push(entity);
        self.entity_count += 1;
        let index = entity.index as usize;
        let slot = Slot { generation: entity.generation.get(), at };
        match self.slots.get_mut(index) {
            Some(existing) => *existing = slot,
            None => self.add_slot(index, slot),
        }
        at
    }

    /// Adds the slot at `index`. Lower ids may still be queued to spawn, so they get empty slots.
    fn add_slot(&mut self, index: usize, slot: Slot) {
        self.slots.resize(index, Slot::default());
        self.slots.push(slot);
    }

    /// Like `push_row`, for a range of indices that have never been used and so have no slots yet.
    pub fn push_fresh_rows(&mut self, table: u32, indices: Range<u32>) {
        let entities = &mut self.tables[table as usize].entities;
        let first_row = entities.len() as u32;
        entities.extend(indices.clone().map(Entity::first));
        self.entity_count += indices.len();
        let rows = first_row..entities.len() as u32;
        self.slots.resize(indices.start as usize, Slot::default());
        self.slots.extend(rows.map(|row| Slot { generation: 1, at: Location { table, row } }));
    }

    /// Swap-removes a row and marks its entity's slot as empty. The caller removes its components.
    #[inline(always)]
    pub fn swap_remove_row(&mut self, at: Location) {
        let table = &mut self.tables[at.table as usize];
        let row = at.row as usize;
        let removed = table.entities.swap_remove(row);
        self.entity_count -= 1;
        self.slots[removed.index as usize].generation = 0;
        if let Some(moved) = table.entities.get(row) {
            self.slots[moved.index as usize].at.row = at.row;
        }
        if table.disabled.any() {
            table.disabled.swap_remove(row, table.entities.len());
        }
    }

    /// Notes that rows were reserved in a table, and returns the capacity of all such tables.
    pub fn count_reserved_rows(&mut self, table: u32) -> usize {
        let table = &mut self.tables[table as usize];
        let added = table.entities.capacity().saturating_sub(table.reserved_rows);
        table.reserved_rows += added;
        self.reserved_rows += added;
        self.reserved_rows
    }

    pub fn reserve_slots(&mut self, total: usize) {
        self.slots.reserve(total.saturating_sub(self.slots.len()));
    }

    pub fn column_count(&self) -> usize {
        self.members.len()
    }
}

impl Table {
    #[inline]
    fn members<'a>(&self, all: &'a [Member]) -> &'a [Member] {
        &all[self.members.start as usize..self.members.end as usize]
    }
}

/// One component's column index in each table.
#[derive(Clone, Copy)]
pub struct ColumnsOf<'w> {
    cells: &'w [u32],
    stride: usize,
}

impl ColumnsOf<'_> {
    /// Picks a table's column from the component's store. `NO_COLUMN` is past the end of any
    /// store, so the bounds check also finds a table that has none.
    #[inline]
    pub fn pick<T>(self, table: u32, store: &[Vec<T>]) -> Option<&[T]> {
        count_steps!(1);
        Some(store.get(*self.cells.get(table as usize * self.stride)? as usize)?)
    }
}

/// A table together with its row of the column matrix.
#[derive(Clone, Copy)]
pub struct TableRef<'w> {
    pub layout: &'w Layout,
    pub table: &'w Table,
    matrix_row: &'w [u32],
}

impl<'w> TableRef<'w> {
    #[inline]
    pub fn members(self) -> &'w [Member] {
        self.table.members(&self.layout.members)
    }

    /// Returns the index of this table's column in the component's store, if it has one.
    #[inline]
    pub fn column(self, component: ComponentId) -> Option<usize> {
        let column = *self.matrix_row.get(component.index())?;
        (column != NO_COLUMN).then_some(column as usize)
    }

    /// Like `column`, but skips the check. The table must have the component.
    #[inline]
    pub fn known_column(self, component: ComponentId) -> usize {
        self.matrix_row[component.index()] as usize
    }

    /// Returns the component's index in `members`, which is how `DisabledBits` numbers columns.
    #[inline]
    pub fn position(self, component: ComponentId) -> Option<usize> {
        self.members().iter().position(|member| member.component == component)
    }

    /// Whether the table has the component, and it is enabled in `row`.
    #[inline]
    pub fn is_enabled(self, component: ComponentId, row: usize) -> bool {
        let disabled = &self.table.disabled;
        if disabled.any() {
            self.position(component).is_some_and(|position| !disabled.is_set(position, row))
        } else {
            self.column(component).is_some()
        }
    }
}
