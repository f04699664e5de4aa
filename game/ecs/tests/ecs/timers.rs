use std::iter;
use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sprightly_ecs::{Action, Delay, TimerFired, World};

use crate::fixtures::*;

const NANOSECOND: Duration = Duration::from_nanos(1);
const SECOND: Duration = Duration::from_secs(1);

fn fired(world: &mut World) -> Vec<String> {
    let events = iter::from_fn(|| world.receive::<TimerFired>("test"));
    events.map(|event| event.unwrap().name().to_owned()).collect()
}

#[test]
fn a_timer_fires_once_on_its_own_clock_and_never_early() {
    let mut world = World::new();
    world.start_timer("turns", Delay::Turns(2));
    world.start_timer("time", Delay::Time(SECOND));
    world.advance_turn();
    world.advance_time(SECOND - NANOSECOND);
    assert_eq!(fired(&mut world), [""; 0]);
    assert_eq!(world.remaining("time"), Some(Delay::Time(NANOSECOND)));

    world.advance_time(NANOSECOND);
    assert_eq!(fired(&mut world), ["time"]);
    for _ in 0..3 {
        world.advance_turn();
        world.advance_time(SECOND);
    }
    assert_eq!(fired(&mut world), ["turns"]);
}

#[test]
fn starting_a_running_timer_starts_it_over_and_spares_actions_of_its_name() {
    let mut world = World::new();
    world.schedule("fuse", Delay::Turns(1), Note(1));
    world.start_timer("fuse", Delay::Turns(1));
    world.start_timer(String::from("fuse"), Delay::Turns(3));
    world.advance_turn();
    assert_eq!((fired(&mut world).len(), take_log(&mut world).len()), (0, 1));
    assert_eq!(world.remaining("fuse"), Some(Delay::Turns(2)));
}

#[test]
fn actions_run_soonest_first_with_ties_in_the_order_scheduled() {
    let mut world = World::new();
    for (number, seconds) in (0..).zip([2, 1, 2, 1]) {
        world.schedule("bell", Delay::Time(SECOND * seconds), Note(number));
    }
    world.advance_time(SECOND * 9);
    assert_eq!(take_log(&mut world), ["bell 1", "bell 3", "bell 0", "bell 2"]);
}

#[test]
fn an_action_that_repeats_itself_at_once_runs_once_an_advance() {
    #[derive(Clone)]
    struct Again;
    impl Action for Again {
        fn run(self, world: &mut World, name: &str) {
            log(world, name);
            world.schedule("again", Delay::Turns(0), self);
        }
    }
    let mut world = World::new();
    world.schedule("first", Delay::Turns(0), Again);
    world.advance_turn();
    world.advance_turn();
    assert_eq!(take_log(&mut world), ["first", "again"]);
}

#[test]
fn cancelling_stops_everything_of_that_name_and_nothing_else() {
    let mut world = World::new();
    let (_, mut rest) = world.split::<()>();
    rest.start_timer("fuse", Delay::Time(SECOND));
    rest.schedule("fuse", Delay::Turns(1), Note(1));
    rest.schedule("bell", Delay::Turns(1), Note(2));

    assert_eq!((world.cancel("fuse"), world.remaining("fuse")), (2, None));
    world.advance_turn();
    assert_eq!(take_log(&mut world), ["bell 2"]);
}

#[test]
fn the_longest_delays_do_not_wrap_round_and_fire() {
    let mut world = World::new();
    world.advance_turn();
    world.advance_time(SECOND);
    world.start_timer("turns", Delay::Turns(u64::MAX));
    world.start_timer("time", Delay::Time(Duration::MAX));

    let mut loaded = reload(&schema(), &world);
    loaded.advance_turn();
    loaded.advance_time(Duration::MAX);
    assert_eq!(fired(&mut loaded), [""; 0]);
}

/// A timer in the naive model, which is a list in the order started.
struct Waiting {
    name: &'static str,
    /// Zero for turns, and one for seconds.
    clock: usize,
    due: u64,
    note: Option<u32>,
}

fn delay(clock: usize, count: u64) -> Delay {
    if clock == 0 { Delay::Turns(count) } else { Delay::Time(Duration::from_secs(count)) }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(0x5eed),
        failure_persistence: None,
        ..ProptestConfig::with_cases(64)
    })]

    #[test]
    fn random_timers_fire_as_a_sorted_list_does(
        ops in vec((0..12_u8, 0..5_usize, 0..2_usize, 0..9_u64), 1..200),
    ) {
        let (mut world, mut model, mut now) = (World::new(), Vec::<Waiting>::new(), [0; 2]);
        for (number, (op, name, clock, wait)) in (0..).zip(ops) {
            let (name, due) = (["", "a", "ab", "b", "c"][name], now[clock] + wait);
            match op {
                0..3 => {
                    world.start_timer(name, delay(clock, wait));
                    model.retain(|it| it.name != name || it.note.is_some());
                    model.push(Waiting { name, clock, due, note: None });
                }
                3..8 => {
                    world.schedule(name, delay(clock, wait), Note(number));
                    model.push(Waiting { name, clock, due, note: Some(number) });
                }
                8 => {
                    let cancelled = model.extract_if(.., |it| it.name == name).count();
                    prop_assert_eq!(world.cancel(name), cancelled);
                }
                9 => world = reload(&schema(), &world).clone(),
                _ => {
                    if clock == 0 {
                        world.advance_turn();
                        now[0] += 1;
                    } else {
                        world.advance_time(Duration::from_secs(wait));
                        now[1] += wait;
                    }
                    let is_due = |it: &mut Waiting| it.clock == clock && it.due <= now[clock];
                    let mut ended: Vec<_> = model.extract_if(.., is_due).collect();
                    ended.sort_by_key(|it| it.due);
                    let timers = ended.iter().filter(|it| it.note.is_none()).map(|it| it.name);
                    let notes =
                        ended.iter().filter_map(|it| Some(format!("{} {}", it.name, it.note?)));
                    prop_assert_eq!(fired(&mut world), timers.collect::<Vec<_>>());
                    prop_assert_eq!(take_log(&mut world), notes.collect::<Vec<_>>());
                }
            }
            let next = model.iter().filter(|it| it.name == name).map(|it| (it.clock, it.due)).min();
            let left = next.map(|(clock, due)| delay(clock, due - now[clock]));
            prop_assert_eq!(world.remaining(name), left);
        }
    }
}
