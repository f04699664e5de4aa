//! The player's profile: the history of past runs, and what else is kept between them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::BitOr;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{SavedRun, Unlocks};
use crate::rules::{Item, Kind, Outcome, Relic, Setup, Tally, Tool};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// The oldest run comes first.
    pub history: Vec<Record>,
    /// The creatures that have been in sight in any run.
    pub met: BTreeSet<Kind>,
    pub is_tutorial_done: bool,
    /// The things that the player has had a line about, by the id of their message.
    #[serde(default)]
    pub told: BTreeSet<String>,
    /// The thief and the difficulty that were last chosen.
    #[serde(default)]
    pub setup: Setup,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum RunResult {
    Won,
    Lost,
    Abandoned,
}

/// A run in the history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub id: u64,
    pub seed: u64,
    pub daily: Option<Date>,
    /// The floor that a practice run began on.
    pub practice: Option<u8>,
    pub is_assisted: bool,
    /// The day of the run's last command.
    pub ended: Date,
    pub outcome: RunResult,
    /// The `Cause::id` of what killed the thief.
    pub cause: Option<String>,
    pub floor: u8,
    pub turns: u64,
    pub tools: Vec<Tool>,
    pub relics: Vec<Relic>,
    pub kills: BTreeMap<Kind, u32>,
    /// A record from save format 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub details: Option<Details>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    pub setup: Setup,
    pub score: u64,
    pub tally: Tally,
    /// The health lost on each floor.
    pub wounds: Vec<u32>,
    /// The tools that were upgraded.
    pub upgrades: Vec<Tool>,
}

impl Record {
    /// A run that is still in play counts as abandoned.
    pub fn of(saved_run: &SavedRun) -> Self {
        let (run, kit) = (saved_run.run(), saved_run.run().dungeon().kit());
        let (outcome, cause) = match run.outcome() {
            Some(Outcome::Won) => (RunResult::Won, None),
            Some(Outcome::Lost(cause)) => (RunResult::Lost, Some(cause.id().to_owned())),
            None => (RunResult::Abandoned, None),
        };
        let tools = Vec::from_iter(kit.slots.iter().flatten().map(|slot| slot.tool));
        let details = Details {
            setup: run.setup(),
            score: run.score(),
            tally: run.tally().clone(),
            wounds: run.wounds().to_vec(),
            upgrades: tools.iter().copied().filter(|&tool| kit.is_upgraded(tool)).collect(),
        };
        Self {
            id: saved_run.id,
            seed: run.seed(),
            daily: saved_run.daily,
            practice: saved_run.practice,
            is_assisted: saved_run.is_assisted,
            ended: saved_run.last_played,
            outcome,
            cause,
            floor: run.floor(),
            turns: run.turn(),
            tools,
            relics: kit.relics().collect(),
            kills: saved_run.kills.clone(),
            details: Some(details),
        }
    }

    /// The id for this record where another ending of its run has the first. Each of the two ids
    /// leads to the other, so that no import adds it twice.
    fn second_id(&self) -> u64 {
        let ending = [self.turns, self.outcome as u64].map(u64::to_le_bytes);
        self.id ^ u64::from(crc32fast::hash(ending.as_flattened()) | 1)
    }

    pub fn setup(&self) -> Setup {
        self.details.as_ref().map(|details| details.setup).unwrap_or_default()
    }

    /// Yields the tools, upgraded or not, and then the relics.
    pub fn items(&self) -> impl Iterator<Item = Item> {
        let upgrades = self.details.as_ref().map_or(&[][..], |details| &details.upgrades);
        let item = move |&tool| {
            if upgrades.contains(&tool) { Item::Upgrade(tool) } else { Item::Tool(tool) }
        };
        self.tools.iter().map(item).chain(self.relics.iter().map(|&relic| Item::Relic(relic)))
    }
}

impl Profile {
    pub(super) fn has_finished(&self, id: u64) -> bool {
        self.history.iter().any(|record| record.id == id && record.outcome != RunResult::Abandoned)
    }

    /// Takes back the record of a run that is in play again. Returns whether there was one.
    pub(super) fn remove_abandoned(&mut self, id: u64) -> bool {
        let count = self.history.len();
        self.history.retain(|record| record.id != id || record.outcome != RunResult::Abandoned);
        self.history.len() < count
    }

    /// Recording a run again replaces its record, so a crash cannot make it count twice.
    pub(super) fn record(&mut self, saved_run: &SavedRun) {
        self.met.extend(&saved_run.met);
        self.history.retain(|record| record.id != saved_run.id);
        self.history.push(Record::of(saved_run));
    }

    /// Adds what another profile has. `in_play` is the record that the saved run would have.
    ///
    /// A run that was played on to its end elsewhere has ended here too. If the two copies took
    /// different courses, each has a record.
    pub(super) fn merge(&mut self, other: Self, in_play: Option<Record>) {
        let mut places = BTreeMap::from_iter(self.history.iter().map(|it| it.id).zip(0..));
        for mut theirs in other.history {
            let find = |id| {
                let recorded = places.get(&id).map(|&place: &usize| &self.history[place]);
                in_play.as_ref().filter(|it| it.id == id).or(recorded)
            };
            let is_same = |ours: &Record| *ours == Record { id: ours.id, ..theirs.clone() };
            if [theirs.id, theirs.second_id()].into_iter().filter_map(find).any(is_same) {
                continue;
            }
            match find(theirs.id) {
                None => {}
                Some(_) if theirs.outcome == RunResult::Abandoned => continue,
                Some(ours)
                    if ours.outcome == RunResult::Abandoned && ours.turns <= theirs.turns => {}
                Some(_) => theirs.id = theirs.second_id(),
            }
            match *places.entry(theirs.id).or_insert(self.history.len()) {
                place if place < self.history.len() => self.history[place] = theirs,
                _ => self.history.push(theirs),
            }
        }
        self.history.sort_by_key(|record| record.ended);
        self.met.extend(other.met);
        self.told.extend(other.told);
        self.is_tutorial_done |= other.is_tutorial_done;
    }

    /// Returns what every run but one has earned.
    pub(super) fn unlocks_without(&self, id: Option<u64>) -> Unlocks {
        let others = self.history.iter().filter(|record| Some(record.id) != id);
        others.map(Unlocks::of).fold(Unlocks::default(), Unlocks::bitor)
    }
}
