//! Builds a world from a parsed snapshot, and checks that the snapshot is consistent.

use std::any::{TypeId, type_name};
use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use serde::Deserializer;

use super::parse::parse;
use super::schema::Declaration;
use super::{LoadError, MAX_PLACEHOLDERS, Outline, Schema, TableOutline, TimerOutline, TypeKind};
use crate::entity::Allocator;
use crate::events::Channel;
use crate::name::Name;
use crate::storage::{ComponentId, Location, Member, Storage};
use crate::timers::Timers;
use crate::{Delay, Event, World};

/// Returns `LoadError::Inconsistent` with a message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(LoadError::inconsistent(format!($($message)*)));
        }
    };
}

/// Schedules an action that has been read, once its name and delay are known.
pub(super) type LoadedAction = Box<dyn FnOnce(&mut Timers, Name, Delay)>;

/// A world during loading. Its values are read, but its tables and timers are not yet built.
#[derive(Default)]
pub(super) struct PartialWorld {
    pub world: World,
    pub outline: Outline,
    pub actions: HashMap<TypeId, VecDeque<LoadedAction>>,
}

impl PartialWorld {
    pub fn add_channel<T: Event>(&mut self, channel: Channel<T>) -> Result<(), LoadError> {
        channel.check::<T>()?;
        *self.world.channels.get_or_insert() = channel;
        Ok(())
    }
}

impl<Kept> Channel<Kept> {
    /// Checks a channel of `T` events that came from a snapshot.
    pub(super) fn check<T>(&self) -> Result<(), LoadError> {
        let (event, limit) = (type_name::<T>(), self.limit);
        let fits = limit > 0 && self.kept.len() <= self.max_kept();
        ensure!(fits, "`{event}` cannot have a limit of {limit}");
        // No real game sends this many events, and below this bound the count cannot overflow.
        ensure!(self.dropped <= u64::MAX / 2, "`{event}` claims too many dropped events");
        let mut names = HashSet::new();
        for (name, next) in &self.readers {
            ensure!(names.insert(&**name), "`{event}` has two readers named {name:?}");
            ensure!(*next <= self.sent(), "the reader {name:?} is past the last `{event}`");
        }
        Ok(())
    }
}

impl Schema {
    /// Reads a world that [`save`](Self::save) wrote, and checks that its parts agree.
    ///
    /// The schema must declare every name in the snapshot, and may declare others. A name must not
    /// have changed between saved and transient. To load a world that is a field of a larger
    /// struct, call this from a `#[serde(deserialize_with)]` function.
    pub fn load<'de>(&self, deserializer: impl Deserializer<'de>) -> Result<World, LoadError> {
        let PartialWorld { mut world, outline, actions } = parse(self, deserializer)?;
        world.allocator = allocator(&outline)?;
        self.add_tables(&mut world.storage, outline.tables)?;
        world.timers.turn = outline.turn;
        world.timers.elapsed = outline.elapsed;
        self.add_timers(&mut world.timers, outline.timers, actions)?;
        Ok(world)
    }

    fn add_tables(
        &self,
        storage: &mut Storage,
        tables: Vec<TableOutline>,
    ) -> Result<(), LoadError> {
        // For each declared component, how many of its columns have been given to a table so far.
        let mut claimed = vec![0; storage.stores.len()];
        let mut placeholders = BTreeMap::new();
        for (index, table) in tables.into_iter().enumerate() {
            let mut members = self.claim_columns(storage, &mut claimed, index, &table)?;
            for name in &table.placeholders {
                ensure!(table.entities.is_empty(), "table {index} has entities but no {name:?}");
                members.push(placeholder(storage, &mut placeholders, name)?);
            }
            members.sort_by_key(|member| member.component);
            let ids: Vec<_> = members.iter().map(|member| member.component).collect();

            ensure!(ids.is_sorted_by(|a, b| a < b), "table {index} lists a placeholder twice");
            let is_new = storage.find_table(&ids).is_none();
            ensure!(is_new, "table {index} repeats an earlier table's components");

            let rows = table.entities.len();
            let added = storage.layout.add_table(members.into_iter());
            for entity in table.entities {
                storage.layout.push_row(added, entity);
            }
            for (name, off_rows) in table.off {
                let id = self.stored_id(storage, &name)?;
                for row in off_rows {
                    let is_enabled = (row as usize) < rows
                        && storage.layout.table(added).is_enabled(id, row as usize);
                    ensure!(is_enabled, "table {index} has no {name:?} to switch off in row {row}");
                    storage.layout.set_enabled(Location { table: added, row }, id, false);
                }
            }
        }
        for Declaration { name, type_id, .. } in self.of_kind(TypeKind::Component) {
            if let Some(id) = storage.layout.ids.get(type_id) {
                let extra =
                    storage.stores[id.index()].erased().column_count() - claimed[id.index()];
                ensure!(extra == 0, "`{name}` has {extra} columns that are in no table");
            }
        }
        Ok(())
    }

    fn claim_columns(
        &self,
        storage: &mut Storage,
        claimed: &mut [usize],
        index: usize,
        table: &TableOutline,
    ) -> Result<Vec<Member>, LoadError> {
        let entities = table.entities.len();
        let (mut members, mut listed) = (Vec::new(), HashSet::new());
        for name in &table.components {
            let component = self.stored_id(storage, name)?;
            ensure!(listed.insert(component.0), "table {index} lists {name:?} twice");
            let store = &mut storage.stores[component.index()];
            if let Some(fill) = self.by_name(TypeKind::Component, name)?.fill {
                fill(store, entities);
            }
            let column = claimed[component.index()];
            claimed[component.index()] += 1;
            let exists = column < store.erased().column_count();
            ensure!(exists, "{name:?} has no column for table {index}");
            let values = store.erased().row_count(column);
            if values != entities {
                let component = name.to_string();
                return Err(LoadError::RaggedColumn { table: index, component, entities, values });
            }
            members.push(Member { component, column: column as u32 });
        }
        Ok(members)
    }

    fn stored_id(&self, storage: &Storage, name: &str) -> Result<ComponentId, LoadError> {
        let type_id = self.by_name(TypeKind::Component, name)?.type_id;
        let missing = || LoadError::inconsistent(format!("the values of `{name}` are missing"));
        storage.layout.ids.get(&type_id).copied().ok_or_else(missing)
    }

    fn add_timers(
        &self,
        timers: &mut Timers,
        outlines: Vec<TimerOutline>,
        mut actions: HashMap<TypeId, VecDeque<LoadedAction>>,
    ) -> Result<(), LoadError> {
        let mut running = HashSet::new();
        for TimerOutline { name, remaining, action } in outlines {
            if let Some(action) = action {
                let type_id = self.by_name(TypeKind::Action, &action)?.type_id;
                let Some(schedule) = actions.get_mut(&type_id).and_then(VecDeque::pop_front) else {
                    let message = format!("the action {name:?} has no value of {action:?}");
                    return Err(LoadError::inconsistent(message));
                };
                schedule(timers, name, remaining);
            } else {
                ensure!(running.insert(name.to_string()), "two timers are named {name:?}");
                timers.start(name, remaining);
            }
        }
        for Declaration { name, type_id, .. } in self.of_kind(TypeKind::Action) {
            let extra = actions.get(type_id).map_or(0, VecDeque::len);
            ensure!(extra == 0, "`{name}` has {extra} values that nothing schedules");
        }
        Ok(())
    }
}

/// Adds an empty column for an undeclared type. `Storage::register` later gives it its real type.
fn placeholder(
    storage: &mut Storage,
    known: &mut BTreeMap<Name, ComponentId>,
    name: &Name,
) -> Result<Member, LoadError> {
    let add = || storage.add_placeholder(name.clone());
    let component = *known.entry(name.clone()).or_insert_with(add);
    ensure!(storage.placeholders.len() <= MAX_PLACEHOLDERS, "it has too many placeholders");
    Ok(Member { component, column: storage.stores[component.index()].erased_mut().add_column() })
}

/// Rebuilds the id allocator. Each index from zero up must appear exactly once, as living, free or
/// retired. Forbidding gaps also stops a small snapshot from allocating a huge array of slots.
fn allocator(outline: &Outline) -> Result<Allocator, LoadError> {
    let living = outline.tables.iter().flat_map(|table| &table.entities);
    let ids = living.chain(&outline.free).map(|entity| entity.index);
    let mut indices: Vec<u32> = ids.chain(outline.retired.iter().copied()).collect();
    indices.sort_unstable();
    if let Some(pair) = indices.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(LoadError::DuplicateId { index: pair[0] });
    }
    for (&index, expected) in indices.iter().zip(0..) {
        ensure!(index == expected, "the entity index {expected} is not living, free or retired");
    }
    for id in &outline.free {
        ensure!(id.generation.get() > 1, "the free id {id} has never been used");
    }
    let (free, retired) = (outline.free.clone(), outline.retired.clone());
    Ok(Allocator { free, retired, next_index: indices.len() as u32 })
}
