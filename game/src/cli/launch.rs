//! Does what the flags ask for: plays in a window, takes a screenshot, or only prints.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use sprightly::{Assets, Headless, Pixels};

use super::flags::{Flags, Simulation, Task};
use super::script::Script;
use super::simulate::simulate;
use super::{crash, measure, state};
use crate::content;
use crate::locale::{Languages, speak, strings};
use crate::rules::{Run, Setup};
use crate::save::{SavedRun, Store, random_seed, today};
use crate::screens;
use crate::screens::{Play, Start};
use crate::settings::SettingsFile;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Engine(#[from] sprightly::Error),
    #[error("cannot print the result: {0}")]
    Output(#[from] io::Error),
    #[error("{none}{0}", none = strings().saves.none)]
    NothingToContinue(String),
    #[error("there is no language '{0}': give one of {1}")]
    NoLanguage(String, String),
}

pub fn launch(flags: Flags, folder: Option<&Path>) -> Result<(), Failure> {
    match &flags.task {
        Some(Task::Simulate(simulation)) => Ok(run_simulation(simulation)?),
        Some(Task::Measure) => Ok(writeln!(io::stdout(), "{}", measure::frame_cost()?)?),
        Some(Task::Strings { code }) => print_strings(code),
        None => play(flags, folder),
    }
}

fn print_strings(code: &str) -> Result<(), Failure> {
    let english = [("en", lampthief_assets::ENGLISH)];
    let all = Vec::from_iter(english.into_iter().chain(lampthief_assets::TRANSLATIONS));
    let Some((_, file)) = all.iter().find(|(own, _)| own.eq_ignore_ascii_case(code)) else {
        let codes = Vec::from_iter(all.iter().map(|&(own, _)| own)).join(", ");
        return Err(Failure::NoLanguage(code.to_owned(), codes));
    };
    Ok(io::stdout().write_all(file.text.as_bytes())?)
}

fn run_simulation(simulation: &Simulation) -> io::Result<()> {
    let report = simulate(simulation);
    let text = if simulation.json { serde_json::to_string(&report)? } else { report.to_string() };
    writeln!(io::stdout(), "{text}")
}

fn play(flags: Flags, folder: Option<&Path>) -> Result<(), Failure> {
    let has_window = flags.has_window();
    let (file, languages) = open_settings(&flags, folder)?;
    let mut store = match folder {
        Some(folder) if flags.watch.is_none() => Store::open(folder),
        _ => Store::default(),
    };
    let saved_run = choose_run(&flags, &mut store)?;
    let script = flags.play.unwrap_or_default();
    if !has_window && flags.screenshot.is_none() {
        languages.warnings(file.settings.language.as_deref());
        return print_state(play_without_screen(saved_run, &script, store));
    }

    let mut app = screens::app(&file.settings);
    if let Some((width, height)) = flags.size {
        app = app.window_size(width, height);
    }
    // This runs only once the window is open, so a failure to open replaces no saved run.
    let setup = |assets: &mut Assets| {
        let notice = if has_window { folder.and_then(crash::take_pending_notice) } else { None };
        let (bot, folder) = (flags.watch, folder.map(Path::to_owned));
        let start = Start { saved_run, bot, notice, settings: file, languages, store, folder };
        let mut play = Play::new(assets, start)?;
        script.perform(|command| match play.run() {
            Some(run) => play.play_command(command.resolve(run.dungeon())),
            None => Ok(()),
        });
        Ok(play)
    };
    match &flags.screenshot {
        None => Ok(app.icon(Pixels::decode("icon.png", lampthief_assets::ICON_PNG)?).run(setup)?),
        Some(path) => {
            let run = screenshot(app.headless(setup)?, path)?;
            if flags.state { print_state(run) } else { Ok(()) }
        }
    }
}

/// Also sets the language, so that every later message is in it.
fn open_settings(
    flags: &Flags,
    folder: Option<&Path>,
) -> Result<(SettingsFile, Languages), Failure> {
    let languages = Languages::find(folder, sys_locale::get_locales());
    let mut chosen = None;
    if let Some(code) = &flags.language {
        let codes = || Vec::from_iter(languages.all().iter().map(|it| &*it.code)).join(", ");
        let language =
            languages.get(code).ok_or_else(|| Failure::NoLanguage(code.clone(), codes()))?;
        chosen = Some(language.code.clone());
    }
    let code = chosen.or_else(|| SettingsFile::language_in(folder));
    speak(languages.choose(code.as_deref()).strings());
    let mut file = SettingsFile::open(folder);
    file.set_for_now(|settings| {
        settings.language.clone_from(&code);
        settings.whole_floor |= flags.whole_floor;
    });
    Ok((file, languages))
}

/// Returns the run that the flags ask for, or `None` to open on the title screen.
fn choose_run(flags: &Flags, store: &mut Store) -> Result<Option<SavedRun>, Failure> {
    if flags.resume {
        if let Some(saved) = store.saved() {
            return Ok(Some(saved.clone()));
        }
        let reasons = store.take_notices().into_iter().map(|notice| format!(" {notice}"));
        return Err(Failure::NothingToContinue(reasons.collect()));
    }
    if flags.daily {
        let date = today();
        let begun = store.saved().filter(|saved| saved.daily == Some(date)).cloned();
        return Ok(begun.or_else(|| Some(SavedRun::daily(date))));
    }
    let Flags { seed, floor, play, watch, .. } = flags;
    let setup = flags.setup.chosen();
    let is_set_up =
        seed.is_some() || floor.is_some() || play.is_some() || watch.is_some() || setup.is_some();
    Ok(is_set_up.then(|| {
        SavedRun::with_setup(seed.unwrap_or_else(random_seed), *floor, setup.unwrap_or_default())
    }))
}

/// Plays the script and saves. Returns the run that was played, or else the saved one.
fn play_without_screen(run: Option<SavedRun>, script: &Script, mut store: Store) -> Option<Run> {
    if let Some(mut saved_run) = run {
        store.save(&saved_run);
        script.perform(|command| {
            saved_run.play(command.resolve(saved_run.run().dungeon()))?;
            store.save(&saved_run);
            // The script waits for each save, or a crash would lose many turns.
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
fn screenshot(mut game: Headless<Play>, path: &Path) -> Result<Option<Run>, sprightly::Error> {
    while !game.game().is_settled() {
        game.skip_frame(Duration::from_millis(100));
    }
    game.game().flush_saves();
    game.frame(Duration::ZERO)?;
    game.pixels()?.save(path)?;
    Ok(game.game().run().cloned())
}

/// If there is no run, this prints a new one.
fn print_state(run: Option<Run>) -> Result<(), Failure> {
    let run =
        run.unwrap_or_else(|| Run::new(content::builtin(), random_seed(), 1, Setup::default()));
    Ok(writeln!(io::stdout(), "{}", state::describe(&run))?)
}
