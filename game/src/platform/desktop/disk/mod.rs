//! File writes that a crash or a power cut cannot leave half done, and reads with a size limit.
//!
//! Every change goes to the file that a symbolic link names, and leaves the link as it is.

mod backup;
mod drafts;
mod links;
mod litter;
#[cfg(test)]
pub mod tests;

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

pub use self::backup::BackedUp;
use self::drafts::{files_in, remove_abandoned_drafts};
pub use self::links::{create_folder, target_file};
pub use self::litter::remove_litter;

/// The waits between tries on a busy file, which add up to about a third of a second.
const PAUSES_MS: [u64; 5] = [10, 20, 40, 80, 160];
/// This is Windows's `ERROR_SHARING_VIOLATION`, which has no `ErrorKind`.
const FILE_IN_USE: i32 = 32;

/// The operating system releases it when the process ends, even in a crash.
pub struct Lock {
    _file: File,
}

impl Lock {
    /// Returns `None` if another copy of the game holds it.
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        if let Some(parent) = target_file(path)?.parent() {
            create_folder(parent)?;
        }
        let file = File::options().write(true).create(true).truncate(false).open(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { _file: file })),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(cause)) => Err(cause),
        }
    }

    /// Always true, since no other program can take it away.
    pub fn renew(&mut self) -> bool {
        true
    }
}

/// Whether anything has this name, even a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Lists a folder's files, and the links that lead to files. An unreadable folder has none.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_file()).collect()
}

/// Replaces a file with `bytes`, or on failure leaves it unchanged. It keeps the file's
/// permissions, and creates missing folders.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_atomically_like(path, bytes, None)
}

/// As `write_atomically`, but a file that is new takes the permissions of `model`.
fn write_atomically_like(path: &Path, bytes: &[u8], model: Option<&Metadata>) -> io::Result<()> {
    let path = target_file(path)?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    create_folder(folder)?;
    let mut draft = drafts::create(folder)?;
    write_synced(draft.as_file(), bytes, fs::metadata(&path).ok().as_ref().or(model))?;
    rename(draft.path(), &path)?;
    draft.disable_cleanup(true);
    sync_folder(folder);
    Ok(())
}

/// Reads only the first `length` bytes, so that a huge file cannot use up memory.
pub fn read_at_most(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Fills a file, and gives it the owner and permissions of `model` as far as the system allows.
fn write_synced(mut file: &File, bytes: &[u8], model: Option<&Metadata>) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()?;
    if let Some(model) = model {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only root can give a file away, so the group is set on its own.
            fchown(file, None, Some(model.gid())).ok();
            fchown(file, Some(model.uid()), None).ok();
        }
        file.set_permissions(model.permissions()).ok();
    }
    Ok(())
}

/// Unlike the other changes, this does not follow links.
fn rename(from: &Path, to: &Path) -> io::Result<()> {
    #[cfg(test)]
    tests::before_change(to);
    retry_if_busy(|| fs::rename(from, to))
}

/// Moves a file to a name that is free, even on another disk.
pub fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    let from = target_file(from)?;
    match rename(&from, to) {
        Err(cause) if cause.kind() == ErrorKind::CrossesDevices => {
            let mut draft = drafts::create(to.parent().ok_or(ErrorKind::IsADirectory)?)?;
            let mut source = File::open(&from)?;
            io::copy(&mut source, draft.as_file_mut())?;
            write_synced(draft.as_file(), &[], source.metadata().ok().as_ref())?;
            rename(draft.path(), to)?;
            draft.disable_cleanup(true);
            remove_file(&from)
        }
        result => result,
    }
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    #[cfg(test)]
    tests::before_change(path);
    let path = target_file(path)?;
    retry_if_busy(|| fs::remove_file(&path))
}

/// Retries `change` while the file is busy. On Windows a virus scanner or an indexer opens each new
/// file, and the file cannot be renamed or removed until it is closed.
fn retry_if_busy<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    let is_busy = |cause: &io::Error| {
        cause.kind() == ErrorKind::PermissionDenied
            || cfg!(windows) && cause.raw_os_error() == Some(FILE_IN_USE)
    };
    for pause in PAUSES_MS {
        match change() {
            Err(cause) if is_busy(&cause) => thread::sleep(Duration::from_millis(pause)),
            result => return result,
        }
    }
    change()
}

/// Makes the folder's renames survive a power cut. Errors are ignored, as Windows cannot do this.
fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}
