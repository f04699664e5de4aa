//! Does what the flags ask for: in a window, off screen, or with no screens at all.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use sprightly::{App, Assets, Pixels};

use super::flags::{Flags, Simulation, Task};
use super::{Script, crash, measure, state};
use crate::content::content;
use crate::rules::Run;
use crate::save::{Date, SavedRun, Store, random_seed};
use crate::screens;
use crate::screens::{Play, Start};
use crate::settings::SettingsFile;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Engine(#[from] sprightly::Error),
    #[error("cannot print the result: {0}")]
    Output(#[from] io::Error),
    #[error("{none}{0}", none = content().strings.saves.none)]
    NothingToContinue(String),
}

pub fn launch(flags: Flags, folder: Option<&Path>) -> Result<(), Failure> {
    match &flags.task {
        Some(Task::Simulate(simulation)) => Ok(simulate(simulation)?),
        Some(Task::Measure) => Ok(writeln!(io::stdout(), "{}", measure::frame_cost()?)?),
        None => play(flags, folder),
    }
}

fn simulate(&Simulation { bot, runs, seed, floor, json }: &Simulation) -> io::Result<()> {
    let report = super::simulate(bot, runs, seed, floor);
    let text = if json { serde_json::to_string(&report)? } else { report.to_string() };
    writeln!(io::stdout(), "{text}")
}

fn play(flags: Flags, folder: Option<&Path>) -> Result<(), Failure> {
    let has_window = flags.has_window();
    let mut store = folder.filter(|_| flags.watch.is_none()).map(Store::open).unwrap_or_default();
    let saved_run = choose_run(&flags, &mut store)?;
    let (file, script) = (SettingsFile::open(folder), flags.play.unwrap_or_default());
    if !has_window && flags.screenshot.is_none() {
        return print_state(play_without_screen(saved_run, &script, store));
    }

    let mut app = screens::app(&file.settings);
    if let Some((width, height)) = flags.size {
        app = app.window_size(width, height);
    }
    // The screens do the saving, so a game that cannot open replaces no run and keeps its notice.
    let setup = |assets: &mut Assets| {
        let notice = folder.filter(|_| has_window).and_then(crash::take_pending_notice);
        Play::new(assets, Start { saved_run, script, bot: flags.watch, notice }, file, store)
    };
    match &flags.screenshot {
        None => Ok(app.icon(Pixels::decode("icon.png", lampthief_assets::ICON_PNG)?).run(setup)?),
        Some(path) => {
            let run = screenshot(app, setup, path)?;
            if flags.state { print_state(run) } else { Ok(()) }
        }
    }
}

/// The run that the flags ask for, if they ask for one.
fn choose_run(flags: &Flags, store: &mut Store) -> Result<Option<SavedRun>, Failure> {
    if flags.resume {
        return store.saved().cloned().map(Some).ok_or_else(|| {
            let reasons = store.take_notices().into_iter().map(|notice| format!(" {notice}"));
            Failure::NothingToContinue(reasons.collect())
        });
    }
    if flags.daily {
        let today = Date::today();
        let begun = store.saved().filter(|saved| saved.daily == Some(today)).cloned();
        return Ok(begun.or_else(|| Some(SavedRun::daily(today))));
    }
    let Flags { seed, floor, play, watch, .. } = flags;
    let is_set_up = seed.is_some() || floor.is_some() || play.is_some() || watch.is_some();
    Ok(is_set_up.then(|| SavedRun::new(seed.unwrap_or_else(random_seed), *floor)))
}

/// Plays and saves with no screens. Returns the run that was played, or else the saved one.
fn play_without_screen(
    saved_run: Option<SavedRun>,
    script: &Script,
    mut store: Store,
) -> Option<Run> {
    if let Some(mut saved_run) = saved_run {
        store.save(&saved_run);
        script.perform(|order| {
            saved_run.play(order.command(saved_run.run().dungeon()))?;
            store.save(&saved_run);
            // A script would outrun the disk, and a crash would then lose many turns.
            store.flush();
            Ok(())
        });
    }
    let run = store.saved().map(|saved| saved.run().clone());
    store.finish();
    store.flush();
    store.take_notices().iter().for_each(|notice| log::warn!("{notice}"));
    run
}

/// Returns the run that is shown, or on the title screen the saved one.
fn screenshot(
    app: App,
    setup: impl FnOnce(&mut Assets) -> Result<Play, sprightly::Error>,
    path: &Path,
) -> Result<Option<Run>, sprightly::Error> {
    let mut game = app.headless(setup)?;
    while !game.game().is_settled() {
        game.skip_frame(Duration::from_millis(100));
    }
    game.frame(Duration::ZERO)?;
    game.pixels()?.save(path)?;
    Ok(game.game().run().cloned())
}

/// With no run to describe, it describes a new one.
fn print_state(run: Option<Run>) -> Result<(), Failure> {
    let run = run.unwrap_or_else(|| Run::new(random_seed(), 1));
    Ok(writeln!(io::stdout(), "{}", state::describe(&run))?)
}
