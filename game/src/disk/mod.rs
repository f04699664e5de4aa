//! File writes that a crash or a power cut cannot leave half done, and reads with a size limit.
//!
//! Every change goes to the file that a symbolic link names, and leaves the link as it is.

mod drafts;
mod links;
#[cfg(test)]
pub mod tests;

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

pub use self::drafts::{files_in, remove_abandoned_drafts};
pub use self::links::{create_folder, target_file};

/// The waits between tries on a busy file, which add up to about a third of a second.
const PAUSES_MS: [u64; 5] = [10, 20, 40, 80, 160];
/// This is Windows's `ERROR_SHARING_VIOLATION`, which has no `ErrorKind`.
const FILE_IN_USE: i32 = 32;

/// Replaces a file with `bytes`, or on failure leaves it unchanged. It keeps the file's
/// permissions, and creates missing folders.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_atomically_like(path, bytes, None)
}

/// As `write_atomically`, but a file that is new takes the permissions of `model`.
pub fn write_atomically_like(
    path: &Path,
    bytes: &[u8],
    model: Option<&Metadata>,
) -> io::Result<()> {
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
pub fn write_synced(mut file: &File, bytes: &[u8], model: Option<&Metadata>) -> io::Result<()> {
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
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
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
pub fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}

/// Turns the error for a file that is not there into `None`.
pub fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        result => result.map(Some),
    }
}
