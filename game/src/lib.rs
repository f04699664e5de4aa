//! Lampthief, a turn-based dungeon game.
//!
//! This library is the game's inside, and offers nothing to other programs.
//!
//! ```text
//! input -> Command -> rules -> Events -> view -> draw list
//! ```

mod bots;
mod cli;
mod console;
mod content;
mod crash;
#[doc(hidden)]
pub mod fuzzing;
mod journey;
mod measure;
mod rules;
mod screens;
mod settings;
mod speaker;
mod state;
mod store;
mod synth;
mod view;

use std::io::{self, Write};
use std::mem::take;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use directories::ProjectDirs;
use sprightly::{App, Assets, Pixels};

use crate::cli::{Flags, Simulation, Task};
use crate::console::Console;
use crate::content::content;
use crate::journey::{Date, Journey};
use crate::rules::Command;
use crate::screens::{Play, Start, random_seed};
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

#[doc(hidden)]
pub fn main() -> ExitCode {
    let console = Console::attach();
    env_logger::Builder::from_env(
        env_logger::Env::default().default_filter_or("off,lampthief=warn,sprightly=warn"),
    )
    .format(|out, record| writeln!(out, "lampthief: {}", record.args()))
    .init();
    let flags = match Flags::try_parse() {
        Ok(flags) => flags,
        Err(error) if error.use_stderr() => {
            console.complain(&cli::one_line(&error), false);
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let has_window = flags.has_window();
    let platform_folder =
        || ProjectDirs::from("", "", "lampthief").map(|folders| folders.data_dir().to_owned());
    let folder = flags.data_dir.clone().or_else(|| platform_folder().filter(|_| has_window));
    let play = || start(flags, folder.clone()).map_err(|failure| failure.to_string());
    let Err(cause) = crash::guard(folder.as_deref(), play).flatten() else {
        return ExitCode::SUCCESS;
    };
    console.complain(&cause, has_window);
    ExitCode::FAILURE
}

fn start(flags: Flags, folder: Option<PathBuf>) -> Result<(), Failure> {
    match &flags.task {
        Some(Task::Simulate(simulation)) => return Ok(simulate(simulation)?),
        Some(Task::Measure) => return Ok(writeln!(io::stdout(), "{}", measure::frame_cost()?)?),
        None => {}
    }
    let has_window = flags.has_window();
    let saves = folder.as_deref().filter(|_| flags.watch.is_none());
    let mut store = saves.map(Store::open).unwrap_or_default();
    let (journey, is_plain) = choose_journey(&flags, &mut store)?;
    let mut settings = SettingsFile::open(folder.as_deref());
    settings.warnings.extend(folder.as_deref().filter(|_| has_window).and_then(crash::take_untold));
    let app = screens::app(&settings.settings);
    let app =
        flags.size.into_iter().fold(app, |app, (width, height)| app.window_size(width, height));

    // The screens do the saving when there are any, so a game that cannot open replaces no run.
    let has_screens = has_window || flags.screenshot.is_some();
    let commands = flags.play.clone().unwrap_or_default().0;
    let rehearsed = if has_screens { Store::default() } else { take(&mut store) };
    let played = rehearse(journey.clone(), &commands, rehearsed);
    let start = Start { journey: (!is_plain).then_some(journey), commands, bot: flags.watch };
    let setup = |assets: &mut Assets| Play::new(assets, start, settings, store);
    if has_window {
        app.icon(Pixels::decode("icon.png", lampthief_assets::ICON_PNG)?).run(setup)?;
    } else if let Some(path) = &flags.screenshot {
        screenshot(app, setup, path)?;
    }
    if flags.state {
        writeln!(io::stdout(), "{}", state::describe(played.run()))?;
    }
    Ok(())
}

/// The saved run goes on, unless the flags ask for another. Also returns whether they ask for none.
fn choose_journey(flags: &Flags, store: &mut Store) -> Result<(Journey, bool), Failure> {
    let daily = flags.daily.then(Date::today);
    let is_set_up = flags.seed.is_some() || flags.play.is_some() || flags.floor.is_some();
    let is_plain = !is_set_up && !flags.resume && daily.is_none() && flags.watch.is_none();
    let is_wanted =
        |saved: &&Journey| flags.resume || is_plain || daily.is_some() && saved.daily == daily;
    let saved = store.saved().filter(is_wanted).cloned();
    let journey = match (saved, daily) {
        (Some(saved), _) => saved,
        _ if flags.resume => {
            let reasons = store.take_notices().into_iter().map(|notice| format!(" {notice}"));
            return Err(Failure::NothingToContinue(reasons.collect()));
        }
        (None, Some(date)) => Journey::daily(date),
        (None, None) => Journey::new(flags.seed.unwrap_or_else(random_seed), flags.floor),
    };
    Ok((journey, is_plain))
}

fn simulate(&Simulation { bot, runs, seed, floor, json }: &Simulation) -> io::Result<()> {
    let report = bots::simulate(bot, runs, seed, floor);
    let text = if json { serde_json::to_string(&report)? } else { report.to_string() };
    writeln!(io::stdout(), "{text}")
}

/// Plays and saves the opening commands with no screens, and tells of any that are refused.
fn rehearse(mut journey: Journey, commands: &[Command], mut store: Store) -> Journey {
    store.save(&journey);
    for (number, &command) in (1..).zip(commands) {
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
