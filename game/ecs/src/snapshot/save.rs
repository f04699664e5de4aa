//! Checks a world against a schema, and serializes it.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet};

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::schema::Value;
use super::{
    FIELDS, MAX_PLACEHOLDERS, Outline, SaveError, Schema, TableOutline, TimerOutline, TypeKind,
    VERSION,
};
use crate::World;
use crate::name::Name;
use crate::storage::{ComponentId, Store, TableRef};

/// A world that is checked and ready for any serde serializer. See [`Schema::save`].
///
/// Two worlds that were built by the same calls serialize identically.
#[must_use = "nothing is written until a serializer is given the snapshot"]
pub struct Snapshot<'w> {
    outline: Outline,
    sections: [Section<'w>; 4],
}

struct Section<'w>(Vec<(&'static str, Value<'w>)>);

/// The name under which a component type is saved.
enum Label {
    Declared(Name),
    /// The Rust name of an undeclared type that no entity has. It keeps empty tables in order.
    Placeholder(Name),
}

impl Schema {
    /// Checks that nothing in the world would be lost, and borrows it for serializing.
    pub fn save<'w>(&self, world: &'w World) -> Result<Snapshot<'w>, SaveError> {
        if let count @ 1.. = world.queue.len() {
            return Err(SaveError::PendingCommands { count });
        }
        let labels = self.component_labels(world)?;
        self.check_declared(TypeKind::Resource, world.resources.labels())?;
        self.check_declared(TypeKind::Event, world.channels.used())?;

        let mut timers = Vec::new();
        for (timer, remaining) in world.timers.pending() {
            let action = timer.action.map(|it| self.name(TypeKind::Action, it.id, (it.name)()));
            timers.push(TimerOutline {
                name: timer.name.clone(),
                remaining,
                action: action.transpose()?,
            });
        }
        let tables = world.storage.layout.all_tables();
        let outline = Outline {
            tables: tables.map(|table| outline(table, &labels)).collect(),
            free: world.allocator.free.clone(),
            retired: world.allocator.retired.clone(),
            turn: world.turn(),
            elapsed: world.elapsed(),
            timers,
        };
        let sections = TypeKind::ALL.map(|kind| {
            let present = self.of_kind(kind).filter_map(|it| Some((it.name, (it.save)(world)?)));
            Section(present.collect())
        });
        Ok(Snapshot { outline, sections })
    }

    fn name(&self, kind: TypeKind, type_id: TypeId, type_name: &str) -> Result<Name, SaveError> {
        let declaration = self.by_type(kind, type_id).ok_or_else(|| undeclared(kind, type_name))?;
        Ok(Name::Literal(declaration.name))
    }

    /// Fails if a type is undeclared. It reports the first by name, so hash order does not matter.
    fn check_declared(
        &self,
        kind: TypeKind,
        present: impl Iterator<Item = (TypeId, &'static str)>,
    ) -> Result<(), SaveError> {
        let unknown = present.filter(|&(type_id, _)| self.by_type(kind, type_id).is_none());
        match unknown.map(|(_, name)| name).min() {
            Some(name) => Err(undeclared(kind, name)),
            None => Ok(()),
        }
    }

    /// Returns the name under which each component type is saved, indexed by component id.
    fn component_labels(&self, world: &World) -> Result<Vec<Label>, SaveError> {
        let storage = &world.storage;
        let loaded: BTreeMap<_, _> =
            storage.placeholders.iter().map(|(name, id)| (*id, name)).collect();
        let mut placeholders = BTreeSet::new();
        let label = |(store, id): (&Store, u32)| {
            let columns = store.erased();
            if let Some(declaration) = self.by_type(TypeKind::Component, columns.component_type()) {
                return Ok(Label::Declared(Name::Literal(declaration.name)));
            }
            let loaded = loaded.get(&ComponentId(id));
            let name = loaded.map_or(Name::Literal(columns.name()), |&name| name.clone());

            let in_use = (0..columns.column_count()).any(|column| columns.row_count(column) > 0);
            // Two types can share a Rust name, and a placeholder could not tell them apart.
            if in_use || placeholders.contains(&name) || placeholders.len() == MAX_PLACEHOLDERS {
                return Err(undeclared(TypeKind::Component, &name));
            }
            placeholders.insert(name.clone());
            Ok(Label::Placeholder(name))
        };
        storage.stores.iter().zip(0..).map(label).collect()
    }
}

fn undeclared(kind: TypeKind, type_name: &str) -> SaveError {
    SaveError::Undeclared { kind, type_name: type_name.to_owned() }
}

fn outline(table: TableRef<'_>, labels: &[Label]) -> TableOutline {
    let entities = table.table.entities.clone();
    let (mut components, mut placeholders, mut off) = (Vec::new(), Vec::new(), Vec::new());
    for (position, member) in table.members().iter().enumerate() {
        match &labels[member.component.index()] {
            Label::Placeholder(name) => placeholders.push(name.clone()),
            Label::Declared(name) => {
                components.push(name.clone());
                let is_disabled = |&row: &u32| table.table.disabled.is_set(position, row as usize);
                let rows: Vec<u32> = (0..entities.len() as u32).filter(is_disabled).collect();
                if !rows.is_empty() {
                    off.push((name.clone(), rows));
                }
            }
        }
    }
    // Sort by name, because component ids change on loading and names do not.
    components.sort();
    placeholders.sort();
    off.sort();
    TableOutline { components, placeholders, entities, off }
}

impl Serialize for Snapshot<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Snapshot", FIELDS.len())?;
        fields.serialize_field(FIELDS[0], &VERSION)?;
        fields.serialize_field(FIELDS[1], &self.outline)?;
        for (field, section) in FIELDS[2..].iter().zip(&self.sections) {
            fields.serialize_field(field, section)?;
        }
        fields.end()
    }
}

impl Serialize for Section<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

debug_by_name!(Snapshot);
