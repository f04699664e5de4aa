//! Puts the board, its text box and the menus on screen.

use sprightly::InputDevice;
use sprightly::prelude::*;

use super::run_screen::RunScreen;
use super::tutorial::Tutorial;
use crate::audio::Effect;
use crate::content::content;
use crate::rules::Tile;
use crate::screens::hud::bubble::Bubble;
use crate::screens::menus::{Choice, Context, Page, skip_button};
use crate::screens::theme::Theme;
use crate::screens::{PANELS, Play};
use crate::view::palette::INK;

impl Play {
    pub(super) fn update_bubble(&mut self, frame: &mut Frame<'_>) {
        let old = self.bubble.take();
        // While aiming or looking, the button that closes a box means something else.
        let is_clear =
            |it: &&RunScreen| !self.has_menu() && it.aiming.is_none() && it.examined.is_none();
        let Some(screen) = self.screen.as_ref().filter(is_clear) else { return };
        let (strings, input) = (&content().strings, frame.input());
        let lesson = screen
            .tutorial
            .as_ref()
            .and_then(Tutorial::showing)
            .filter(|_| screen.run().outcome().is_none());
        let lesson = lesson.map(|(lesson, tile)| (lesson.words(input.device()), tile));
        let Some((words, tile)) = screen.sign.map(|tile| (&*strings.sign, tile)).or(lesson) else {
            return;
        };
        let is_mouse = input.device() == InputDevice::Mouse;
        let footer =
            if is_mouse { &strings.prompts.dismiss_mouse } else { &strings.prompts.dismiss };
        let theme = Theme { art: &self.art, settings: &self.file.settings };
        let words = (theme.with_prompts(input, words), theme.with_prompts(input, footer));
        self.bubble =
            Some(Bubble::renew(old, frame.assets(), theme, words, (tile, &screen.board.visible)));
    }

    pub(super) fn draw(&mut self, frame: &mut Frame<'_>, cursor: Option<Tile>) {
        let (theme, clock) =
            (Theme { art: &self.art, settings: &self.file.settings }, frame.elapsed());
        frame.set_background(INK);
        frame.draw_list().set_bar_color(INK);
        match &self.screen {
            Some(screen) => {
                let watching = self.bot.as_ref().map(|bot| bot.kind().name());
                self.hud.draw(frame, theme, screen, cursor, (!self.has_menu(), watching));
            }
            None => self.title.draw(frame.draw_list(), &self.art, clock, theme.accessibility()),
        }
        frame.set_camera(Camera::SCREEN);
        frame.set_layer(PANELS);
        self.bubble.iter().for_each(|bubble| bubble.draw(frame.draw_list()));
        if self.pages.last().is_some_and(Page::needs_veil) {
            frame.draw(frame.screen().filled(INK.faded(0.6)));
        }
    }

    pub(super) fn show_menus(
        &mut self,
        frame: &mut Frame<'_>,
        cursor: Option<Tile>,
        was_open: bool,
    ) -> Option<Choice> {
        self.inspector.iter_mut().for_each(|it| it.advance(frame.delta(), frame.stats()));
        let (has_menu, delta, screen) = (self.has_menu(), frame.delta(), self.screen.as_ref());
        let focus = |ui: &Ui| ui.widgets().position(|widget| widget.has_focus);
        let has_press = has_menu && frame.input().all_pressed().next().is_some();
        let focus_before = has_press.then(|| focus(&self.ui)).flatten();
        let choice = frame.ui(&mut self.ui, |ui| {
            self.inspector.iter_mut().for_each(|it| it.show(ui, screen, cursor));
            let context = has_menu.then(|| Context {
                art: &self.art,
                input: ui.input(),
                delta,
                was_open,
                screen,
                settings: &mut self.file.settings,
                store: &self.store,
            });
            match (context, self.pages.last_mut()) {
                (Some(mut context), Some(page)) => page.show(ui, &mut context),
                (Some(context), None) => context.offer(ui, screen?.offer()?, self.offer_age),
                (None, _) => screen?.tutorial.as_ref().and_then(|_| skip_button(ui)),
            }
        });
        let choice = choice.or(self.ui.cancelled().then_some(Choice::Back));
        if choice.is_some() {
            self.speaker.play(Effect::MenuPick, 0.0);
        } else if focus_before.is_some_and(|old| focus(&self.ui).is_some_and(|new| new != old)) {
            self.speaker.play(Effect::MenuMove, 0.0);
        }
        choice
    }
}
