//! Keeps each file as an item of the site's local storage, under its path. The browser replaces an
//! item whole or not at all, and says at once if it does not fit.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{failure, random, window};
use crate::platform::if_present;

/// The newest tab takes the lock, since no tab can tell whether another is still open. It has read
/// the latest saves, and the older one stops saving.
pub struct Lock {
    path: PathBuf,
    token: String,
}

impl Lock {
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        // Its length is fixed, so that it can be replaced even when the storage is full.
        let token = format!("{:016x}", random());
        write(path, &token)?;
        Ok(Some(Self { path: path.to_owned(), token }))
    }

    /// It is still held if the player has only cleared the site's data.
    pub fn is_held(&self) -> bool {
        !read(&self.path).is_ok_and(|token| token != self.token)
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
        let backed_up = if_present(read(&self.latest).and_then(|old| write(&self.previous, &old)));
        backed_up.map_err(|cause| (self.previous.clone(), cause))?;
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

/// There are no links.
pub fn target_file(path: &Path) -> io::Result<PathBuf> {
    Ok(path.to_owned())
}

/// A folder is only the start of its files' names.
pub fn create_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

/// No write leaves any.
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
