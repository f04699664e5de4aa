//! The data that a run is made from. The `content` folder parses it from the files in `assets/`.

use std::collections::BTreeMap;
use std::num::NonZeroU8;

use serde::Deserialize;

use super::components::{
    Aimed, Alternates, Blade, Cry, Lifetime, Light, Lob, Pace, Ram, Rattle, Reflects, Senses, Shot,
    Summons, Throws, Trait,
};
use crate::rules::{
    Arena, Biome, Difficulty, FloorTemplate, Item, Kind, Layout, Objective, ObjectivePlan, Tool,
    Twist,
};

/// Every creature, room and floor of the game. A run is given one when it starts or is loaded.
#[derive(Default)]
pub struct Content {
    pub templates: Templates,
    pub biomes: Vec<Biome>,
    pub layouts: BTreeMap<String, Layout>,
    pub arenas: BTreeMap<Kind, Arena>,
    pub floors: Vec<FloorTemplate>,
    /// What each kind takes from a roster's budget.
    pub costs: BTreeMap<Kind, u8>,
    pub objectives: BTreeMap<Objective, ObjectivePlan>,
    pub twists: BTreeMap<String, Twist>,
    /// Each has the rules of those before it, back to the default.
    pub difficulties: Vec<Difficulty>,
}

impl Content {
    /// Floors are numbered from 1.
    pub fn floor(&self, number: u8) -> &FloorTemplate {
        &self.floors[usize::from(number) - 1]
    }

    pub fn difficulty(&self, number: u8) -> &Difficulty {
        &self.difficulties[usize::from(number)]
    }

    pub fn biome_of(&self, floor: u8) -> &Biome {
        &self.biomes[self.floor(floor).biome]
    }
}

pub type Templates = BTreeMap<Kind, Template>;

/// The components that a kind is spawned with: one table of `assets/creatures.toml`.
///
/// Read it only to spawn, or to describe a kind that has no entity. Play can change an entity's
/// components, so anything about an entity must come from those.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Template {
    pub sprite: Option<String>,
    pub cold_sprite: Option<String>,
    pub health: Option<NonZeroU8>,
    pub pace: Option<Pace>,
    pub light: Option<Light>,
    pub blade: Option<Blade>,
    pub shot: Option<Shot>,
    pub lob: Option<Lob>,
    pub ram: Option<Ram>,
    pub cry: Option<Cry>,
    pub senses: Option<Senses>,
    pub alternates: Option<Alternates>,
    pub summons: Option<SummonsTemplate>,
    pub lifetime: Option<Lifetime>,
    pub fuse: Option<u8>,
    pub rattle: Option<Rattle>,
    pub aimed: Option<Aimed>,
    pub throws: Option<Throws>,
    pub reflects: Option<Reflects>,
    /// With this thief, every flame but their own lantern or beam reaches this much farther.
    #[serde(default)]
    pub flame_reach: i8,
    /// With this thief, the tide starts this much later, except in an arena.
    #[serde(default)]
    pub tide_turns: i8,
    /// The tool that a thief starts with.
    pub tool: Option<Tool>,
    /// The items that a thief is never offered.
    #[serde(default)]
    pub spurns: Vec<Item>,
    #[serde(default)]
    pub traits: Vec<Trait>,
}

impl Template {
    /// Returns 0 for an object.
    pub fn max_health(&self) -> u8 {
        self.health.map_or(0, NonZeroU8::get)
    }

    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    /// `choice` is the floor's `Level::helpers`.
    pub(super) fn summons(&'static self, choice: u8) -> Option<Summons> {
        let SummonsTemplate { at, kinds } = self.summons.as_ref()?;
        Some(Summons { at, kinds: &kinds[usize::from(choice) % kinds.len()] })
    }
}

/// Whether `kind` exists and spawns as a creature, which is anything with health but a thief.
pub fn is_creature_kind(templates: &Templates, kind: Kind) -> bool {
    !kind.is_thief() && templates.get(&kind).is_some_and(|template| template.health.is_some())
}

/// Owns the lists that a [`Summons`] component borrows.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SummonsTemplate {
    pub at: Vec<u8>,
    /// The seed chooses one of these lists.
    pub kinds: Vec<Vec<Kind>>,
}
