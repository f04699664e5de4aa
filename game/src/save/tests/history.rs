use super::*;
use crate::platform::disk::tests::states_during;

#[test]
fn dropping_the_store_writes_the_newest_of_a_burst_of_saves() {
    let (sandbox, mut saved_run) = (Sandbox::new(), SavedRun::daily("2027-01-31".parse().unwrap()));
    let mut store = sandbox.open();
    for _ in 0..20 {
        saved_run.play(Command::Wait).unwrap();
        store.save(&saved_run);
    }
    saved_run.rewind();
    store.save(&saved_run);
    drop(store);
    let loaded = serde_json::to_value(sandbox.open().saved()).unwrap();
    assert_eq!(loaded, serde_json::to_value(&saved_run).unwrap());
}

#[test]
fn a_lost_run_can_be_rewound_until_it_is_finished() {
    let (sandbox, mut saved_run) = Sandbox::with_a_run();
    let mut store = sandbox.open();
    die(&mut store, &mut saved_run);
    saved_run.rewind();
    store.save(&saved_run);
    store.finish();
    assert_eq!(results(&store), []);

    die(&mut store, &mut saved_run);
    store.finish();
    drop(store);
    let store = sandbox.open();
    let [record] = &store.profile().history[..] else { panic!("{:?}", store.profile()) };
    assert_eq!((record.outcome, record.cause.as_deref()), (RunResult::Lost, Some("warden")));
    assert_eq!((record.seed, record.floor, record.turns), (23, 4, saved_run.run().turn()));
    assert_eq!((record.is_assisted, record.practice, turn(&store)), (true, Some(4), None));
}

#[test]
fn a_finished_run_is_recorded_once_wherever_the_process_dies() {
    let (sandbox, mut saved_run) = Sandbox::with_a_run();
    die(&mut sandbox.open(), &mut saved_run);
    let last_save = sandbox.read("run.json");
    for checkpoint in ["before the history is written", "before the run is removed"] {
        sandbox.write("run.json", &last_save);
        let store = sandbox.open();
        assert_eq!((results(&store), turn(&store)), (vec![RunResult::Lost], None), "{checkpoint}");
        assert!(!sandbox.path("run.json").exists() && !sandbox.path("run.previous.json").exists());
    }
}

#[test]
fn a_finished_run_stays_until_the_history_can_be_written() {
    let (sandbox, mut saved_run) = Sandbox::with_a_run();
    let mut store = sandbox.open();
    fs::create_dir(sandbox.path("profile.draft")).unwrap();
    die(&mut store, &mut saved_run);
    wait(&mut store, &mut new_run(), 1);
    assert_eq!(notices(&mut store), [NoticeKind::Unwritable]);
    drop(store);
    fs::remove_dir(sandbox.path("profile.draft")).unwrap();
    assert_eq!(results(&sandbox.open()), [RunResult::Lost]);
}

#[test]
fn a_run_whose_last_turn_was_still_unwritten_is_never_both_finished_and_in_play() {
    let (sandbox, mut saved_run) = Sandbox::with_a_run();
    let mut store = sandbox.open();
    fs::create_dir(sandbox.path("run.draft")).unwrap();
    die(&mut store, &mut saved_run);
    fs::remove_dir(sandbox.path("run.draft")).unwrap();
    let finish = move || store.finish();
    for (step, state) in states_during(sandbox.0.path(), finish).iter().enumerate() {
        let store = Store::open(state.path());
        assert_eq!(results(&store).len() + usize::from(store.saved().is_some()), 1, "step {step}");
    }
}
