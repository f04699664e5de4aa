//! The size of the largest file that is read or saved.

use std::io;

pub(crate) const MAX_FILE_BYTES: u64 = 256 << 20;

pub(crate) fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_FILE_BYTES {
        return Err(io::Error::other(format!("it is larger than {} MiB", MAX_FILE_BYTES >> 20)));
    }
    Ok(())
}
