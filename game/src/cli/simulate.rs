//! The `simulate` subcommand, which plays many runs with one bot and reports the results.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use std::{fmt, panic, thread};

use indicatif::ProgressBar;
use serde::Serialize;

use super::flags::Simulation;
use crate::bots::Bot;
use crate::content;
use crate::rules::{Deed, Item, LAST_FLOOR, Outcome, Run, Tally};

struct Record {
    outcome: Outcome,
    turns: u64,
    floor: u8,
    tally: Tally,
    first_floor_choices: u32,
    time: Duration,
    /// For each turn, the time taken to clone the floor and play the command on the clone.
    turn_times: Vec<Duration>,
}

/// The JSON that `simulate` prints. Fields may be added, but never changed or removed.
#[derive(Debug, Serialize)]
pub struct Report {
    bot: &'static str,
    thief: &'static str,
    difficulty: u8,
    items: Vec<Item>,
    seed: u64,
    runs: u64,
    wins: u64,
    /// The total over all runs.
    turns: u64,
    median_turns: u64,
    median_winning_turns: Option<u64>,
    /// The items other than healing that the median win took, in all and on its first floor.
    median_winning_choices: Option<u32>,
    median_winning_first_floor_choices: Option<u32>,
    /// These are totals over all runs too.
    lit_turns: u64,
    kills: u64,
    wounds: u64,
    /// The number of runs that ended on each floor, starting with floor 1.
    floors_reached: Vec<u64>,
    causes_of_death: BTreeMap<String, u64>,
    seconds_a_run: f64,
    clone_and_turn_median_us: f64,
    clone_and_turn_p99_us: f64,
}

fn play(simulation: &Simulation, seed: u64) -> Record {
    let &Simulation { bot: kind, floor, .. } = simulation;
    let setup = simulation.setup.chosen().unwrap_or_default();
    let started = Instant::now();
    let (mut run, mut bot) =
        (Run::new(content::builtin(), seed, floor, setup), Bot::new(kind, seed));
    for &item in &simulation.items {
        run.grant(item);
    }
    let mut first_floor_choices = 0;
    let (mut scratch, mut turn_times) = (run.dungeon().clone(), Vec::new());
    loop {
        if run.floor() == floor {
            first_floor_choices = run.tally().count(Deed::Choice);
        }
        if let Some(outcome) = run.outcome() {
            let (turns, floor, time) = (run.turn(), run.floor(), started.elapsed());
            let tally = run.tally().clone();
            return Record { outcome, turns, floor, tally, first_floor_choices, time, turn_times };
        }
        let command = bot.choose(&run);
        let before = Instant::now();
        scratch.clone_from(run.dungeon());
        scratch.play(command).ok();
        if command.takes_a_turn() {
            turn_times.push(before.elapsed());
        }
        if let Err(refusal) = run.play(command) {
            panic!("the {kind:?} bot chose {command} on seed {seed}: {refusal:?}");
        }
    }
}

/// Plays the seeds `seed`, `seed + 1` and so on, using every core.
pub fn simulate(simulation: &Simulation) -> Report {
    let &Simulation { runs, seed, .. } = simulation;
    let (progress, next) = (ProgressBar::new(runs), AtomicU64::new(0));
    let work = || {
        let mut records = Vec::new();
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && index < runs
        {
            records.push(play(simulation, seed.wrapping_add(index)));
            progress.inc(1);
        }
        records
    };
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let records: Vec<Record> = thread::scope(|scope| {
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        let finish = |worker: thread::ScopedJoinHandle<'_, _>| {
            worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        };
        workers.into_iter().flat_map(finish).collect()
    });
    progress.finish_and_clear();
    summarize(simulation, &records)
}

fn percentile<T: Ord + Copy>(values: impl Iterator<Item = T>, percent: usize) -> Option<T> {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values.get(values.len() * percent / 100).copied()
}

fn summarize(simulation: &Simulation, records: &[Record]) -> Report {
    let wins = || records.iter().filter(|record| record.outcome == Outcome::Won);
    let mut floors_reached = vec![0; LAST_FLOOR.into()];
    let mut causes_of_death = BTreeMap::new();
    for record in records {
        floors_reached[usize::from(record.floor) - 1] += 1;
        if let Outcome::Lost(cause) = record.outcome {
            *causes_of_death.entry(cause.id().to_owned()).or_default() += 1;
        }
    }
    let microseconds = |percent| {
        let times = records.iter().flat_map(|record| record.turn_times.iter().copied());
        percentile(times, percent).unwrap_or_default().as_nanos() as f64 / 1e3
    };
    let time: Duration = records.iter().map(|record| record.time).sum();
    let total = |deed| records.iter().map(|record| u64::from(record.tally.count(deed))).sum();
    let setup = simulation.setup.chosen().unwrap_or_default();
    Report {
        bot: simulation.bot.name(),
        thief: setup.thief.id(),
        difficulty: setup.difficulty,
        items: simulation.items.clone(),
        seed: simulation.seed,
        runs: records.len() as u64,
        wins: wins().count() as u64,
        turns: records.iter().map(|record| record.turns).sum(),
        median_turns: percentile(records.iter().map(|record| record.turns), 50).unwrap_or(0),
        median_winning_turns: percentile(wins().map(|record| record.turns), 50),
        median_winning_choices: percentile(wins().map(|it| it.tally.count(Deed::Choice)), 50),
        median_winning_first_floor_choices: percentile(wins().map(|it| it.first_floor_choices), 50),
        lit_turns: total(Deed::LitTurn),
        kills: total(Deed::Kill),
        wounds: total(Deed::Wound),
        floors_reached,
        causes_of_death,
        seconds_a_run: time.as_secs_f64() / records.len().max(1) as f64,
        clone_and_turn_median_us: microseconds(50),
        clone_and_turn_p99_us: microseconds(99),
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list =
            |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
        let floors = self.floors_reached.iter().zip(1..).filter(|(runs, _)| **runs > 0);
        let floors = list(floors.map(|(runs, floor)| format!("{runs} on {floor}")).collect());
        let mut causes: Vec<_> = self.causes_of_death.iter().collect();
        causes.sort_by_key(|(_, runs)| std::cmp::Reverse(**runs));
        let causes = list(causes.iter().map(|(cause, runs)| format!("{cause} {runs}")).collect());
        let percent = 100.0 * self.wins as f64 / self.runs.max(1) as f64;

        writeln!(out, "bot             {}", self.bot)?;
        writeln!(out, "thief           {}, at difficulty {}", self.thief, self.difficulty)?;
        for item in &self.items {
            writeln!(out, "given           {}", item.id())?;
        }
        let Self { runs, seed, seconds_a_run, .. } = self;
        writeln!(out, "runs            {runs} from seed {seed}, {seconds_a_run:.2} s each")?;
        writeln!(out, "wins            {} ({percent:.1}%)", self.wins)?;
        write!(out, "median turns    {}", self.median_turns)?;
        if let Some(turns) = self.median_winning_turns {
            write!(out, ", and {turns} in a win")?;
        }
        writeln!(out)?;
        if let Some((all, first)) =
            self.median_winning_choices.zip(self.median_winning_first_floor_choices)
        {
            writeln!(out, "items taken     {all} in the median win, {first} on its first floor")?;
        }
        let [lit, kills, wounds] = [self.lit_turns, self.kills, self.wounds]
            .map(|it| 100.0 * it as f64 / self.turns.max(1) as f64);
        writeln!(out, "in 100 turns    {lit:.1} lit, {kills:.1} kills, {wounds:.2} health lost")?;
        writeln!(out, "last floor      {floors}")?;
        writeln!(out, "killed by       {causes}")?;
        let (median, slowest) = (self.clone_and_turn_median_us, self.clone_and_turn_p99_us);
        write!(
            out,
            "clone and turn  {median:.1} µs at the median, {slowest:.1} µs at the 99th percentile"
        )
    }
}
