use serde::{Deserialize, Serialize};
use sprightly_ecs::EventReader;

use super::generate::generate_floor;
use super::systems::player::beacons::offer_three;
use super::{Blueprint, Cause, Command, Dungeon, Ending, Event, Item, Kit, Refusal};
use crate::content::content;

pub const LAST_FLOOR: u8 = 12;
const STAIR_HEALING: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost(Cause),
}

/// One attempt at the game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Run {
    pub(crate) dungeon: Dungeon,
    seed: u64,
    turn: u64,
}

impl Run {
    /// A floor after the first makes it a practice run, with the first floor's kit.
    pub fn new(seed: u64, floor: u8) -> Self {
        let mut run = Self { seed, ..Self::on(generate_floor(seed, floor)) };
        offer_three(&mut run.dungeon.world, |item| matches!(item, Item::Tool(_)), true);
        run
    }

    pub(crate) fn on(blueprint: Blueprint) -> Self {
        let health = content().bestiary.named.thief.max_health();
        let dungeon = Dungeon::new(blueprint, Kit::starting(health), health);
        Self { dungeon, seed: 0, turn: 0 }
    }

    /// Does a command, and returns what happened. After `Descended`, the floor is the next one.
    pub fn play(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let mut reader = EventReader::<Event>::from_now(&self.dungeon.world);
        self.dungeon.play(command)?;
        self.turn += u64::from(command.takes_a_turn());
        let events = reader.read(&self.dungeon.world).flatten().copied().collect();
        if self.dungeon.ending() == Some(Ending::Descended) && self.floor() < LAST_FLOOR {
            self.descend();
        }
        Ok(events)
    }

    fn descend(&mut self) {
        let mut kit = *self.dungeon.kit();
        kit.add_charge();
        kit.force_offer();
        let health = (self.dungeon.health() + STAIR_HEALING).min(kit.max_health);
        self.dungeon = Dungeon::new(generate_floor(self.seed, self.floor() + 1), kit, health);
    }

    /// What a command would do, as far as the player can know.
    pub fn preview(&self, command: Command) -> Result<(Dungeon, Vec<Event>), Refusal> {
        let mut known = self.dungeon.as_known();
        let mut reader = EventReader::<Event>::from_now(&known.world);
        known.play(command)?;
        let events = reader.read(&known.world).flatten().copied().collect();
        Ok((known, events))
    }

    pub fn dungeon(&self) -> &Dungeon {
        &self.dungeon
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Turns played on all floors.
    pub fn turn(&self) -> u64 {
        self.turn
    }

    /// Counted from 1.
    pub fn floor(&self) -> u8 {
        self.dungeon.level().number
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.dungeon.ending().map(|ending| match ending {
            Ending::Descended => Outcome::Won,
            Ending::Died(cause) => Outcome::Lost(cause),
        })
    }
}
