//! The command line: flags, scripts, reports and crash handling.
//!
//! Start at `main` below. `launch.rs` does what the flags ask for.

mod commands;
mod console;
mod crash;
mod flags;
mod launch;
mod measure;
mod script;
mod simulate;
pub mod state;

use std::io::Write;
use std::process::ExitCode;

use clap::Parser;
use directories::ProjectDirs;

pub use self::commands::ScriptCommand;
use self::console::Console;
use self::flags::Flags;
use self::launch::launch;
pub use self::script::Script;
pub use self::simulate::simulate;

/// Runs the game, and returns the exit code of the process.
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
            console.report_error(&flags::one_line(&error), false);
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
    console.report_error(&cause, has_window);
    ExitCode::FAILURE
}
