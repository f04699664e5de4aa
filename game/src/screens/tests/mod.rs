//! Tests that play the whole game off screen, through real input events.

mod assists;
mod camera;
mod consequences;
mod history;
pub mod layout;
mod loudness;
mod menus;
mod review;
mod routes;
mod setup;
mod stray_input;
mod turns;
mod tutorial;
mod whole_runs;
mod words;

use std::time::Duration;

use sprightly::{Button, Event, Headless, PadEvent, Stick};
use sprightly_ecs::World;

use super::*;
use crate::rules::{Run, Setup, Tile};
use crate::save::{SavedRun, Store};
use crate::settings::{Action, SettingsFile};
use crate::view::center;

const FRAME: Duration = Duration::from_millis(16);
/// This seed's floor 4 has the Warden to the east, and the thief against the west wall.
const SEED: u64 = 23;

struct Player(Headless<Play>);

impl Player {
    /// This player has had the tutorial, and does not watch a boss's entrance.
    fn new(mut start: Start) -> Self {
        if !start.store.profile().is_tutorial_done {
            start.store.finish_tutorial();
        }
        let mut player = Self::newcomer(start);
        if let Some(screen) = &mut player.0.game_mut().screen {
            screen.session.board.skip_arrival();
            screen.camera = Default::default();
            player.0.skip_frame(Duration::ZERO);
        }
        player
    }

    fn newcomer(start: Start) -> Self {
        let app = app(&start.settings.settings);
        let mut player = Self(app.headless(|assets| Play::new(assets, start)).unwrap());
        player.tick();
        player
    }

    fn at_title() -> Self {
        Self::new(Start::default())
    }

    fn in_folder(folder: &tempfile::TempDir) -> Self {
        Self::new(Start {
            settings: SettingsFile::open(Some(folder.path())),
            store: Store::open(folder.path()),
            ..Start::default()
        })
    }

    fn on(saved_run: SavedRun) -> Self {
        Self::new(Start { saved_run: Some(saved_run), ..Start::default() })
    }

    fn on_floor(floor: u8) -> Self {
        Self::on(SavedRun::new(SEED, Some(floor)))
    }

    fn play(&self) -> &Play {
        self.0.game()
    }

    fn screen(&self) -> &RunScreen {
        self.play().screen.as_ref().unwrap()
    }

    fn run(&self) -> &Run {
        self.screen().session.run()
    }

    fn world_mut(&mut self) -> &mut World {
        self.0.game_mut().screen.as_mut().unwrap().session.saved_run.run_mut().world_mut()
    }

    fn tick(&mut self) {
        self.0.skip_frame(FRAME);
    }

    fn settle(&mut self) {
        self.tick();
        while !self.play().is_settled() {
            self.0.skip_frame(FRAME * 7);
        }
        self.tick();
    }

    /// Taps each named button. Each tap gets one frame to be handled and one to show its result.
    fn press(&mut self, names: &str) {
        for name in names.split(' ') {
            match name.parse().unwrap() {
                Button::Pad(button) => {
                    self.0.send(Event::Pad(0, PadEvent::Pressed(button)));
                    self.0.send(Event::Pad(0, PadEvent::Released(button)));
                }
                button => self.0.tap(button),
            }
            self.tick();
            self.tick();
        }
    }

    fn push(&mut self, stick: Stick, way: Vec2) {
        self.0.send(Event::Pad(0, PadEvent::Moved(stick, way)));
        self.tick();
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.0.click(label).unwrap();
        self.tick();
        self.tick();
    }

    /// Clicks twice on a point, 150 ms apart.
    fn double_click(&mut self, point: Vec2) {
        for _ in 0..2 {
            self.0.click_at(point);
            (0..9).for_each(|_| self.tick());
        }
    }

    fn place_of_widget(&self, label: &str) -> Vec2 {
        self.0.widget(label).unwrap().visible.center()
    }

    #[track_caller]
    fn focused(&self) -> &str {
        &self.0.widgets().iter().find(|widget| widget.has_focus).unwrap().label
    }

    fn click_tile(&mut self, tile: Tile) {
        let point = self.place_of_tile(tile);
        self.0.click_at(point);
        self.tick();
        self.tick();
    }

    /// Waits until the camera is still, and returns the middle of a tile.
    fn place_of_tile(&mut self, tile: Tile) -> Vec2 {
        while self.screen().camera.is_gliding() || self.screen().session.board.close_up().is_some()
        {
            self.0.skip_frame(Duration::from_millis(250));
        }
        self.screen().camera.place_of(tile).center()
    }

    #[track_caller]
    fn place_of_topic(&self, topic: Topic) -> Vec2 {
        self.screen().hotspots.iter().find(|it| it.1 == topic).unwrap().0.center()
    }

    #[track_caller]
    fn click_topic(&mut self, topic: Topic) {
        self.0.click_at(self.place_of_topic(topic));
        self.tick();
        self.tick();
    }

    /// Presses `next` until the widget with this label has the focus.
    #[track_caller]
    fn focus(&mut self, label: &str, next: &str) {
        for _ in 0..50 {
            if self.0.widgets().iter().any(|widget| widget.has_focus && widget.label == label) {
                return;
            }
            self.press(next);
        }
        panic!("{label} never had the focus");
    }

    fn shows(&self, words: &str) -> bool {
        self.0.widgets().iter().any(|widget| widget.label.contains(words))
    }

    fn last_line(&self) -> String {
        self.screen().session.saved_run.log.lines().next_back().unwrap().said.text()
    }

    /// Waits in the Warden's arena until the next wait would be the last.
    fn wait_for_the_end(&mut self) {
        while self.play().menus.pages.is_empty() && self.run().outcome().is_none() {
            self.press("S");
        }
    }

    fn rest(&mut self) {
        (0..30).for_each(|_| self.tick());
    }

    fn die(&mut self) {
        self.wait_for_the_end();
        self.rest();
        self.click("Do it anyway");
        self.settle();
    }
}
