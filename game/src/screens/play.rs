//! The game as the engine runs it: the order of a frame, and moving between screens.

use std::time::Duration;

use sprightly::Device;
use sprightly::prelude::*;

use super::PANELS;
use super::attempt::Attempt;
use super::bubble::Bubble;
use super::helm::Helm;
use super::hud::Hud;
use super::inspector::Inspector;
use super::look::{Look, skin};
use super::menus::{Choice, Context, Page, random_seed};
use super::notices::Notices;
use super::steering::Steering;
use super::tutorial::Tutorial;
use crate::bots::{Bot, Style};
use crate::content::content;
use crate::journey::{Journey, Tone};
use crate::rules::{Command, Outcome, Run, Tile, WIDTH};
use crate::settings::{Action, Settings, SettingsFile, share};
use crate::speaker::Speaker;
use crate::store::Store;
use crate::synth::{Effect, Tune};
use crate::view::palette::INK;
use crate::view::{Art, TitleScene};

/// How long each of a watched bot's commands is on show.
const BOT_PAUSE: Duration = Duration::from_millis(220);
/// Lets the last blow be seen, and a hand that is still pressing keys stop, before the verdict.
const VERDICT_DELAY: Duration = Duration::from_millis(900);
/// How far to one side a sound at the board's edge is.
const STEREO_WIDTH: f32 = 0.5;

/// How the game begins.
#[derive(Default)]
pub struct Start {
    /// Without one, it opens on the title screen.
    pub journey: Option<Journey>,
    pub commands: Vec<Command>,
    pub bot: Option<Style>,
}

pub struct Play {
    art: Art,
    hud: Hud,
    title: TitleScene,
    pub(super) attempt: Option<Attempt>,
    /// The last is on show. With none, the board is in play.
    pub(super) pages: Vec<Page>,
    ui: Ui,
    steering: Steering,
    pub(super) bubble: Option<Bubble>,
    bot: Option<(Style, Bot)>,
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
        Look { art: &art, settings: &file.settings }.prime_glyphs(assets);
        let mut attempt = start.journey.map(|journey| Attempt::new(journey, &art));
        if let Some(attempt) = &mut attempt {
            start.commands.iter().for_each(|&command| attempt.obey(command, &art));
        }
        Ok(Self {
            hud: Hud::load(&art)?,
            title: TitleScene::new(&art)?,
            art,
            pages: attempt.is_none().then_some(Page::Title).into_iter().collect(),
            bot: start
                .bot
                .zip(attempt.as_ref())
                .map(|(style, it)| (style, Bot::new(style, it.run().seed()))),
            attempt,
            ui,
            steering: Steering::default(),
            bubble: None,
            inspector: None,
            notices: Notices::default(),
            speaker: Speaker::new(),
            file,
            applied: None,
            store,
        })
    }

    pub fn run(&self) -> Option<&Run> {
        self.attempt.as_ref().map(Attempt::run)
    }

    /// Does a command as if the player had asked for it.
    pub fn obey(&mut self, command: Command) {
        self.attempt.iter_mut().for_each(|attempt| attempt.obey(command, &self.art));
    }

    /// Whether nothing but idle animation is left to play.
    pub fn is_settled(&self) -> bool {
        let is_still =
            |it: &Attempt| it.board.is_settled() && it.destination.is_none() && it.remark.is_none();
        self.applied.is_some() && self.attempt.as_ref().is_none_or(is_still)
    }

    fn has_menu(&self) -> bool {
        let has_offer = |attempt: &Attempt| attempt.offer().is_some() && self.bot.is_none();
        !self.pages.is_empty() || self.attempt.as_ref().is_some_and(has_offer)
    }

    fn advance(&mut self, delta: Duration) {
        self.notices.advance(delta);
        let Some(attempt) = &mut self.attempt else { return self.title.advance(delta) };
        attempt.advance(delta.mul_f32(share(self.file.settings.animation_speed)), &self.art);
        match (attempt.run().outcome(), &mut self.bot) {
            _ if !self.pages.is_empty() => {}
            (Some(outcome), _) if attempt.board.since_turn() >= VERDICT_DELAY => {
                self.pages.push(Page::Verdict);
                self.speaker.play(
                    if outcome == Outcome::Won { Effect::Victory } else { Effect::Defeat },
                    0.0,
                );
            }
            (None, Some((_, bot))) if attempt.board.since_turn() >= BOT_PAUSE => {
                attempt.obey(bot.choose(attempt.run()), &self.art);
            }
            _ => {}
        }
    }

    /// The keys that work on every screen.
    fn read_shortcuts(&mut self, input: &Input) {
        if self.ui.is_typing() || matches!(self.pages.last(), Some(Page::Bind(..))) {
            return;
        }
        for button in input.presses() {
            let settings = &mut self.file.settings;
            match settings.bindings.action(button) {
                Some(Action::Scaling) => settings.fits ^= true,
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
    fn steer(&mut self, frame: &mut Frame<'_>) -> Option<Tile> {
        let (attempt, look) =
            (self.attempt.as_mut()?, Look { art: &self.art, settings: &self.file.settings });
        if !self.pages.is_empty() || self.bot.is_some() {
            attempt.consider(None);
            return None;
        }
        let bubble = self.bubble.as_ref().map(Bubble::area);
        let mut helm = Helm { attempt, look, bubble, page: None };
        self.steering.steer(&mut helm, frame, &self.ui);
        let is_on_bubble = bubble.zip(frame.mouse()).is_some_and(|(area, it)| area.contains(it));
        let hovered = Steering::hovered(frame, &self.ui).filter(|_| !is_on_bubble);
        let cursor = helm.attempt.examined.or(hovered).filter(|_| helm.is_free());
        self.steering.preview(&mut helm, frame.input(), cursor);
        self.pages.extend(helm.page);
        cursor
    }

    fn update_bubble(&mut self, frame: &mut Frame<'_>) {
        let old = self.bubble.take();
        let is_clear = |it: &&Attempt| !self.has_menu() && it.aiming.is_none();
        let Some(attempt) = self.attempt.as_ref().filter(is_clear) else { return };
        let (strings, input) = (&content().strings, frame.input());
        let lesson = attempt
            .tutorial
            .as_ref()
            .and_then(Tutorial::showing)
            .filter(|_| attempt.run().outcome().is_none());
        let lesson = lesson.map(|(lesson, tile)| (lesson.words(input.device()), tile));
        let Some((words, tile)) = attempt.sign.map(|tile| (&*strings.sign, tile)).or(lesson) else {
            return;
        };
        let is_mouse = input.device() == Device::Mouse;
        let footer =
            if is_mouse { &strings.prompts.dismiss_mouse } else { &strings.prompts.dismiss };
        let look = Look { art: &self.art, settings: &self.file.settings };
        let words = (look.prompted(input, words), look.prompted(input, footer));
        self.bubble =
            Some(Bubble::renew(old, frame.assets(), look, words, (tile, &attempt.board.shown)));
    }

    fn draw(&mut self, frame: &mut Frame<'_>, cursor: Option<Tile>) {
        let (look, clock) =
            (Look { art: &self.art, settings: &self.file.settings }, frame.elapsed());
        frame.set_background(INK);
        frame.draw_list().set_bar_color(INK);
        match &self.attempt {
            Some(attempt) => {
                let watching = self.bot.as_ref().map(|(style, _)| style.name());
                self.hud.draw(frame, look, attempt, cursor, (!self.has_menu(), watching));
            }
            None => self.title.draw(frame.draw_list(), &self.art, clock, look.settings.comfort()),
        }
        frame.set_camera(Camera::SCREEN);
        frame.set_layer(PANELS);
        self.bubble.iter().for_each(|bubble| bubble.draw(frame.draw_list()));
        if self.pages.last().is_some_and(Page::needs_veil) {
            frame.draw(frame.screen().filled(INK.faded(0.6)));
        }
    }

    fn show_menus(
        &mut self,
        frame: &mut Frame<'_>,
        cursor: Option<Tile>,
        was_open: bool,
    ) -> Option<Choice> {
        self.inspector.iter_mut().for_each(|it| it.advance(frame.delta(), frame.stats()));
        let (input, delta) = (frame.input().clone(), frame.delta());
        let mut context = Context {
            art: &self.art,
            input: &input,
            delta,
            was_open,
            attempt: self.attempt.as_ref().filter(|_| self.bot.is_none() || !self.pages.is_empty()),
            settings: &mut self.file.settings,
            store: &self.store,
        };
        let focus = |ui: &Ui| ui.widgets().position(|widget| widget.has_focus);
        let focus_before = focus(&self.ui);
        let choice = frame.ui(&mut self.ui, |ui| {
            self.inspector.iter_mut().for_each(|it| it.show(ui, self.attempt.as_ref(), cursor));
            match self.pages.last_mut() {
                Some(page) => page.show(ui, &mut context),
                None => context.show_over_board(ui),
            }
        });
        let choice = choice.or(self.ui.cancelled().then_some(Choice::Back));
        if choice.is_some() {
            self.speaker.play(Effect::MenuPick, 0.0);
        } else if input.presses().next().is_some()
            && focus_before.zip(focus(&self.ui)).is_some_and(|(a, b)| a != b)
        {
            self.speaker.play(Effect::MenuMove, 0.0);
        }
        choice
    }

    fn choose(&mut self, choice: Choice, frame: &mut Frame<'_>) {
        let is_at_stake =
            self.store.saved().filter(|it| it.run().outcome().is_none() && it.run().turn() > 0);
        match choice {
            Choice::Open(page) => self.pages.push(page),
            Choice::Back => match (self.pages.last(), &mut self.attempt) {
                (Some(Page::Title | Page::Verdict), _) | (None, None) => {}
                (Some(_), _) => _ = self.pages.pop(),
                (None, Some(attempt)) if attempt.wants_offer => attempt.wants_offer = false,
                (None, Some(_)) => self.pages.push(Page::Pause),
            },
            Choice::Resume => self.store.saved().cloned().into_iter().for_each(|it| self.begin(it)),
            Choice::Start(journey) if is_at_stake.is_some() && self.bot.is_none() => {
                self.pages.push(Page::Replace(journey));
            }
            Choice::Start(journey) | Choice::Replace(journey) => self.begin(*journey),
            Choice::NewRun => {
                self.choose(Choice::Start(Journey::new(random_seed(), None).into()), frame)
            }
            Choice::Obey(command) => {
                self.pages.clear();
                self.obey(command);
            }
            Choice::Rewind => {
                self.pages.clear();
                self.attempt.iter_mut().for_each(|attempt| _ = attempt.rewind(&self.art));
            }
            Choice::Tutorial(is_wanted) => {
                self.store.set_tutorial_done(!is_wanted);
                self.pages.pop_if(|page| matches!(page, Page::Pause));
                if let Some(it) = &mut self.attempt {
                    it.tutorial = is_wanted.then(|| Tutorial::new(it.run(), &it.board.shown));
                }
            }
            Choice::Title => {
                self.store.finish();
                (self.attempt, self.bot, self.pages) = (None, None, vec![Page::Title]);
            }
            Choice::Quit => frame.quit(),
        }
    }

    fn begin(&mut self, journey: Journey) {
        let mut attempt = Attempt::new(journey, &self.art);
        if self.store.profile().is_tutorial_done || self.bot.is_some() {
            attempt.wants_offer = attempt.run().turn() == 0;
        } else {
            attempt.tutorial = Some(Tutorial::new(attempt.run(), &attempt.board.shown));
        }
        self.bot =
            self.bot.as_ref().map(|&(style, _)| (style, Bot::new(style, attempt.run().seed())));
        (self.attempt, self.pages) = (Some(attempt), Vec::new());
    }

    fn save(&mut self, frame: &mut Frame<'_>) {
        if let Some(attempt) = &mut self.attempt {
            attempt.save(&mut self.store);
            if attempt.tutorial.take_if(|tutorial| tutorial.is_over()).is_some() {
                self.store.set_tutorial_done(true);
            }
        }
        for notice in self.store.take_notices() {
            log::warn!("{notice}");
            self.notices.push(notice.message().to_string());
            if let Some(Attempt { journey, .. }) = &mut self.attempt {
                journey.log.push(journey.run().turn(), Tone::Warning, notice.message());
            }
        }
        // While a slider is held, the file waits, and so does a text size that would move the slider.
        if !frame.input().held(MouseButton::Left)
            && self.applied.as_ref() != Some(&self.file.settings)
        {
            let settings = self.applied.insert(self.file.settings.clone());
            frame.set_fullscreen(settings.fullscreen);
            frame.set_scaling(settings.scaling());
            Look { art: &self.art, settings }.adapt(&mut self.ui);
            self.file.save();
        }
        self.file.warnings.drain(..).for_each(|warning| self.notices.push(warning));
    }

    fn play_sounds(&mut self, frame: &mut Frame<'_>) {
        let mut music = (Tune::Title, false);
        if let Some(attempt) = &mut self.attempt {
            attempt.sounds.drain(..).for_each(|effect| self.speaker.play(effect, 0.0));
            for (effect, tile) in attempt.board.take_sounds() {
                self.speaker
                    .play(effect, (2.0 * tile.x as f32 / WIDTH as f32 - 1.0) * STEREO_WIDTH);
            }
            let tune =
                Tune::ALL[(content().floor(attempt.run().floor()).biome + 1) % Tune::ALL.len()];
            music = (tune, !attempt.run().dungeon().is_shutter_open());
        }
        let delta = frame.delta();
        self.speaker.update(frame.audio(), delta, &self.file.settings, music);
    }
}

impl Game for Play {
    fn frame(&mut self, frame: &mut Frame<'_>) {
        if self.applied.is_none() {
            self.save(frame);
        }
        let was_open = self.has_menu();
        self.advance(frame.delta());
        self.read_shortcuts(frame.input());
        let cursor = self.steer(frame);
        self.update_bubble(frame);
        self.draw(frame, cursor);
        if let Some(choice) = self.show_menus(frame, cursor, was_open) {
            self.choose(choice, frame);
        }
        self.save(frame);
        let look = Look { art: &self.art, settings: &self.file.settings };
        self.notices.draw(frame, look, self.store.trouble());
        self.play_sounds(frame);
    }
}
