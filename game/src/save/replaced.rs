//! The runs that are set aside in the `replaced` folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::file::read;
use super::format::decode;
use super::{Notice, NoticeKind, SavedRun};
use crate::platform::disk;

pub const FOLDER: &str = "replaced";

/// Where a run is kept if it was replaced unfinished, or if the profile is read-only.
pub fn replaced_path(folder: &Path, saved_run: &SavedRun) -> PathBuf {
    folder.join(FOLDER).join(format!("run-{}-{}.json", saved_run.run().seed(), saved_run.id))
}

enum Source {
    File(PathBuf),
    /// A run that was set aside since the game started. Its file may not be written yet.
    Memory(Box<SavedRun>),
}

/// The runs by id. Listing them reads no file, so a start is quick however many there are.
#[derive(Default)]
pub struct ReplacedRuns(BTreeMap<u64, Source>);

impl ReplacedRuns {
    pub fn list(data_folder: &Path) -> Self {
        let mut runs = BTreeMap::new();
        for path in disk::list(&data_folder.join(FOLDER)) {
            if let Some(id) = path.file_name().and_then(|name| id_in_name(name.to_str()?)) {
                runs.insert(id, Source::File(path));
            }
        }
        Self(runs)
    }

    pub fn ids(&self) -> impl Iterator<Item = u64> {
        self.0.keys().copied()
    }

    pub fn contains(&self, id: u64) -> bool {
        self.0.contains_key(&id)
    }

    pub fn insert(&mut self, saved_run: &SavedRun) {
        self.0.insert(saved_run.id, Source::Memory(saved_run.without_checkpoints().into()));
    }

    /// Returns `None` if no run has this id.
    pub fn load(&self, id: u64) -> Option<Result<SavedRun, Notice>> {
        Some(match self.0.get(&id)? {
            Source::Memory(saved_run) => Ok(SavedRun::clone(saved_run)),
            Source::File(path) => {
                load_file(path, id).map_err(|cause| NoticeKind::NotBroughtBack.at(path, cause))
            }
        })
    }
}

fn id_in_name(name: &str) -> Option<u64> {
    let (_seed, id) = name.strip_prefix("run-")?.strip_suffix(".json")?.split_once('-')?;
    id.parse().ok()
}

fn load_file(path: &Path, id: u64) -> Result<SavedRun, Box<dyn std::error::Error>> {
    let saved_run: SavedRun = decode(&read(path)?)?;
    if saved_run.id == id { Ok(saved_run) } else { Err("it holds another run".into()) }
}
