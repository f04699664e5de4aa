mod faults;
mod fixtures;
mod forgeries;
mod history;
mod runs;

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::{Fate, Journey, News, Store};
use crate::rules::Command;

struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With turn 3 of a run in `run.json`, and turn 2 in the copy from before.
    fn with_a_run() -> (Self, Journey) {
        let (sandbox, mut journey) = (Self::new(), new_journey());
        wait(&mut sandbox.open(), &mut journey, 3);
        (sandbox, journey)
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

/// Against the Warden, who soon kills a thief that only waits.
fn new_journey() -> Journey {
    Journey::new(7, Some(4))
}

fn wait(store: &mut Store, journey: &mut Journey, turns: usize) {
    for _ in 0..turns {
        journey.play(Command::Wait).unwrap();
        store.save(journey);
        store.flush();
    }
}

fn die(store: &mut Store, journey: &mut Journey) {
    while journey.run().outcome().is_none() {
        wait(store, journey, 1);
    }
}

fn turn(store: &Store) -> Option<u64> {
    store.saved().map(|journey| journey.run().turn())
}

fn news(store: &mut Store) -> Vec<News> {
    store.flush();
    store.take_notices().iter().map(|notice| notice.news).collect()
}

fn trouble(store: &Store) -> Option<News> {
    store.trouble().map(|notice| notice.news)
}

fn fates(store: &Store) -> Vec<Fate> {
    store.profile().history.iter().map(|record| record.outcome).collect()
}
