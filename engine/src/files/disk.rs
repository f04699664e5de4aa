//! Reads a whole file, and refuses one that is too large.

use std::path::Path;
use std::{fs, io};

pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    match fs::metadata(path)? {
        // A pipe or a device might never end.
        metadata if !metadata.is_file() => Err(io::Error::other("it is not a file")),
        metadata if metadata.len() > MAX_FILE_BYTES => {
            Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)))
        }
        _ => fs::read(path),
    }
}
