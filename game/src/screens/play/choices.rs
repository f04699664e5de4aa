//! What each choice in a menu does.

use sprightly::prelude::*;

use super::run_screen::RunScreen;
use super::tutorial::Tutorial;
use crate::bots::Bot;
use crate::save::{SavedRun, random_seed};
use crate::screens::Play;
use crate::screens::menus::{Choice, Page};

impl Play {
    pub(super) fn choose(&mut self, choice: Choice, frame: &mut Frame<'_>) {
        let unfinished =
            self.store.saved().filter(|it| it.run().outcome().is_none() && it.run().turn() > 0);
        match choice {
            Choice::Open(page) => self.pages.push(page),
            Choice::Back => match (self.pages.last(), &mut self.screen) {
                (Some(Page::Title | Page::GameOver), _) | (None, None) => {}
                (Some(_), _) => _ = self.pages.pop(),
                (None, Some(screen)) if screen.wants_offer => screen.wants_offer = false,
                (None, Some(_)) => self.pages.push(Page::Pause),
            },
            Choice::Resume => self.store.saved().cloned().into_iter().for_each(|it| self.begin(it)),
            Choice::Start(saved_run) if unfinished.is_some() && self.bot.is_none() => {
                self.pages.push(Page::Replace(saved_run));
            }
            Choice::Start(saved_run) | Choice::Replace(saved_run) => self.begin(*saved_run),
            Choice::NewRun => {
                self.choose(Choice::Start(SavedRun::new(random_seed(), None).into()), frame)
            }
            Choice::Play(command) => {
                self.pages.clear();
                self.play_command(command);
            }
            Choice::Rewind => {
                self.pages.clear();
                self.screen.iter_mut().for_each(|screen| _ = screen.rewind(&self.art));
            }
            Choice::Tutorial(is_wanted) => {
                self.store.set_tutorial_done(!is_wanted);
                self.pages.pop_if(|page| matches!(page, Page::Pause));
                if let Some(it) = &mut self.screen {
                    it.tutorial = is_wanted.then(|| Tutorial::new(it.run(), &it.board.visible));
                }
            }
            Choice::Title => {
                self.store.finish();
                (self.screen, self.pages) = (None, vec![Page::Title]);
            }
            Choice::Quit => frame.quit(),
        }
    }

    fn begin(&mut self, saved_run: SavedRun) {
        let mut screen = RunScreen::new(saved_run, &self.art);
        if self.store.profile().is_tutorial_done || self.bot.is_some() {
            screen.wants_offer = screen.run().turn() == 0;
        } else {
            let (run, visible) = (screen.run(), &screen.board.visible);
            screen.tutorial = Some(match self.screen.take().and_then(|old| old.tutorial) {
                Some(tutorial) => tutorial.carried_to(run, visible),
                None => Tutorial::new(run, visible),
            });
        }
        self.bot = self.bot.as_ref().map(|bot| Bot::new(bot.kind(), screen.run().seed()));
        (self.screen, self.pages) = (Some(screen), Vec::new());
    }
}
