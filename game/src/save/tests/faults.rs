use std::time::{Duration, SystemTime};

use super::*;
use crate::save::FileKind;
use crate::save::format::VERSION;
use crate::save::replaced::replaced_path;

fn raise_version(sandbox: &Sandbox, name: &str) -> String {
    let [current, next] = [VERSION, VERSION + 1].map(|it| format!("\"version\":{it}}}"));
    sandbox.edit(name, &current, &next)
}

#[test]
fn a_kill_at_any_step_of_a_save_loses_at_most_that_turn() {
    let (sandbox, _) = Sandbox::with_a_run();
    sandbox.write("run.draft", "{\"crc32\":1");
    assert_eq!(sandbox.saved_turn(), Some(3), "killed while writing");
    fs::rename(sandbox.path("run.json"), sandbox.path("run.previous.json")).unwrap();
    let mut store = sandbox.open();
    assert_eq!(
        (turn(&store), notices(&mut store)),
        (Some(3), vec![]),
        "killed between the renames"
    );
}

#[test]
fn a_damaged_run_falls_back_to_the_other_copy_and_is_kept() {
    let (sandbox, _) = Sandbox::with_a_run();
    let whole = sandbox.read("run.json");
    let altered = whole.replace("\"charges\":2", "\"charges\":3");
    let damages = [&altered, &whole[..whole.len() / 2], "", "\0\0\0\0", "[]", "{\"version\":1}"];
    for (number, damage) in (1..).zip(damages) {
        sandbox.write("run.json", damage);
        let mut store = sandbox.open();
        assert_eq!(
            (turn(&store), notices(&mut store)),
            (Some(2), vec![NoticeKind::Recovered(FileKind::Run)])
        );
        assert_eq!(sandbox.read(&format!("run.damaged-{number}.json")), damage);
    }
    assert_eq!(notices(&mut sandbox.open()), []);
}

#[test]
fn two_damaged_copies_are_both_named_and_both_kept() {
    let (sandbox, _) = Sandbox::with_a_run();
    sandbox.write("run.json", "one");
    sandbox.write("run.previous.json", "two");
    let mut store = sandbox.open();
    let notices = store.take_notices();
    assert_eq!(
        (turn(&store), notices.len(), notices[0].kind),
        (None, 2, NoticeKind::Damaged(FileKind::Run))
    );
    assert!(notices[1].to_string().contains("run.previous.json: expected"), "{}", notices[1]);
    wait(&mut store, &mut new_run(), 3);
    assert_eq!(
        ["run.damaged-1.json", "run.damaged-2.json"].map(|it| sandbox.read(it)),
        ["two", "one"]
    );
}

#[test]
fn a_damaged_profile_falls_back_too() {
    let (sandbox, _) = Sandbox::with_a_run();
    sandbox.open().finish_tutorial();
    assert!(sandbox.open().profile().is_tutorial_done);
    let damaged = sandbox.edit("profile.json", "warden", "hound");
    let mut store = sandbox.open();
    assert_eq!(notices(&mut store), [NoticeKind::Recovered(FileKind::Profile)]);
    assert_eq!(format!("{:?}", store.profile().met), "{warden}");
    assert_eq!(sandbox.read("profile.damaged-1.json"), damaged);
}

#[test]
fn a_file_that_an_editor_has_only_reformatted_still_opens() {
    let (sandbox, _) = Sandbox::with_a_run();
    let file: serde_json::Value = serde_json::from_str(&sandbox.read("run.json")).unwrap();
    sandbox.write("run.json", &format!("\u{feff}{file:#}\n").replace('\n', "\r\n"));
    assert_eq!(sandbox.saved_turn(), Some(3));
}

#[test]
fn a_newer_run_is_refused_and_no_new_run_touches_it() {
    let (sandbox, _) = Sandbox::with_a_run();
    let newer = raise_version(&sandbox, "run.json");
    let previous = sandbox.read("run.previous.json");
    let mut store = sandbox.open();
    assert_eq!((turn(&store), notices(&mut store)), (None, vec![NoticeKind::Newer(FileKind::Run)]));
    die(&mut store, &mut new_run());
    store.finish();
    assert_eq!(problem(&store), Some(NoticeKind::Newer(FileKind::Run)));
    drop(store);
    assert_eq!([sandbox.read("run.json"), sandbox.read("run.previous.json")], [newer, previous]);
    assert_eq!(results(&sandbox.open()), [RunResult::Lost]);
}

#[test]
fn a_newer_profile_is_untouched_and_the_run_that_it_misses_is_kept() {
    let (sandbox, mut saved_run) = Sandbox::with_a_run();
    let newer = raise_version(&sandbox, "profile.json");
    let mut store = sandbox.open();
    die(&mut store, &mut saved_run);
    store.finish();
    assert_eq!(notices(&mut store), [NoticeKind::Newer(FileKind::Profile)]);
    assert_eq!(sandbox.read("profile.json"), newer);
    assert!(replaced_path(sandbox.0.path(), &saved_run).is_file());

    drop(store);
    fs::remove_file(sandbox.path("profile.json")).unwrap();
    let store = sandbox.open();
    assert_eq!((results(&store), store.set_aside().count()), (vec![RunResult::Lost], 0));
}

#[test]
fn a_file_that_cannot_be_read_is_left_where_it_is() {
    let (sandbox, mut saved_run) = Sandbox::with_a_run();
    fs::remove_file(sandbox.path("run.json")).unwrap();
    fs::create_dir(sandbox.path("run.json")).unwrap();
    let mut store = sandbox.open();
    assert_eq!(
        (turn(&store), notices(&mut store)),
        (Some(2), vec![NoticeKind::Unreadable(FileKind::Run)])
    );
    wait(&mut store, &mut saved_run, 1);
    assert!(sandbox.path("run.json").is_dir());
}

#[test]
fn a_failing_disk_warns_once_and_keeps_the_old_save_until_it_recovers() {
    let (sandbox, mut saved_run) = Sandbox::with_a_run();
    let (mut store, before) = (sandbox.open(), sandbox.read("run.json"));
    fs::create_dir(sandbox.path("run.draft")).unwrap();
    wait(&mut store, &mut saved_run, 2);
    assert_eq!(
        (notices(&mut store), problem(&store)),
        (vec![NoticeKind::Unwritable], Some(NoticeKind::Unwritable))
    );
    assert_eq!(sandbox.read("run.json"), before);

    fs::remove_dir(sandbox.path("run.draft")).unwrap();
    assert_eq!((notices(&mut store), problem(&store)), (vec![NoticeKind::Resumed], None));
    drop(store);
    assert_eq!(sandbox.saved_turn(), Some(5));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_named_as_the_cause() {
    let (sandbox, mut saved_run) = Sandbox::with_a_run();
    std::os::unix::fs::symlink("/dev/full", sandbox.path("run.draft")).unwrap();
    let mut store = sandbox.open();
    wait(&mut store, &mut saved_run, 1);
    let notice = store.take_notices()[0].to_string();
    assert!(notice.contains("run.draft: No space left"), "{notice}");
    drop(store);
    assert_eq!(sandbox.saved_turn(), Some(3));
}

#[test]
fn a_folder_that_cannot_be_made_is_tried_again_unless_another_copy_has_used_it() {
    for is_used_meanwhile in [false, true] {
        let (sandbox, mut saved_run) = (Sandbox::new(), new_run());
        sandbox.write("blocker", "");
        let folder = sandbox.path("blocker").join("data");
        let mut store = Store::open(&folder);
        wait(&mut store, &mut saved_run, 1);
        assert_eq!(notices(&mut store), [NoticeKind::Unwritable]);

        fs::remove_file(sandbox.path("blocker")).unwrap();
        if is_used_meanwhile {
            wait(&mut Store::open(&folder), &mut new_run(), 5);
        }
        wait(&mut store, &mut saved_run, 2);
        let expected =
            if is_used_meanwhile { (NoticeKind::Locked, 5) } else { (NoticeKind::Resumed, 3) };
        assert_eq!(notices(&mut store), [expected.0]);
        drop(store);
        assert_eq!(turn(&Store::open(&folder)), Some(expected.1));
    }
}

#[test]
fn a_second_copy_plays_but_writes_nothing_even_after_the_first_has_quit() {
    let (sandbox, mut saved_run) = Sandbox::with_a_run();
    let (mut first, mut second) = (sandbox.open(), sandbox.open());
    assert_eq!(turn(&second), Some(3));
    wait(&mut first, &mut saved_run, 1);
    assert_eq!(notices(&mut first), []);
    drop(first);
    die(&mut second, &mut new_run());
    second.finish();
    assert_eq!(
        (notices(&mut second), problem(&second)),
        (vec![NoticeKind::Locked], Some(NoticeKind::Locked))
    );
    let third = sandbox.open();
    assert_eq!((turn(&third), results(&third), problem(&third)), (Some(4), vec![], None));
}

#[test]
fn a_start_removes_the_drafts_of_killed_games_and_no_other_file() {
    let (sandbox, _) = Sandbox::with_a_run();
    fs::create_dir(sandbox.path("replaced")).unwrap();
    let settings = "# Lampthief's settings. Numbers are percentages.\n";
    // Each file's name, its text, whether it is a day old, and whether it is litter.
    let files = [
        ("run.draft", "", false, true),
        ("profile.draft", "{", false, true),
        (".lampthief-a1B2c3.draft", "", false, true),
        ("replaced/.lampthief-a1B2c3.draft", "{", false, true),
        ("replaced/.tmpa1B2c3", "{", false, true),
        (".tmpKilled", settings, true, true),
        (".tmpInUse1", settings, false, false),
        (".tmpOthers", "another program's", true, false),
        ("replaced/notes.draft", "", true, false),
    ];
    for (name, text, is_old, _) in files {
        sandbox.write(name, text);
        if is_old {
            let file = fs::File::options().write(true).open(sandbox.path(name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(86_400)).unwrap();
        }
    }
    let _first = sandbox.open();
    for (name, .., is_litter) in files {
        assert_eq!(sandbox.path(name).exists(), !is_litter, "{name}");
    }
    sandbox.write("run.draft", "the first copy is writing this");
    sandbox.open();
    assert!(sandbox.path("run.draft").exists());
}
