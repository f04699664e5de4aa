use std::hash::{BuildHasher, RandomState};

use sprightly::prelude::*;
use sprightly::{Button, Event};

use super::controls::{command_for, is_confirm};
use super::dialog::{Dialog, Topic};
use super::log::Log;
use super::sign::Sign;
use super::statistics::Statistics;
use super::{MAP, PANELS, hud, prime_glyphs};
use crate::rules::{Body, Command, Run, Terrain, Tile};
use crate::settings::SettingsFile;
use crate::view::palette::INK;
use crate::view::{Art, Board, tile_under};

/// A held key stops repeating when a creature is this near.
const DANGER_STEPS: i32 = 3;

/// How the first run begins.
pub struct Start {
    pub seed: u64,
    pub commands: Vec<Command>,
    pub with_welcome: bool,
}

impl Start {
    /// Short enough to read out or retype.
    pub fn random_seed() -> u64 {
        RandomState::new().hash_one(()) % 1_000_000
    }
}

/// One run, and all that is shown of it.
struct Attempt {
    run: Run,
    /// In acting order, which is too dear to work out every frame.
    creatures: Vec<Body>,
    health_before: u8,
    board: Board,
    log: Log,
    sign: Sign,
}

impl Attempt {
    fn new(seed: u64, assets: &mut Assets, art: &Art) -> Self {
        let run = Run::new(seed);
        let (creatures, mut sign) = (run.creatures(), Sign::new(assets, art));
        sign.follow(&run, &creatures);
        Self {
            creatures,
            health_before: 0,
            board: Board::new(&run, art),
            log: Log::default(),
            sign,
            run,
        }
    }
}

/// The game as the engine runs it.
pub struct Play {
    art: Art,
    attempt: Attempt,
    dialog: Option<Dialog>,
    statistics: Option<Statistics>,
    settings: SettingsFile,
}

impl Play {
    pub fn new(assets: &mut Assets, start: &Start, settings: SettingsFile) -> Result<Self, Error> {
        let art = Art::load(assets)?;
        prime_glyphs(assets);
        let dialog = start.with_welcome.then(|| Dialog::welcome(assets, &art));
        let mut play = Self {
            attempt: Attempt::new(start.seed, assets, &art),
            art,
            dialog,
            statistics: None,
            settings,
        };
        start.commands.iter().for_each(|&command| play.obey(command, assets));
        Ok(play)
    }

    #[cfg(test)]
    pub fn run(&self) -> &Run {
        &self.attempt.run
    }

    /// Whether nothing but idle animation is left to play.
    pub fn is_settled(&self) -> bool {
        self.attempt.board.is_settled()
            && self.dialog.as_ref().map_or(!self.attempt.sign.is_typing(), Dialog::is_shown)
    }

    /// Resolves the whole turn now. Animation only follows, so no input rate can skip anything.
    fn obey(&mut self, command: Command, assets: &mut Assets) {
        let Attempt { run, creatures, health_before, board, log, sign } = &mut self.attempt;
        let health = run.player().health;
        match run.play(command) {
            Ok(events) => {
                (*creatures, *health_before) = (run.creatures(), health);
                board.replay(&events, run, &self.art);
                events.iter().for_each(|event| log.record(event, run.turn()));
                sign.follow(run, creatures);
                self.resume(assets);
            }
            Err(refusal) => log.record_refusal(refusal, run.turn()),
        }
    }

    fn restart(&mut self, assets: &mut Assets) {
        (self.attempt, self.dialog) = (Attempt::new(Start::random_seed(), assets, &self.art), None);
    }

    fn handle(&mut self, event: Event, frame: &mut Frame<'_>) {
        let topic = self.dialog.as_ref().map(|dialog| dialog.topic);
        let is_click = event == Event::Pressed(MouseButton::Left.into());
        let is_confirmed =
            is_click || matches!(event, Event::Pressed(Button::Key(key)) if is_confirm(key));
        match (event, topic) {
            (Event::Pressed(Button::Key(Key::F2)), _) => {
                frame.set_scaling(self.settings.toggle_scaling().into())
            }
            (Event::Pressed(Button::Key(Key::F3)), _) => {
                self.statistics = self.statistics.is_none().then(Statistics::default)
            }
            (Event::Pressed(Button::Key(Key::F11)), _) => {
                frame.set_fullscreen(self.settings.set_fullscreen(!frame.is_fullscreen()))
            }
            (Event::Pressed(Button::Key(Key::Escape)), Some(Topic::Pause)) => {
                self.resume(frame.assets())
            }
            (Event::Pressed(Button::Key(Key::Escape)), _) => {
                self.dialog = Some(Dialog::pause(frame.assets(), &self.art))
            }
            (Event::LabelPressed('r' | 'R'), Some(Topic::Pause | Topic::Verdict)) => {
                self.restart(frame.assets())
            }
            (Event::LabelPressed('q' | 'Q'), Some(Topic::Pause)) => frame.quit(),
            // A click meant for the last foe must not dismiss a verdict that has yet to appear.
            (_, Some(Topic::Verdict))
                if is_confirmed && self.dialog.as_ref().is_some_and(Dialog::is_shown) =>
            {
                self.restart(frame.assets())
            }
            (_, Some(Topic::Welcome | Topic::Pause)) if is_confirmed => self.resume(frame.assets()),
            (_, Some(_)) => {}
            (_, None) if is_confirmed && !is_click => self.attempt.sign.read_on(),
            (_, None) => {
                if let Some(command) = self.command_for(event, frame) {
                    self.obey(command, frame.assets());
                }
            }
        }
    }

    /// Closes any dialog, unless the run is over and has a verdict to show.
    fn resume(&mut self, assets: &mut Assets) {
        let run = &self.attempt.run;
        self.dialog =
            run.outcome().map(|outcome| Dialog::verdict(assets, &self.art, outcome, run.turn()));
    }

    fn command_for(&self, event: Event, frame: &Frame<'_>) -> Option<Command> {
        let Attempt { run, creatures, .. } = &self.attempt;
        let is_near =
            |body: &Body| body.actor.tile.steps_to(run.player().actor.tile) <= DANGER_STEPS;
        match event {
            Event::Pressed(Button::Key(key)) => command_for(key),
            Event::Repeated(Button::Key(key)) if !creatures.iter().any(is_near) => command_for(key),
            Event::Pressed(Button::Mouse(MouseButton::Left)) => {
                run.command_towards(self.cursor(frame)?)
            }
            _ => None,
        }
    }

    /// The floor tile under the mouse.
    fn cursor(&self, frame: &Frame<'_>) -> Option<Tile> {
        let tile = tile_under(frame.mouse()? - MAP.min);
        (self.dialog.is_none() && self.attempt.run.map().terrain(tile) == Terrain::Floor)
            .then_some(tile)
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        let Attempt { run, creatures, health_before, board, log, sign } = &self.attempt;
        let (art, clock, cursor) = (&self.art, frame.elapsed(), self.cursor(frame));
        let list = frame.draw_list();
        list.set_background(INK);
        list.set_bar_color(INK);
        list.set_camera(Camera::with_top_left(board.shake() - MAP.min));
        board.draw(list, run, art, clock, cursor);

        list.set_camera(Camera::SCREEN);
        list.set_layer(PANELS);
        hud::draw_top_bar(list, art, run, *health_before, board.since_turn());
        hud::draw_side_panel(list, art, run, creatures, log, cursor);
        match &self.dialog {
            Some(dialog) => dialog.draw(list),
            None => sign.draw(list),
        }
        hud::draw_bottom_bar(frame, art, sign.is_open() && self.dialog.is_none());
        if let Some(statistics) = &mut self.statistics {
            statistics.draw(frame, art);
        }
    }
}

impl Game for Play {
    fn frame(&mut self, frame: &mut Frame<'_>) {
        let delta = frame.delta();
        self.attempt.board.advance(delta);
        match &mut self.dialog {
            Some(dialog) => dialog.advance(delta),
            None => self.attempt.sign.advance(delta),
        }
        for index in 0..frame.input().events().len() {
            self.handle(frame.input().events()[index], frame);
        }
        self.draw(frame);
    }
}
