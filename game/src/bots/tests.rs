use super::moves::is_doorway;
use super::*;
use super::{Bot, BotKind};
use crate::cli::simulate;
use crate::rules::{Event, LAST_FLOOR, Run};

/// Plays the first turns of a floor, and calls `check` with each action and what came of it.
fn watch(kind: BotKind, floor: u8, turns: u64, mut check: impl FnMut(&Run, &[Event])) -> Run {
    let (mut run, mut bot) = (Run::new(1, floor), Bot::new(kind, 1));
    while run.outcome().is_none() && run.floor() == floor && run.turn() < turns {
        let (before, command) = (run.clone(), bot.choose(&run));
        let events = run.play(command).unwrap();
        if command.takes_a_turn() {
            check(&before, &events);
        }
    }
    run
}

fn strikes_a_creature(before: &Run, events: &[Event]) -> bool {
    let (dungeon, thief) = (before.dungeon(), before.dungeon().thief());
    events.iter().any(|event| {
        matches!(*event, Event::Swung { who, direction } if who == thief
            && dungeon.body_at(thief.tile + direction).is_some_and(|it| it.kind.is_creature()))
    })
}

#[test]
fn the_planner_clears_the_first_floor() {
    assert_eq!(watch(BotKind::Planner, 1, 200, |_, _| {}).floor(), 2);
}

#[test]
fn restricted_bots_keep_to_their_restrictions() {
    watch(BotKind::AlwaysLit, 2, 40, |before, _| assert!(before.dungeon().is_shutter_open()));
    watch(BotKind::AlwaysDark, 2, 40, |before, _| assert!(!before.dungeon().is_shutter_open()));
    watch(BotKind::Runner, 2, 40, |before, events| assert!(!strikes_a_creature(before, events)));
    watch(BotKind::Doorway, 2, 40, |before, events| {
        let is_in_place = is_doorway(before.dungeon().map(), before.dungeon().thief().tile);
        assert!(is_in_place || !strikes_a_creature(before, events));
    });
}

#[test]
fn on_a_boss_floor_a_restricted_bot_plays_as_the_planner_does() {
    let state = |kind| format!("{:?}", watch(kind, 4, 12, |_, _| {}).dungeon().acting_order());
    assert_eq!(state(BotKind::Runner), state(BotKind::Planner));
}

#[test]
fn a_simulation_accounts_for_every_run_and_repeats_exactly() {
    let [first, second] = [(); 2].map(|()| simulate(BotKind::Random, 6, u64::MAX - 2, 1));
    assert_eq!(
        (first.floors_reached.len(), first.floors_reached.iter().sum()),
        (LAST_FLOOR.into(), 6)
    );
    assert_eq!(first.wins + first.causes_of_death.values().sum::<u64>(), 6);
    assert_eq!((first.turns, first.causes_of_death), (second.turns, second.causes_of_death));
}

#[test]
fn each_bot_is_reported_under_the_name_that_chose_it() {
    for &kind in BotKind::value_variants() {
        assert_eq!(BotKind::from_str(kind.name(), false), Ok(kind));
    }
}
