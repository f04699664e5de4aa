//! Removes the temporary files that a killed game leaves behind.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::{files_in, read_at_most, remove_abandoned_drafts};

/// No write of the settings takes this long.
const ABANDONED_AFTER: Duration = Duration::from_secs(600);
const SETTINGS_START: &[u8] = b"# Lampthief's settings";

/// The caller must hold the folder's lock. A file that cannot be removed waits for the next start.
pub fn remove_litter(folder: &Path, replaced: &Path) {
    remove_abandoned_drafts(folder);
    remove_abandoned_drafts(replaced);

    // Only the holder of the lock writes these.
    let mut litter = files_in(folder, |name| ["run.draft", "profile.draft"].contains(&name));
    litter.extend(files_in(replaced, is_unlocked_draft));
    // Any copy of the game writes settings, and other programs may keep files in `--data-dir`.
    litter.extend(files_in(folder, is_unlocked_draft).into_iter().filter(|it| is_old_settings(it)));
    for path in litter {
        fs::remove_file(path).ok();
    }
}

/// The first release gave its drafts the `tempfile` crate's default name, and did not lock them.
fn is_unlocked_draft(name: &str) -> bool {
    name.strip_prefix(".tmp").is_some_and(|random| random.len() == 6)
}

fn is_old_settings(path: &Path) -> bool {
    let modified = fs::metadata(path).and_then(|found| found.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED_AFTER))
        && read_at_most(path, SETTINGS_START.len()).is_ok_and(|start| start == SETTINGS_START)
}
