//! One saved file, together with the backup copy of its previous version.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::format::{DecodeError, MAX_BYTES, Validate, decode, encode};
use super::{FileKind, Notice, NoticeKind};
use crate::disk::{
    if_present, move_file, read_at_most, remove_file, rename, sync_folder, target_file,
    write_atomically_like, write_synced,
};

pub struct SaveFile {
    kind: FileKind,
    latest: PathBuf,
    previous: PathBuf,
    /// The copies that were found damaged. They are renamed before anything is written.
    damaged: Vec<PathBuf>,
    /// The file as it was last seen, so that its permissions outlast its removal between runs.
    model: Option<Metadata>,
    /// This is set if a copy is unreadable or from a newer game. Nothing is written then.
    pub read_only_reason: Option<Notice>,
}

impl SaveFile {
    pub fn new(folder: &Path, kind: FileKind) -> Self {
        let latest = folder.join(match kind {
            FileKind::Run => "run.json",
            FileKind::Profile => "profile.json",
        });
        let previous = latest.with_extension("previous.json");
        Self { kind, latest, previous, damaged: Vec::new(), model: None, read_only_reason: None }
    }

    /// Returns the bytes of both copies, to detect later whether another program has changed them.
    pub fn bytes(&self) -> [Option<Vec<u8>>; 2] {
        [&self.latest, &self.previous].map(|path| read(path).ok())
    }

    /// Reads the good copies, the latest first, and changes nothing on disk.
    pub fn load<T: Validate>(&mut self, notices: &mut Vec<Notice>) -> Vec<T> {
        let (mut found, mut damage) = (Vec::new(), Vec::new());
        for path in [&self.latest, &self.previous] {
            match if_present(read(path)).map(|bytes| bytes.map(|bytes| decode(&bytes))) {
                Ok(None) => {}
                Ok(Some(Ok(data))) => found.push(data),
                Ok(Some(Err(cause @ DecodeError::Newer(_)))) => {
                    self.read_only_reason = Some(NoticeKind::Newer(self.kind).at(path, cause));
                    // The backup of a newer game's save is out of date, so it is not loaded.
                    break;
                }
                Ok(Some(Err(cause))) => damage.push((path, cause)),
                Err(cause) => {
                    self.read_only_reason = Some(NoticeKind::Unreadable(self.kind).at(path, cause));
                }
            }
        }
        let notice_kind =
            if found.is_empty() { NoticeKind::Damaged } else { NoticeKind::Recovered };
        for (path, cause) in damage {
            notices.push(notice_kind(self.kind).at(path, cause));
            self.damaged.push(path.clone());
        }
        if let Some(reason) = &self.read_only_reason {
            notices.push(reason.clone());
        }
        found
    }

    pub fn quarantine_damaged(&mut self) -> Result<(), Notice> {
        while self.read_only_reason.is_none()
            && let Some(path) = self.damaged.last()
        {
            let name = |number: u32| self.latest.with_extension(format!("damaged-{number}.json"));
            let is_taken = |&number: &u32| name(number).symlink_metadata().is_ok();
            let taken = (1..).take_while(is_taken).last().unwrap_or(0);
            with_path(path, if_present(move_file(path, &name(taken + 1))))?;
            self.damaged.pop();
        }
        Ok(())
    }

    /// Writes `pending`, if there is any, and empties it only once that has succeeded.
    pub fn write_pending(&mut self, pending: &mut Option<impl Serialize>) -> Result<(), Notice> {
        if let Some(data) = pending {
            self.write(data)?;
        }
        *pending = None;
        Ok(())
    }

    /// Wherever a crash interrupts this, one copy is whole and at most one save old.
    fn write(&mut self, data: &impl Serialize) -> Result<(), Notice> {
        if self.read_only_reason.is_some() {
            return Ok(());
        }
        self.note_permissions();
        self.quarantine_damaged()?;
        let bytes = with_path(&self.latest, encode(data).map_err(io::Error::from))?;
        if self.latest.is_symlink() || self.previous.is_symlink() {
            self.write_by_copying(&bytes)
        } else {
            self.write_by_renaming(&bytes)
        }
    }

    fn write_by_renaming(&self, bytes: &[u8]) -> Result<(), Notice> {
        // The draft has a fixed name, so crashes leave at most one. The folder's lock protects it.
        let draft = self.latest.with_extension("draft");
        let fill = |file| write_synced(&file, bytes, self.model.as_ref());
        let written = with_path(&draft, File::create(&draft).and_then(fill))
            .and_then(|()| {
                with_path(&self.previous, if_present(rename(&self.latest, &self.previous)))
            })
            .and_then(|_| with_path(&self.latest, rename(&draft, &self.latest)));
        if written.is_err() && draft.is_file() {
            fs::remove_file(&draft).ok();
        }
        if let Some(folder) = self.latest.parent() {
            sync_folder(folder);
        }
        written
    }

    /// A rename would move a link instead of its file, which may also be on another disk.
    fn write_by_copying(&self, bytes: &[u8]) -> Result<(), Notice> {
        let model = self.model.as_ref();
        if let Some(old) = with_path(&self.latest, if_present(read(&self.latest)))? {
            with_path(&self.previous, write_atomically_like(&self.previous, &old, model))?;
        }
        with_path(&self.latest, write_atomically_like(&self.latest, bytes, model))
    }

    fn note_permissions(&mut self) {
        if let Ok(found) = fs::metadata(&self.latest).or_else(|_| fs::metadata(&self.previous)) {
            self.model = Some(found);
        }
    }

    pub fn remove(&mut self) -> Result<(), Notice> {
        if self.read_only_reason.is_some() {
            return Ok(());
        }
        self.note_permissions();
        self.quarantine_damaged()?;
        // The backup is removed first, or a crash here would let the player resume a finished run.
        for path in [&self.previous, &self.latest] {
            with_path(path, if_present(remove_file(path)))?;
        }
        Ok(())
    }
}

/// Reads one byte more than the limit, so that `decode` can tell that a file is too large.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    read_at_most(&target_file(path)?, MAX_BYTES + 1)
}

pub fn with_path<T>(path: &Path, result: io::Result<T>) -> Result<T, Notice> {
    result.map_err(|cause| NoticeKind::Unwritable.at(path, cause))
}
