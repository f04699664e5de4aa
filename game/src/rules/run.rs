//! A whole game, from its first floor to victory or death.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::generate::{generate_floor, seeded_way};
use super::systems::player::objectives::open_stair;
use super::systems::player::rewards::{offer_three, receive};
use super::tally::is_under_both;
use super::world::snapshot::LoadedFloor;
use super::{
    Blueprint, Cause, Command, Content, Deed, Dungeon, Ending, Event, Item, Kind, Kit, Refusal,
    Relic, Setup, Tally,
};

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
    tally: Tally,
    /// The health lost on each floor so far. A run from save format 1 lacks its earlier floors.
    wounds: Vec<u32>,
}

impl Run {
    /// Starts a run on any floor, by the way that the seed chooses. The thief always begins with
    /// the first floor's kit.
    pub fn new(content: &'static Content, seed: u64, floor: u8, setup: Setup) -> Self {
        let blueprint = generate_floor(content, seed, floor, seeded_way(seed, floor), setup);
        let mut run = Self::from_blueprint(content, seed, blueprint);
        offer_three(&mut run.dungeon.world, |item| matches!(item, Item::Tool(_)), true);
        run
    }

    pub fn from_blueprint(content: &'static Content, seed: u64, blueprint: Blueprint) -> Self {
        let thief = &content.templates[&blueprint.level.setup.thief.kind()];
        let kit = Kit::starting(thief.max_health(), thief.tool);
        let dungeon = Dungeon::new(content, blueprint, kit, kit.max_health);
        Self { dungeon, seed, turn: 0, tally: Tally::default(), wounds: vec![0] }
    }

    /// Starts a lesson, in which the thief has a lantern, some charges and nothing else.
    pub fn lesson(content: &'static Content, blueprint: Blueprint, charges: u8) -> Self {
        let mut kit = Kit::starting(content.templates[&Kind::THIEF].max_health(), None);
        kit.charges = charges;
        let dungeon = Dungeon::new(content, blueprint, kit, kit.max_health);
        Self { dungeon, seed: 0, turn: 0, tally: Tally::default(), wounds: vec![0] }
    }

    /// Opens a lesson's stair, once it has been learnt.
    pub fn open_stair(&mut self) {
        open_stair(&mut self.dungeon.world);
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
            #[serde(default)]
            tally: Tally,
            #[serde(default)]
            wounds: Vec<u32>,
        }

        let Loaded { dungeon, seed, turn, tally, wounds } = Loaded::deserialize(input)?;
        if wounds.len() > LAST_FLOOR.into() {
            return Err(de::Error::custom("the run has more floors than there are"));
        }
        let dungeon = dungeon.into_dungeon(content).map_err(de::Error::custom)?;
        Ok(Self { dungeon, seed, turn, tally, wounds })
    }

    /// Gives the thief an item outright, to measure what it is worth.
    pub fn grant(&mut self, item: Item) {
        receive(&mut self.dungeon.world, item);
    }

    /// Carries out a command and returns what happened. Taking a stair moves to the next floor.
    pub fn play(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let (was_under_both, wounds) =
            (is_under_both(&self.dungeon), self.tally.count(Deed::Wound));
        let events = self.dungeon.play_with_events(command)?;
        self.tally.add_events(&events, &self.dungeon);
        let lost = self.tally.count(Deed::Wound) - wounds;
        if let Some(on_floor) = self.wounds.last_mut() {
            *on_floor = on_floor.saturating_add(lost);
        }
        if command.takes_a_turn() {
            self.turn += 1;
            let is_lit = self.dungeon.lighting().lit.contains(self.dungeon.thief().tile);
            self.tally.add(Deed::LitTurn, is_lit.into());
            self.tally.add(Deed::DoubleDodge, (was_under_both && lost == 0).into());
        }
        if self.dungeon.ending() == Some(Ending::Descended) {
            self.tally.add_descent(&self.dungeon, self.wounds.last() != Some(&0));
            if self.floor() < LAST_FLOOR {
                self.descend();
            }
        }
        Ok(events)
    }

    fn descend(&mut self) {
        let (content, mut kit) = (self.dungeon.content(), *self.dungeon.kit());
        kit.add_charge();
        kit.force_offer();
        let health = (self.dungeon.health() + self.stair_healing()).min(kit.max_health);
        let (number, taken) = (self.floor() + 1, self.dungeon.thief().tile);
        let way = self.dungeon.level().way_at(taken).map(|way| way.index);
        let way = way.unwrap_or_else(|| seeded_way(self.seed, number));
        let blueprint = generate_floor(content, self.seed, number, way, self.setup());
        self.dungeon = Dungeon::new(content, blueprint, kit, health);
        self.wounds.push(0);
    }

    pub fn stair_healing(&self) -> u8 {
        let change = self.dungeon.content().difficulty(self.setup().difficulty).stair_healing;
        STAIR_HEALING.saturating_add_signed(change) + u8::from(self.dungeon.kit().has(Relic::Flask))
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

    pub fn setup(&self) -> Setup {
        self.dungeon.level().setup
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn wounds(&self) -> &[u32] {
        &self.wounds
    }

    pub fn tally_mut(&mut self) -> &mut Tally {
        &mut self.tally
    }

    pub fn score(&self) -> u64 {
        self.tally.score(self.outcome() == Some(Outcome::Won), self.setup().difficulty)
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
