//! A naive world to check the real one against: a list of rows, searched from the top.

use sprightly_ecs::Entity;

/// A value and whether it is on.
pub type Part = Option<(u32, bool)>;

/// One part for each of the three component types in play.
pub type Parts = [Part; 3];

type Archetype = [bool; 3];

#[derive(Clone, Default)]
pub struct Model {
    /// Every set of components that has been needed, oldest first, with its rows.
    tables: Vec<(Archetype, Vec<(Entity, Parts)>)>,
    /// Every id ever given out, dead or alive.
    pub ids: Vec<Entity>,
    /// The turn that each waiting action is due on, and its number, in the order scheduled.
    pub actions: Vec<(u64, u32)>,
    pub turn: u64,
    pub events: Vec<u32>,
    pub events_read: usize,
}

fn archetype(parts: &Parts) -> Archetype {
    parts.map(|part| part.is_some())
}

impl Model {
    /// In the order that queries must follow.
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

    /// Edits a living entity, which changes group if its set of components does.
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
