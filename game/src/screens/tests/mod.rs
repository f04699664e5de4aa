//! Tests that play the whole game off screen, through real input events.

mod assists;
mod history;
pub mod layout;
mod menus;
mod routes;
mod setup;
mod stray_input;
mod turns;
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
    fn new(start: Start) -> Self {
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

    fn focused(&self) -> &str {
        &self.0.widgets().iter().find(|widget| widget.has_focus).unwrap().label
    }

    fn click_tile(&mut self, tile: Tile) {
        self.0.click_at(center(tile) + MAP.min);
        self.tick();
        self.tick();
    }

    /// Returns a point on an action's button in the bottom bar.
    fn place_of(&self, action: Action) -> Vec2 {
        let mut places = (0..640).map(|x| vec2(x as f32 + 0.5, 340.0));
        places
            .find(|&it| hud::button_at(it, &self.play().settings.file.settings) == Some(action))
            .unwrap()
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

    fn last_line(&self) -> &str {
        &self.screen().session.saved_run.log.lines().next_back().unwrap().text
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
