mod light;

use std::time::Duration;

use sprightly::Headless;
use sprightly::prelude::*;
use sprightly_ecs::{Entity, World};

use super::lighting::lamps;
use super::palette::SignalColors;
use super::terrain::autotile;
use super::{Art, BOARD_AREA, Board, DrawContext};
use crate::audio::Effect;
use crate::bots::{Bot, BotKind};
use crate::content;
use crate::content::tests::{drawn_floor, drawn_run};
use crate::rules::components::{Boss, Health, Trait};
use crate::rules::{Body, Command, Direction, Event, Run, Setup, Terrain, Tile, Tiles, components};
use crate::settings::Settings;

const FRAME: Duration = Duration::from_millis(16);

/// A run and its board, with no HUD or menus.
struct Scene {
    art: Art,
    run: Run,
    board: Board,
    settings: Settings,
}

impl Scene {
    fn new(assets: &mut Assets, seed: u64, floor: u8) -> Result<Self, Error> {
        let (art, mut run) =
            (Art::load(assets)?, Run::new(content::builtin(), seed, floor, Setup::default()));
        while run.play(Command::Take(0)).is_ok() {}
        Ok(Self { board: Board::new(run.dungeon(), &art), art, run, settings: Settings::default() })
    }

    fn play(&mut self, command: Command) {
        let events = self.run.play(command).unwrap();
        self.board.replay(&events, self.run.dungeon(), &self.art);
    }

    fn pretend(&mut self, events: &[Event]) {
        self.board.replay(events, self.run.dungeon(), &self.art);
    }

    fn sounds_after(&mut self, time: Duration) -> Vec<Effect> {
        self.board.advance(time);
        self.board.take_sounds().into_iter().map(|(effect, _)| effect).collect()
    }

    /// Lets a bot play until `is_wanted` is true.
    fn play_until(&mut self, is_wanted: impl Fn(&Self) -> bool) {
        let mut bot = Bot::new(BotKind::Bump, 1);
        while !is_wanted(self) {
            let command = bot.choose(&self.run);
            self.play(command);
        }
    }
}

impl Game for Scene {
    fn frame(&mut self, frame: &mut Frame<'_>) {
        self.board.advance(frame.delta());
        let context = DrawContext {
            shown: crate::view::BOARD_AREA,
            art: &self.art,
            settings: &self.settings,
            clock: frame.elapsed(),
            cursor: None,
        };
        self.board.draw(frame.draw_list(), self.run.dungeon(), context);
    }
}

fn unseen(floor: u8) -> Scene {
    Scene::new(&mut Assets::new(), 1, floor).unwrap()
}

fn on_screen(seed: u64, floor: u8) -> Headless<Scene> {
    let size = BOARD_AREA.size().as_uvec2();
    let app = App::new("Board").logical_size(size.x, size.y);
    let mut game = app.headless(|assets| Scene::new(assets, seed, floor)).unwrap();
    game.resize(size.x, size.y);
    game
}

fn settled(game: &mut Headless<Scene>) -> Pixels {
    while !game.game().board.is_settled() {
        game.skip_frame(FRAME * 4);
    }
    game.frame(FRAME).unwrap();
    game.pixels().unwrap()
}

#[test]
fn the_colour_blind_palette_recolours_the_marks() {
    let mut game = on_screen(1, 2);
    game.game_mut().play_until(|scene| scene.board.visible.threats.iter().any(|it| it.follows));
    for is_color_blind in [false, true] {
        game.game_mut().settings.color_blind = is_color_blind;
        let pixels = settled(&mut game);
        assert!(pixels.colors().any(|it| it == SignalColors::new(is_color_blind).following));
        assert!(pixels.colors().all(|it| it != SignalColors::new(!is_color_blind).following));
    }
}

#[test]
fn the_board_shows_what_a_creature_has_become() {
    let picture = |change: fn(&mut World, Entity)| {
        let mut game = on_screen(1, 1);
        let scene = game.game_mut();
        scene.run = drawn_run("....... .@..k.. .......");
        let cutter = scene.run.dungeon().creatures().next().unwrap().0;
        change(scene.run.world_mut(), cutter.entity);
        scene.board = Board::new(scene.run.dungeon(), &scene.art);
        settled(&mut game).colors().collect::<Vec<_>>()
    };
    let plain = picture(|_, _| {});
    assert!(plain == picture(|_, _| {}));
    assert!(plain != picture(|world, it| world.insert(it, Boss).unwrap()), "a boss is framed");
    let with_more_health = picture(|world, it| world.get_mut::<Health>(it).unwrap().max = 5);
    assert!(plain != with_more_health, "a creature below its maximum has pips");
}

#[test]
fn an_unseen_creature_has_no_lamp_and_makes_no_sound() {
    let mut scene = unseen(3);
    let dungeon = scene.run.dungeon();
    let is_hidden_lamp =
        |&who: &_| !dungeon.is_visible(who) && dungeon.enabled::<components::Light>(who).is_some();
    let who = dungeon.creatures().map(|(who, ..)| who).find(is_hidden_lamp).unwrap();
    assert!(
        lamps::lamps(dungeon, &scene.board.visible).iter().all(|lamp| lamp.bearer != Some(who))
    );
    scene.pretend(&[Event::Noticed { who }]);
    assert_eq!(scene.sounds_after(FRAME * 60), []);
}

#[test]
fn the_shutter_clicks_once_each_way() {
    let mut scene = unseen(1);
    for (is_open, click) in [(true, Effect::ShutterOpen), (false, Effect::ShutterClose)] {
        scene.play(Command::Shutter { is_open });
        assert_eq!(scene.sounds_after(Duration::ZERO), [click]);
        assert_eq!(scene.sounds_after(FRAME * 60), []);
    }
}

#[test]
fn a_blast_sounds_once_at_its_moment_and_shakes_as_much_as_the_player_likes() {
    let mut scene = unseen(1);
    let area = Tiles::around(scene.board.visible.thief.actor.tile);
    scene.pretend(&area.iter().map(|tile| Event::Blasted { tile }).collect::<Vec<_>>());
    assert_eq!(scene.sounds_after(FRAME * 3), []);
    assert_eq!(scene.sounds_after(FRAME), [Effect::Blast]);
    assert_ne!(scene.board.shake(&Settings::default()), Vec2::ZERO);
    assert_eq!(scene.board.shake(&Settings { shake: 0, ..Settings::default() }), Vec2::ZERO);
}

#[test]
fn a_new_turn_brings_the_old_ones_sounds_at_once() {
    let mut scene = unseen(1);
    scene.pretend(&[Event::Blasted { tile: scene.board.visible.thief.actor.tile }]);
    scene.pretend(&[]);
    assert_eq!(scene.sounds_after(Duration::ZERO), [Effect::Blast]);
}

#[test]
fn a_fuse_ticks_for_a_turn_but_not_for_the_shutter() {
    let mut scene = unseen(1);
    let mut throws = Direction::ALL.into_iter().map(Command::Charge);
    scene.play(throws.find(|&it| scene.run.dungeon().check(it).is_ok()).unwrap());
    assert!(scene.sounds_after(FRAME * 60).contains(&Effect::Fuse));
    scene.play(Command::Shutter { is_open: true });
    assert_eq!(scene.sounds_after(FRAME * 60), [Effect::ShutterOpen]);
}

#[test]
fn a_new_floor_settles_within_400_ms() {
    let mut scene = unseen(1);
    assert!(!scene.board.is_settled());
    scene.board.advance(Duration::from_millis(400));
    assert!(scene.board.is_settled());
}

#[test]
fn flames_waver_by_at_most_4_percent_and_only_if_allowed() {
    for clock in (0..500).map(|frame| FRAME * frame) {
        assert!((0.96..=1.0).contains(&lamps::flicker(clock, 0.0, &Settings::default())));
        assert_eq!(
            lamps::flicker(clock, 0.0, &Settings { flicker: false, ..Settings::default() }),
            1.0
        );
    }
}

#[test]
fn stonework_is_laid_again_for_a_fallen_wall_but_not_for_a_door_or_gas() {
    let map = |drawing| drawn_run(drawing).dungeon().map().clone();
    let mut opened = map("@+.%");
    opened.put(Tile { x: 1, y: 0 }, Terrain::OpenDoor);
    let others = [opened, map("@+:%"), map("@+.."), map("@+;%")];
    let alike = others.map(|other| autotile::has_same_autotiles(&map("@+.%"), &other));
    assert_eq!(alike, [true, true, false, false]);
}
