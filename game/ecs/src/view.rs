//! Lists an entity's components, for debuggers and inspectors.

use std::fmt;

use crate::storage::{Location, Storage};
use crate::{Entity, NoSuchEntity, World};

/// # Inspection
impl World {
    /// Returns a view of all of an entity's components, with their names and values.
    ///
    /// ```
    /// # let mut world = sprightly_ecs::World::new();
    /// #[derive(Clone, Debug)]
    /// struct Health(u32);
    /// #[derive(Clone, Debug)]
    /// struct Asleep;
    ///
    /// let rat = world.spawn((Health(3), Asleep));
    /// world.set_enabled::<Asleep>(rat, false)?;
    ///
    /// let view = world.view(rat)?;
    /// assert_eq!(format!("{view:?}"), "0v1 {Asleep (off): Asleep, Health: Health(3)}");
    /// assert_eq!(view.components().filter(|c| c.is_enabled()).count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn view(&self, entity: Entity) -> Result<EntityView<'_>, NoSuchEntity> {
        let at = self.storage.layout.locate(entity)?;
        Ok(EntityView { storage: &self.storage, entity, at })
    }
}

/// One entity's components, whatever their types. See [`World::view`].
#[derive(Clone, Copy)]
pub struct EntityView<'w> {
    storage: &'w Storage,
    entity: Entity,
    at: Location,
}

impl<'w> EntityView<'w> {
    /// The entity that this view describes.
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// The entity's components, sorted by name. Disabled ones are included.
    pub fn components(&self) -> impl ExactSizeIterator<Item = ComponentView<'w>> + use<'w> {
        let Storage { layout, stores, .. } = self.storage;
        let (table, row) = (layout.table(self.at.table), self.at.row as usize);
        let views = table.members().iter().map(|member| {
            let store = stores[member.component.index()].erased();
            ComponentView {
                type_name: store.name(),
                value: store.value(member.column as usize, row),
                enabled: table.is_enabled(member.component, row),
            }
        });
        let mut views: Vec<_> = views.collect();
        views.sort_by_key(|view| (view.name(), view.type_name));
        views.into_iter()
    }
}

impl fmt::Debug for EntityView<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.entity)?;
        let mut map = f.debug_map();
        for component in self.components() {
            let state = if component.enabled { "" } else { " (off)" };
            map.entry(&format_args!("{}{state}", component.name()), component.value);
        }
        map.finish()
    }
}

/// One component of an [`EntityView`].
#[derive(Clone, Copy, Debug)]
pub struct ComponentView<'w> {
    type_name: &'static str,
    value: &'w dyn fmt::Debug,
    enabled: bool,
}

impl<'w> ComponentView<'w> {
    /// The type's name without its module path, such as `Health`. It is meant for display.
    pub fn name(&self) -> &'static str {
        let is_path = |c: char| c.is_alphanumeric() || "_:{}".contains(c);
        let path = self.type_name.split(|c| !is_path(c)).next().unwrap_or_default();
        &self.type_name[path.rfind("::").map_or(0, |colons| colons + 2)..]
    }

    /// The type's name as [`std::any::type_name`] gives it, such as `game::rules::Health`.
    pub fn type_name(&self) -> &'static str {
        self.type_name
    }

    /// The value, to print with `{:?}`.
    pub fn value(&self) -> &'w dyn fmt::Debug {
        self.value
    }

    /// Whether the component is [enabled](World::set_enabled).
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }
}
