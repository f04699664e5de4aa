//! Input, turns, previews and sound.

use super::*;
use crate::bots::BotKind;
use crate::content;
use crate::rules::components::{Health, Invulnerable};
use crate::rules::{Command, Direction};
use crate::view::palette::SignalColors;

#[test]
fn no_rate_of_input_costs_a_creature_its_turn() {
    use Direction::{East, North, South, West};
    use Key::{A, D, S, W, X};
    let keys = [D, D, A, S, X, S, W, D, S, S, D, S];
    let mut expected = Run::new(content::builtin(), SEED, 4, Setup::default());
    for key in keys {
        let step =
            [(D, East), (A, West), (W, North), (X, South)].into_iter().find(|it| it.0 == key);
        expected.play(step.map_or(Command::Wait, |(_, way)| Command::Go(way))).unwrap();
    }
    let bodies = |run: &Run| (run.turn(), run.dungeon().thief(), run.dungeon().acting_order());
    assert_ne!(
        bodies(&expected).2,
        bodies(&Run::new(content::builtin(), SEED, 4, Setup::default())).2
    );
    for (taps_a_frame, frame_ms) in [(12, 0), (3, 1), (1, 16), (1, 95), (1, 2000)] {
        let mut player = Player::on_floor(4);
        for taps in keys.chunks(taps_a_frame) {
            taps.iter().for_each(|&key| player.0.tap(key));
            player.0.skip_frame(Duration::from_millis(frame_ms));
        }
        assert_eq!(bodies(player.run()), bodies(&expected));
    }
}

#[test]
fn a_held_key_stops_repeating_before_danger() {
    let hold_wait = |floor| {
        let mut player = Player::on_floor(floor);
        player.0.press(Key::S);
        (0..60).for_each(|_| player.tick());
        player.run().turn()
    };
    assert!(hold_wait(1) > 5);
    assert_eq!(hold_wait(4), 1, "the Warden is alert from the start");
}

#[test]
fn menus_and_offers_keep_keys_from_the_board() {
    let mut player = Player::on_floor(1);
    let turns = ["2", "S", "2", "S", "Esc", "S", "Esc", "S", "M", "S", "M", "S"].map(|key| {
        player.press(key);
        player.run().turn()
    });
    assert_eq!(turns, [0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3]);
    assert_eq!(player.run().dungeon().kit().ready_tools().count(), 2);
}

#[test]
fn every_device_previews_a_wound_and_takes_no_turn() {
    let mut player = Player::on_floor(4);
    while player.run().dungeon().threats().next().is_none() {
        player.press("S");
    }
    let (turn, here) = (player.run().turn(), player.screen().session.thief());
    let foreseen = |player: &Player| {
        player.screen().selection.preview.as_ref().map(|it| (it.command, it.health_lost))
    };
    player.0.press(Key::ShiftLeft);
    player.press("S");
    assert_eq!(foreseen(&player), Some((Command::Wait, 2)));
    player.0.release(Key::ShiftLeft);
    player.tick();
    assert_eq!(foreseen(&player), None);
    player.press("L");
    assert_eq!(foreseen(&player), Some((Command::Go(Direction::East), 2)));
    player.push(Stick::Left, Vec2::NEG_ONE.normalize());
    assert_eq!(foreseen(&player).map(|it| it.0), Some(Command::Go(Direction::NorthWest)));
    player.push(Stick::Left, Vec2::ZERO);
    [Vec2::ZERO, player.place_of_tile(here)]
        .into_iter()
        .for_each(|place| player.0.move_mouse(place));
    player.tick();
    assert_eq!((foreseen(&player), player.run().turn()), (Some((Command::Wait, 2)), turn));
    player.0.move_mouse(player.place_of_topic(Topic::Button(Action::Wait)));
    player.tick();
    assert_eq!(foreseen(&player), Some((Command::Wait, 2)));
}

#[test]
fn the_cursor_and_the_aim_follow_the_colour_blind_palette() {
    for keys in ["L L", "1"] {
        let mut player = Player::on_floor(1);
        player.0.game_mut().settings.file.settings.color_blind = true;
        player.press(keys);
        player.settle();
        player.0.frame(FRAME).unwrap();
        let (screen, safe) = (player.screen(), SignalColors::new(true).safe);
        let tile =
            screen.selection.aiming.map(|it| it.target).or(screen.selection.examined).unwrap();
        let corner = (screen.camera.place_of(tile).min * 2.0).as_uvec2();
        let pixels = player.0.pixels().unwrap().cropped(corner.x, corner.y, 64, 64);
        assert!(pixels.colors().filter(|color| *color == safe).count() > 200, "{keys}");
    }
}

#[test]
fn a_watched_bot_plays_by_itself_and_ignores_the_keys() {
    let start = Start {
        saved_run: Some(SavedRun::new(SEED, None)),
        bot: Some(BotKind::Bump),
        ..Start::default()
    };
    let mut player = Player::new(start);
    player.press("S S S");
    assert!(player.run().turn() <= 1);
    (0..30).for_each(|_| player.0.skip_frame(Duration::from_millis(80)));
    assert!((9..=11).contains(&player.run().turn()));

    player.press("Esc");
    ["Back to the title", "New run", "Begin"].into_iter().for_each(|label| player.click(label));
    (0..9).for_each(|_| player.0.skip_frame(Duration::from_millis(80)));
    assert!(player.run().turn() > 0, "nobody is left to play a run that is not saved");
}

#[test]
fn quick_animation_leaves_as_long_to_read_a_refusal() {
    let frames_shown = [100, 300].map(|speed| {
        let mut player = Player::on_floor(4);
        player.0.game_mut().settings.file.settings.animation_speed = speed;
        player.press("A");
        let mut tick = || {
            player.0.skip_frame(Duration::from_millis(250));
            player.screen().session.message.is_some()
        };
        (0..).take_while(|_| tick()).count()
    });
    assert_eq!(frames_shown, [9, 9]);
}

#[test]
fn the_shutter_is_heard_unless_effects_are_turned_down() {
    let peaks = [90, 0].map(|effects_volume| {
        let mut player = Player::on_floor(1);
        let settings = &mut player.0.game_mut().settings.file.settings;
        (settings.effects_volume, settings.music_volume) = (effects_volume, 0);
        player.settle();
        player.0.audio().mix(Duration::from_secs(2));
        player.press("Space");
        let mix = player.0.audio().mix(Duration::from_millis(300));
        mix.as_flattened().iter().fold(0.0, |peak: f32, sample| peak.max(sample.abs()))
    });
    assert!((0.02..1.0).contains(&peaks[0]) && peaks[1] == 0.0, "{peaks:?}");
}

#[test]
fn every_floor_draws_in_few_calls_and_a_still_screen_shapes_no_text() {
    for floor in [1, 4, 7, 8, 11, 12] {
        let mut player = Player::on_floor(floor);
        player.settle();
        player.0.frame(FRAME).unwrap();
        let stats = player.0.frame(FRAME).unwrap();
        assert_eq!(stats.texts_shaped, 0);
        assert!(stats.draw_calls <= 30 && stats.upload_bytes < 120_000, "{stats:?}");
    }
}

#[test]
fn the_inspector_lists_the_components_under_the_cursor() {
    let mut player = Player::on_floor(4);
    player.press("F3 Tab");
    assert!(player.shows("Health { current: 9, max: 9 }") && player.shows("Draw calls"));
    player.press("S");
    assert_eq!(player.run().turn(), 1, "it leaves the keys to the game");
}

#[test]
fn the_hud_follows_a_creature_whose_components_change() {
    let mut player = Player::on_floor(4);
    let shows_health = |player: &mut Player| {
        player.press("Space Space Tab");
        let texts = layout::hud_texts(player);
        player.press("Esc");
        texts.iter().find(|text| text.words.contains("Health ")).map(|it| it.words.clone())
    };
    let warden = player.run().dungeon().creatures().next().unwrap().0.entity;
    assert!(shows_health(&mut player).unwrap().contains("Health 9 of 9"));
    player.world_mut().get_mut::<Health>(warden).unwrap().max = 12;
    assert!(shows_health(&mut player).unwrap().contains("Health 9 of 12"));
    player.world_mut().insert(warden, Invulnerable).unwrap();
    assert_eq!(shows_health(&mut player), None);
}
