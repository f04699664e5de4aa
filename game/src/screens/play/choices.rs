//! Carries out the menus' choices, and so moves between the title, the tutorial and a run.

use sprightly::prelude::*;

use super::Play;
use super::transfer::{ask_for_saves, export_saves};
use super::tutorial::Tutorial;
use crate::locale::strings;
use crate::save::{SavedRun, Tone, seed_at};
use crate::screens::RunScreen;
use crate::screens::menus::{Choice, Page};
use crate::screens::review::Review;
use crate::screens::review::film::Film;

impl Play {
    pub(super) fn choose(&mut self, choice: Choice, frame: &mut Frame<'_>) {
        let pages = &mut self.menus.pages;
        match choice {
            Choice::Open(page) => pages.push(page),
            Choice::Back => match (pages.last(), &mut self.screen) {
                (Some(Page::Review), _) => (_, self.review) = (pages.pop(), None),
                (Some(Page::Title | Page::GameOver), _) | (None, None) => {}
                (Some(_), _) => _ = pages.pop(),
                (None, Some(it)) if it.selection.wants_offer => it.selection.wants_offer = false,
                (None, Some(_)) => pages.push(Page::Pause),
            },
            Choice::Resume => {
                if let Some(saved_run) = self.store.saved() {
                    self.begin(saved_run.clone());
                }
            }
            Choice::NewRun(setup) => {
                self.store.set_setup(setup);
                let seed = seed_at(frame.seed(), frame.elapsed());
                self.ask_to_begin(SavedRun::with_setup(seed, None, setup));
            }
            Choice::Retry => {
                if let Some(old) = self.screen.as_ref().map(|screen| &screen.session.saved_run) {
                    let (seed, setup) = (old.run().seed(), old.run().setup());
                    self.ask_to_begin(SavedRun::with_setup(seed, old.practice, setup));
                }
            }
            Choice::Copy(text) => {
                frame.copy_text(&text);
                self.notices.push(strings().summary.copied.clone(), Tone::Gain);
            }
            Choice::Start(saved_run) => self.ask_to_begin(*saved_run),
            Choice::Replace(saved_run) => self.begin_new(*saved_run),
            Choice::BringBack(id) => {
                if let Some(saved_run) = self.store.bring_back(id) {
                    self.notices
                        .push(strings().saves.brought_back(saved_run.run().turn()), Tone::Gain);
                    self.begin(saved_run);
                }
            }
            Choice::Play(command) => {
                pages.clear();
                self.play_command(command).ok();
            }
            Choice::Rewind => {
                pages.clear();
                if let Some(screen) = &mut self.screen {
                    screen.rewind(&self.art);
                }
            }
            Choice::Tutorial => self.begin_tutorial(None),
            Choice::SkipTutorial => self.end_tutorial(),
            Choice::OpenReview => {
                self.review = self
                    .screen
                    .as_ref()
                    .and_then(|it| Review::new(&it.session.saved_run, &self.art));
                pages.extend(self.review.as_ref().map(|_| Page::Review));
            }
            Choice::Review(action) => {
                self.review.iter_mut().for_each(|it| it.act(action, &self.art))
            }
            Choice::SaveGif => {
                if let (Some(review), Some(folder), None) = (&self.review, &self.folder, &self.film)
                {
                    self.film = Some(Film::start(review, &self.settings.file.settings, folder));
                    self.review
                        .iter_mut()
                        .for_each(|it| it.note = Some(strings().review.saving.clone()));
                }
            }
            // A game that is only watched has not opened the saves.
            Choice::Export | Choice::Import if self.watch.is_some() => {
                self.notices.push(strings().saves.watching.clone(), Tone::Warning);
            }
            Choice::Export => export_saves(&self.store, &mut self.notices),
            Choice::Import => ask_for_saves(&mut self.notices),
            Choice::ClearSetAside => self.store.clear_set_aside(),
            Choice::Title => {
                self.store.finish();
                (self.screen, *pages) = (None, vec![Page::Title]);
            }
            Choice::Quit => frame.quit(),
        }
    }

    /// Begins a run, but asks first if that would replace an unfinished one with turns played.
    fn ask_to_begin(&mut self, saved_run: SavedRun) {
        let is_unfinished = |it: &SavedRun| it.run().outcome().is_none() && it.run().turn() > 0;
        if self.watch.is_none() && self.store.saved().is_some_and(is_unfinished) {
            self.menus.pages.push(Page::Replace(saved_run.into()));
        } else {
            self.begin_new(saved_run);
        }
    }

    /// A new player has the tutorial first.
    fn begin_new(&mut self, saved_run: SavedRun) {
        let is_in_tutorial = self.screen.as_ref().is_some_and(|screen| screen.tutorial.is_some());
        if self.store.profile().is_tutorial_done || self.watch.is_some() || is_in_tutorial {
            self.begin(saved_run);
        } else {
            self.begin_tutorial(Some(saved_run));
        }
    }

    fn begin(&mut self, saved_run: SavedRun) {
        let mut screen = RunScreen::new(saved_run, self.watch, &self.art);
        screen.selection.wants_offer = screen.session.run().turn() == 0;
        self.screen = Some(screen);
        self.menus.pages.clear();
    }

    fn begin_tutorial(&mut self, then: Option<SavedRun>) {
        let tutorial = Tutorial::new(then);
        let screen = RunScreen::new(tutorial.room(), None, &self.art);
        self.screen = Some(RunScreen { tutorial: Some(tutorial), ..screen });
        self.menus.pages.clear();
    }

    pub(super) fn end_tutorial(&mut self) {
        self.store.finish_tutorial();
        match self.screen.take().and_then(|screen| screen.tutorial?.then) {
            Some(saved_run) => self.begin(saved_run),
            None => self.menus.pages = vec![Page::Title],
        }
        self.menus.double_click.note_screen_change();
    }
}
