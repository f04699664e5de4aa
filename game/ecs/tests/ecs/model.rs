//! A naive world to check the real one against: a list of rows, searched from the top.

use sprightly_ecs::Entity;

/// A value and whether it is on.
pub type Part = Option<(u32, bool)>;

/// One part for each of the three component types in play.
pub type Parts = [Part; 3];

type Shape = [bool; 3];

#[derive(Clone, Default)]
pub struct Model {
    /// Every set of components that has been needed, oldest first, with its rows.
    groups: Vec<(Shape, Vec<(Entity, Parts)>)>,
    /// Every id ever given out, dead or alive.
    pub ids: Vec<Entity>,
    /// The turn that each waiting action is due on, and its number, in the order scheduled.
    pub actions: Vec<(u64, u32)>,
    pub turn: u64,
    pub events: Vec<u32>,
    pub events_read: usize,
}

fn shape(parts: &Parts) -> Shape {
    parts.map(|part| part.is_some())
}

impl Model {
    /// In the order that queries must follow.
    pub fn rows(&self) -> impl Iterator<Item = (Entity, Parts)> {
        self.groups.iter().flat_map(|(_, rows)| rows).copied()
    }

    pub fn spawn(&mut self, entity: Entity, parts: Parts) {
        assert!(!self.ids.contains(&entity), "{entity} is given out twice");
        self.ids.push(entity);
        self.push(entity, parts);
    }

    fn push(&mut self, entity: Entity, parts: Parts) {
        match self.groups.iter_mut().find(|group| group.0 == shape(&parts)) {
            Some((_, rows)) => rows.push((entity, parts)),
            None => self.groups.push((shape(&parts), vec![(entity, parts)])),
        }
    }

    pub fn despawn(&mut self, entity: Entity) -> bool {
        self.groups.iter_mut().any(|(_, rows)| {
            rows.iter().position(|row| row.0 == entity).map(|row| rows.swap_remove(row)).is_some()
        })
    }

    /// Edits a living entity, which changes group if its set of components does.
    pub fn edit<R>(&mut self, entity: Entity, edit: impl FnOnce(&mut Parts) -> R) -> Option<R> {
        let mut rows = self.groups.iter_mut().flat_map(|(_, rows)| rows);
        let parts = &mut rows.find(|row| row.0 == entity)?.1;
        let before = shape(parts);
        let result = edit(parts);
        let parts = *parts;
        if shape(&parts) != before {
            self.despawn(entity);
            self.push(entity, parts);
        }
        Some(result)
    }
}
