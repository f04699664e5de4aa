//! A naive reference implementation of a world, which the random tests compare with the real one.

use sprightly_ecs::Entity;

/// One component's value and whether it is enabled, or `None` if the entity lacks it.
pub type Part = Option<(u32, bool)>;

/// One part for each of the three component types that the tests use.
pub type Parts = [Part; 3];

type Archetype = [bool; 3];

#[derive(Clone, Default)]
pub struct Model {
    /// One table for each set of components that has been used, oldest first.
    tables: Vec<(Archetype, Vec<(Entity, Parts)>)>,
    /// Every id ever given out, dead or alive.
    pub ids: Vec<Entity>,
    /// Each scheduled action's due turn and number, in the order scheduled.
    pub actions: Vec<(u64, u32)>,
    pub turn: u64,
    pub events: Vec<u32>,
    pub events_read: usize,
}

fn archetype(parts: &Parts) -> Archetype {
    parts.map(|part| part.is_some())
}

impl Model {
    /// Iterates over the entities in the order that real queries must match.
    pub fn rows(&self) -> impl Iterator<Item = (Entity, Parts)> {
        self.tables.iter().flat_map(|(_, rows)| rows).copied()
    }

    pub fn spawn(&mut self, entity: Entity, parts: Parts) {
        assert!(!self.ids.contains(&entity), "{entity} is given out twice");
        self.ids.push(entity);
        self.push(entity, parts);
    }

    fn push(&mut self, entity: Entity, parts: Parts) {
        match self.tables.iter_mut().find(|table| table.0 == archetype(&parts)) {
            Some((_, rows)) => rows.push((entity, parts)),
            None => self.tables.push((archetype(&parts), vec![(entity, parts)])),
        }
    }

    pub fn despawn(&mut self, entity: Entity) -> bool {
        for (_, rows) in &mut self.tables {
            if let Some(row) = rows.iter().position(|row| row.0 == entity) {
                rows.swap_remove(row);
                return true;
            }
        }
        false
    }

    /// Edits a living entity, and moves it to another table if its set of components changes.
    pub fn edit<R>(&mut self, entity: Entity, edit: impl FnOnce(&mut Parts) -> R) -> Option<R> {
        let mut rows = self.tables.iter_mut().flat_map(|(_, rows)| rows);
        let parts = &mut rows.find(|row| row.0 == entity)?.1;
        let before = archetype(parts);
        let result = edit(parts);
        let parts = *parts;
        if archetype(&parts) != before {
            self.despawn(entity);
            self.push(entity, parts);
        }
        Some(result)
    }
}
