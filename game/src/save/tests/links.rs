//! Saves that are symbolic links, or that have permissions of their own.

use std::os::unix::fs::{PermissionsExt, symlink};

use super::*;
use crate::save::FileKind;

#[test]
fn any_file_or_folder_can_be_a_dangling_link_and_stays_one() {
    let all = [
        "run.json",
        "run.previous.json",
        "profile.json",
        "profile.previous.json",
        "replaced",
        "lock",
    ];
    for names in all.chunks(1).chain([&all[..]]) {
        let (sandbox, elsewhere) = (Sandbox::new(), Sandbox::new());
        let target = |name: &str| elsewhere.path("synced").join(name);
        names.iter().for_each(|name| symlink(target(name), sandbox.path(name)).unwrap());
        let (mut store, mut first) = (sandbox.open(), new_run());
        wait(&mut store, &mut first, 3);
        die(&mut store, &mut new_run());
        wait(&mut store, &mut new_run(), 2);
        assert_eq!(notices(&mut store), [NoticeKind::Replaced], "{names:?}");
        drop(store);
        for name in names {
            assert!(sandbox.path(name).is_symlink() && target(name).exists(), "{name}");
        }
        let mut store = sandbox.open();
        assert_eq!((turn(&store), results(&store).len()), (Some(2), 2), "{names:?}");
        assert_eq!(store.bring_back(first.id).unwrap().run().turn(), 3);
    }
}

#[test]
fn a_damaged_file_behind_a_link_is_kept_and_the_link_is_used_again() {
    let ((sandbox, mut saved_run), elsewhere) = (Sandbox::with_a_run(), Sandbox::new());
    elsewhere.write("run", "damage");
    fs::remove_file(sandbox.path("run.json")).unwrap();
    symlink(elsewhere.path("run"), sandbox.path("run.json")).unwrap();
    let mut store = sandbox.open();
    wait(&mut store, &mut saved_run, 1);
    assert_eq!(notices(&mut store), [NoticeKind::Recovered(FileKind::Run)]);
    assert_eq!(sandbox.read("run.damaged-1.json"), "damage");
    assert_eq!(elsewhere.read("run"), sandbox.read("run.json"));
}

#[test]
fn permissions_last_through_saves_and_into_the_next_run() {
    let (sandbox, mut saved_run) = Sandbox::with_a_run();
    for name in ["run.json", "profile.json"] {
        fs::set_permissions(sandbox.path(name), PermissionsExt::from_mode(0o660)).unwrap();
    }
    let mut store = sandbox.open();
    wait(&mut store, &mut saved_run, 1);
    wait(&mut store, &mut new_run(), 2);
    for name in ["run.json", "run.previous.json", "profile.json", "profile.previous.json"] {
        let mode = fs::metadata(sandbox.path(name)).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o660, "{name}");
    }
}
