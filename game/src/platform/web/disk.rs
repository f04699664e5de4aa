//! Keeps each file as an item of the site's local storage, under its path. The browser replaces an
//! item whole or not at all, and says at once if it does not fit.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{failure, random, window};
use crate::platform::if_present;

/// No tab can tell whether another is still open, so the lock goes to the first that saves. Its item
/// holds a token that changes with each save.
pub struct Lock {
    path: PathBuf,
    /// The token as this tab last read or wrote it.
    token: Option<String>,
}

impl Lock {
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        Ok(Some(Self { path: path.to_owned(), token: if_present(read(path))? }))
    }

    /// Call this before each save. It is false if another tab has saved since this one loaded.
    pub fn renew(&mut self) -> bool {
        // There is no token if the player has cleared the site's data.
        if read(&self.path).is_ok_and(|stored| Some(stored) != self.token) {
            return false;
        }
        // Its length is fixed, so that it can be replaced even when the storage is full.
        let token = format!("{:016x}", random());
        if write(&self.path, &token).is_ok() {
            self.token = Some(token);
        }
        true
    }
}

pub struct BackedUp {
    pub latest: PathBuf,
    pub previous: PathBuf,
}

impl BackedUp {
    pub fn new(latest: PathBuf, previous: PathBuf) -> Self {
        Self { latest, previous }
    }

    pub fn note_permissions(&mut self) {}

    pub fn replace(&self, bytes: &[u8], _max_bytes: usize) -> Result<(), (PathBuf, io::Error)> {
        let back_up = read(&self.latest).and_then(|old| write(&self.previous, &old));
        if if_present(back_up).and_then(|_| write_atomically(&self.latest, bytes)).is_ok() {
            return Ok(());
        }
        // In a full storage, the save matters more than its backup.
        remove_file(&self.previous).ok();
        write_atomically(&self.latest, bytes).map_err(|cause| (self.latest.clone(), cause))
    }
}

/// Every file of the game's is UTF-8.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, str::from_utf8(bytes).map_err(io::Error::other)?)
}

pub fn read_at_most(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = read(path)?.into_bytes();
    bytes.truncate(length);
    Ok(bytes)
}

pub fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    write(to, &read(from)?)?;
    remove_file(from)
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    read(path)?;
    storage()?.remove_item(&path.to_string_lossy()).map_err(failure)
}

pub fn is_taken(path: &Path) -> bool {
    read(path).is_ok()
}

pub fn list(folder: &Path) -> Vec<PathBuf> {
    let Ok(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    keys.map(PathBuf::from).filter(|path| path.parent() == Some(folder)).collect()
}

/// The storage has no symbolic links to follow.
pub fn target_file(path: &Path) -> io::Result<PathBuf> {
    Ok(path.to_owned())
}

/// A folder is only the start of its files' names.
pub fn create_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// The storage needs no temporary files, so there are none to remove.
pub fn remove_litter(_: &Path, _replaced: &Path) {}

fn read(path: &Path) -> io::Result<String> {
    let item = storage()?.get_item(&path.to_string_lossy()).map_err(failure)?;
    Ok(item.ok_or(ErrorKind::NotFound)?)
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    storage()?.set_item(&path.to_string_lossy(), text).map_err(failure)
}

fn storage() -> io::Result<web_sys::Storage> {
    let storage = window().local_storage().map_err(failure)?;
    storage.ok_or_else(|| io::Error::other("the browser's storage is turned off"))
}
