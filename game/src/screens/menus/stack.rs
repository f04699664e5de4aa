//! The menus that are open, and the UI that shows them.

use std::mem::{self, Discriminant};
use std::time::Duration;

use sprightly::prelude::*;

use super::double_click::DoubleClick;
use super::inspector::Inspector;
use super::{Choice, Context, GAME_OVER_WIDTH, LETHAL_WIDTH, OFFER_WIDTH, Page};
use crate::audio::{Effect, Speaker};
use crate::locale::Languages;
use crate::save::Store;
use crate::screens::layout::Layout;
use crate::screens::review::Review;
use crate::screens::theme::skin;
use crate::screens::{RunScreen, Theme};
use crate::settings::Settings;
use crate::view::Art;
use crate::view::palette::INK;

/// The parts of the game that the menus are about.
pub struct Subject<'a> {
    pub art: &'a Art,
    pub screen: Option<&'a RunScreen>,
    pub review: Option<&'a Review>,
    pub settings: &'a mut Settings,
    pub languages: &'a Languages,
    pub store: &'a Store,
}

pub struct Menus {
    /// Only the last page is shown. With no pages, an open offer or else the board takes the input.
    pub pages: Vec<Page>,
    pub ui: Ui,
    pub inspector: Option<Inspector>,
    pub double_click: DoubleClick,
    /// The y at which the banners end.
    pub banners_bottom: f32,
    /// The most room that banners have taken over this page. It keeps still when they go.
    top: f32,
    /// The kinds of the pages that were open when the menus were last shown.
    shown: Vec<Discriminant<Page>>,
    /// How long the offer's dialog has been open.
    offer_age: Duration,
    /// Whether a menu was open when this frame began.
    was_open: bool,
}

impl Menus {
    pub fn new(art: &Art, pages: Vec<Page>) -> Result<Self, Error> {
        let mut ui = Ui::new();
        *ui.skin_mut() = skin(art)?;
        Ok(Self {
            pages,
            ui,
            inspector: None,
            double_click: DoubleClick::default(),
            banners_bottom: 0.0,
            top: 0.0,
            shown: Vec::new(),
            offer_age: Duration::ZERO,
            was_open: false,
        })
    }

    /// Whether a page or an offer's dialog is open.
    pub fn is_open(&self, screen: Option<&RunScreen>) -> bool {
        !self.pages.is_empty() || screen.and_then(RunScreen::offer).is_some()
    }

    /// Returns the width that the open menu takes at the right of the screen, if one is open.
    pub fn width_at_right(&self, screen: &RunScreen, theme: Theme<'_>) -> Option<f32> {
        let width = match self.pages.last() {
            Some(Page::GameOver) => GAME_OVER_WIDTH,
            Some(Page::Lethal(..)) => LETHAL_WIDTH,
            Some(_) => 0.0,
            None => screen.offer().map(|_| OFFER_WIDTH)?,
        };
        Some(width * theme.scale())
    }

    pub fn dims_background(&self) -> bool {
        self.pages.last().is_some_and(Page::dims_background)
    }

    pub fn begin_frame(&mut self, frame: &Frame<'_>, screen: Option<&RunScreen>) {
        self.double_click.begin_frame(frame);
        if self.double_click.is_stray {
            self.ui.ignore_click();
        }
        self.was_open = self.is_open(screen);
        let has_offer = screen.and_then(RunScreen::offer).is_some();
        self.offer_age = if has_offer { self.offer_age + frame.delta() } else { Duration::ZERO };
    }

    /// Shows whichever menu is on top, and returns what the player chose in it.
    pub fn show(
        &mut self,
        frame: &mut Frame<'_>,
        Subject { art, screen, review, settings, languages, store }: Subject<'_>,
        speaker: &mut Speaker,
    ) -> Option<Choice> {
        self.follow_pages(screen);
        if self.dims_background() {
            frame.draw(frame.screen().filled(INK.faded(0.6)));
        }
        let (delta, stats, was_open) = (frame.delta(), frame.stats(), self.was_open);
        let focus = |ui: &Ui| ui.widgets().position(|widget| widget.has_focus);
        let has_press = self.is_open(screen) && frame.input().all_pressed().next().is_some();
        let focus_before = if has_press { focus(&self.ui) } else { None };
        let layout = Layout::of(frame.screen());
        let choice = frame.ui(&mut self.ui, |ui| {
            if let Some(inspector) = &mut self.inspector {
                inspector.advance(delta, stats);
                inspector.show(ui, screen);
            }
            let input = ui.input();
            let mut context = Context {
                art,
                input,
                delta,
                was_open,
                is_click_stray: self.double_click.is_stray,
                top: self.top,
                screen,
                review,
                layout,
                settings,
                languages,
                store,
            };
            if let Some(page) = self.pages.last_mut() {
                page.show(ui, &mut context)
            } else {
                context.offer(ui, screen?.offer()?, self.offer_age)
            }
        });
        let choice = choice.or(self.ui.cancelled().then_some(Choice::Back));
        if let Some(choice) = &choice {
            // A review is stepped through by clicking one button again and again.
            if !matches!(choice, Choice::Review(_)) {
                self.double_click.note_screen_change();
            }
            speaker.play(Effect::MenuPick, 0.0);
        } else if focus_before.is_some_and(|old| focus(&self.ui).is_some_and(|new| new != old)) {
            speaker.play(Effect::MenuMove, 0.0);
        }
        choice
    }

    /// Notices a page or an offer that has opened or closed, whatever the cause.
    fn follow_pages(&mut self, screen: Option<&RunScreen>) {
        let open = Vec::from_iter(self.pages.iter().map(mem::discriminant));
        // Only going back leaves some of the same pages open, and only it restores the focus.
        if !self.shown.starts_with(&open) {
            self.ui.reset_focus();
        }
        let has_changed = open != self.shown || self.is_open(screen) != self.was_open;
        if has_changed {
            self.double_click.note_screen_change();
        }
        if has_changed || !self.is_open(screen) {
            self.top = 0.0;
        }
        (self.shown, self.top) = (open, self.top.max(self.banners_bottom));
    }
}
