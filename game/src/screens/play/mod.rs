//! The game as the engine runs it. Start at `Play::frame`, which gives the order of a frame.

mod choices;
pub mod lesson;
mod live_settings;
pub mod outlook;
pub mod run_screen;
pub mod session;
mod tips;
mod transfer;
pub mod tutorial;

use std::path::PathBuf;
use std::time::Duration;

use sprightly::prelude::*;

use self::lesson::Lesson;
use self::live_settings::LiveSettings;
use super::hud::notices::Notices;
use super::input::reader::{InputReader, point};
use super::menus::Page;
use super::menus::stack::{Menus, Subject};
use super::review::Review;
use super::review::film::Film;
use super::theme::load_fonts;
use super::{PANELS, RunScreen, Theme, hud};
use crate::audio::{Effect, Speaker, Tune};
use crate::bots::BotKind;
use crate::locale::{Languages, strings};
use crate::rules::{Command, LightControl, Outcome, Refusal, Run};
use crate::save::{NoticeKind, Said, SavedRun, Store, Tone};
use crate::settings::{Action, SettingsFile, fraction};
use crate::view::palette::INK;
use crate::view::{Art, DrawContext, TitleScene};

/// The game-over page waits this long, so that the player sees the last blow and stops pressing.
const GAME_OVER_DELAY: Duration = Duration::from_millis(900);

/// While the player thinks, a GPU draws this often, which is enough for drifting embers.
const IDLE_INTERVAL: Duration = Duration::from_millis(33);
/// A software driver draws this often, which is about the pace of a flame's own animation.
const SOFTWARE_IDLE_INTERVAL: Duration = Duration::from_millis(125);

#[derive(Default)]
pub struct Start {
    /// With no run, the game opens on the title screen.
    pub saved_run: Option<SavedRun>,
    pub bot: Option<BotKind>,
    /// A message to show as a banner.
    pub notice: Option<String>,
    pub settings: SettingsFile,
    pub languages: Languages,
    pub store: Store,
    /// The data folder, in which reviews are saved.
    pub folder: Option<PathBuf>,
}

/// Owns every part of the game, and passes each one what it needs.
pub struct Play {
    pub(super) art: Art,
    title: TitleScene,
    /// This is `None` on the title screen.
    pub(super) screen: Option<RunScreen>,
    /// This is shown in place of `screen` while its page is open.
    pub(super) review: Option<Review>,
    /// The GIF that is being written.
    pub(super) film: Option<Film>,
    folder: Option<PathBuf>,
    input: InputReader,
    pub(super) menus: Menus,
    pub(super) notices: Notices,
    speaker: Speaker,
    pub(super) settings: LiveSettings,
    pub(super) store: Store,
    /// With `--watch`, a bot of this kind plays every run, and no run is saved.
    watch: Option<BotKind>,
}

impl Game for Play {
    fn frame(&mut self, frame: &mut Frame<'_>) {
        if self.settings.applied.is_none() {
            self.settings.apply(frame, &self.art, &mut self.menus.ui);
        }
        self.menus.begin_frame(frame, self.screen.as_ref());
        self.advance(frame.delta());
        self.read_shortcuts(frame.input());
        self.show_screen(frame);
        self.make_room_for_banners(frame);
        let subject = Subject {
            art: &self.art,
            screen: self.screen.as_ref(),
            review: self.review.as_ref(),
            settings: &mut self.settings.file.settings,
            languages: &self.settings.languages,
            store: &self.store,
        };
        let choice = self.menus.show(frame, subject, &mut self.speaker);
        if let Some(choice) = choice {
            self.choose(choice, frame);
        }
        let may_import = self.screen.is_none() && self.watch.is_none();
        transfer::import_saves(
            frame.input(),
            may_import.then_some(&mut self.store),
            &mut self.notices,
        );
        self.save();
        self.settings.apply(frame, &self.art, &mut self.menus.ui);
        self.show_notices(frame);
        self.play_sounds(frame);
        self.request_next_frame(frame);
    }
}

impl Play {
    pub fn new(assets: &mut Assets, start: Start) -> Result<Self, Error> {
        load_fonts(assets)?;
        let art = Art::load(assets)?;
        let screen = start.saved_run.map(|run| RunScreen::new(run, start.bot, &art));
        let pages = if screen.is_none() { vec![Page::Title] } else { Vec::new() };
        let mut notices = Notices::default();
        if let Some(notice) = start.notice {
            notices.push(notice, Tone::Warning);
        }
        Ok(Self {
            title: TitleScene::new(&art)?,
            menus: Menus::new(&art, pages)?,
            art,
            screen,
            review: None,
            film: None,
            folder: start.folder,
            input: InputReader::default(),
            notices,
            speaker: Speaker::new(),
            settings: LiveSettings {
                file: start.settings,
                languages: start.languages,
                applied: None,
            },
            store: start.store,
            watch: start.bot,
        })
    }

    /// Returns the run in play, or on the title screen the saved one.
    pub fn run(&self) -> Option<&Run> {
        self.screen.as_ref().map(|it| it.session.run()).or(self.store.saved().map(SavedRun::run))
    }

    /// Plays a command as if the player had given it. On the title screen it does nothing.
    pub fn play_command(&mut self, command: Command) -> Result<(), Refusal> {
        self.screen.as_mut().map_or(Ok(()), |screen| screen.play_command(command, &self.art))
    }

    /// Whether a frame has run, and any message, travel and animation that does not loop has ended.
    pub fn is_settled(&self) -> bool {
        let is_still = |screen: &RunScreen| !screen.is_moving() && screen.session.message.is_none();
        self.settings.applied.is_some() && self.shown().is_none_or(is_still)
    }

    fn shown(&self) -> Option<&RunScreen> {
        self.review.as_ref().map(|review| &review.screen).or(self.screen.as_ref())
    }

    /// Waits for the disk, so that the next frame shows the notices of every save so far.
    pub fn flush_saves(&self) {
        self.store.flush();
    }

    fn advance(&mut self, delta: Duration) {
        self.notices.advance(delta);
        let speed = fraction(self.settings.file.settings.animation_speed);
        if let Some(review) = &mut self.review {
            return review.advance(delta, speed);
        }
        let Some(screen) = &mut self.screen else { return self.title.advance(delta) };
        if self.menus.is_open(Some(screen)) {
            // Neither travel nor a key that was held down in a menu may move the thief.
            screen.travel.destination = None;
            self.input.is_repeat_blocked = true;
        }
        screen.advance(delta, speed, &self.art);
        if screen.tutorial.is_some() {
            return;
        }
        if self.watch.is_none() && !self.menus.is_open(Some(screen)) {
            screen.tips.advance(delta, &screen.session, &mut self.store);
        }
        match screen.session.run().outcome() {
            _ if !self.menus.pages.is_empty() => {}
            None => screen.let_bot_play(&self.art),
            Some(outcome) if screen.session.board.since_turn() >= GAME_OVER_DELAY => {
                self.menus.pages.push(Page::GameOver);
                let sound = if outcome == Outcome::Won { Effect::Victory } else { Effect::Defeat };
                self.speaker.play(sound, 0.0);
            }
            Some(_) => {}
        }
    }

    /// Handles the keys that work on every screen.
    fn read_shortcuts(&mut self, input: &Input) {
        let Menus { pages, ui, inspector, .. } = &mut self.menus;
        if ui.is_typing() || matches!(pages.last(), Some(Page::Bind(..))) {
            return;
        }
        let settings = &mut self.settings.file.settings;
        for button in input.all_pressed() {
            match settings.bindings.action(button) {
                Some(Action::Scaling) => settings.scales_to_fit ^= true,
                Some(Action::WholeFloor)
                    if self.screen.is_some()
                        && matches!(pages.last(), None | Some(Page::Review)) =>
                {
                    settings.whole_floor ^= true
                }
                Some(Action::Fullscreen) => settings.fullscreen ^= true,
                Some(Action::Inspector) => *inspector = inspector.is_none().then(Default::default),
                Some(Action::Cancel | Action::Menu) if self.watch.is_some() && pages.is_empty() => {
                    pages.push(Page::Pause);
                }
                _ => {}
            }
        }
    }

    /// Draws the title picture, or reads input for the run and draws it with its HUD.
    fn show_screen(&mut self, frame: &mut Frame<'_>) {
        let (art, settings) = (&self.art, &self.settings.file.settings);
        let (theme, mut toggles_view) = (Theme { art, settings }, false);
        frame.set_background(INK);
        if let Some(review) = &mut self.review {
            point(frame, &mut review.screen, &self.menus.ui);
            hud::draw(frame, theme, &mut review.screen, None);
        } else if let Some(screen) = &mut self.screen {
            toggles_view = self.input.update(frame, screen, &mut self.menus, theme);
            let menu = self.menus.width_at_right(screen, theme);
            hud::draw(frame, theme, screen, menu);
        } else {
            let context = DrawContext {
                art,
                settings,
                clock: frame.elapsed(),
                cursor: None,
                shown: frame.screen(),
            };
            let screen = frame.screen();
            self.title.draw(frame.draw_list(), screen, context);
        }
        self.settings.file.settings.whole_floor ^= toggles_view;
        frame.set_camera(Camera::SCREEN);
        frame.set_layer(PANELS);
    }

    /// The tutorial's rooms are never saved.
    fn save(&mut self) {
        let Some(screen) = &mut self.screen else { return };
        if let Some(tutorial) = &screen.tutorial {
            if tutorial.is_over {
                if tutorial.lesson == Lesson::Beacon {
                    self.notices.push(strings().tutorial.done.clone(), Tone::Gain);
                }
                self.end_tutorial();
            }
            return;
        }
        let feats = screen.session.save_if_changed(&mut self.store);
        // The page at the end of a run lists its feats itself.
        if self.watch.is_none() && screen.session.run().outcome().is_none() {
            for feat in feats {
                self.notices.push(strings().announce(feat), Tone::Gain);
                self.speaker.play(Effect::Feat, 0.0);
            }
        }
    }

    fn make_room_for_banners(&mut self, frame: &mut Frame<'_>) {
        let theme = Theme { art: &self.art, settings: &self.settings.file.settings };
        self.notices.is_raised = self.menus.dims_background();
        let covered =
            self.screen.as_ref().and_then(|screen| self.menus.width_at_right(screen, theme));
        self.notices.covered = covered.unwrap_or(0.0);
        self.menus.banners_bottom = self.notices.bottom(frame, theme, self.store.problem());
    }

    fn show_notices(&mut self, frame: &mut Frame<'_>) {
        for notice in self.store.take_notices() {
            log::warn!("{notice}");
            self.notices.push(notice.message(), notice.tone());
            // That another run was set aside is no part of this run's story.
            if notice.kind != NoticeKind::Replaced
                && let Some(saved_run) = self.screen.as_mut().map(|it| &mut it.session.saved_run)
            {
                saved_run.log.push(
                    saved_run.run().turn(),
                    notice.tone(),
                    Said::Notice(notice.kind),
                );
            }
        }
        if let Some((message, tone)) = self.film.as_mut().and_then(Film::poll) {
            self.film = None;
            self.review.iter_mut().for_each(|review| review.note = Some(message.clone()));
            self.notices.push(message, tone);
        }
        for warning in self.settings.file.warnings.drain(..) {
            self.notices.push(warning, Tone::Warning);
        }
        let theme = Theme { art: &self.art, settings: &self.settings.file.settings };
        self.notices.draw(frame, theme, self.store.problem());
    }

    /// Input always gets a frame at once. Otherwise frames are rarer while only flames are moving.
    fn request_next_frame(&self, frame: &mut Frame<'_>) {
        if self.shown().is_some_and(RunScreen::is_moving) {
            frame.request_redraw();
        } else if frame.has_gpu() {
            frame.request_redraw_after(IDLE_INTERVAL);
        } else {
            frame.request_redraw_after(SOFTWARE_IDLE_INTERVAL);
        }
    }

    fn play_sounds(&mut self, frame: &mut Frame<'_>) {
        let (mut tune, mut is_muffled) = (Tune::Title, false);
        let shown = self.review.as_mut().map(|review| &mut review.screen).or(self.screen.as_mut());
        if let Some(RunScreen { session, .. }) = shown {
            session.play_sounds(&mut self.speaker);
            tune = Tune::of_biome(session.dungeon().biome());
            is_muffled = match session.dungeon().light_control() {
                LightControl::Throw { .. } => !session.visible().lit.contains(session.thief()),
                _ => !session.dungeon().is_shutter_open(),
            };
        }
        self.speaker.update(frame, &self.settings.file.settings, tune, is_muffled);
    }
}
