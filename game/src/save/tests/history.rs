use super::*;
use crate::save::folder::aside_path;

#[test]
fn dropping_the_store_writes_the_newest_of_a_burst_of_saves() {
    let (sandbox, mut journey) = (Sandbox::new(), Journey::daily("2027-01-31".parse().unwrap()));
    let mut store = sandbox.open();
    for _ in 0..20 {
        journey.play(Command::Wait).unwrap();
        store.save(&journey);
    }
    journey.rewind();
    store.save(&journey);
    drop(store);
    let loaded = serde_json::to_value(sandbox.open().saved()).unwrap();
    assert_eq!(loaded, serde_json::to_value(&journey).unwrap());
}

#[test]
fn a_lost_run_can_be_rewound_until_it_is_finished() {
    let (sandbox, mut journey) = Sandbox::with_a_run();
    let mut store = sandbox.open();
    die(&mut store, &mut journey);
    journey.rewind();
    store.save(&journey);
    store.finish();
    assert_eq!(fates(&store), []);

    die(&mut store, &mut journey);
    store.finish();
    drop(store);
    let store = sandbox.open();
    let [record] = &store.profile().history[..] else { panic!("{:?}", store.profile()) };
    assert_eq!((record.outcome, record.cause.as_deref()), (Fate::Lost, Some("warden")));
    assert_eq!((record.seed, record.floor, record.turns), (7, 4, journey.run().turn()));
    assert_eq!((record.is_assisted, record.practice, turn(&store)), (true, Some(4), None));
}

#[test]
fn a_finished_run_is_recorded_once_wherever_the_process_dies() {
    let (sandbox, mut journey) = Sandbox::with_a_run();
    die(&mut sandbox.open(), &mut journey);
    let last_save = sandbox.read("run.json");
    for moment in ["before the history is written", "before the run is removed"] {
        sandbox.write("run.json", &last_save);
        let store = sandbox.open();
        assert_eq!((fates(&store), turn(&store)), (vec![Fate::Lost], None), "{moment}");
        assert!(!sandbox.path("run.json").exists() && !sandbox.path("run.previous.json").exists());
    }
}

#[test]
fn a_finished_run_stays_until_the_history_can_be_written() {
    let (sandbox, mut journey) = Sandbox::with_a_run();
    let mut store = sandbox.open();
    fs::create_dir(sandbox.path("profile.draft")).unwrap();
    die(&mut store, &mut journey);
    wait(&mut store, &mut new_journey(), 1);
    assert_eq!(news(&mut store), [News::Unwritable]);
    drop(store);
    fs::remove_dir(sandbox.path("profile.draft")).unwrap();
    assert_eq!(fates(&sandbox.open()), [Fate::Lost]);
}

#[test]
fn a_replaced_run_is_recorded_as_abandoned_and_can_be_brought_back() {
    let (sandbox, mut old) = Sandbox::with_a_run();
    let mut store = sandbox.open();
    wait(&mut store, &mut new_journey(), 1);
    assert_eq!((news(&mut store), fates(&store)), (vec![News::Replaced], vec![Fate::Abandoned]));
    drop(store);
    assert_eq!(sandbox.saved_turn(), Some(1));

    fs::copy(aside_path(sandbox.0.path(), &old), sandbox.path("run.json")).unwrap();
    let mut store = sandbox.open();
    assert_eq!(turn(&store), Some(3));
    die(&mut store, &mut old);
    store.finish();
    assert_eq!(fates(&store), [Fate::Lost]);
}
