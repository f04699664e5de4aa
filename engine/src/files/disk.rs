//! Reads a whole file, if it is of a size that memory can spare.

use std::path::Path;
use std::{fs, io};

const MAX_FILE_BYTES: u64 = 256 << 20;

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    match fs::metadata(path)? {
        // A pipe or a device might never end.
        facts if !facts.is_file() => Err(io::Error::other("it is not a file")),
        facts if facts.len() > MAX_FILE_BYTES => {
            Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)))
        }
        _ => fs::read(path),
    }
}
