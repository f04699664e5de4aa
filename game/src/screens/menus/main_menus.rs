//! The title and pause menus, and the pages that start a run.

use sprightly::Panes;
use sprightly::prelude::*;

use super::summary::shared_text;
use super::{Choice, Context, Page, buttons, page_with_back};
use crate::locale::strings;
use crate::platform::IS_WEB;
use crate::save::{NoticeKind, Profile, RunResult, SavedRun, daily_setup, seed_from, today};
use crate::view::palette::{DIM_TEXT, INK};

impl Context<'_> {
    pub fn title(&self, ui: &mut Panes<'_>) -> Option<Choice> {
        let words = &strings().menus;
        // The tagline narrows as larger text widens the menu beside it.
        let width = 0.8 * self.layout.top_bar.size().x - 120.0 * self.theme().scale();
        let foot = Pane::new(&words.tagline).bare().mouse_only().anchor(0.0, 1.0).width(width);
        let tagline = self.theme().body(&words.tagline).outline(INK, 1.0);
        ui.pane(foot, |ui| ui.text(tagline.align(Align::Center)));
        let resume = self.store.saved().is_some().then_some((&words.resume, Choice::Resume));
        let rest = [
            (&words.new_run, Choice::Open(Page::Setup(self.store.profile().setup))),
            (&words.seeded, Choice::Open(Page::Seeds(String::new()))),
            (&words.tutorial, Choice::Tutorial),
            (&words.help, Choice::Open(Page::Help)),
            (&words.bestiary, Choice::Open(Page::Bestiary(0))),
            (&words.feats, Choice::Open(Page::Feats)),
            (&words.history, Choice::Open(Page::History)),
            (&words.settings, Choice::Open(Page::Settings)),
            if IS_WEB {
                (&words.saves, Choice::Open(Page::Saves(false)))
            } else {
                (&words.quit, Choice::Quit)
            },
        ];
        let pane = Pane::new(&strings().title).width(140.0 * self.theme().scale());
        ui.pane(pane.anchor(0.84, 0.9), |ui| buttons(ui, resume.into_iter().chain(rest)))
    }

    pub fn pause(&self, ui: &mut Panes<'_>) -> Option<Choice> {
        let words = &strings().menus;
        let has_tutorial = self.screen.is_some_and(|screen| screen.tutorial.is_some());
        let skip = has_tutorial.then_some((&words.skip_tutorial, Choice::SkipTutorial));
        let rest = [
            (&words.log, Choice::Open(Page::Log)),
            (&words.kit, Choice::Open(Page::Kit)),
            (&words.help, Choice::Open(Page::Help)),
            (&words.bestiary, Choice::Open(Page::Bestiary(0))),
            (&words.feats, Choice::Open(Page::Feats)),
            (&words.settings, Choice::Open(Page::Settings)),
            (&words.new_run, Choice::Open(Page::Setup(self.store.profile().setup))),
            (&words.to_title, Choice::Title),
        ];
        let quit = (!IS_WEB).then_some((&words.quit, Choice::Quit));
        let all = [(&words.resume, Choice::Back)].into_iter().chain(skip).chain(rest).chain(quit);
        ui.pane(self.pane(&words.paused, 150.0), |ui| buttons(ui, all))
    }

    pub fn saves(&self, ui: &mut Panes<'_>, is_asked: &mut bool) -> Option<Choice> {
        let words = &strings().saves;
        page_with_back(ui, self.pane(&strings().menus.saves, 260.0), |ui| {
            ui.label(&words.in_browser);
            let choice =
                buttons(ui, [(&words.export, Choice::Export), (&words.import, Choice::Import)]);
            // A browser gives no other way to make room, short of losing everything.
            let is_full = self.store.problem().is_some_and(|it| it.kind == NoticeKind::Unwritable);
            if is_full
                && self.store.set_aside().next().is_some()
                && ui.button(if *is_asked { &words.clear_again } else { &words.clear })
                && std::mem::replace(is_asked, true)
            {
                return Some(Choice::ClearSetAside);
            }
            choice
        })
    }

    pub fn seeds(&self, ui: &mut Panes<'_>, typed: &mut String) -> Option<Choice> {
        let (words, date) = (&strings().menus, today());
        let Profile { history, setup, .. } = self.store.profile();
        // The first attempt is the one that compares with other players'.
        let result =
            history.iter().find(|it| it.daily == Some(date) && it.outcome != RunResult::Abandoned);
        let line = |setup| strings().setup_line(setup);
        page_with_back(ui, self.pane(&words.seeded, 290.0), |ui| {
            let is_daily = ui.button(&words.daily(&date.to_string()));
            ui.text(
                self.theme().small(&words.daily_about(&line(daily_setup(date)))).color(DIM_TEXT),
            );
            let copied = result.filter(|_| ui.button(&strings().summary.copy_daily));
            ui.space(6.0);
            let is_entered = ui.text_field(&words.seed, typed).is_submitted;
            // These buttons let a mouse or a gamepad enter a seed.
            ui.columns(11, |ui, column| match char::from_digit(column as u32, 10) {
                Some(digit) if ui.button(&digit.to_string()) => typed.push(digit),
                None if ui.button("‹") => _ = typed.pop(),
                _ => {}
            });
            ui.text(self.theme().small(&words.seed_about(&line(*setup))).color(DIM_TEXT));
            let has_seed = !typed.trim().is_empty();
            let is_chosen = ui.enabled(has_seed).button(&words.play_seed) || is_entered && has_seed;
            ui.space(6.0);
            match self.store.saved() {
                Some(saved) if is_daily && saved.daily == Some(date) => Some(Choice::Resume),
                _ if is_daily => Some(Choice::Start(SavedRun::daily(date).into())),
                _ if is_chosen => {
                    Some(Choice::Start(SavedRun::with_setup(seed_from(typed), None, *setup).into()))
                }
                _ => copied.map(|record| Choice::Copy(shared_text(record))),
            }
        })
    }

    pub fn replace(&self, ui: &mut Panes<'_>, saved_run: &SavedRun) -> Option<Choice> {
        let words = &strings().dialogs;
        ui.pane(self.pane(&words.replace, 200.0).modal(), |ui| {
            if let Some(saved) = self.store.saved() {
                ui.label(&self.fate_of(saved));
            }
            let keeps = ui.button(&words.keep);
            if ui.button(&words.abandon) {
                Some(Choice::Replace(saved_run.clone().into()))
            } else {
                keeps.then_some(Choice::Back)
            }
        })
    }
}
