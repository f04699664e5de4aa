//! Reports which watched files have changed on disk.

use std::mem::take;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use crate::error::{Error, one_line};

/// A file counts as saved once it has been left alone this long.
const QUIET: Duration = Duration::from_millis(60);
/// How often each folder is looked up. No event tells that one is back, or that its parent moved.
const FOLDER_CHECK: Duration = Duration::from_millis(250);

/// Watches folders and not files, since many editors save by renaming a new file over the old one.
pub(super) struct Watcher {
    system: RecommendedWatcher,
    folders: HashMap<PathBuf, Folder>,
    checked: Instant,
    /// notify's thread writes to this.
    reports: Arc<Mutex<Reports>>,
    /// When each watched file last changed.
    touched: HashMap<PathBuf, Instant>,
}

#[derive(Default)]
struct Folder {
    files: HashSet<PathBuf>,
    /// That of the folder that the system watches. A watch does not pass to another at its path.
    identity: Option<Identity>,
}

#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = Option<std::time::SystemTime>;

/// What the system has reported since it was last asked.
#[derive(Default)]
struct Reports {
    touched: HashMap<PathBuf, Instant>,
    /// The paths that were removed or renamed. A new folder can take an old one's identity.
    gone: HashSet<PathBuf>,
    /// Whether the system has dropped events, so that anything may have changed.
    has_missed: bool,
}

impl Watcher {
    pub fn new() -> Result<Self, Error> {
        let reports = Arc::<Mutex<Reports>>::default();
        let shared = Arc::clone(&reports);
        let system = notify::recommended_watcher(move |event: notify::Result<Event>| match event {
            Ok(event) => lock(&shared).add(event),
            Err(cause) => log::warn!("a change to a file may have been missed: {cause}"),
        });
        let system = system.map_err(|cause| Error::Watch { cause: one_line(cause) })?;
        let (folders, touched) = Default::default();
        Ok(Self { system, folders, checked: Instant::now(), reports, touched })
    }

    /// Neither the file nor its folder need exist yet.
    pub fn watch(&mut self, file: &Path) {
        let Some(path) = file.parent() else { return };
        let folder = self.folders.entry(path.to_owned()).or_insert_with(|| {
            let mut folder = Folder::default();
            folder.watch_anew(path, &mut self.system);
            folder
        });
        folder.files.insert(file.to_owned());
    }

    /// The watched files that have changed and then settled, since the last call.
    pub fn changed(&mut self) -> Vec<PathBuf> {
        let Reports { touched, gone, has_missed } = take(&mut *lock(&self.reports));
        for (path, time) in touched {
            let folder = path.parent().and_then(|folder| self.folders.get(folder));
            if folder.is_some_and(|folder| folder.files.contains(&path)) {
                self.touched.insert(path, time);
            }
        }
        let is_due = self.checked.elapsed() >= FOLDER_CHECK;
        if is_due {
            self.checked = Instant::now();
        }
        if is_due || has_missed || !gone.is_empty() {
            for (path, folder) in &mut self.folders {
                let is_another = is_due && identity(path) != folder.identity;
                if is_another || has_missed || gone.contains(path) {
                    // The watch comes first, so that no write can fall between it and the reload.
                    folder.watch_anew(path, &mut self.system);
                    let files = folder.files.iter().filter(|file| file.exists());
                    self.touched.extend(files.map(|file| (file.clone(), Instant::now())));
                }
            }
        }
        // An export writes a sheet and then its image, so wait until every file has settled.
        if self.touched.values().any(|time| time.elapsed() < QUIET) {
            return Vec::new();
        }
        self.touched.drain().map(|(path, _)| path).collect()
    }
}

impl Folder {
    fn watch_anew(&mut self, path: &Path, system: &mut RecommendedWatcher) {
        if self.identity.is_some() {
            // This fails if the system has already dropped the watch.
            _ = system.unwatch(path);
        }
        self.identity = identity(path);
        if self.identity.is_some()
            && let Err(cause) = system.watch(path, RecursiveMode::NonRecursive)
        {
            if path.is_dir() {
                log::warn!("cannot watch {}: {cause}", path.display());
            } else {
                self.identity = None;
            }
        }
    }
}

impl Reports {
    fn add(&mut self, event: Event) {
        self.has_missed |= event.need_rescan();
        if matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))) {
            self.gone.extend(event.paths.iter().cloned());
        }
        // Ignore reads, or loading a file would trigger its own reload.
        if !event.kind.is_access() {
            self.touched.extend(event.paths.into_iter().map(|path| (path, Instant::now())));
        }
    }
}

fn lock(reports: &Mutex<Reports>) -> MutexGuard<'_, Reports> {
    reports.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `None` if there is no such folder.
fn identity(folder: &Path) -> Option<Identity> {
    let metadata = folder.metadata().ok().filter(|metadata| metadata.is_dir())?;
    cfg_select! {
        unix => {
            use std::os::unix::fs::MetadataExt;
            Some((metadata.dev(), metadata.ino()))
        }
        _ => Some(metadata.created().ok()),
    }
}

#[cfg(test)]
mod tests {
    use std::{fs, thread};

    use notify::event::Flag;

    use super::*;

    #[test]
    fn after_the_system_drops_events_every_watched_file_counts_as_changed() {
        let folder = tempfile::tempdir().unwrap();
        let files = ["a", "b", "unwatched"].map(|name| folder.path().join(name));
        files.iter().for_each(|file| fs::write(file, "").unwrap());
        let mut watcher = Watcher::new().unwrap();
        files[..2].iter().for_each(|file| watcher.watch(file));
        lock(&watcher.reports).add(Event::new(EventKind::Other).set_flag(Flag::Rescan));
        let mut changed = watcher.changed();
        thread::sleep(QUIET);
        changed.extend(watcher.changed());
        changed.sort();
        assert_eq!(changed, files[..2]);
    }
}
