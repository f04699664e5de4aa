use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
pub(crate) use std::time::Instant;
use std::{fs, io};

use crate::files::limit::check_size;

pub(crate) fn random_seed() -> u64 {
    RandomState::new().hash_one(0)
}

pub(crate) fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    // A pipe or a device might never end.
    if !metadata.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    check_size(metadata.len())?;
    fs::read(path)
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// A folder that cannot be read has none.
pub(crate) fn names_in(folder: &Path) -> Vec<OsString> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.file_name()).collect()
}

#[cfg(feature = "saves")]
pub(crate) mod saves {
    use std::io::{self, Write};
    use std::path::{Path, PathBuf};

    pub(crate) use super::read_file as read;

    pub(crate) fn data_folder() -> io::Result<PathBuf> {
        let folders = directories::BaseDirs::new();
        let folders = folders.ok_or_else(|| io::Error::other("the player has no home folder"))?;
        Ok(folders.data_dir().to_owned())
    }

    pub(crate) fn write(folder: &Path, name: &Path, bytes: &[u8]) -> io::Result<()> {
        std::fs::create_dir_all(folder)?;
        // A link, as to a folder that is synced, must stay a link.
        let path = folder.join(name);
        let real = path.canonicalize().unwrap_or(path);
        let mut draft = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(folder))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(real).map(drop)?)
    }
}
