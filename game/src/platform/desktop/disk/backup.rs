//! Replaces a file, and keeps what it held as a backup.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use super::{read_at_most, rename, sync_folder, target_file, write_atomically_like, write_synced};
use crate::platform::if_present;

/// The file that could not be written, and why.
type Failure = (PathBuf, io::Error);

pub struct BackedUp {
    pub latest: PathBuf,
    pub previous: PathBuf,
    /// The file as it was last seen, so that its permissions outlast its removal between runs.
    model: Option<Metadata>,
}

impl BackedUp {
    pub fn new(latest: PathBuf, previous: PathBuf) -> Self {
        Self { latest, previous, model: None }
    }

    /// Call this before either copy is replaced, moved or removed.
    pub fn note_permissions(&mut self) {
        if let Ok(found) = fs::metadata(&self.latest).or_else(|_| fs::metadata(&self.previous)) {
            self.model = Some(found);
        }
    }

    /// Wherever a crash interrupts this, one copy is whole and at most one save old.
    pub fn replace(&self, bytes: &[u8], max_bytes: usize) -> Result<(), Failure> {
        if self.latest.is_symlink() || self.previous.is_symlink() {
            self.replace_by_copying(bytes, max_bytes)
        } else {
            self.replace_by_renaming(bytes)
        }
    }

    fn replace_by_renaming(&self, bytes: &[u8]) -> Result<(), Failure> {
        // The draft has a fixed name, so crashes leave at most one. The folder's lock protects it.
        let draft = self.latest.with_extension("draft");
        let fill = |file| write_synced(&file, bytes, self.model.as_ref());
        let written = at(&draft, File::create(&draft).and_then(fill))
            .and_then(|()| at(&self.previous, if_present(rename(&self.latest, &self.previous))))
            .and_then(|_| at(&self.latest, rename(&draft, &self.latest)));
        if written.is_err() && draft.is_file() {
            fs::remove_file(&draft).ok();
        }
        if let Some(folder) = self.latest.parent() {
            sync_folder(folder);
        }
        written
    }

    /// A rename would move a link instead of its file, which may also be on another disk.
    fn replace_by_copying(&self, bytes: &[u8], max_bytes: usize) -> Result<(), Failure> {
        let model = self.model.as_ref();
        let old = target_file(&self.latest).and_then(|path| read_at_most(&path, max_bytes));
        if let Some(old) = at(&self.latest, if_present(old))? {
            at(&self.previous, write_atomically_like(&self.previous, &old, model))?;
        }
        at(&self.latest, write_atomically_like(&self.latest, bytes, model))
    }
}

fn at<T>(path: &Path, result: io::Result<T>) -> Result<T, Failure> {
    result.map_err(|cause| (path.to_owned(), cause))
}
