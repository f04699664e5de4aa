//! The generator's input, as the files in `assets/` give it. `docs/modding.md` explains each field.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::drawing::AsciiMap;
use crate::rules::components::Trait;
use crate::rules::{Kind, Template};

/// The rooms and materials that several floors share.
#[derive(Debug, PartialEq, Eq)]
pub struct Biome {
    pub id: String,
    pub rooms: Vec<AsciiMap>,
    /// The rooms that hold a chest and its guards.
    pub set_pieces: Vec<AsciiMap>,
    /// The map symbols that a layout's windows, doors, moats and ground cover become.
    pub window: char,
    pub door: char,
    pub moat: char,
    pub cover: char,
    pub has_torches: bool,
}

/// A shape of floor. Each of its maps has slots for a biome's rooms.
pub struct Layout {
    pub maps: Vec<AsciiMap>,
}

/// A boss's floor, before the seed has varied it.
pub struct Arena {
    pub map: AsciiMap,
    pub legend: BTreeMap<char, Kind>,
    /// Each of these symbols stays in only one of its places.
    pub one_of: String,
    /// Each entry puts this many symbols, drawn from its list, on open floor.
    pub scatter: Vec<(u8, String)>,
    pub tide_turn: u64,
}

#[derive(Default)]
pub struct FloorTemplate {
    /// An index into `Content::biomes`.
    pub biome: usize,
    /// The arenas that the two ways lead to. An ordinary floor has none.
    pub bosses: Vec<Kind>,
    /// The kinds that are first met here. After floor 1, the seed swaps them within a biome.
    pub newcomers: Vec<Kind>,
    /// The budgets of one group of guards, and of one alarm's hunters.
    pub guards: u8,
    pub hunters: u8,
    /// This is added to the turn on which the tide starts.
    pub tide_turns: i8,
}

/// What a creature punishes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    Darkness,
    Light,
}

impl Role {
    pub fn fits(self, template: &Template) -> bool {
        match self {
            Self::Darkness => template.blade.is_some(),
            Self::Light => template.shot.is_some() || template.has(Trait::SeeksLight),
        }
    }
}

/// Objects that are put on open ground, where they block no way.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scatter {
    pub kind: Kind,
    pub count: u8,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectivePlan {
    /// What stands on each of the objective's sites.
    pub kind: Kind,
    pub sites: u8,
    /// The least and the most steps from the entrance, past every site, to the stairs.
    pub tour: [i32; 2],
    /// These are in percent of the floor's budgets.
    pub guards: u8,
    pub hunters: u8,
    /// This is added to the turn on which the tide starts.
    #[serde(default)]
    pub tide_turns: i8,
    /// The role that is drawn more often.
    pub guards_punish: Option<Role>,
    pub hunters_punish: Option<Role>,
    pub scatter: Option<Scatter>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Twist {
    pub first_floor: u8,
    /// These are added to the floor's budgets, in percent.
    pub guards: i16,
    pub hunters: i16,
    /// This is added to the turn on which the tide starts.
    pub tide_turns: i8,
    pub scatter: Option<Scatter>,
    /// Creatures that start away from the objective.
    pub roamers: Vec<Kind>,
    /// Whether there are no torches, and braziers start cold.
    pub is_dark: bool,
    pub guards_sleep: bool,
    /// Whether each guard patrols to another group's post.
    pub guards_walk: bool,
    /// Whether flames reach one tile less, and last half as long.
    pub has_draught: bool,
}
