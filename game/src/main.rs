//! Lampthief, a turn-based dungeon game.
//!
//! ```text
//! input -> Command -> rules -> Events -> view -> draw list
//! ```

mod bots;
mod cli;
mod content;
mod rules;
mod screens;
mod settings;
mod state;
mod view;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use directories::ProjectDirs;
use sprightly::{App, Assets};

use crate::cli::{Flags, Simulation, Task};
use crate::rules::Run;
use crate::screens::{Play, Start};
use crate::settings::SettingsFile;

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Engine(#[from] sprightly::Error),
    #[error("cannot print the result: {0}")]
    Output(#[from] io::Error),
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
    if let Some(Task::Simulate(simulation)) = flags.task {
        return Ok(simulate(&simulation)?);
    }
    let is_set_up = flags.seed.is_some() || flags.play.is_some() || flags.floor.is_some();
    let start = Start {
        with_welcome: !is_set_up && flags.watch.is_none(),
        floor: flags.floor.unwrap_or(1),
        bot: flags.watch,
        seed: flags.seed.unwrap_or_else(Start::random_seed),
        commands: flags.play.unwrap_or_default().0,
    };
    let run = rehearse(&start);
    let has_window = !flags.state && flags.screenshot.is_none();
    let platform_folder =
        || ProjectDirs::from("", "", "lampthief").map(|folders| folders.data_dir().to_owned());
    let folder = flags.data_dir.or_else(|| platform_folder().filter(|_| has_window));
    let settings = SettingsFile::open(folder.as_deref());
    let app = screens::app(settings.settings);
    let app =
        flags.size.into_iter().fold(app, |app, (width, height)| app.window_size(width, height));
    let setup = |assets: &mut Assets| Play::new(assets, &start, settings);

    if has_window {
        app.run(setup)?;
    } else if let Some(path) = &flags.screenshot {
        screenshot(app, setup, path)?;
    }
    if flags.state {
        writeln!(io::stdout(), "{}", state::describe(&run))?;
    }
    Ok(())
}

fn simulate(&Simulation { bot, runs, seed, floor, json }: &Simulation) -> io::Result<()> {
    let report = bots::simulate(bot, runs, seed, floor);
    let text = if json { serde_json::to_string(&report)? } else { report.to_string() };
    writeln!(io::stdout(), "{text}")
}

/// Plays the opening commands on the rules alone, and tells of any that are refused.
fn rehearse(start: &Start) -> Run {
    let mut run = Run::new(start.seed, start.floor);
    for (number, &command) in (1..).zip(&start.commands) {
        if let Err(refusal) = run.play(command) {
            log::warn!("command {number} ({command}) took no turn: {}", refusal.message());
            if run.outcome().is_some() {
                break;
            }
        }
    }
    run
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
