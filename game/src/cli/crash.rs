//! Turns a panic into a log and a message, after the save has been written.

use std::backtrace::Backtrace;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{env, fs};

use crate::locale::{fill, strings};

const LOG: &str = "crash.log";
/// It is there until the game has told the player of the crash on its own screen.
const NOTICE_PENDING: &str = "crash.untold";

/// Runs `play`. If that panics, all that it owns is dropped, which finishes any save, and the error
/// is what to tell the player. The log goes in `folder`, or else with the system's temporary files.
pub fn guard<T>(folder: Option<&Path>, play: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let default_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let report = format!("{info}\n{}\n", Backtrace::force_capture());
            panics().push_str(&report);
            default_hook(info);
        }));
    });
    panic::catch_unwind(AssertUnwindSafe(play)).map_err(|_| {
        let (version, system) = (env!("CARGO_PKG_VERSION"), env::consts::OS);
        let report = format!("Lampthief {version} on {system}\n{}", panics());
        let log = folder.and_then(|folder| write_in(folder, &report).ok());
        log.or_else(|| write_anywhere(&report).ok()).map_or(report, |log| message(&log))
    })
}

/// The message for a crash that the player may not have seen, as there was no terminal.
pub fn take_pending_notice(folder: &Path) -> Option<String> {
    fs::remove_file(folder.join(NOTICE_PENDING)).ok().map(|()| message(&folder.join(LOG)))
}

/// Those of every thread, as the one that ends the game may only follow from another.
fn panics() -> MutexGuard<'static, String> {
    static PANICS: Mutex<String> = Mutex::new(String::new());
    PANICS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write_in(folder: &Path, report: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join(LOG), report)?;
    fs::write(folder.join(NOTICE_PENDING), "")?;
    Ok(folder.join(LOG))
}

/// Under a new name, as other users may share the temporary folder.
fn write_anywhere(report: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("lampthief-crash-").suffix(".log").tempfile()?;
    file.write_all(report.as_bytes())?;
    Ok(file.keep()?.1)
}

fn message(log: &Path) -> String {
    fill(&strings().saves.crashed, &log.to_string_lossy(), "").to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Command;
    use crate::save::SavedRun;
    use crate::save::Store;

    #[test]
    fn a_panic_leaves_the_last_turn_saved_and_names_its_log_then_and_at_the_next_start() {
        let folder = tempfile::tempdir().unwrap();
        let told = guard(Some(folder.path()), || {
            let (mut store, mut saved_run) = (Store::open(folder.path()), SavedRun::new(1, None));
            for _ in 0..3 {
                saved_run.play(Command::Wait).unwrap();
                store.save(&saved_run);
            }
            panic!("the wick is wet");
        });
        let (told, log) = (told.unwrap_err(), folder.path().join(LOG));
        assert!(told.contains(log.to_str().unwrap()), "{told}");
        let report = fs::read_to_string(log).unwrap();
        assert!(report.contains("crash.rs:") && report.contains("the wick is wet"), "{report}");
        assert_eq!(Store::open(folder.path()).saved().unwrap().run().turn(), 3);
        assert_eq!([(); 2].map(|()| take_pending_notice(folder.path())), [Some(told), None]);
    }

    #[test]
    fn the_log_makes_its_folder_and_has_the_panic_of_another_thread() {
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join("new");
        let told = guard(Some(&folder), || {
            std::thread::spawn(|| panic!("the oil is gone")).join().map_err(panic::resume_unwind)
        });
        assert_eq!(take_pending_notice(&folder), Some(told.unwrap_err()));
        assert!(fs::read_to_string(folder.join(LOG)).unwrap().contains("the oil is gone"));
    }
}
