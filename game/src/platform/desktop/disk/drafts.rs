//! The temporary files of atomic writes. Each is locked while it is in use, and the system releases
//! a lock when its process dies, so an unlocked draft is one that nobody will finish.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use super::target_file;

/// The name is the game's own, since a link can put a draft among other programs' files.
const PREFIX: &str = ".lampthief-";
const SUFFIX: &str = ".draft";

/// Makes a locked, empty file with the permissions of any new file. Dropping it removes it.
pub(super) fn create(folder: &Path) -> io::Result<NamedTempFile> {
    loop {
        let open = |path: &Path| File::create_new(path);
        let draft = Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, open)?;
        // Where files cannot be locked, no draft is ever taken for abandoned.
        draft.as_file().lock().ok();
        // Another copy of the game may have removed it just before it was locked.
        if draft.path().try_exists()? {
            return Ok(draft);
        }
    }
}

/// Removes the drafts that killed games left in `folder`, and beside the files that it links to.
pub fn remove_abandoned_drafts(folder: &Path) {
    let mut folders = BTreeSet::from([folder.to_owned()]);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_symlink())
            && let Ok(target) = target_file(&entry.path())
            && let Some(parent) = target.parent()
        {
            folders.insert(parent.to_owned());
        }
    }
    let is_draft = |name: &str| name.starts_with(PREFIX) && name.ends_with(SUFFIX);
    for path in folders.iter().flat_map(|folder| files_in(folder, is_draft)) {
        if let Ok(file) = File::open(&path)
            && file.try_lock().is_ok()
        {
            fs::remove_file(path).ok();
        }
    }
}

/// Lists the ordinary files whose names match, without links. An unreadable folder has none.
pub fn files_in(folder: &Path, is_wanted: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_str().is_some_and(&is_wanted)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
        {
            paths.push(entry.path());
        }
    }
    paths
}
