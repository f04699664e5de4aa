//! Turns a panic into a log file and a message, after the save has been written.

use std::backtrace::Backtrace;
use std::env;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

use crate::locale::strings;
use crate::platform::disk::{remove_file, write_atomically};

const LOG: &str = "crash.log";
/// This file exists from a crash until the next start has told the player about it.
const NOTICE_PENDING: &str = "crash.untold";

/// Runs `play`. If it panics, unwinding finishes any save, and the error is a message for the
/// player. The crash log goes in `folder`, or else in the system's temporary folder.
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

/// Returns the message for the previous crash once, since there may have been no terminal then.
pub fn take_pending_notice(folder: &Path) -> Option<String> {
    remove_file(&folder.join(NOTICE_PENDING)).ok().map(|()| message(&folder.join(LOG)))
}

/// Holds the reports of every thread's panics, since one panic may only be the result of another.
fn panics() -> MutexGuard<'static, String> {
    static PANICS: Mutex<String> = Mutex::new(String::new());
    PANICS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write_in(folder: &Path, report: &str) -> io::Result<PathBuf> {
    write_atomically(&folder.join(LOG), report.as_bytes())?;
    write_atomically(&folder.join(NOTICE_PENDING), &[])?;
    Ok(folder.join(LOG))
}

/// Writes a temporary file with a unique name, since other users may share the folder.
fn write_anywhere(report: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("lampthief-crash-").suffix(".log").tempfile()?;
    file.write_all(report.as_bytes())?;
    Ok(file.keep()?.1)
}

fn message(log: &Path) -> String {
    strings().saves.crashed(&*log.to_string_lossy())
}
