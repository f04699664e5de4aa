//! What each choice in a menu does.

use sprightly::prelude::*;

use super::run_screen::Attempt;
use super::tutorial::Tutorial;
use crate::bots::Bot;
use crate::save::{Journey, random_seed};
use crate::screens::Play;
use crate::screens::menus::{Choice, Page};

impl Play {
    pub(super) fn choose(&mut self, choice: Choice, frame: &mut Frame<'_>) {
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
                (self.attempt, self.pages) = (None, vec![Page::Title]);
            }
            Choice::Quit => frame.quit(),
        }
    }

    fn begin(&mut self, journey: Journey) {
        let mut attempt = Attempt::new(journey, &self.art);
        if self.store.profile().is_tutorial_done || self.bot.is_some() {
            attempt.wants_offer = attempt.run().turn() == 0;
        } else {
            let (run, shown) = (attempt.run(), &attempt.board.shown);
            attempt.tutorial = Some(match self.attempt.take().and_then(|old| old.tutorial) {
                Some(tutorial) => tutorial.carried_to(run, shown),
                None => Tutorial::new(run, shown),
            });
        }
        self.bot = self.bot.as_ref().map(|bot| Bot::new(bot.style(), attempt.run().seed()));
        (self.attempt, self.pages) = (Some(attempt), Vec::new());
    }
}
