//! Follows symbolic links, even to files and folders that do not exist yet.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::platform::if_present;

/// Returns the file that `path` leads to, which may be missing. Anything but an ordinary file is an
/// error, so that a link to a device such as `/dev/null` cannot get the device replaced.
pub fn target_file(path: &Path) -> io::Result<PathBuf> {
    match if_present(fs::metadata(path))? {
        Some(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
        _ => follow(path),
    }
}

/// Creates a folder and its parents. Unlike `create_dir_all`, it accepts a dangling link as one.
pub fn create_folder(path: &Path) -> io::Result<()> {
    if if_present(fs::metadata(path))?.is_some_and(|found| found.is_dir()) {
        return Ok(());
    }
    let path = follow(path)?;
    if let Some(parent) = path.parent() {
        create_folder(parent)?;
    }
    fs::create_dir_all(path)
}

/// The caller asks for the metadata first, which is an error if the links form a loop.
fn follow(path: &Path) -> io::Result<PathBuf> {
    // Collecting the components drops a final slash, which would hide a link.
    let mut path: PathBuf = std::path::absolute(path)?.components().collect();
    while path.is_symlink() {
        let target = fs::read_link(&path)?;
        path.pop();
        path.extend(target.components());
    }
    Ok(path)
}
