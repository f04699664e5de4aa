//! One saved file, together with the backup copy of its previous version.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::format::{DecodeError, MAX_BYTES, Validate, decode, encode};
use super::{FileKind, Notice, NoticeKind};
use crate::platform::disk::{
    BackedUp, is_taken, move_file, read_at_most, remove_file, target_file,
};
use crate::platform::if_present;

pub struct SaveFile {
    kind: FileKind,
    copies: BackedUp,
    /// The copies that were found damaged. They are renamed before anything is written.
    damaged: Vec<PathBuf>,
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
        let copies = BackedUp::new(latest, previous);
        Self { kind, copies, damaged: Vec::new(), read_only_reason: None }
    }

    /// Returns the bytes of both copies, to detect later whether another program has changed them.
    pub fn bytes(&self) -> [Option<Vec<u8>>; 2] {
        [&self.copies.latest, &self.copies.previous].map(|path| read(path).ok())
    }

    /// Reads the good copies, the latest first, and changes nothing on disk.
    pub fn load<T: Validate>(&mut self, notices: &mut Vec<Notice>) -> Vec<T> {
        let (mut found, mut damage) = (Vec::new(), Vec::new());
        for path in [&self.copies.latest, &self.copies.previous] {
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
            let name =
                |number: u32| self.copies.latest.with_extension(format!("damaged-{number}.json"));
            let taken = (1..).take_while(|&number| is_taken(&name(number))).last().unwrap_or(0);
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

    fn write(&mut self, data: &impl Serialize) -> Result<(), Notice> {
        if self.read_only_reason.is_some() {
            return Ok(());
        }
        self.copies.note_permissions();
        self.quarantine_damaged()?;
        let bytes = with_path(&self.copies.latest, encode(data).map_err(io::Error::from))?;
        let written = self.copies.replace(&bytes, MAX_BYTES + 1);
        written.map_err(|(path, cause)| NoticeKind::Unwritable.at(&path, cause))
    }

    pub fn remove(&mut self) -> Result<(), Notice> {
        if self.read_only_reason.is_some() {
            return Ok(());
        }
        self.copies.note_permissions();
        self.quarantine_damaged()?;
        // The backup is removed first, or a crash here would let the player resume a finished run.
        for path in [&self.copies.previous, &self.copies.latest] {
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
