//! Finds a file's bytes: among those that the game embedded, or else on the disk.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use crate::error::Error;
use crate::files::paths::{canonical_path, fold_name, link_path, normalize, resolve};
use crate::formats::{Bytes, ReadFile};
use crate::system::{self, read_file};

/// No system has a longer path, so a longer link is not searched for.
const MAX_LINK_BYTES: usize = 4096;
/// How many spellings of one path are followed. They can double with each folder.
const MAX_SPELLINGS: usize = 16;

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
        Reader { files: self, sources: Vec::new(), listings: HashMap::default() }
    }

    fn has(&self, path: &Path) -> bool {
        self.embedded.contains_key(&normalize(path)) || system::is_file(path)
    }
}

/// The names in a folder, grouped by their [`fold_name`].
type Listing = HashMap<String, Vec<OsString>>;

/// Reads the files of one asset, and records their paths for hot reload.
pub(super) struct Reader<'a> {
    files: &'a Files,
    /// The [`canonical_path`] of every file that was asked for, found or not.
    pub sources: Vec<PathBuf>,
    /// Each folder is listed once, however many misspelled links lead through it.
    listings: HashMap<PathBuf, Listing>,
}

impl ReadFile for Reader<'_> {
    fn read(&mut self, path: &Path) -> Result<Bytes, Error> {
        self.sources.push(canonical_path(path));
        match self.files.embedded.get(&normalize(path)) {
            Some(bytes) => Ok(Arc::clone(bytes)),
            None => Ok(Arc::new(read_file(path).map_err(Error::reading(path))?.into())),
        }
    }

    fn find(&mut self, referrer: &Path, link: &str) -> Result<Option<PathBuf>, String> {
        if link.len() > MAX_LINK_BYTES {
            return Ok(None);
        }
        let as_written = resolve(referrer, link);
        if self.files.has(&as_written) {
            return Ok(Some(as_written));
        }
        // A stand-in must give way when the file itself is back, as it is at the end of a save.
        self.sources.push(canonical_path(&as_written));
        let (folder, path) = (referrer.parent().unwrap_or(referrer), link_path(link));
        let mut matches = self.spellings(folder, &path);
        if matches.is_empty()
            && let Some(name) = path.file_name()
        {
            let beside = folder.join(name);
            if self.files.has(&beside) {
                return Ok(Some(beside));
            }
            matches = self.spellings(folder, Path::new(name));
        }
        if let [first, second, ..] = &matches[..] {
            return Err(format!("{link:?} could be {} or {}", first.display(), second.display()));
        }
        Ok(matches.pop())
    }

    fn list(&self, folder: &Path) -> BTreeSet<OsString> {
        let mut names = BTreeSet::from_iter(system::names_in(folder));
        let folder = normalize(folder);
        for path in self.files.embedded.keys() {
            if let Ok(rest) = path.strip_prefix(&folder)
                && let Some(Component::Normal(name)) = rest.components().next()
            {
                names.insert(name.to_owned());
            }
        }
        names
    }
}

impl Reader<'_> {
    /// The files that `path` leads to from `folder`, ignoring letter case and Unicode form.
    fn spellings(&mut self, folder: &Path, path: &Path) -> Vec<PathBuf> {
        let mut found = vec![folder.to_owned()];
        for part in path.components() {
            found = match part {
                Component::Normal(name) => {
                    found.iter().flat_map(|folder| self.entries_like(folder, name)).collect()
                }
                _ => found.iter().map(|folder| folder.join(part)).collect(),
            };
            found.truncate(MAX_SPELLINGS);
        }
        found.retain(|path| self.files.has(path));
        found
    }

    fn entries_like(&mut self, folder: &Path, name: &OsStr) -> Vec<PathBuf> {
        let key = normalize(folder);
        if !self.listings.contains_key(&key) {
            let mut listing = Listing::default();
            for name in self.list(folder) {
                listing.entry(fold_name(&name)).or_default().push(name);
            }
            self.listings.insert(key.clone(), listing);
        }
        let names = self.listings[&key].get(&fold_name(name)).map_or(&[][..], Vec::as_slice);
        names.iter().map(|name| folder.join(name)).collect()
    }
}
