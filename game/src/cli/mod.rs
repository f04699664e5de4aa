//! The command line: flags, scripts, reports and crash handling.
//!
//! Start at `main` below. `launch.rs` does what the flags ask for.

mod crash;
mod flags;
mod launch;
mod measure;
pub mod script;
mod simulate;
pub mod state;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use clap::Parser;

use self::flags::Flags;
use self::launch::{Failure, launch};
use crate::platform::{self, Console};

/// Runs the game. The exit code is 2 for a bad flag, and 1 for any other failure.
pub fn main() -> ExitCode {
    let console = Console::attach();
    platform::start_logging();
    let flags = match Flags::try_parse_from(platform::arguments()) {
        Ok(flags) => flags,
        Err(error) if error.use_stderr() => {
            console.report_error(&flags::one_line(&error), false);
            return ExitCode::from(2);
        }
        Err(help) => help.exit(),
    };
    let has_window = flags.has_window();
    let mut folder = flags.data_dir.clone();
    // A recording's moves must not be played on this player's own saved run.
    let is_playback = std::env::var_os("SPRIGHTLY_PLAY").is_some_and(|path| !path.is_empty());
    if folder.is_none() && has_window && !is_playback {
        folder = platform::data_folder();
    }
    let (cause, code) = match crash::guard(folder.as_deref(), || launch(flags, folder.as_deref())) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(bad_flag @ Failure::NoLanguage(..))) => (bad_flag.to_string(), 2),
        // The engine has shown this on the page, with advice for a browser.
        Ok(Err(Failure::Engine(_))) if platform::IS_WEB => return ExitCode::FAILURE,
        Ok(Err(failure)) => (failure.to_string(), 1),
        Err(crash) => (crash, 1),
    };
    console.report_error(&cause, has_window);
    ExitCode::from(code)
}
