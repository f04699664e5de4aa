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
mod disk;
#[doc(hidden)]
pub mod fuzzing;
mod journey;
mod launch;
mod measure;
mod rules;
mod screens;
mod script;
mod settings;
mod speaker;
mod state;
mod store;
mod synth;
mod view;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use directories::ProjectDirs;

use crate::cli::Flags;
use crate::console::Console;
use crate::launch::launch;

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
    let play = || launch(flags, folder.as_deref()).map_err(|failure| failure.to_string());
    let Err(cause) = crash::guard(folder.as_deref(), play).flatten() else {
        return ExitCode::SUCCESS;
    };
    console.complain(&cause, has_window);
    ExitCode::FAILURE
}
