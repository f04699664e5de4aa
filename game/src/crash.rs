//! Turns a panic into a log and a message, after the save has been written.

use std::backtrace::Backtrace;
use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;
use std::{env, fs};

use crate::content::{content, fill};

const LOG: &str = "crash.log";
/// It is there until the game has told the player of the crash on its own screen.
const UNTOLD: &str = "crash.untold";

thread_local! {
    static REPORT: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `play`. If that panics, all that it owns is dropped, which finishes any save, and the error
/// is what to tell the player. The log goes in `folder`, or else with the system's temporary files.
pub fn guard<T>(folder: Option<&Path>, play: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            let (version, system) = (env!("CARGO_PKG_VERSION"), env::consts::OS);
            REPORT.set(format!(
                "Lampthief {version} on {system}\n{info}\n{}",
                Backtrace::force_capture()
            ));
            usual(info);
        }));
    });
    panic::catch_unwind(AssertUnwindSafe(play)).map_err(|_| {
        let report = REPORT.take();
        let write = |folder: &Path| {
            fs::create_dir_all(folder)?;
            fs::write(folder.join(LOG), &report).map(|()| message(folder))
        };
        let written =
            folder.and_then(|folder| fs::write(folder.join(UNTOLD), "").and(write(folder)).ok());
        written.or_else(|| write(&env::temp_dir().join("lampthief")).ok()).unwrap_or(report)
    })
}

/// The message for a crash that the player may not have seen, as there was no terminal.
pub fn take_untold(folder: &Path) -> Option<String> {
    fs::remove_file(folder.join(UNTOLD)).ok().map(|()| message(folder))
}

fn message(folder: &Path) -> String {
    fill(&content().strings.saves.crashed, &folder.join(LOG).to_string_lossy(), "").to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::journey::Journey;
    use crate::rules::Command;
    use crate::store::Store;

    #[test]
    fn a_panic_leaves_the_last_turn_saved_and_names_its_log_then_and_at_the_next_start() {
        let folder = tempfile::tempdir().unwrap();
        let told = guard(Some(folder.path()), || {
            let (mut store, mut journey) = (Store::open(folder.path()), Journey::new(1, None));
            for _ in 0..3 {
                journey.play(Command::Wait).unwrap();
                store.save(&journey);
            }
            panic!("the wick is wet");
        });
        let (told, log) = (told.unwrap_err(), folder.path().join(LOG));
        assert!(told.contains(log.to_str().unwrap()), "{told}");
        let report = fs::read_to_string(log).unwrap();
        assert!(report.contains("crash.rs:") && report.contains("the wick is wet"), "{report}");
        assert_eq!(Store::open(folder.path()).saved().unwrap().run().turn(), 3);
        assert_eq!([(); 2].map(|()| take_untold(folder.path())), [Some(told), None]);
    }
}
