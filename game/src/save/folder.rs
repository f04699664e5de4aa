//! The data folder: its lock, and the order in which its files are written.

use std::io;
use std::path::{Path, PathBuf};

use super::file::{SaveFile, with_path};
use super::format::encode;
use super::replaced::{self, replaced_path};
use super::{FileKind, Notice, NoticeKind, Profile, SavedRun};
use crate::platform::disk::{self, create_folder, remove_file, remove_litter, write_atomically};

/// The data that is waiting to be written. A newer run or profile replaces the waiting one.
#[derive(Default)]
pub struct Backlog {
    /// The last turn of a run that was archived before that turn was written.
    pub last_turn: Option<SavedRun>,
    pub profile: Option<Profile>,
    /// The runs that have moved to the profile's history, each only once.
    pub archived: Vec<SavedRun>,
    /// Whether `run.json` and its backup hold an archived run, and so must be removed.
    pub is_run_archived: bool,
    pub run: Option<SavedRun>,
    /// Whether to delete the runs that are set aside, to make room.
    pub clears_replaced: bool,
}

impl Backlog {
    fn is_empty(&self) -> bool {
        let has_data = self.run.is_some() || self.profile.is_some() || !self.archived.is_empty();
        !(has_data || self.is_run_archived || self.clears_replaced)
    }

    pub fn archive(&mut self, runs: impl IntoIterator<Item = SavedRun>, profile: Profile) {
        for saved_run in runs {
            self.archived.retain(|earlier| earlier.id != saved_run.id);
            self.archived.push(saved_run);
        }
        self.profile = Some(profile);
    }
}

enum Lock {
    Held(disk::Lock),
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
    /// Also returns the good copies of the run, the latest first, and the profile.
    pub fn open(path: &Path, notices: &mut Vec<Notice>) -> (Self, Vec<SavedRun>, Profile) {
        let mut run = SaveFile::new(path, FileKind::Run);
        let mut profile = SaveFile::new(path, FileKind::Profile);
        let lock = lock(path).unwrap_or_else(|_| Lock::Pending([run.bytes(), profile.bytes()]));
        let runs = run.load(notices);
        let history = profile.load(notices).into_iter().next().unwrap_or_default();
        if let Lock::Refused(notice) = &lock {
            notices.push(notice.clone());
        }
        (Self { path: path.to_owned(), lock, run, profile }, runs, history)
    }

    /// Returns the reason, if any, that some file cannot be saved until the game restarts.
    pub fn read_only_reason(&self) -> Option<&Notice> {
        match &self.lock {
            Lock::Refused(notice) => Some(notice),
            _ => self.run.read_only_reason.as_ref().or(self.profile.read_only_reason.as_ref()),
        }
    }

    /// A failed write stays in the backlog. Data for a locked or read-only save is dropped.
    /// `notices` gains one for each run that is now set aside.
    pub fn write(
        &mut self,
        backlog: &mut Backlog,
        notices: &mut Vec<Notice>,
    ) -> Result<(), Notice> {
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
        if let Lock::Held(lock) = &mut self.lock
            && !backlog.is_empty()
            && !lock.renew()
        {
            let notice = NoticeKind::Locked.at(&self.path, "another copy of the game has saved");
            self.lock = Lock::Refused(notice.clone());
            return Err(notice);
        }
        if let Lock::Refused(_) = self.lock {
            *backlog = Backlog::default();
            return Ok(());
        }
        if std::mem::take(&mut backlog.clears_replaced) {
            for path in disk::list(&self.path.join(replaced::FOLDER)) {
                with_path(&path, remove_file(&path))?;
            }
        }
        // Without this, a kill after the next step would leave a run both in play and finished. A
        // failure is ignored, since the history is smaller and may still fit on the disk.
        self.run.write_pending(&mut backlog.last_turn.take()).ok();
        let profile_written = self.profile.write_pending(&mut backlog.profile);
        // A run's files are removed only after its record and any copy of it are on disk.
        while let Some(saved_run) = backlog.archived.last() {
            profile_written.clone()?;
            self.archive(saved_run)?;
            // While the disk was failing, the run may have been brought back already.
            let is_back = backlog.run.as_ref().is_some_and(|run| run.id == saved_run.id);
            if saved_run.run().outcome().is_none() && !is_back {
                notices.push(
                    NoticeKind::Replaced.at(&replaced_path(&self.path, saved_run), "written"),
                );
            }
            backlog.archived.pop();
        }
        if backlog.is_run_archived {
            profile_written.clone()?;
            self.run.remove()?;
            backlog.is_run_archived = false;
        }
        self.run.write_pending(&mut backlog.run)?;
        self.run.quarantine_damaged().and(self.profile.quarantine_damaged()).and(profile_written)
    }

    fn archive(&self, saved_run: &SavedRun) -> Result<(), Notice> {
        let path = replaced_path(&self.path, saved_run);
        if saved_run.run().outcome().is_some() && self.profile.read_only_reason.is_none() {
            // A run that was brought back keeps its copy until now. One that stays is not offered.
            remove_file(&path).ok();
            return Ok(());
        }
        let bytes = encode(saved_run).map_err(io::Error::from);
        with_path(&path, bytes.and_then(|bytes| write_atomically(&path, &bytes)))
    }
}

fn lock(folder: &Path) -> Result<Lock, Notice> {
    let path = folder.join("lock");
    with_path(folder, create_folder(folder))?;
    Ok(match with_path(&path, disk::Lock::take(&path))? {
        Some(lock) => {
            remove_litter(folder, &folder.join(replaced::FOLDER));
            Lock::Held(lock)
        }
        None => Lock::Refused(NoticeKind::Locked.at(&path, "another copy of the game holds it")),
    })
}
