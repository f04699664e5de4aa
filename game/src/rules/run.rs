//! A whole game, from its first floor to victory or death.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::generate::generate_floor;
use super::systems::player::rewards::offer_three;
use super::world::snapshot::LoadedFloor;
use super::{Blueprint, Cause, Command, Content, Dungeon, Ending, Event, Item, Kind, Kit, Refusal};

pub const LAST_FLOOR: u8 = 12;
const STAIR_HEALING: u8 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost(Cause),
}

/// One game. It holds only the current floor, and generates the next from its seed.
#[derive(Clone, Debug, Serialize)]
pub struct Run {
    pub(super) dungeon: Dungeon,
    seed: u64,
    turn: u64,
}

impl Run {
    /// Starts a run on any floor. The thief always begins with the first floor's kit.
    pub fn new(content: &'static Content, seed: u64, floor: u8) -> Self {
        let mut run = Self::from_blueprint(content, seed, generate_floor(content, seed, floor));
        offer_three(&mut run.dungeon.world, |item| matches!(item, Item::Tool(_)), true);
        run
    }

    pub fn from_blueprint(content: &'static Content, seed: u64, blueprint: Blueprint) -> Self {
        let health = content.templates[&Kind::THIEF].max_health();
        let dungeon = Dungeon::new(content, blueprint, Kit::starting(health), health);
        Self { dungeon, seed, turn: 0 }
    }

    /// Reads a serialized run. A floor that could make the rules panic or hang is an error.
    pub fn load<'de, D: Deserializer<'de>>(
        content: &'static Content,
        input: D,
    ) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        struct Loaded {
            dungeon: LoadedFloor,
            seed: u64,
            turn: u64,
        }

        let Loaded { dungeon, seed, turn } = Loaded::deserialize(input)?;
        Ok(Self { dungeon: dungeon.into_dungeon(content).map_err(de::Error::custom)?, seed, turn })
    }

    /// Carries out a command and returns what happened. Taking the stair moves to the next floor.
    pub fn play(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let events = self.dungeon.play_with_events(command)?;
        self.turn += u64::from(command.takes_a_turn());
        if self.dungeon.ending() == Some(Ending::Descended) && self.floor() < LAST_FLOOR {
            self.descend();
        }
        Ok(events)
    }

    fn descend(&mut self) {
        let (content, mut kit) = (self.dungeon.content(), *self.dungeon.kit());
        kit.add_charge();
        kit.force_offer();
        let health = (self.dungeon.health() + STAIR_HEALING).min(kit.max_health);
        let blueprint = generate_floor(content, self.seed, self.floor() + 1);
        self.dungeon = Dungeon::new(content, blueprint, kit, health);
    }

    /// Plays a command on a copy that holds only what the player knows, and returns the result.
    pub fn preview(&self, command: Command) -> Result<(Dungeon, Vec<Event>), Refusal> {
        let mut known = self.dungeon.as_known();
        let events = known.play_with_events(command)?;
        Ok((known, events))
    }

    pub fn dungeon(&self) -> &Dungeon {
        &self.dungeon
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Returns the turns played on all floors together.
    pub fn turn(&self) -> u64 {
        self.turn
    }

    /// Floors are numbered from 1.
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
