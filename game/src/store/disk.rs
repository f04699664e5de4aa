//! Writes that a crash or a power cut cannot leave half done, and reads of a bounded size.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Replaces a file with all of `bytes`, or else leaves it as it was. It makes missing folders,
/// and needs no lock.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = std::path::absolute(path)?;
    let folder = path.parent().ok_or(ErrorKind::IsADirectory)?;
    fs::create_dir_all(folder)?;
    let draft = NamedTempFile::new_in(folder)?;
    write_synced(draft.as_file(), bytes)?;
    draft.persist(&path)?;
    sync_folder(folder);
    Ok(())
}

/// The start of a file, so that one of any size takes little memory.
pub fn read_at_most(path: &Path, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn write_synced(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.write_all(bytes)?;
    file.sync_all()
}

/// Makes renames last through a power cut, where a folder can be synced. On Windows it cannot.
pub(super) fn sync_folder(folder: &Path) {
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
}

/// Turns the error for a file that is not there into `None`.
pub(super) fn if_present<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        result => result.map(Some),
    }
}
