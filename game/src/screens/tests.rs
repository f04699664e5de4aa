use std::time::Duration;

use sprightly::{Event, Headless};

use super::attempt::Attempt;
use super::controls::{Control, control_for};
use super::*;
use crate::bots::{Bot, Style};
use crate::journey::Journey;
use crate::rules::{Command, Direction, Offset, Outcome, Run, Tile, Tool};
use crate::settings::SettingsFile;
use crate::store::Store;
use crate::view::{Art, center};

const FRAME: Duration = Duration::from_millis(16);
const SEED: u64 = 7;
const STEP_KEYS: [Key; 8] = [Key::D, Key::C, Key::X, Key::Z, Key::A, Key::Q, Key::W, Key::E];

fn on_floor(floor: u8) -> Start {
    let journey = Journey::new(SEED, Some(floor));
    Start { journey, commands: Vec::new(), with_welcome: false, bot: None }
}

fn start(start: Start) -> Headless<Play> {
    start_with(start, Store::default())
}

fn start_with(start: Start, store: Store) -> Headless<Play> {
    let setup = |assets: &mut Assets| Play::new(assets, &start, SettingsFile::open(None), store);
    app(Settings::default()).headless(setup).unwrap()
}

fn run(game: &Headless<Play>) -> &Run {
    game.game().attempt().run()
}

fn thief(game: &Headless<Play>) -> Tile {
    game.game().attempt().thief()
}

fn press(game: &mut Headless<Play>, key: Key) {
    game.tap(key);
    game.skip_frame(FRAME);
}

fn point_at(game: &mut Headless<Play>, point: Vec2) {
    game.send(Event::MouseMoved(point * 2.0));
    game.skip_frame(FRAME);
}

fn click(game: &mut Headless<Play>, point: Vec2) {
    point_at(game, point);
    game.tap(MouseButton::Left);
    game.skip_frame(FRAME);
}

fn on_screen(tile: Tile) -> Vec2 {
    center(tile) + MAP.min
}

fn settle(game: &mut Headless<Play>) {
    while !game.game().is_settled() {
        game.skip_frame(FRAME * 10);
    }
}

#[test]
fn no_rate_of_input_costs_a_creature_its_turn() {
    use Key::{A, D, S, W, X};
    let keys = [D, D, A, S, X, S, W, D, S, S, D, S];
    let mut expected = Run::new(SEED, 4);
    for key in keys {
        let step = if let Some(Control::Go(way)) = control_for(key) { Some(way) } else { None };
        expected.play(step.map_or(Command::Wait, Command::Go)).unwrap();
    }
    let bodies = |run: &Run| (run.turn(), run.dungeon().thief(), run.dungeon().acting_order());
    assert_ne!(bodies(&expected).2, bodies(&Run::new(SEED, 4)).2);
    for (taps_a_frame, frame_ms) in [(12, 0), (3, 1), (1, 16), (1, 95), (1, 2000)] {
        let mut game = start(on_floor(4));
        for taps in keys.chunks(taps_a_frame) {
            taps.iter().for_each(|&key| game.tap(key));
            game.skip_frame(Duration::from_millis(frame_ms));
        }
        assert_eq!(bodies(run(&game)), bodies(&expected));
    }
}

#[test]
fn a_held_key_stops_repeating_before_danger() {
    let hold_wait = |floor| {
        let mut game = start(on_floor(floor));
        game.send(Event::Pressed(Key::S.into()));
        for _ in 0..20 {
            game.send(Event::Repeated(Key::S.into()));
            game.skip_frame(FRAME);
        }
        run(&game).turn()
    };
    assert!(hold_wait(1) > 5);
    assert_eq!(hold_wait(4), 1, "the Warden is alert from the start");
}

#[test]
fn dialogs_and_offers_keep_keys_from_the_board() {
    use Key::{Digit2, Enter, Escape, S};
    let mut game = start(Start { with_welcome: true, ..on_floor(1) });
    let turns = [S, Enter, S, Digit2, S, Escape, S, Escape, S].map(|key| {
        press(&mut game, key);
        run(&game).turn()
    });
    assert_eq!(turns, [0, 0, 0, 0, 1, 1, 1, 1, 2]);
    assert_eq!(run(&game).dungeon().kit().ready_tools().count(), 2);
}

#[test]
fn the_mouse_alone_steps_flips_the_shutter_and_throws_a_flare() {
    let mut game = start(on_floor(4));
    let from = thief(&game);
    click(&mut game, on_screen(from + Offset(3, 0)));
    assert_eq!(thief(&game), from + Direction::East);
    click(&mut game, vec2(40.0, 340.0));
    assert!(run(&game).dungeon().is_shutter_open());
    click(&mut game, vec2(160.0, 340.0));
    click(&mut game, on_screen(from + Offset(4, 1)));
    let flare = run(&game).dungeon().objects().find(|it| it.actor.kind.id() == "flare").unwrap();
    assert_eq!(flare.actor.tile, from + Offset(4, 1));
}

#[test]
fn shift_or_a_hover_previews_a_wound_and_takes_no_turn() {
    let mut game = start(on_floor(4));
    while run(&game).dungeon().threats().next().is_none() {
        press(&mut game, Key::S);
    }
    let turn = run(&game).turn();
    let foreseen =
        |game: &Headless<Play>| game.game().attempt().preview.as_ref().map(|it| it.health_lost);
    game.send(Event::Pressed(Key::ShiftLeft.into()));
    press(&mut game, Key::S);
    assert_eq!(foreseen(&game), Some(1));
    game.send(Event::Released(Key::ShiftLeft.into()));
    game.skip_frame(FRAME);
    assert_eq!(foreseen(&game), None);
    let point = on_screen(thief(&game));
    point_at(&mut game, point);
    assert_eq!((foreseen(&game), run(&game).turn()), (Some(1), turn));
}

#[test]
fn death_is_followed_by_a_fresh_run() {
    let mut game = start(on_floor(4));
    while run(&game).outcome().is_none() {
        press(&mut game, Key::S);
    }
    press(&mut game, Key::Enter);
    assert!(matches!(run(&game).outcome(), Some(Outcome::Lost(_))), "the verdict has yet to show");
    settle(&mut game);
    press(&mut game, Key::Enter);
    assert_eq!((run(&game).outcome(), run(&game).turn(), run(&game).floor()), (None, 0, 4));
}

#[test]
fn each_key_is_saved_and_a_second_copy_logs_that_it_is_not_saving() {
    let folder = tempfile::tempdir().unwrap();
    let mut games = [(); 2].map(|()| start_with(on_floor(4), Store::open(folder.path())));
    [Key::D, Key::S, Key::Space].into_iter().for_each(|key| press(&mut games[0], key));
    press(&mut games[1], Key::S);
    let warnings = games.map(|game| {
        let lines = game.game().attempt().journey.log.lines();
        lines.filter(|line| line.text == content().strings.saves.locked).count()
    });
    assert_eq!(warnings, [0, 1]);
    let store = Store::open(folder.path());
    let saved = store.saved().unwrap().run();
    assert_eq!((saved.turn(), saved.dungeon().is_shutter_open()), (2, true));
}

#[test]
fn a_rewind_puts_the_board_back_and_is_saved() {
    let setup = |assets: &mut Assets| {
        let (art, mut store) = (Art::load(assets)?, Store::default());
        let mut attempt = Attempt::new(Journey::new(SEED, Some(4)), assets, &art);
        let from = attempt.thief();
        attempt.obey(Command::Go(Direction::East), &art);
        attempt.save(&mut store);
        assert_eq!([(); 2].map(|()| attempt.rewind(&art)), [true, false]);
        attempt.save(&mut store);
        let saved = store.saved().unwrap();
        assert_eq!(attempt.board.shown.thief.actor.tile, from);
        assert_eq!((saved.run().turn(), saved.is_assisted), (0, true));
        Ok(|_: &mut Frame<'_>| {})
    };
    app(Settings::default()).headless(setup).unwrap();
}

/// Types a command as a player would.
fn type_in(game: &mut Headless<Play>, command: Command) {
    let digit = |index: usize| [Key::Digit1, Key::Digit2, Key::Digit3][index];
    match command {
        Command::Go(way) => press(game, STEP_KEYS[way as usize]),
        Command::Wait => press(game, Key::S),
        Command::Shutter { .. } => press(game, Key::Space),
        Command::Charge(way) => {
            [Key::F, STEP_KEYS[way as usize], Key::F].into_iter().for_each(|key| press(game, key))
        }
        Command::Take(index) => {
            if game.game().attempt().offer().is_none() {
                press(game, Key::Digit2);
            }
            press(game, digit(index.into()));
        }
        Command::Use(tool, offset) => {
            let slots = run(game).dungeon().kit().slots;
            let holds = |slot: Option<Tool>| slot == Some(tool);
            press(
                game,
                digit(slots.iter().position(|slot| holds(slot.map(|it| it.tool))).unwrap()),
            );
            press(game, Key::S);
            let target = thief(game) + offset;
            while let Some(way) = game.game().attempt().aiming.unwrap().target.toward(target) {
                press(game, STEP_KEYS[way as usize]);
            }
            press(game, Key::Enter);
        }
        Command::Kindle => unreachable!("the planner kindles by walking into a beacon"),
    }
}

#[test]
fn the_last_floor_can_be_won_from_the_keyboard() {
    let (mut game, mut bot) = (start(on_floor(12)), Bot::new(Style::Planner, SEED));
    let mut expected = Run::new(SEED, 12);
    while expected.outcome().is_none() {
        let command = bot.choose(&expected);
        expected.play(command).unwrap();
        type_in(&mut game, command);
        assert_eq!(
            run(&game).dungeon().acting_order(),
            expected.dungeon().acting_order(),
            "{command}"
        );
    }
    assert_eq!(run(&game).outcome(), Some(Outcome::Won));
}

#[test]
fn a_watched_bot_plays_by_itself_and_ignores_the_keys() {
    let mut game = start(Start { bot: Some(Style::Bump), ..on_floor(1) });
    game.skip_frame(FRAME);
    press(&mut game, Key::S);
    assert_eq!(run(&game).turn(), 0);
    (0..30).for_each(|_| game.skip_frame(Duration::from_millis(80)));
    assert_eq!(run(&game).turn(), 10);
}

#[test]
fn every_floor_draws_in_few_calls_and_a_still_screen_shapes_no_text() {
    for floor in [1, 4, 7, 8, 11, 12] {
        let mut game = start(on_floor(floor));
        settle(&mut game);
        game.frame(FRAME).unwrap();
        let stats = game.frame(FRAME).unwrap();
        assert_eq!(stats.texts_shaped, 0);
        assert!(stats.draw_calls <= 10 && stats.upload_bytes < 40_000, "{stats:?}");
    }
}

#[test]
fn the_sign_never_covers_its_reader() {
    for seed in [2, 7, 10, 422142] {
        let game = start(Start { journey: Journey::new(seed, None), ..on_floor(1) });
        let sign = &game.game().attempt().sign;
        assert!(sign.is_open() && !sign.is_under(on_screen(thief(&game))), "seed {seed}");
    }
}
