//! Times the same jobs on sprightly-ecs, hecs and bevy_ecs.
//!
//! A library may have several ways to do a job, and its fastest one counts. Each round runs every
//! way once on a new world. The order rotates between rounds, so that clock drift and the
//! allocator's state affect all ways equally. A reported time is the median of the rounds.

mod job;
mod with_bevy;
mod with_hecs;
mod with_sprightly;

use std::process::ExitCode;

use job::{ENTITIES, Job, Way};
use serde_json::json;

const ROUNDS: usize = 51;
const USAGE: &str = "usage: compare-ecs [--json]";

/// The libraries to compare. The tables expect sprightly-ecs to be first.
const LIBRARIES: [(&str, &[Way]); 3] = [
    ("sprightly-ecs", with_sprightly::WAYS),
    ("hecs", with_hecs::WAYS),
    ("bevy_ecs", with_bevy::WAYS),
];

struct Timing {
    library: &'static str,
    way: &'static Way,
    /// Each round's time in nanoseconds per entity, sorted.
    rounds: Vec<f64>,
}

impl Timing {
    fn quartile(&self, which: usize) -> f64 {
        self.rounds[(self.rounds.len() - 1) * which / 4]
    }

    fn median(&self) -> f64 {
        self.quartile(2)
    }
}

fn measure(job: Job, name: &str) -> Result<Vec<Timing>, String> {
    let mut timings = Vec::new();
    for (library, ways) in LIBRARIES {
        let for_job = ways.iter().filter(|way| way.job == job);
        timings.extend(for_job.map(|way| Timing { library, way, rounds: Vec::new() }));
    }
    let (count, expected) = (timings.len(), (timings[0].way.run)().outcome);
    for round in 0..ROUNDS {
        for place in 0..count {
            let Timing { library, way, rounds } = &mut timings[(round + place) % count];
            let sample = (way.run)();
            if sample.outcome != expected {
                return Err(format!("{name}: {library} ({}) gives a different result", way.api));
            }
            rounds.push(sample.time.as_secs_f64() * 1e9 / ENTITIES as f64);
        }
    }
    for timing in &mut timings {
        timing.rounds.sort_by(f64::total_cmp);
    }
    Ok(timings)
}

fn fastest(timings: &[Timing]) -> [&Timing; 3] {
    LIBRARIES.map(|(library, _)| {
        let own = timings.iter().filter(|timing| timing.library == library);
        own.min_by(|a, b| a.median().total_cmp(&b.median())).expect("each library does each job")
    })
}

fn print_json(jobs: &[(&str, Vec<Timing>)]) {
    let rows = jobs.iter().flat_map(|(job, timings)| {
        fastest(timings).map(|timing| {
            json!({
                "library": timing.library,
                "job": job,
                "ns_per_entity": timing.median(),
                "quartiles": [timing.quartile(1), timing.quartile(3)],
                "api": timing.way.api,
            })
        })
    });
    rows.for_each(|row| println!("{row}"));
}

fn print_tables(jobs: &[(&str, Vec<Timing>)]) {
    println!("Nanoseconds for each of {ENTITIES} entities, as the median of {ROUNDS} rounds.\n");
    println!("| job | sprightly-ecs | hecs | bevy_ecs | ratio to the faster peer |");
    println!("|---|--:|--:|--:|--:|");
    for (job, timings) in jobs {
        let [own, hecs, bevy] = fastest(timings).map(Timing::median);
        println!("| {job} | {own:.2} | {hecs:.2} | {bevy:.2} | {:.2} |", own / hecs.min(bevy));
    }
    println!("\n| job | library | way | median | quartiles |\n|---|---|---|--:|--:|");
    for (job, timings) in jobs {
        for timing @ Timing { library, way, .. } in timings {
            let [low, median, high] = [1, 2, 3].map(|which| timing.quartile(which));
            println!("| {job} | {library} | {} | {median:.2} | {low:.2} to {high:.2} |", way.api);
        }
    }
}

fn run() -> Result<(), String> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let print = match arguments.as_slice() {
        [] => print_tables,
        [flag] if flag == "--json" => print_json,
        _ => return Err(USAGE.to_owned()),
    };
    let jobs = Job::ALL.into_iter().map(|(job, name)| Ok((name, measure(job, name)?)));
    print(&jobs.collect::<Result<Vec<_>, String>>()?);
    Ok(())
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("{message}");
            ExitCode::FAILURE
        }
    }
}
