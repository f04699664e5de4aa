//! Tools, relics and the kit that the thief carries from floor to floor.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

macro_rules! named {
    ($(#[$meaning:meta])* $set:ident { $($name:ident $id:literal,)* }) => {
        $(#[$meaning])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum $set { $(#[serde(rename = $id)] $name,)* }

        impl $set {
            pub const ALL: [Self; 10] = [$(Self::$name,)*];

            /// Returns the name that commands, content files and sprites use.
            pub fn id(self) -> &'static str {
                [$($id,)*][self as usize]
            }
        }
    };
}

named! {
    /// An item that can be used once, and is recharged by kindling a beacon.
    Tool {
        Flare "flare", Smoke "smoke", Hook "hook", Clacker "clacker", Pole "pole",
        Flash "flash", Pitch "pitch", Bellows "bellows", Tripod "tripod", Plunger "plunger",
    }
}

named! {
    /// An item that changes a rule for the rest of the run.
    Relic {
        Bullseye "bullseye", Heel "heel", Glass "glass", Cloak "cloak", Buckler "buckler",
        Shoulder "shoulder", Knife "knife", Purse "purse", Apron "apron", Crown "crown",
    }
}

/// The kind of target that a tool needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    Nothing,
    /// The target is a ground tile in sight and within `Tool::REACH`, with a clear line for a shot.
    Tile,
    /// The target lies exactly along one of the eight directions.
    Line,
}

impl Tool {
    pub const REACH: i32 = 5;
    /// The pole can jump this many tiles.
    pub const VAULT: RangeInclusive<i32> = 2..=3;

    pub fn aim(self) -> Aim {
        match self {
            Self::Flare | Self::Smoke | Self::Clacker | Self::Pitch => Aim::Tile,
            Self::Hook | Self::Pole | Self::Bellows => Aim::Line,
            Self::Flash | Self::Tripod | Self::Plunger => Aim::Nothing,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Item {
    #[serde(rename = "heart")]
    Healing,
    #[serde(untagged)]
    Tool(Tool),
    #[serde(untagged)]
    Relic(Relic),
}

impl Item {
    pub fn all() -> impl Iterator<Item = Self> {
        let (tools, relics) = (Tool::ALL.map(Self::Tool), Relic::ALL.map(Self::Relic));
        tools.into_iter().chain(relics).chain([Self::Healing])
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Tool(tool) => tool.id(),
            Self::Relic(relic) => relic.id(),
            Self::Healing => "heart",
        }
    }
}

/// Up to three items, of which the player takes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Offer {
    pub items: [Option<Item>; 3],
    /// Whether play can go on before the choice. Only a run's first offer can wait.
    pub can_wait: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub tool: Tool,
    pub is_ready: bool,
}

/// Everything that the thief carries from floor to floor, except current health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kit {
    pub slots: [Option<Slot>; 3],
    pub charges: u8,
    pub max_health: u8,
    pub offer: Option<Offer>,
    /// These have one bit for each relic: those held, and those spent until the next beacon.
    #[serde(with = "super::snapshot::relic_ids")]
    relics: u16,
    #[serde(with = "super::snapshot::relic_ids")]
    spent_relics: u16,
}

impl Kit {
    pub const MAX_CHARGES: u8 = 3;

    pub(in crate::rules) fn starting(max_health: u8) -> Self {
        let flare = Slot { tool: Tool::Flare, is_ready: true };
        let slots = [Some(flare), None, None];
        Self { slots, charges: 2, max_health, offer: None, relics: 0, spent_relics: 0 }
    }

    pub fn has(&self, relic: Relic) -> bool {
        self.relics >> relic as u16 & 1 == 1
    }

    pub fn relics(self) -> impl Iterator<Item = Relic> {
        Relic::ALL.into_iter().filter(move |&relic| self.has(relic))
    }

    pub fn slot(&self, tool: Tool) -> Option<Slot> {
        self.slots.into_iter().flatten().find(|slot| slot.tool == tool)
    }

    pub fn ready_tools(self) -> impl Iterator<Item = Tool> {
        self.slots.into_iter().flatten().filter(|slot| slot.is_ready).map(|slot| slot.tool)
    }

    /// Whether the thief lacks a tool or relic and has room for it. This is false for healing.
    pub(in crate::rules) fn can_take(&self, item: Item) -> bool {
        match item {
            Item::Tool(tool) => self.slot(tool).is_none() && self.slots.contains(&None),
            Item::Relic(relic) => !self.has(relic),
            Item::Healing => false,
        }
    }

    pub(in crate::rules) fn add_tool(&mut self, tool: Tool) {
        if let Some(empty) = self.slots.iter_mut().find(|slot| slot.is_none()) {
            *empty = Some(Slot { tool, is_ready: true });
        }
    }

    pub(in crate::rules) fn add_relic(&mut self, relic: Relic) {
        self.relics |= 1 << relic as u16;
    }

    pub(in crate::rules) fn add_charge(&mut self) {
        self.charges = (self.charges + 1).min(Self::MAX_CHARGES);
    }

    /// Spends a relic that works once between beacons. Returns false if it is missing or spent.
    pub(in crate::rules) fn spend(&mut self, relic: Relic) -> bool {
        let is_ready = (self.relics & !self.spent_relics) >> relic as u16 & 1 == 1;
        self.spent_relics |= u16::from(is_ready) << relic as u16;
        is_ready
    }

    /// Makes the player answer any waiting offer before the next turn.
    pub(in crate::rules) fn force_offer(&mut self) {
        self.offer = self.offer.map(|offer| Offer { can_wait: false, ..offer });
    }

    pub(in crate::rules) fn recharge(&mut self) {
        self.slots.iter_mut().flatten().for_each(|slot| slot.is_ready = true);
        self.spent_relics = 0;
    }
}
