use std::path::PathBuf;
use std::sync::Mutex;

use tempfile::TempDir;

use super::*;

/// Each folder that a test is watching, with the copies made of it so far.
static WATCHED: Mutex<Vec<(PathBuf, Vec<TempDir>)>> = Mutex::new(Vec::new());

/// Returns `folder` as a kill would leave it just before each rename or removal that `work` makes,
/// and as `work` leaves it.
pub fn states_during(folder: &Path, work: impl FnOnce()) -> Vec<TempDir> {
    WATCHED.lock().unwrap().push((folder.to_owned(), Vec::new()));
    work();
    before_change(folder);
    let mut watched = WATCHED.lock().unwrap();
    let index = watched.iter().position(|(other, _)| other == folder).unwrap();
    watched.remove(index).1
}

pub(super) fn before_change(path: &Path) {
    for (folder, states) in WATCHED.lock().unwrap().iter_mut() {
        if path.starts_with(&folder) {
            let state = tempfile::tempdir().unwrap();
            copy_folder(folder, state.path());
            states.push(state);
        }
    }
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else if entry.file_name() != "lock" {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

#[test]
fn an_atomic_write_makes_its_folder_and_leaves_no_draft_even_when_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for text in ["first, and longer", "second"] {
        write_atomically(&path("new/file"), text.as_bytes()).unwrap();
        assert_eq!(fs::read_to_string(path("new/file")).unwrap(), text);
    }
    assert!(write_atomically(&path("new"), b"over a folder").is_err());
    assert_eq!(["", "new"].map(|it| fs::read_dir(path(it)).unwrap().count()), [1, 1]);
}

#[test]
fn only_a_busy_file_is_tried_again_and_not_for_ever() {
    let tries = |kind: ErrorKind, failures| {
        let mut count = 0;
        let result = retry_if_busy(|| {
            count += 1;
            if count > failures { Ok(()) } else { Err(kind.into()) }
        });
        (count, result.is_ok())
    };
    assert_eq!(tries(ErrorKind::PermissionDenied, 2), (3, true));
    assert_eq!(tries(ErrorKind::PermissionDenied, 99), (6, false));
    assert_eq!(tries(ErrorKind::StorageFull, 2), (1, false));
}

#[test]
fn a_draft_is_removed_only_once_nobody_is_writing_it() {
    let folder = tempfile::tempdir().unwrap();
    let (file, path) = drafts::create(folder.path()).unwrap().keep().unwrap();
    remove_abandoned_drafts(folder.path());
    assert!(path.exists());
    drop(file);
    remove_abandoned_drafts(folder.path());
    assert!(!path.exists());
}

#[test]
fn no_write_fails_while_another_copy_keeps_removing_drafts() {
    let folder = tempfile::tempdir().unwrap();
    let write = || (0..200).try_for_each(|it| write_atomically(&folder.path().join("file"), &[it]));
    thread::scope(|scope| {
        let writer = scope.spawn(write);
        while !writer.is_finished() {
            remove_abandoned_drafts(folder.path());
        }
        writer.join().unwrap().unwrap();
    });
}

#[cfg(unix)]
mod on_unix {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn a_write_goes_through_chained_relative_and_dangling_links() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        symlink("missing/data", path("data")).unwrap();
        symlink("second", path("first")).unwrap();
        symlink("data/deep/file", path("second")).unwrap();
        for text in ["made", "replaced"] {
            write_atomically(&path("first"), text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(path("missing/data/deep/file")).unwrap(), text);
        }
        let (_, abandoned) = drafts::create(&path("data/deep")).unwrap().keep().unwrap();
        remove_abandoned_drafts(folder.path());
        remove_file(&path("first")).unwrap();
        assert!(!abandoned.exists() && !path("missing/data/deep/file").exists());
        assert!(["data", "first", "second"].iter().all(|name| path(name).is_symlink()));
    }

    #[test]
    fn a_link_to_itself_or_to_a_special_file_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let _socket = std::os::unix::net::UnixListener::bind(path("special")).unwrap();
        for (name, target) in [("loop", "loop"), ("inside", "inside/file"), ("link", "special")] {
            symlink(target, path(name)).unwrap();
            assert!(write_atomically(&path(name), b"").is_err(), "{name}");
            assert!(remove_file(&path(name)).is_err() && path(name).is_symlink(), "{name}");
        }
        assert!(path("special").exists() && !path("special").is_file());
    }

    #[test]
    fn a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name| folder.path().join(name);
        let mode = |name| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
        fs::write(path("usual"), "").unwrap();
        write_atomically(&path("file"), b"").unwrap();
        assert_eq!(mode("file"), mode("usual"));
        fs::set_permissions(path("file"), PermissionsExt::from_mode(0o660)).unwrap();
        write_atomically(&path("file"), b"").unwrap();
        assert_eq!(mode("file"), 0o660);
    }
}
