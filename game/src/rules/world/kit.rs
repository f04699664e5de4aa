//! What the thief carries from floor to floor.

use serde::{Deserialize, Serialize};

use crate::rules::{Item, Offer, Relic, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slot {
    pub tool: Tool,
    pub is_ready: bool,
    #[serde(default)]
    pub is_upgraded: bool,
}

impl Slot {
    fn new(tool: Tool) -> Self {
        Self { tool, is_ready: true, is_upgraded: false }
    }

    /// Returns the item that has this tool's name and icon.
    pub fn item(self) -> Item {
        if self.is_upgraded { Item::Upgrade(self.tool) } else { Item::Tool(self.tool) }
    }
}

/// Everything that the thief carries from floor to floor, except current health.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Kit {
    pub slots: [Option<Slot>; 3],
    pub charges: u8,
    pub max_health: u8,
    pub offer: Option<Offer>,
    /// These have one bit for each relic: those held, and those spent until the next recharge.
    #[serde(with = "super::snapshot::relic_ids")]
    relics: u32,
    #[serde(with = "super::snapshot::relic_ids")]
    spent_relics: u32,
}

impl Kit {
    pub const MAX_CHARGES: u8 = 3;
    pub const MAX_HEALTH: u8 = 10;

    pub(in crate::rules) fn starting(max_health: u8, tool: Option<Tool>) -> Self {
        let slots = [tool.map(Slot::new), None, None];
        Self { slots, charges: 2, max_health, offer: None, relics: 0, spent_relics: 0 }
    }

    pub fn has(&self, relic: Relic) -> bool {
        self.relics >> relic as u32 & 1 == 1
    }

    /// Whether a relic that works once between recharges has done so.
    pub fn is_spent(&self, relic: Relic) -> bool {
        self.spent_relics >> relic as u32 & 1 == 1
    }

    pub fn relics(self) -> impl Iterator<Item = Relic> {
        Relic::ALL.into_iter().filter(move |&relic| self.has(relic))
    }

    pub fn slot(&self, tool: Tool) -> Option<Slot> {
        self.slots.into_iter().flatten().find(|slot| slot.tool == tool)
    }

    /// Returns a tool's upgrade, if the thief has that, or else the tool.
    pub fn item_of(&self, tool: Tool) -> Item {
        self.slot(tool).map_or(Item::Tool(tool), |slot| slot.item())
    }

    pub fn is_upgraded(&self, tool: Tool) -> bool {
        self.slot(tool).is_some_and(|slot| slot.is_upgraded)
    }

    pub fn ready_tools(self) -> impl Iterator<Item = Tool> {
        self.slots.into_iter().flatten().filter(|slot| slot.is_ready).map(|slot| slot.tool)
    }

    /// Whether the thief lacks an item and has room for it. This is false for healing.
    pub fn can_take(&self, item: Item) -> bool {
        match item {
            Item::Tool(tool) => self.slot(tool).is_none() && self.slots.contains(&None),
            Item::Upgrade(tool) => self.slot(tool).is_some_and(|slot| !slot.is_upgraded),
            Item::Relic(relic) => !self.has(relic),
            Item::Vessel => self.max_health < Self::MAX_HEALTH,
            Item::Healing => false,
        }
    }

    pub(in crate::rules) fn add_tool(&mut self, tool: Tool) {
        if self.slot(tool).is_none()
            && let Some(empty) = self.slots.iter_mut().find(|slot| slot.is_none())
        {
            *empty = Some(Slot::new(tool));
        }
    }

    /// The upgraded tool is ready, even if it was spent.
    pub(in crate::rules) fn upgrade(&mut self, tool: Tool) {
        self.add_tool(tool);
        for slot in self.slots.iter_mut().flatten().filter(|slot| slot.tool == tool) {
            (slot.is_upgraded, slot.is_ready) = (true, true);
        }
    }

    pub(in crate::rules) fn add_relic(&mut self, relic: Relic) {
        self.relics |= 1 << relic as u32;
    }

    pub(in crate::rules) fn add_charge(&mut self) {
        self.charges = (self.charges + 1).min(Self::MAX_CHARGES);
    }

    /// Spends a relic that works once between recharges. Returns false if it is missing or spent.
    pub(in crate::rules) fn spend(&mut self, relic: Relic) -> bool {
        let is_ready = self.has(relic) && !self.is_spent(relic);
        self.spent_relics |= u32::from(is_ready) << relic as u32;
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
