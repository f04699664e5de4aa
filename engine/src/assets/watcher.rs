//! Reports which watched files have changed on disk.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::error::{Error, one_line};

/// A file counts as saved once it has been left alone this long.
const QUIET: Duration = Duration::from_millis(60);

pub(super) struct Watcher {
    system: RecommendedWatcher,
    files: HashSet<PathBuf>,
    /// When each path last changed. notify's thread writes to this.
    touched: Arc<Mutex<HashMap<PathBuf, Instant>>>,
}

impl Watcher {
    pub fn new() -> Result<Self, Error> {
        let touched = Arc::<Mutex<HashMap<_, _>>>::default();
        let shared = Arc::clone(&touched);
        let system = notify::recommended_watcher(move |event: notify::Result<Event>| match event {
            // Ignore reads, or loading a file would trigger its own reload.
            Ok(event) if event.kind.is_access() => {}
            Ok(event) => {
                let mut touched = shared.lock().unwrap_or_else(PoisonError::into_inner);
                touched.extend(event.paths.into_iter().map(|path| (path, Instant::now())));
            }
            Err(cause) => log::warn!("a change to a file may have been missed: {cause}"),
        });
        let system = system.map_err(|cause| Error::Watch { cause: one_line(cause) })?;
        Ok(Self { system, files: HashSet::default(), touched })
    }

    /// Watches the folder, since many editors save by renaming a new file over the old one.
    pub fn watch(&mut self, file: &Path) {
        self.files.insert(file.to_owned());
        if let Some(folder) = file.parent().filter(|folder| folder.is_dir())
            && let Err(cause) = self.system.watch(folder, RecursiveMode::NonRecursive)
        {
            log::warn!("cannot watch {}: {cause}", file.display());
        }
    }

    /// The watched files that have changed and then settled, since the last call.
    pub fn changed(&self) -> Vec<PathBuf> {
        let mut touched = self.touched.lock().unwrap_or_else(PoisonError::into_inner);
        touched.retain(|path, _| self.files.contains(path));
        // An export writes a sheet and then its image, so wait until every file has settled.
        if touched.values().any(|time| time.elapsed() < QUIET) {
            return Vec::new();
        }
        touched.drain().map(|(path, _)| path).collect()
    }
}
