//! Tests of saving and loading, on real files in temporary folders.

mod faults;
mod forgeries;
mod format_1;
mod format_2;
mod format_3;
mod history;
#[cfg(unix)]
mod links;
mod replaced;
mod runs;
mod transfer;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::{NoticeKind, RunResult, SavedRun, Store};
use crate::rules::Command;

struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Saves turn 3 of a run in `run.json`, and turn 2 in the backup.
    fn with_a_run() -> (Self, SavedRun) {
        let (sandbox, mut saved_run) = (Self::new(), new_run());
        wait(&mut sandbox.open(), &mut saved_run, 3);
        (sandbox, saved_run)
    }

    fn open(&self) -> Store {
        Store::open(self.0.path())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Returns the file's new text.
    fn edit(&self, name: &str, from: &str, to: &str) -> String {
        assert!(self.read(name).contains(from));
        self.write(name, &self.read(name).replace(from, to));
        self.read(name)
    }

    fn saved_turn(&self) -> Option<u64> {
        turn(&self.open())
    }
}

/// The run is in the Warden's arena, where a thief who only waits soon dies.
fn new_run() -> SavedRun {
    SavedRun::new(23, Some(4))
}

fn wait(store: &mut Store, saved_run: &mut SavedRun, turns: usize) {
    for _ in 0..turns {
        saved_run.play(Command::Wait).unwrap();
        store.save(saved_run);
        store.flush();
    }
}

fn die(store: &mut Store, saved_run: &mut SavedRun) {
    while saved_run.run().outcome().is_none() {
        wait(store, saved_run, 1);
    }
}

fn turn(store: &Store) -> Option<u64> {
    store.saved().map(|saved_run| saved_run.run().turn())
}

fn notices(store: &mut Store) -> Vec<NoticeKind> {
    store.flush();
    store.take_notices().iter().map(|notice| notice.kind).collect()
}

fn problem(store: &Store) -> Option<NoticeKind> {
    store.problem().map(|notice| notice.kind)
}

fn results(store: &Store) -> Vec<RunResult> {
    store.profile().history.iter().map(|record| record.outcome).collect()
}
