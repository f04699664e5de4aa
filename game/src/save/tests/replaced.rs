//! Setting runs aside, and bringing them back.

use std::collections::BTreeMap;

use super::*;
use crate::platform::disk::tests::states_during;
use crate::save::replaced::replaced_path;
use crate::save::{Said, Tone};

/// Sets a run aside at turn 3, and saves another at turn 2.
fn with_two_runs() -> (Sandbox, SavedRun, SavedRun) {
    let ((sandbox, first), mut second) = (Sandbox::with_a_run(), new_run());
    wait(&mut sandbox.open(), &mut second, 2);
    (sandbox, first, second)
}

fn offered(store: &Store) -> Vec<u64> {
    store.set_aside().map(|record| record.id).collect()
}

/// Returns the turn of every run that can be played, by id. It fails if one is counted twice.
fn playable(sandbox: &Sandbox) -> BTreeMap<u64, u64> {
    let mut store = sandbox.open();
    let (ids, saved) = (offered(&store), store.saved().cloned());
    let mut turns = BTreeMap::from_iter(saved.map(|saved| (saved.id, saved.run().turn())));
    let abandoned = results(&store).iter().filter(|&&it| it == RunResult::Abandoned).count();
    assert_eq!(abandoned, ids.len());
    for id in ids {
        assert_eq!(turns.insert(id, store.bring_back(id).unwrap().run().turn()), None);
    }
    turns
}

/// Returns the folder as a kill at each step of `work` would leave it.
fn killed_during(sandbox: &Sandbox, work: impl FnOnce(&mut Store)) -> Vec<Sandbox> {
    let states = states_during(sandbox.0.path(), || work(&mut sandbox.open()));
    assert!(states.len() > 5, "only {} steps", states.len());
    states.into_iter().map(Sandbox).collect()
}

#[test]
fn bringing_a_run_back_sets_the_saved_one_aside_in_its_place() {
    let (sandbox, first, second) = with_two_runs();
    let mut store = sandbox.open();
    assert_eq!((offered(&store), turn(&store)), (vec![first.id], Some(2)));
    let back = store.bring_back(first.id).unwrap();
    assert_eq!(serde_json::to_value(back).unwrap(), serde_json::to_value(&first).unwrap());
    assert_eq!((notices(&mut store), problem(&store)), (vec![NoticeKind::Replaced], None));
    assert_eq!((offered(&store), results(&store).len()), (vec![second.id], 1));
    drop(store);
    let store = sandbox.open();
    assert_eq!((offered(&store), turn(&store)), (vec![second.id], Some(3)));
}

#[test]
fn a_kill_at_any_step_of_bringing_a_run_back_loses_neither_and_counts_each_once() {
    let (sandbox, first, second) = with_two_runs();
    let there_and_back = |store: &mut Store| {
        store.bring_back(first.id).unwrap();
        store.flush();
        store.bring_back(second.id).unwrap();
    };
    for (step, killed) in killed_during(&sandbox, there_and_back).iter().enumerate() {
        assert_eq!(playable(killed), [(first.id, 3), (second.id, 2)].into(), "step {step}");
        for folder in ["", "replaced"] {
            let drafts = crate::platform::disk::list(&killed.path(folder));
            let drafts =
                Vec::from_iter(drafts.iter().filter(|it| it.extension() == Some("draft".as_ref())));
            assert!(drafts.is_empty(), "step {step}: {drafts:?}");
        }
    }
}

#[test]
fn a_kill_at_any_step_of_starting_a_new_run_keeps_the_old_one() {
    let (sandbox, old) = Sandbox::with_a_run();
    for killed in killed_during(&sandbox, |store| store.save(&new_run())) {
        assert_eq!(playable(&killed)[&old.id], 3);
    }
}

#[test]
fn a_run_that_is_brought_back_and_ends_has_one_record_wherever_the_game_is_killed() {
    let (sandbox, mut first, second) = with_two_runs();
    let mut store = sandbox.open();
    store.bring_back(first.id).unwrap();
    die(&mut store, &mut first);
    drop(store);
    for killed in killed_during(&sandbox, |_| {}) {
        assert_eq!(results(&killed.open()), [RunResult::Abandoned, RunResult::Lost]);
        assert_eq!(playable(&killed), [(second.id, 2)].into());
    }
    assert!(!replaced_path(sandbox.0.path(), &first).exists());
}

#[test]
fn a_run_copied_over_the_saved_one_sets_that_aside_wherever_the_game_is_killed() {
    let (sandbox, first, second) = with_two_runs();
    fs::rename(replaced_path(sandbox.0.path(), &first), sandbox.path("run.json")).unwrap();
    let check = |store: &mut Store| {
        assert_eq!((notices(store), offered(store)), (vec![NoticeKind::Replaced], vec![second.id]));
    };
    for killed in killed_during(&sandbox, check) {
        assert_eq!(playable(&killed), [(first.id, 3), (second.id, 1)].into());
    }
    assert_eq!(notices(&mut sandbox.open()), []);
}

#[test]
fn a_backup_that_took_another_course_than_the_copy_set_aside_is_kept_beside_it() {
    for turns in [2, 5] {
        let (sandbox, mut kept, copied) = (Sandbox::new(), new_run(), Sandbox::with_a_run().0);
        let (elsewhere, mut backup) = (Sandbox::new(), kept.clone());
        backup.log.push(0, Tone::Danger, Said::Alarm);
        wait(&mut elsewhere.open(), &mut backup, turns);
        wait(&mut sandbox.open(), &mut kept, 3);
        sandbox.open().save(copied.open().saved().unwrap());
        sandbox.write("run.previous.json", &elsewhere.read("run.json"));
        for killed in killed_during(&sandbox, |_| {}) {
            let mut left = Vec::from_iter(playable(&killed).into_values());
            left.sort_by_key(|&turn| turn != 3);
            assert_eq!(left, [3, 3, turns as u64]);
        }
    }
}

#[test]
fn a_run_is_said_to_be_set_aside_only_once_it_is_and_can_be_brought_back_meanwhile() {
    let ((sandbox, mut first), mut second) = (Sandbox::with_a_run(), new_run());
    sandbox.write("replaced", "in the way");
    let mut store = sandbox.open();
    wait(&mut store, &mut second, 1);
    store.bring_back(first.id).unwrap();
    wait(&mut store, &mut first, 1);
    store.bring_back(second.id).unwrap();
    assert_eq!(notices(&mut store), [NoticeKind::Unwritable]);

    fs::remove_file(sandbox.path("replaced")).unwrap();
    assert_eq!(notices(&mut store), [NoticeKind::Replaced, NoticeKind::Resumed]);
    drop(store);
    assert_eq!(playable(&sandbox), [(first.id, 4), (second.id, 1)].into());
}

#[test]
fn a_damaged_file_is_named_and_kept_and_displaces_nothing() {
    let (sandbox, first, _) = with_two_runs();
    let path = replaced_path(sandbox.0.path(), &first);
    for damage in ["{".to_owned(), sandbox.read("run.json")] {
        fs::write(&path, &damage).unwrap();
        let mut store = sandbox.open();
        assert!(store.bring_back(first.id).is_none());
        let [notice] = &store.take_notices()[..] else { panic!("not one notice") };
        assert!(notice.to_string().contains(path.to_str().unwrap()), "{notice}");
        assert_eq!((turn(&store), problem(&store)), (Some(2), None));
        assert_eq!(fs::read_to_string(&path).unwrap(), damage);
    }
}

#[test]
fn files_of_format_1_are_offered_without_a_record_but_not_once_their_run_has_ended() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("replaced")).unwrap();
    let file = include_str!("format-1/mid-fight.json");
    sandbox.write("replaced/run-20270131-89915593737449.json", file);
    assert_eq!(playable(&sandbox), [(89_915_593_737_449, 233)].into());

    // This history says that the run was lost later.
    sandbox.write("profile.json", include_str!("format-1/profile.json"));
    fs::remove_file(sandbox.path("run.json")).unwrap();
    let store = sandbox.open();
    assert_eq!((offered(&store).len(), results(&store).len()), (0, 4));
}
