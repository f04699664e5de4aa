//! A run together with what is saved beside it: its log, its kills and its labels.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Deserializer, Serialize};

use super::seed::{daily_seed, daily_setup, random_id};
use super::{Log, Said, Tone, today};
use crate::content;
use crate::rules::{Actor, Command, Deed, Event, Kind, LAST_FLOOR, Outcome, Refusal, Run, Setup};

const REWIND_TURNS: usize = 50;

/// This is cheap to clone, because clones share the run, the log's lines and the checkpoints.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedRun {
    /// A random number that distinguishes runs with the same seed.
    pub id: u64,
    /// The date, if this is a daily run.
    pub daily: Option<Date>,
    /// The floor that a practice run began on.
    pub practice: Option<u8>,
    pub is_assisted: bool,
    pub last_played: Date,
    /// The creatures that have been in sight.
    pub met: BTreeSet<Kind>,
    /// The number of each kind that the player saw die.
    pub kills: BTreeMap<Kind, u32>,
    pub log: Log,
    #[serde(deserialize_with = "load_run")]
    pub(super) run: Arc<Run>,
    #[serde(skip)]
    checkpoints: VecDeque<Arc<Checkpoint>>,
    /// Every command since the run was started or loaded.
    #[serde(skip)]
    commands: Vec<Command>,
}

/// The state just before a turn, which rewinding restores.
#[derive(Debug)]
struct Checkpoint {
    run: Arc<Run>,
    kills: BTreeMap<Kind, u32>,
    log_lines: usize,
    commands: usize,
}

impl SavedRun {
    /// Starts a run with the default thief and difficulty.
    pub fn new(seed: u64, practice: Option<u8>) -> Self {
        Self::with_setup(seed, practice, Setup::default())
    }

    /// If `practice` gives a floor, this is a practice run that starts there.
    pub fn with_setup(seed: u64, practice: Option<u8>, setup: Setup) -> Self {
        Self::of(Run::new(content::builtin(), seed, practice.unwrap_or(1), setup), practice)
    }

    pub fn of(run: Run, practice: Option<u8>) -> Self {
        Self {
            id: random_id(),
            daily: None,
            practice,
            is_assisted: false,
            last_played: today(),
            met: in_sight(&run).map(|who| who.kind).collect(),
            kills: BTreeMap::new(),
            log: Log::default(),
            run: Arc::new(run),
            checkpoints: VecDeque::new(),
            commands: Vec::new(),
        }
    }

    pub fn daily(date: Date) -> Self {
        Self { daily: Some(date), ..Self::with_setup(daily_seed(date), None, daily_setup(date)) }
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Plays a command, and logs its events or the reason that it was refused.
    pub fn play(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let (run, turn) = (Arc::clone(&self.run), self.run.turn());
        // This clones the floor once. The old run stays shared with checkpoints and pending saves.
        let played = Arc::make_mut(&mut self.run).play(command);
        let events = played.inspect_err(|&it| self.log.push_refusal(turn, it.into()))?;
        let in_sight_now: Vec<Actor> = in_sight(&self.run).collect();
        let mut seen: Vec<Actor> = in_sight(&run).collect();
        // After a descent, the entities in sight belong to another floor, and their ids clash.
        if self.run.floor() == run.floor() {
            seen.extend(&in_sight_now);
        }
        if command.takes_a_turn() {
            if self.checkpoints.len() == REWIND_TURNS {
                self.checkpoints.pop_front();
            }
            let (kills, log_lines) = (self.kills.clone(), self.log.lines().len());
            let (run, commands) = (Arc::clone(&run), self.commands.len());
            self.checkpoints.push_back(Arc::new(Checkpoint { run, kills, log_lines, commands }));
        }
        self.commands.push(command);
        if has_lost_kindling(&run, &self.run) {
            self.log.push(self.run.turn(), Tone::Danger, Said::KindlingLost);
        }
        let is_seen = |who: Actor| seen.iter().any(|other| other.entity == who.entity);
        for event in &events {
            self.log.record(event, &self.run, is_seen);
            if let Event::Died { who, .. } = *event
                && is_seen(who)
            {
                *self.kills.entry(who.kind).or_default() += 1;
            }
        }
        self.met.extend(in_sight_now.iter().map(|who| who.kind));
        self.last_played = today();
        Ok(events)
    }

    /// Format 1 has no tally, so this fills in the part of it that the rest of the save shows.
    pub(super) fn fill_in_tally(&mut self) {
        let (content, run) = (content::builtin(), Arc::make_mut(&mut self.run));
        let left =
            self.practice.unwrap_or(1)..run.floor() + u8::from(run.outcome() == Some(Outcome::Won));
        let is_beaten = |floor: u8| {
            left.contains(&floor) || floor == run.floor() && run.dungeon().progress().is_stair_open
        };
        let arenas = (1..=LAST_FLOOR).filter(|&floor| !content.floor(floor).bosses.is_empty());
        let bosses = arenas.filter(|&floor| is_beaten(floor)).count();
        let tally = run.tally_mut();
        tally.add(Deed::Descent, left.len() as u32);
        tally.add(Deed::Boss, bosses as u32);
        self.kills.values().for_each(|&count| tally.add(Deed::Kill, count));
    }

    /// Returns the run as it would load from its file.
    pub(super) fn without_checkpoints(&self) -> Self {
        Self { checkpoints: VecDeque::new(), commands: Vec::new(), ..self.clone() }
    }

    /// Checkpoints are not saved, so this is false just after a run is started or loaded.
    pub fn can_rewind(&self) -> bool {
        !self.checkpoints.is_empty()
    }

    /// Undoes the latest turn, even a fatal one, and permanently marks the run as assisted. Returns
    /// whether there was a turn to undo.
    pub fn rewind(&mut self) -> bool {
        let Some(checkpoint) = self.checkpoints.pop_back() else { return false };
        self.restore(&checkpoint);
        self.is_assisted = true;
        true
    }

    /// Returns the run as it was up to `turns` turns ago, and the commands that have led from there.
    pub fn last_turns(&self, turns: usize) -> Option<(Self, &[Command])> {
        let checkpoint = self.checkpoints.get(self.checkpoints.len().saturating_sub(turns))?;
        let mut earlier = self.without_checkpoints();
        earlier.restore(checkpoint);
        Some((earlier, &self.commands[checkpoint.commands..]))
    }

    fn restore(&mut self, checkpoint: &Checkpoint) {
        (self.run, self.kills) = (Arc::clone(&checkpoint.run), checkpoint.kills.clone());
        self.log.truncate(checkpoint.log_lines);
        self.commands.truncate(checkpoint.commands);
    }

    /// Opens the stair of one of the tutorial's rooms.
    pub fn open_stair(&mut self) {
        Arc::make_mut(&mut self.run).open_stair();
    }
}

/// Whether the thief had begun on a beacon, and has done something else instead of finishing.
fn has_lost_kindling(before: &Run, after: &Run) -> bool {
    let Some((beacon, _)) = before.dungeon().progress().kindling else { return false };
    let (dungeon, is_same_floor) = (after.dungeon(), after.floor() == before.floor());
    is_same_floor
        && after.outcome().is_none()
        && dungeon.progress().kindling.is_none_or(|(tile, _)| tile != beacon)
        && dungeon.pending_beacons().any(|tile| tile == beacon)
}

fn load_run<'de, D: Deserializer<'de>>(input: D) -> Result<Arc<Run>, D::Error> {
    Run::load(content::builtin(), input).map(Arc::new)
}

fn in_sight(run: &Run) -> impl Iterator<Item = Actor> {
    let dungeon = run.dungeon();
    dungeon.creatures().map(|(who, ..)| who).filter(|&who| dungeon.is_visible(who))
}
