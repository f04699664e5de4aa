//! File writes that a crash or a power cut cannot leave half done, and reads with a size limit.

#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use tempfile::NamedTempFile;

/// The waits between tries on a busy file, which add up to about a third of a second.
const PAUSES_MS: [u64; 5] = [10, 20, 40, 80, 160];
/// This is Windows's `ERROR_SHARING_VIOLATION`, which has no `ErrorKind`.
const FILE_IN_USE: i32 = 32;

/// Replaces a file with `bytes`, or on failure leaves it unchanged. It creates missing folders.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    let draft = NamedTempFile::new_in(folder)?;
    write_synced(draft.as_file(), bytes)?;
    // `into_temp_path` closes the file, and deletes it later if the rename fails.
    let mut draft = Some(draft.into_temp_path());
    retry_if_busy(|| {
        draft.take().map_or(Ok(()), |it| it.persist(&path)).map_err(|failure| {
            draft = Some(failure.path);
            failure.error
        })
    })?;
    sync_folder(folder);
    Ok(())
}

/// Reads only the first `length` bytes, so that a huge file cannot use up memory.
pub fn read_at_most(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn write_synced(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()
}

/// Retries `change` while the file is busy. On Windows a virus scanner or an indexer opens each new
/// file, and the file cannot be renamed or removed until it is closed.
pub fn retry_if_busy<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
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
