use std::time::Duration;

use sprightly::{Event, Headless};

use super::*;
use crate::rules::{Command, Direction, Outcome, Run};
use crate::settings::SettingsFile;
use crate::view::tile_area;

const FRAME: Duration = Duration::from_millis(16);

fn start(with_welcome: bool) -> Headless<Play> {
    let start = Start { seed: 7, commands: Vec::new(), with_welcome };
    app(Settings::default())
        .headless(|assets| Play::new(assets, &start, SettingsFile::open(None)))
        .unwrap()
}

fn press(game: &mut Headless<Play>, key: Key) {
    game.tap(key);
    game.skip_frame(FRAME);
}

fn settle(game: &mut Headless<Play>) {
    while !game.game().is_settled() {
        game.skip_frame(FRAME * 10);
    }
}

#[test]
fn no_rate_of_input_costs_a_creature_its_turn() {
    let keys = [
        Key::D,
        Key::D,
        Key::A,
        Key::S,
        Key::X,
        Key::S,
        Key::W,
        Key::A,
        Key::S,
        Key::S,
        Key::D,
        Key::S,
    ];
    let mut expected = Run::new(7);
    for key in keys {
        expected.play(controls::command_for(key).unwrap()).unwrap();
    }
    assert_ne!(expected.creatures(), Run::new(7).creatures());
    for (taps_a_frame, frame_ms) in [(12, 0), (3, 1), (1, 16), (1, 95), (1, 2000)] {
        let mut game = start(false);
        for taps in keys.chunks(taps_a_frame) {
            taps.iter().for_each(|&key| game.tap(key));
            game.skip_frame(Duration::from_millis(frame_ms));
        }
        let run = game.game().run();
        assert_eq!(
            (run.turn(), run.player(), run.creatures()),
            (12, expected.player(), expected.creatures())
        );
    }
}

#[test]
fn a_held_key_stops_repeating_before_danger() {
    let mut game = start(false);
    game.send(Event::Pressed(Key::S.into()));
    for _ in 0..40 {
        game.send(Event::Repeated(Key::S.into()));
        game.skip_frame(FRAME);
    }
    let run = game.game().run();
    assert!((2..20).contains(&run.turn()));
    assert_eq!(run.player().health, 8);
}

#[test]
fn dialogs_keep_keys_from_the_board() {
    let mut game = start(true);
    let turns = [Key::D, Key::Enter, Key::D, Key::Escape, Key::D, Key::Escape, Key::D].map(|key| {
        press(&mut game, key);
        game.game().run().turn()
    });
    assert_eq!(turns, [0, 0, 1, 1, 1, 1, 2]);
}

#[test]
fn a_click_steps_towards_its_tile() {
    let mut game = start(false);
    let from = game.game().run().player().actor.tile;
    let goal = from + Direction::East + Direction::East + Direction::East;
    game.send(Event::MouseMoved((tile_area(goal).center() + MAP.min) * 2.0));
    game.tap(MouseButton::Left);
    game.skip_frame(FRAME);
    assert_eq!(game.game().run().player().actor.tile, from + Direction::East);
}

#[test]
fn death_is_followed_by_a_fresh_run() {
    let mut game = start(false);
    while game.game().run().outcome().is_none() {
        press(&mut game, Key::S);
    }
    press(&mut game, Key::Enter);
    assert!(
        matches!(game.game().run().outcome(), Some(Outcome::Lost { .. })),
        "the verdict has yet to show"
    );
    settle(&mut game);
    press(&mut game, Key::Enter);
    let run = game.game().run();
    assert_eq!((run.outcome(), run.turn(), run.player().health), (None, 0, 8));
}

#[test]
fn the_room_can_be_won_from_the_keyboard() {
    let mut game = start(false);
    let keys = [Key::D, Key::C, Key::X, Key::Z, Key::A, Key::Q, Key::W, Key::E, Key::S];
    let worth = |run: &Run, command: Command| {
        let mut run = run.clone();
        run.play(command).ok()?;
        let foes: i32 = run.creatures().iter().map(|body| i32::from(body.health)).sum();
        Some(i32::from(run.player().health) * 3 - foes)
    };
    for _ in 0..300 {
        let run = game.game().run();
        let best = keys
            .into_iter()
            .max_by_key(|&key| worth(run, controls::command_for(key).unwrap()))
            .unwrap();
        if run.outcome().is_none() {
            press(&mut game, best);
        }
    }
    assert_eq!(game.game().run().outcome(), Some(Outcome::Won));
}

#[test]
fn a_still_screen_takes_few_draw_calls_and_shapes_no_text() {
    let mut game = start(false);
    settle(&mut game);
    game.frame(FRAME).unwrap();
    let stats = game.frame(FRAME).unwrap();
    assert_eq!(stats.texts_shaped, 0);
    assert!(stats.draw_calls <= 6 && stats.upload_bytes < 16_000, "{stats:?}");
}
