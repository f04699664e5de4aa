//! The data folder: its lock, and the order in which its files change.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::file::{Copies, blame};
use super::format::encode;
use super::{Journey, News, Notice, Profile, Subject};
use crate::disk::write_atomically;

/// What has yet to reach the disk. A newer run or profile replaces the one that waits.
#[derive(Default)]
pub struct Backlog {
    pub profile: Option<Profile>,
    /// Runs that the profile has taken into its history.
    pub retired: Vec<Journey>,
    pub run: Option<Journey>,
}

enum Lock {
    /// The system releases it however the process ends.
    Held {
        _file: File,
    },
    /// The folder could not be written. These were its files then.
    Awaited([[Option<Vec<u8>>; 2]; 2]),
    Refused(Notice),
}

pub struct Folder {
    pub path: PathBuf,
    lock: Lock,
    run: Copies,
    profile: Copies,
}

impl Folder {
    pub fn open(path: &Path, notices: &mut Vec<Notice>) -> (Self, Option<Journey>, Profile) {
        let [mut run, mut profile] =
            [Subject::Run, Subject::Profile].map(|it| Copies::new(path, it));
        let lock =
            lock(path).unwrap_or_else(|_| Lock::Awaited([run.contents(), profile.contents()]));
        let (journey, history) = (run.load(notices), profile.load(notices));
        if let Lock::Refused(notice) = &lock {
            notices.push(notice.clone());
        }
        (Self { path: path.to_owned(), lock, run, profile }, journey, history.unwrap_or_default())
    }

    /// Why something will not be saved for as long as the game runs.
    pub fn ban(&self) -> Option<&Notice> {
        match &self.lock {
            Lock::Refused(notice) => Some(notice),
            _ => self.run.ban.as_ref().or(self.profile.ban.as_ref()),
        }
    }

    /// Whatever fails stays in the backlog, for the next call.
    pub fn write(&mut self, backlog: &mut Backlog) -> Result<(), Notice> {
        if let Lock::Awaited(contents) = &self.lock {
            self.lock = lock(&self.path).map(|lock| {
                let is_as_read = *contents == [self.run.contents(), self.profile.contents()];
                let cause = "its files have changed since they were read";
                if is_as_read {
                    lock
                } else {
                    Lock::Refused(Notice::new(News::Locked, &self.path, cause))
                }
            })?;
            if let Lock::Refused(notice) = &self.lock {
                return Err(notice.clone());
            }
        }
        if let Lock::Refused(_) = self.lock {
            *backlog = Backlog::default();
            return Ok(());
        }
        let profile_written = drain(&mut backlog.profile, |profile| self.profile.write(profile));
        // A run's files go only once the history on disk has it.
        while let Some(journey) = backlog.retired.last() {
            profile_written.clone()?;
            self.retire(journey)?;
            backlog.retired.pop();
        }
        drain(&mut backlog.run, |journey| self.run.write(journey))?;
        self.run.set_damaged_aside().and(self.profile.set_damaged_aside()).and(profile_written)
    }

    fn retire(&mut self, journey: &Journey) -> Result<(), Notice> {
        if journey.run().outcome().is_none() || self.profile.ban.is_some() {
            let path = aside_path(&self.path, journey);
            let bytes = encode(journey).map_err(io::Error::from);
            blame(&path, bytes.and_then(|bytes| write_atomically(&path, &bytes)))?;
        }
        self.run.remove()
    }
}

/// Where a run is kept once another has replaced it.
pub fn aside_path(folder: &Path, journey: &Journey) -> PathBuf {
    folder.join("replaced").join(format!("run-{}-{}.json", journey.run().seed(), journey.id))
}

fn drain<T>(
    waiting: &mut Option<T>,
    write: impl FnOnce(&T) -> Result<(), Notice>,
) -> Result<(), Notice> {
    waiting.as_ref().map_or(Ok(()), write).map(|()| *waiting = None)
}

fn lock(folder: &Path) -> Result<Lock, Notice> {
    let path = folder.join("lock");
    blame(folder, fs::create_dir_all(folder))?;
    let file = blame(&path, File::options().write(true).create(true).truncate(false).open(&path))?;
    match file.try_lock() {
        Ok(()) => Ok(Lock::Held { _file: file }),
        Err(TryLockError::WouldBlock) => {
            Ok(Lock::Refused(Notice::new(News::Locked, &path, "another copy of the game holds it")))
        }
        Err(TryLockError::Error(cause)) => Err(Notice::unwritable(&path, cause)),
    }
}
