use std::collections::BTreeSet;

use super::*;
use crate::save::{Profile, Said, Tone, export, import};

fn ids(store: &Store) -> (Option<u64>, BTreeSet<u64>) {
    (store.saved().map(|it| it.id), store.set_aside().map(|it| it.id).collect())
}

#[test]
fn an_export_adds_everything_to_another_game_and_loses_nothing_there() {
    let (there, (here, own)) = (Sandbox::new(), Sandbox::with_a_run());
    let (mut store, mut set_aside, mut in_play) = (there.open(), new_run(), new_run());
    die(&mut store, &mut new_run());
    wait(&mut store, &mut set_aside, 1);
    wait(&mut store, &mut in_play, 2);
    store.finish_tutorial();
    let bytes = export(&store).unwrap();

    for _twice_is_as_once in 0..2 {
        import(&mut here.open(), &bytes).unwrap();
        let mut store = here.open();
        assert_eq!(ids(&store), (Some(in_play.id), BTreeSet::from([own.id, set_aside.id])));
        assert_eq!(results(&store).iter().filter(|it| **it == RunResult::Lost).count(), 1);
        assert_eq!((results(&store).len(), turn(&store)), (3, Some(2)));
        assert!(store.profile().is_tutorial_done && notices(&mut store).is_empty());
    }
    let mut store = here.open();
    let turns = [own.id, set_aside.id].map(|id| store.bring_back(id).unwrap().run().turn());
    assert_eq!(turns, [3, 1]);
}

#[test]
fn of_two_copies_of_a_run_the_further_stays_and_a_lost_run_stays_lost() {
    let (here, mut saved_run) = Sandbox::with_a_run();
    let (there, early) = (Sandbox::new(), here.read("run.previous.json"));
    import(&mut here.open(), early.as_bytes()).unwrap();
    assert_eq!(here.saved_turn(), Some(3));

    wait(&mut there.open(), &mut saved_run, 1);
    import(&mut here.open(), there.read("run.json").as_bytes()).unwrap();
    assert_eq!((here.saved_turn(), results(&here.open())), (Some(4), vec![]));

    die(&mut there.open(), &mut saved_run);
    drop(there.open());
    for file in [there.read("profile.json"), early] {
        import(&mut here.open(), file.as_bytes()).unwrap();
        assert_eq!((here.saved_turn(), results(&here.open())), (None, vec![RunResult::Lost]));
    }
}

#[test]
fn an_export_with_any_bad_part_changes_nothing() {
    let (there, _) = Sandbox::with_a_run();
    there.open().finish_tutorial();
    let good = String::from_utf8(export(&there.open()).unwrap()).unwrap();
    for (bad, cause) in [
        (good.replace("\"seed\":23", "\"seed\":24"), "it does not match its checksum"),
        (good.replace("\"version\":3", "\"version\":4"), "it has format 4"),
        (good.replace("\"replaced\":[]", "\"replaced\":[7]"), "it has no version number"),
        (good[..good.len() / 2].to_owned(), "EOF while parsing"),
        ("[]".to_owned(), "it has no version number"),
    ] {
        let mut store = Store::default();
        let error = import(&mut store, bad.as_bytes()).unwrap_err().to_string();
        assert!(error.starts_with(cause), "{error}");
        assert!(store.saved().is_none() && !store.profile().is_tutorial_done);
    }
}

#[test]
fn a_run_that_took_two_courses_keeps_both_however_often_they_are_exchanged() {
    let (mut here, mut there, mut ours) = (Store::default(), Store::default(), new_run());
    let mut theirs = ours.clone();
    die(&mut there, &mut theirs);
    there.finish();
    // Ours is made to outlast theirs, and is still in play.
    let mut record = there.profile().history[0].clone();
    wait(&mut here, &mut ours, 3);
    record.turns = 2;
    let mut there = Store::in_memory(Profile { history: vec![record], ..Profile::default() });
    import(&mut here, &export(&there).unwrap()).unwrap();
    assert_eq!((turn(&here), results(&here)), (Some(3), vec![RunResult::Lost]));

    die(&mut here, &mut ours);
    here.finish();
    for _ in 0..2 {
        import(&mut there, &export(&here).unwrap()).unwrap();
        import(&mut here, &export(&there).unwrap()).unwrap();
        for store in [&here, &there] {
            let turns = store.profile().history.iter().map(|it| it.turns);
            assert_eq!((turns.len(), turns.sum::<u64>()), (2, 2 + ours.run().turn()));
        }
    }
}

#[test]
fn two_unfinished_courses_of_a_run_are_both_kept_however_often_they_are_exchanged() {
    for extra_turns in [0, 2] {
        let (here, there, mut ours) = (Sandbox::new(), Sandbox::new(), new_run());
        let mut theirs = ours.clone();
        wait(&mut here.open(), &mut ours, 3);
        theirs.log.push(0, Tone::Danger, Said::Alarm);
        wait(&mut there.open(), &mut theirs, 3 + extra_turns);
        let mut results = Vec::new();
        for (from, to) in [(&there, &here), (&here, &there)].repeat(2) {
            import(&mut to.open(), &export(&from.open()).unwrap()).unwrap();
            let store = to.open();
            let runs =
                Vec::from_iter(store.saved().cloned().into_iter().chain(store.runs_set_aside()));
            assert_eq!((runs.len(), store.profile().history.len()), (2, 1));
            assert!([&ours, &theirs].iter().all(|it| runs.iter().any(|kept| kept.log == it.log)));
            assert_eq!(runs[0].run().turn(), theirs.run().turn());
            results.push(Vec::from_iter(runs.into_iter().map(|it| (it.id, it.log))));
        }
        assert!(results.iter().all(|it| *it == results[0]));
    }
}

#[test]
fn a_run_that_ended_elsewhere_stays_until_its_record_is_written() {
    let ((here, mut saved_run), mut there) = (Sandbox::with_a_run(), Store::default());
    die(&mut there, &mut saved_run);
    fs::create_dir(here.path("profile.draft")).unwrap();
    import(&mut here.open(), &export(&there).unwrap()).unwrap();
    assert_eq!((here.saved_turn(), results(&here.open())), (Some(3), vec![]));
}

#[test]
fn a_run_file_that_has_ended_joins_the_history_and_leaves_the_saved_run_alone() {
    let ((here, _), there) = (Sandbox::with_a_run(), Sandbox::new());
    die(&mut there.open(), &mut new_run());
    import(&mut here.open(), there.read("run.json").as_bytes()).unwrap();
    assert_eq!((here.saved_turn(), results(&here.open())), (Some(3), vec![RunResult::Lost]));
}

#[test]
fn clearing_deletes_only_the_runs_that_are_set_aside() {
    let (sandbox, _) = Sandbox::with_a_run();
    let mut store = sandbox.open();
    wait(&mut store, &mut new_run(), 1);
    assert_eq!(store.set_aside().count(), 1);
    store.clear_set_aside();
    drop(store);
    let store = sandbox.open();
    assert_eq!((turn(&store), store.set_aside().count(), results(&store).len()), (Some(1), 0, 1));
}
