//! The game as the engine runs it: what it holds, and the order of a frame.

mod choices;
pub mod run_screen;
mod showing;
pub mod tutorial;
mod upkeep;

use std::time::Duration;

use sprightly::prelude::*;

use self::run_screen::RunScreen;
use super::hud::Hud;
use super::hud::bubble::Bubble;
use super::hud::notices::Notices;
use super::input::controller::Controller;
use super::input::reader::InputReader;
use super::menus::Page;
use super::menus::inspector::Inspector;
use super::theme::{Theme, skin};
use crate::audio::{Effect, Speaker};
use crate::bots::{Bot, BotKind};
use crate::cli::Script;
use crate::rules::{Command, Outcome, Run, Tile};
use crate::save::{SavedRun, Store};
use crate::settings::{Action, Settings, SettingsFile, fraction};
use crate::view::{Art, TitleScene};

/// How long each of a watched bot's commands is on show.
const BOT_PAUSE: Duration = Duration::from_millis(220);
/// Lets the last blow be seen, and a hand that is still pressing keys stop, before the verdict.
const GAME_OVER_DELAY: Duration = Duration::from_millis(900);

/// How the game begins.
#[derive(Default)]
pub struct Start {
    /// Without one, it opens on the title screen.
    pub saved_run: Option<SavedRun>,
    pub script: Script,
    pub bot: Option<BotKind>,
    /// A banner to open with.
    pub notice: Option<String>,
}

pub struct Play {
    art: Art,
    hud: Hud,
    title: TitleScene,
    pub(super) screen: Option<RunScreen>,
    /// The last is on show. With none, the board is in play.
    pub(super) pages: Vec<Page>,
    /// How long the offer on screen has been there.
    offer_age: Duration,
    ui: Ui,
    reader: InputReader,
    pub(super) bubble: Option<Bubble>,
    /// A game that is being watched saves nothing, so its bot plays every run.
    bot: Option<Bot>,
    inspector: Option<Inspector>,
    pub(super) notices: Notices,
    speaker: Speaker,
    pub(super) file: SettingsFile,
    /// The settings that the window and the UI have.
    applied: Option<Settings>,
    pub(super) store: Store,
}

impl Play {
    pub fn new(
        assets: &mut Assets,
        start: Start,
        file: SettingsFile,
        store: Store,
    ) -> Result<Self, Error> {
        let (art, mut ui) = (Art::load(assets)?, Ui::new());
        *ui.skin_mut() = skin(&art)?;
        let mut screen = start.saved_run.map(|saved_run| RunScreen::new(saved_run, &art));
        if let Some(screen) = &mut screen {
            start.script.perform(|it| screen.try_obey(it.command(screen.run().dungeon()), &art));
        }
        let mut notices = Notices::default();
        start.notice.into_iter().for_each(|notice| notices.push(notice));
        Ok(Self {
            hud: Hud::load(&art)?,
            title: TitleScene::new(&art)?,
            art,
            pages: screen.is_none().then_some(Page::Title).into_iter().collect(),
            bot: start.bot.zip(screen.as_ref()).map(|(style, it)| Bot::new(style, it.run().seed())),
            screen,
            offer_age: Duration::ZERO,
            ui,
            reader: InputReader::default(),
            bubble: None,
            inspector: None,
            notices,
            speaker: Speaker::new(),
            file,
            applied: None,
            store,
        })
    }

    /// The run in play, or on the title screen the saved one.
    pub fn run(&self) -> Option<&Run> {
        self.screen.as_ref().map(RunScreen::run).or(self.store.saved().map(SavedRun::run))
    }

    /// Does a command as if the player had asked for it.
    pub fn play_command(&mut self, command: Command) {
        self.screen.iter_mut().for_each(|screen| screen.play_command(command, &self.art));
    }

    /// Whether nothing but idle animation is left to play.
    pub fn is_settled(&self) -> bool {
        let is_still = |it: &RunScreen| {
            it.board.is_settled() && it.destination.is_none() && it.remark.is_none()
        };
        self.applied.is_some() && self.screen.as_ref().is_none_or(is_still)
    }

    fn has_menu(&self) -> bool {
        let has_offer = |screen: &RunScreen| screen.offer().is_some() && self.bot.is_none();
        !self.pages.is_empty() || self.screen.as_ref().is_some_and(has_offer)
    }

    fn advance(&mut self, delta: Duration) {
        self.notices.advance(delta);
        let has_menu = self.has_menu();
        let Some(screen) = &mut self.screen else { return self.title.advance(delta) };
        self.offer_age = screen.offer().map_or(Duration::ZERO, |_| self.offer_age + delta);
        if has_menu {
            // Neither travel nor a key that is held in a menu may move the thief.
            screen.destination = None;
            self.reader.block_repeat();
        }
        screen.advance(delta, fraction(self.file.settings.animation_speed), &self.art);
        match (screen.run().outcome(), &mut self.bot) {
            _ if !self.pages.is_empty() => {}
            (Some(outcome), _) if screen.board.since_turn() >= GAME_OVER_DELAY => {
                self.pages.push(Page::GameOver);
                self.speaker.play(
                    if outcome == Outcome::Won { Effect::Victory } else { Effect::Defeat },
                    0.0,
                );
            }
            (None, Some(bot)) if screen.board.since_turn() >= BOT_PAUSE => {
                screen.play_command(bot.choose(screen.run()), &self.art);
            }
            _ => {}
        }
    }

    /// The keys that work on every screen.
    fn read_shortcuts(&mut self, input: &Input) {
        if self.ui.is_typing() || matches!(self.pages.last(), Some(Page::Bind(..))) {
            return;
        }
        for button in input.all_pressed() {
            let settings = &mut self.file.settings;
            match settings.bindings.action(button) {
                Some(Action::Scaling) => settings.scales_to_fit ^= true,
                Some(Action::Fullscreen) => settings.fullscreen ^= true,
                Some(Action::Inspector) => {
                    self.inspector = self.inspector.is_none().then(Inspector::default)
                }
                Some(Action::Cancel | Action::Menu)
                    if self.bot.is_some() && self.pages.is_empty() =>
                {
                    self.pages.push(Page::Pause);
                }
                _ => {}
            }
        }
    }

    /// Returns the tile under the cursor, if the board is in play.
    fn read_input(&mut self, frame: &mut Frame<'_>) -> Option<Tile> {
        let (screen, theme) =
            (self.screen.as_mut()?, Theme { art: &self.art, settings: &self.file.settings });
        if !self.pages.is_empty() || self.bot.is_some() {
            screen.set_preview(match self.pages.last() {
                Some(&Page::Lethal(command, _)) => Some(command),
                _ => None,
            });
            return None;
        }
        let bubble = self.bubble.as_ref().map(Bubble::area);
        let mut controller = Controller { screen, theme, bubble, page: None };
        self.reader.read_input(&mut controller, frame, &self.ui);
        let is_on_bubble = bubble.zip(frame.mouse()).is_some_and(|(area, it)| area.contains(it));
        let hovered = InputReader::hovered(frame, &self.ui).filter(|_| !is_on_bubble);
        let cursor = controller.screen.examined.or(hovered).filter(|_| controller.is_free());
        self.reader.preview(&mut controller, frame.input(), cursor);
        self.pages.extend(controller.page);
        cursor
    }
}

impl Game for Play {
    fn frame(&mut self, frame: &mut Frame<'_>) {
        if self.applied.is_none() {
            self.apply_settings(frame);
        }
        let was_open = self.has_menu();
        self.advance(frame.delta());
        self.read_shortcuts(frame.input());
        let cursor = self.read_input(frame);
        self.update_bubble(frame);
        self.draw(frame, cursor);
        if let Some(choice) = self.show_menus(frame, cursor, was_open) {
            self.choose(choice, frame);
        }
        self.save();
        self.apply_settings(frame);
        self.gather_notices();
        let theme = Theme { art: &self.art, settings: &self.file.settings };
        self.notices.draw(frame, theme, self.store.problem());
        self.play_sounds(frame);
    }
}
