use super::evaluate::Evaluator;
use super::moves::is_doorway;
use super::*;
use super::{Bot, BotKind};
use crate::content;
use crate::content::tests::drawn_run;
use crate::rules::components::{Boss, Mind, Shot};
use crate::rules::{Event, Run};

/// Plays the first turns of a floor, and calls `check` with the run before each and its events.
fn watch(kind: BotKind, floor: u8, turns: u64, mut check: impl FnMut(&Run, &[Event])) -> Run {
    let (mut run, mut bot) = (Run::new(content::builtin(), 1, floor), Bot::new(kind, 1));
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
            && dungeon.body_at(thief.tile + direction).is_some_and(|it| dungeon.has::<Mind>(it)))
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
fn each_bot_is_reported_under_the_name_that_chose_it() {
    for &kind in BotKind::value_variants() {
        assert_eq!(BotKind::from_str(kind.name(), false), Ok(kind));
    }
}

#[test]
fn the_planner_judges_a_creature_by_its_components() {
    let value =
        |run: &Run| Evaluator::new(run.dungeon(), BotKind::AlwaysLit, false).value(run.dungeon()).0;
    let mut run = drawn_run("@...k>");
    let (cutter, before) = (run.dungeon().creatures().next().unwrap().0, value(&run));
    let shot = Shot { range: 4, damage: 1, glow: 0, drags: false };
    run.world_mut().insert(cutter.entity, shot).unwrap();
    let with_shot = value(&run);
    run.world_mut().insert(cutter.entity, Boss).unwrap();
    assert!(before > with_shot && with_shot > value(&run));
}
