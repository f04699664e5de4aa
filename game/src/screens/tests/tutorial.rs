//! The tutorial's rooms, and the line that each new thing gets afterwards.

use super::whole_runs::{by_gamepad, by_keyboard, by_mouse};
use super::*;
use crate::bots::any_command;
use crate::rules::{Command, Event, Random};
use crate::screens::play::lesson::{Lesson, Mistake};

/// A way through each room, in order.
pub const SOLUTIONS: [&str; 7] = [
    "close e e ne e e e e ne se s se e e",
    "open se ne e e e",
    "close se ne e e",
    "open s se e ne ne",
    "e s se e e e ne ne",
    "e e charge:e w w wait e e e e e e e",
    "ne ne e e e e e se se se s s ne e e",
];

pub fn commands(script: &str) -> Vec<Command> {
    script.split(' ').map(|word| word.parse().unwrap()).collect()
}

impl Player {
    pub(super) fn lesson(&self) -> Option<(Lesson, Option<Mistake>)> {
        self.play().screen.as_ref()?.tutorial.as_ref().map(|it| (it.lesson, it.mistake))
    }

    pub(super) fn pass_tutorial(&mut self, give: fn(&mut Self, Command)) {
        for (lesson, script) in Lesson::ALL.into_iter().zip(SOLUTIONS) {
            for command in commands(script) {
                assert_eq!(self.lesson(), Some((lesson, None)), "before {command}");
                give(self, command);
            }
        }
        assert_eq!(self.lesson(), None);
    }
}

#[test]
fn each_device_alone_plays_the_tutorial_and_then_the_run_begins() {
    let starts: [fn(&mut Player); 3] = [
        |player| player.press("Enter Enter"),
        |player| ["New run", "Begin"].into_iter().for_each(|label| player.click(label)),
        |player| player.press("PadSouth PadSouth"),
    ];
    for (start, device) in starts.into_iter().zip([by_keyboard, by_mouse, by_gamepad]) {
        let mut player = Player::newcomer(Start::default());
        start(&mut player);
        assert!(player.play().store.saved().is_none(), "a room is no run");
        player.pass_tutorial(device);
        let profile = player.play().store.profile();
        assert!(profile.is_tutorial_done && profile.history.is_empty());
        assert_eq!(
            (player.run().turn(), player.run().floor(), player.screen().offer().is_some()),
            (0, 1, true)
        );
    }
}

#[test]
fn no_room_is_left_without_using_its_lesson() {
    for (lesson, script) in Lesson::ALL.into_iter().zip(SOLUTIONS) {
        let (solution, mut left) = (commands(script), 0);
        for seed in 0..300 {
            let (mut run, mut random, mut seen) =
                (lesson.start(), Random::new(seed, 0), Vec::new());
            // Each try strays from the solution at random, or few would get far.
            let mut planned = solution.iter().copied();
            for _ in 0..60 {
                let stray = any_command(&mut random);
                let command =
                    if random.one_in(5) { stray } else { planned.next().unwrap_or(stray) };
                let before = run.dungeon().clone();
                let Ok(events) = run.play(command) else { continue };
                seen.extend_from_slice(&events);
                if events.contains(&Event::Descended) {
                    left += 1;
                    let count =
                        |is_it: fn(&Event) -> bool| seen.iter().filter(|it| is_it(it)).count();
                    let has_used_it = match lesson {
                        Lesson::Ambush => count(|it| matches!(it, Event::Ambushed { .. })) == 1,
                        Lesson::Blade | Lesson::Shot => {
                            count(|it| matches!(it, Event::Missed { .. })) >= 1
                        }
                        Lesson::Both => count(|it| matches!(it, Event::Missed { .. })) >= 2,
                        Lesson::Push => count(|it| matches!(it, Event::Died { .. })) == 1,
                        Lesson::Charge => count(|it| matches!(it, Event::Blasted { .. })) > 0,
                        Lesson::Beacon => {
                            count(|it| matches!(it, Event::Kindled { .. } | Event::TideRose)) == 3
                        }
                    };
                    assert!(has_used_it, "{lesson:?}, seed {seed}");
                    break;
                }
                match lesson.judge(&before, run.dungeon(), &events) {
                    Ok(true) => run.open_stair(),
                    Ok(false) => {}
                    Err(_) => break,
                }
            }
        }
        assert!((10..290).contains(&left), "{lesson:?}: {left}");
    }
}

#[test]
fn each_wrong_way_through_a_room_is_named() {
    for (lesson, script, mistake) in [
        (Lesson::Ambush, "e", Mistake::WasSeen),
        (Lesson::Blade, "se", Mistake::WasHurt),
        (Lesson::Shot, "se", Mistake::WasHurt),
        (Lesson::Both, "s", Mistake::WasHurt),
        (Lesson::Both, "open ne", Mistake::WasHurt),
        (Lesson::Push, "open w", Mistake::WentAstray),
        (Lesson::Charge, "charge:w charge:n e e wait", Mistake::NoCharges),
    ] {
        let mut run = lesson.start();
        let mut verdicts = commands(script).into_iter().map(|command| {
            let before = run.dungeon().clone();
            let events = run.play(command).unwrap();
            lesson.judge(&before, run.dungeon(), &events)
        });
        assert_eq!(
            verdicts.find(|it| *it != Ok(false)),
            Some(Err(mistake)),
            "{lesson:?}: {script}"
        );
    }
}

#[test]
fn a_mistake_holds_the_room_still_and_then_begins_it_again() {
    let mut player = Player::newcomer(Start::default());
    player.press("Enter Enter D D D");
    assert_eq!(
        (player.lesson(), player.run().turn()),
        (Some((Lesson::Ambush, Some(Mistake::WasSeen))), 1)
    );
    player.settle();
    assert_eq!(player.run().turn(), 0);
    assert!(
        layout::hud_texts(&mut player).iter().any(|it| it.words == "It noticed you. Try again.")
    );
}

#[test]
fn the_tutorial_once_skipped_stays_away_until_it_is_asked_for_and_spares_the_saved_run() {
    let folder = tempfile::tempdir().unwrap();
    let mut player =
        Player::newcomer(Start { store: Store::open(folder.path()), ..Start::default() });
    player.press("Enter Enter");
    player.click_topic(Topic::SkipTutorial);
    player.press("Esc S S");
    assert_eq!((player.lesson(), player.run().turn()), (None, 2));
    drop(player);

    let mut player =
        Player::newcomer(Start { store: Store::open(folder.path()), ..Start::default() });
    assert!(player.play().store.profile().is_tutorial_done);
    player.click("Tutorial");
    player.press("Space C Esc Down Enter");
    player.click("Continue");
    assert_eq!((player.lesson(), player.run().turn()), (None, 2));
}

#[test]
fn a_run_that_a_flag_has_chosen_has_no_tutorial() {
    let player =
        Player::newcomer(Start { saved_run: Some(SavedRun::new(1, None)), ..Start::default() });
    assert_eq!(player.lesson(), None);
}

#[test]
fn a_new_thing_gets_its_line_once_ever() {
    let folder = tempfile::tempdir().unwrap();
    let tips = || {
        let saved_run = Some(SavedRun::new(SEED, Some(4)));
        let mut player =
            Player::new(Start { saved_run, store: Store::open(folder.path()), ..Start::default() });
        let mut all = Vec::new();
        for key in "D D D D D D S".split(' ') {
            player.press(key);
            (0..24).for_each(|_| player.0.skip_frame(Duration::from_millis(250)));
            all.extend(player.screen().tips.showing.as_ref().map(|tip| tip.words()));
        }
        all
    };
    let (first, second) = (tips(), tips());
    assert!(
        first.iter().any(|it| it.starts_with("New: Warden. Takes turns to sweep")),
        "{first:?}"
    );
    assert!(second.iter().all(|it| !first.contains(it)), "{second:?}");
}
