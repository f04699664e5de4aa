use super::evaluate::Evaluator;
use super::impatience::Impatience;
use super::moves::is_doorway;
use super::route::Wants;
use super::*;
use super::{Bot, BotKind};
use crate::content;
use crate::content::tests::drawn_run;
use crate::rules::components::{Boss, Mind, Shot};
use crate::rules::{Event, Objective, Run, Setup, Thief, Tiles};

/// Plays the first turns of a floor, and calls `check` with the run before each and its events.
fn watch(kind: BotKind, floor: u8, turns: u64, mut check: impl FnMut(&Run, &[Event])) -> Run {
    let (mut run, mut bot) =
        (Run::new(content::builtin(), 1, floor, Setup::default()), Bot::new(kind, 1));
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
fn the_novice_and_the_careful_bot_finish_every_objective_as_every_thief() {
    for (thief, objective) in
        Thief::ALL.into_iter().flat_map(|thief| Objective::ALL.map(|it| (thief, it)))
    {
        let runs =
            (0..).map(|seed| Run::new(content::builtin(), seed, 2, Setup { thief, difficulty: 0 }));
        let runs = Vec::from_iter(
            runs.filter(|run| run.dungeon().level().way.objective == Some(objective)).take(3),
        );
        for kind in [BotKind::Novice, BotKind::Careful] {
            let finishes = |run: &Run| {
                let (mut run, mut bot) = (run.clone(), Bot::new(kind, 1));
                while run.outcome().is_none() && run.floor() == 2 {
                    run.play(bot.choose(&run)).unwrap();
                }
                run.floor() == 3
            };
            assert!(runs.iter().any(finishes), "{kind:?}, {thief:?}, {objective:?}");
        }
    }
}

#[test]
fn what_the_player_cannot_see_changes_no_bot_s_choice() {
    for kind in [BotKind::Bump, BotKind::Novice, BotKind::Careful, BotKind::Planner] {
        let choice = |map| {
            let mut run = drawn_run(map);
            run.play(Bot::new(kind, 1).choose(&run)).unwrap();
            (run.dungeon().thief().tile, run.dungeon().is_shutter_open())
        };
        assert_eq!(
            choice("@+.!.!> .#..... ......."),
            choice("@+k!.!> .#.a... ......."),
            "{kind:?}"
        );
    }
    let known = Run::new(content::builtin(), 1, 2, Setup::default()).dungeon().as_known();
    let level = known.level();
    let lists =
        [&level.prizes, &level.way.loot, &level.ways_down[0].loot, &level.ways_down[1].loot];
    assert!(lists.iter().all(|items| items.len() <= 3));
}

#[test]
fn restricted_bots_keep_to_their_restrictions() {
    watch(BotKind::AlwaysLit, 2, 40, |before, _| {
        assert!(before.dungeon().is_shutter_open() || before.dungeon().progress().is_carrying);
    });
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
    let value = |run: &Run| {
        Evaluator::new(run.dungeon(), BotKind::AlwaysLit, Wants::default(), Tiles::NONE)
            .value(run.dungeon(), &Impatience::default())
            .0
    };
    let mut run = drawn_run("@...k>");
    let (cutter, before) = (run.dungeon().creatures().next().unwrap().0, value(&run));
    let shot = Shot { range: 4, damage: 1, glow: 0, drags: false };
    run.world_mut().insert(cutter.entity, shot).unwrap();
    let with_shot = value(&run);
    run.world_mut().insert(cutter.entity, Boss).unwrap();
    assert!(before > with_shot && with_shot > value(&run));
}
