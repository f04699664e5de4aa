//! Lampthief, a turn-based dungeon game.
//!
//! ```text
//! input -> Command -> rules -> Events -> view -> draw list
//! ```

mod bots;
mod cli;
mod content;
mod journey;
mod rules;
mod screens;
mod settings;
mod state;
mod store;
mod synth;
mod view;

use std::io::{self, Write};
use std::mem::take;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use directories::ProjectDirs;
use sprightly::{App, Assets};

use crate::cli::{Flags, Simulation, Task};
use crate::content::content;
use crate::journey::{Date, Journey};
use crate::screens::{Play, Start};
use crate::settings::SettingsFile;
use crate::store::Store;

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Engine(#[from] sprightly::Error),
    #[error("cannot print the result: {0}")]
    Output(#[from] io::Error),
    #[error("{none}{0}", none = content().strings.saves.none)]
    NothingToContinue(String),
}

fn main() -> ExitCode {
    env_logger::Builder::from_env(
        env_logger::Env::default().default_filter_or("off,lampthief=warn,sprightly=warn"),
    )
    .format(|out, record| writeln!(out, "lampthief: {}", record.args()))
    .init();
    let (cause, code) = match Flags::try_parse().map(start) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(failure)) => (failure.to_string(), 1),
        Err(error) if error.use_stderr() => (cli::one_line(&error), 2),
        Err(help) => help.exit(),
    };
    eprintln!("lampthief: {cause}");
    ExitCode::from(code)
}

fn start(flags: Flags) -> Result<(), Failure> {
    if let Some(Task::Simulate(simulation)) = &flags.task {
        return Ok(simulate(simulation)?);
    }
    let has_window = !flags.state && flags.screenshot.is_none();
    let platform_folder =
        || ProjectDirs::from("", "", "lampthief").map(|folders| folders.data_dir().to_owned());
    let folder = flags.data_dir.clone().or_else(|| platform_folder().filter(|_| has_window));
    let saves = folder.as_deref().filter(|_| flags.watch.is_none());
    let mut store = saves.map(Store::open).unwrap_or_default();
    let start = choose_start(&flags, &mut store)?;
    let settings = SettingsFile::open(folder.as_deref());
    let app = screens::app(settings.settings);
    let app =
        flags.size.into_iter().fold(app, |app, (width, height)| app.window_size(width, height));

    // The screens do the saving when there are any, so a game that cannot open replaces no run.
    let has_screens = has_window || flags.screenshot.is_some();
    let journey = rehearse(&start, if has_screens { Store::default() } else { take(&mut store) });
    let setup = |assets: &mut Assets| Play::new(assets, &start, settings, store);
    if has_window {
        app.run(setup)?;
    } else if let Some(path) = &flags.screenshot {
        screenshot(app, setup, path)?;
    }
    if flags.state {
        writeln!(io::stdout(), "{}", state::describe(journey.run()))?;
    }
    Ok(())
}

/// The saved run goes on, unless the flags ask for another.
fn choose_start(flags: &Flags, store: &mut Store) -> Result<Start, Failure> {
    let daily = flags.daily.then(Date::today);
    let is_set_up = flags.seed.is_some() || flags.play.is_some() || flags.floor.is_some();
    let is_plain = !is_set_up && daily.is_none() && flags.watch.is_none();
    let is_wanted =
        |saved: &&Journey| flags.resume || is_plain || daily.is_some() && saved.daily == daily;
    let saved = store.saved().filter(is_wanted).cloned();
    let with_welcome = is_plain && saved.is_none();
    let journey = match (saved, daily) {
        (Some(saved), _) => saved,
        _ if flags.resume => {
            let reasons = store.take_notices().into_iter().map(|notice| format!(" {notice}"));
            return Err(Failure::NothingToContinue(reasons.collect()));
        }
        (None, Some(date)) => Journey::daily(date),
        (None, None) => Journey::new(flags.seed.unwrap_or_else(Start::random_seed), flags.floor),
    };
    let commands = flags.play.clone().unwrap_or_default().0;
    Ok(Start { journey, commands, with_welcome, bot: flags.watch })
}

fn simulate(&Simulation { bot, runs, seed, floor, json }: &Simulation) -> io::Result<()> {
    let report = bots::simulate(bot, runs, seed, floor);
    let text = if json { serde_json::to_string(&report)? } else { report.to_string() };
    writeln!(io::stdout(), "{text}")
}

/// Plays and saves the opening commands with no screens, and tells of any that are refused.
fn rehearse(start: &Start, mut store: Store) -> Journey {
    let mut journey = start.journey.clone();
    store.save(&journey);
    for (number, &command) in (1..).zip(&start.commands) {
        match journey.play(command) {
            Ok(_) => store.save(&journey),
            Err(refusal) => {
                log::warn!("command {number} ({command}) took no turn: {}", refusal.message());
                if journey.run().outcome().is_some() {
                    break;
                }
            }
        }
        // A script would outrun the disk, and a crash would then lose many turns.
        store.flush();
    }
    store.finish();
    store.flush();
    store.take_notices().iter().for_each(|notice| log::warn!("{notice}"));
    journey
}

fn screenshot(
    app: App,
    setup: impl FnOnce(&mut Assets) -> Result<Play, sprightly::Error>,
    path: &Path,
) -> Result<(), sprightly::Error> {
    let mut game = app.headless(setup)?;
    while !game.game().is_settled() {
        game.skip_frame(Duration::from_millis(100));
    }
    game.frame(Duration::ZERO)?;
    game.pixels()?.save(path)
}
