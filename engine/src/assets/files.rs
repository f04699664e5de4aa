//! Finds a file's bytes: among those that the game embedded, or else on the disk.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use crate::error::Error;
use crate::files::disk::read_file;
use crate::files::paths::{canonical_path, normalize};
use crate::formats::{Bytes, ReadFile};

#[derive(Default)]
pub(super) struct Files {
    embedded: HashMap<PathBuf, Bytes>,
}

impl Files {
    pub fn embed(&mut self, path: &Path, bytes: Cow<'static, [u8]>) {
        self.embedded.insert(normalize(path), Arc::new(bytes));
    }

    /// Drops the embedded copies of these changed files, so that they are read from disk.
    pub fn prefer_disk(&mut self, changed: &[PathBuf]) {
        self.embedded
            .retain(|path, _| !(path.is_file() && changed.contains(&canonical_path(path))));
    }

    pub fn reader(&self) -> Reader<'_> {
        Reader { files: self, sources: Vec::new() }
    }
}

/// Reads the files of one asset, and records their paths for hot reload.
pub(super) struct Reader<'a> {
    files: &'a Files,
    /// The [`canonical_path`] of every file that was asked for, found or not.
    pub sources: Vec<PathBuf>,
}

impl ReadFile for Reader<'_> {
    fn read(&mut self, path: &Path) -> Result<Bytes, Error> {
        self.sources.push(canonical_path(path));
        match self.files.embedded.get(&normalize(path)) {
            Some(bytes) => Ok(Arc::clone(bytes)),
            None => Ok(Arc::new(read_file(path).map_err(Error::reading(path))?.into())),
        }
    }

    fn exists(&self, path: &Path) -> bool {
        self.files.embedded.contains_key(&normalize(path)) || path.exists()
    }
}
