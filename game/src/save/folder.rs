//! The data folder: its lock, and the order in which its files are written.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::file::{SaveFile, with_path};
use super::format::encode;
use super::{FileKind, Notice, NoticeKind, Profile, SavedRun};
use crate::disk::write_atomically;

/// The data that is waiting to be written. A newer run or profile replaces the waiting one.
#[derive(Default)]
pub struct Backlog {
    pub profile: Option<Profile>,
    /// The runs that have moved to the profile's history, and whose files must be removed.
    pub archived: Vec<SavedRun>,
    pub run: Option<SavedRun>,
}

enum Lock {
    /// The operating system releases the lock when the process ends, even in a crash.
    Held {
        _file: File,
    },
    /// Locking failed, and will be tried again. This holds the files' bytes from that time.
    Pending([[Option<Vec<u8>>; 2]; 2]),
    Refused(Notice),
}

pub struct Folder {
    pub path: PathBuf,
    lock: Lock,
    run: SaveFile,
    profile: SaveFile,
}

impl Folder {
    pub fn open(path: &Path, notices: &mut Vec<Notice>) -> (Self, Option<SavedRun>, Profile) {
        let mut run = SaveFile::new(path, FileKind::Run);
        let mut profile = SaveFile::new(path, FileKind::Profile);
        let lock = lock(path).unwrap_or_else(|_| Lock::Pending([run.bytes(), profile.bytes()]));
        let (saved_run, history) = (run.load(notices), profile.load(notices));
        if let Lock::Refused(notice) = &lock {
            notices.push(notice.clone());
        }
        (Self { path: path.to_owned(), lock, run, profile }, saved_run, history.unwrap_or_default())
    }

    /// Returns the reason, if any, that some file cannot be saved until the game restarts.
    pub fn read_only_reason(&self) -> Option<&Notice> {
        match &self.lock {
            Lock::Refused(notice) => Some(notice),
            _ => self.run.read_only_reason.as_ref().or(self.profile.read_only_reason.as_ref()),
        }
    }

    /// A failed write stays in the backlog. Data for a locked or read-only save is dropped.
    pub fn write(&mut self, backlog: &mut Backlog) -> Result<(), Notice> {
        if let Lock::Pending(contents) = &self.lock {
            let lock = lock(&self.path)?;
            self.lock = if *contents == [self.run.bytes(), self.profile.bytes()] {
                lock
            } else {
                let cause = "its files have changed since they were read";
                Lock::Refused(NoticeKind::Locked.at(&self.path, cause))
            };
            if let Lock::Refused(notice) = &self.lock {
                return Err(notice.clone());
            }
        }
        if let Lock::Refused(_) = self.lock {
            *backlog = Backlog::default();
            return Ok(());
        }
        let profile_written = self.profile.write_pending(&mut backlog.profile);
        // A run's files are removed only after the history that records it is on disk.
        while let Some(saved_run) = backlog.archived.last() {
            profile_written.clone()?;
            self.archive(saved_run)?;
            backlog.archived.pop();
        }
        self.run.write_pending(&mut backlog.run)?;
        self.run.quarantine_damaged().and(self.profile.quarantine_damaged()).and(profile_written)
    }

    fn archive(&mut self, saved_run: &SavedRun) -> Result<(), Notice> {
        if saved_run.run().outcome().is_none() || self.profile.read_only_reason.is_some() {
            let path = replaced_path(&self.path, saved_run);
            let bytes = encode(saved_run).map_err(io::Error::from);
            with_path(&path, bytes.and_then(|bytes| write_atomically(&path, &bytes)))?;
        }
        self.run.remove()
    }
}

/// Where a run is kept if it was replaced unfinished, or if the profile is read-only.
pub fn replaced_path(folder: &Path, saved_run: &SavedRun) -> PathBuf {
    folder.join("replaced").join(format!("run-{}-{}.json", saved_run.run().seed(), saved_run.id))
}

fn lock(folder: &Path) -> Result<Lock, Notice> {
    let path = folder.join("lock");
    with_path(folder, fs::create_dir_all(folder))?;
    let file = File::options().write(true).create(true).truncate(false).open(&path);
    let file = with_path(&path, file)?;
    match file.try_lock() {
        Ok(()) => Ok(Lock::Held { _file: file }),
        Err(TryLockError::WouldBlock) => {
            Ok(Lock::Refused(NoticeKind::Locked.at(&path, "another copy of the game holds it")))
        }
        Err(TryLockError::Error(cause)) => Err(NoticeKind::Unwritable.at(&path, cause)),
    }
}
