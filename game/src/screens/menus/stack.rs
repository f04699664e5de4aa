//! The menus that are open, and the UI that shows them.

use std::time::Duration;

use sprightly::prelude::*;

use super::inspector::Inspector;
use super::{Choice, Context, Page, skip_button};
use crate::audio::{Effect, Speaker};
use crate::save::Store;
use crate::screens::RunScreen;
use crate::screens::theme::skin;
use crate::settings::Settings;
use crate::view::Art;
use crate::view::palette::INK;

pub struct Menus {
    /// Only the last page is shown. With no pages, an open offer or else the board takes the input.
    pub pages: Vec<Page>,
    pub ui: Ui,
    pub inspector: Option<Inspector>,
    /// How long the offer's dialog has been open.
    offer_age: Duration,
    /// Whether a menu was open when this frame began.
    was_open: bool,
}

impl Menus {
    pub fn new(art: &Art, pages: Vec<Page>) -> Result<Self, Error> {
        let mut ui = Ui::new();
        *ui.skin_mut() = skin(art)?;
        Ok(Self { pages, ui, inspector: None, offer_age: Duration::ZERO, was_open: false })
    }

    /// Whether a page or an offer's dialog is open.
    pub fn is_open(&self, screen: Option<&RunScreen>) -> bool {
        !self.pages.is_empty() || screen.and_then(RunScreen::offer).is_some()
    }

    pub fn begin_frame(&mut self, delta: Duration, screen: Option<&RunScreen>) {
        self.was_open = self.is_open(screen);
        let has_offer = screen.and_then(RunScreen::offer).is_some();
        self.offer_age = if has_offer { self.offer_age + delta } else { Duration::ZERO };
    }

    /// Shows whichever menu is on top, and returns what the player chose in it.
    pub fn show(
        &mut self,
        frame: &mut Frame<'_>,
        art: &Art,
        screen: Option<&RunScreen>,
        settings: &mut Settings,
        store: &Store,
        speaker: &mut Speaker,
    ) -> Option<Choice> {
        if self.pages.last().is_some_and(Page::dims_background) {
            frame.draw(frame.screen().filled(INK.faded(0.6)));
        }
        let (delta, stats, was_open) = (frame.delta(), frame.stats(), self.was_open);
        let focus = |ui: &Ui| ui.widgets().position(|widget| widget.has_focus);
        let has_press = self.is_open(screen) && frame.input().all_pressed().next().is_some();
        let focus_before = if has_press { focus(&self.ui) } else { None };
        let choice = frame.ui(&mut self.ui, |ui| {
            if let Some(inspector) = &mut self.inspector {
                inspector.advance(delta, stats);
                inspector.show(ui, screen);
            }
            let input = ui.input();
            let mut context = Context { art, input, delta, was_open, screen, settings, store };
            if let Some(page) = self.pages.last_mut() {
                page.show(ui, &mut context)
            } else if let Some(offer) = screen?.offer() {
                context.offer(ui, offer, self.offer_age)
            } else if screen?.tutorial.is_some() {
                skip_button(ui)
            } else {
                None
            }
        });
        let choice = choice.or(self.ui.cancelled().then_some(Choice::Back));
        if choice.is_some() {
            speaker.play(Effect::MenuPick, 0.0);
        } else if focus_before.is_some_and(|old| focus(&self.ui).is_some_and(|new| new != old)) {
            speaker.play(Effect::MenuMove, 0.0);
        }
        choice
    }
}
