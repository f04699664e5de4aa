//! The review after a death: the last turns, and the planner's way out of them.
//!
//! Start at `Review` below. `search.rs` and `film.rs` each work on a thread of their own.

pub mod film;
mod reel;
mod search;

use std::time::Duration;

use self::reel::Reel;
use self::search::{Finding, Search};
use super::RunScreen;
use crate::locale::strings;
use crate::save::SavedRun;
use crate::view::Art;

const TURNS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReviewAction {
    Back,
    Next,
    /// Changes between what happened and the way out.
    Switch,
}

pub struct Review {
    played: Reel,
    /// The planner's moves, and the step of `played` at which they begin.
    rescue: Option<(Reel, usize)>,
    pub shows_rescue: bool,
    /// The index of the step that is shown.
    step: usize,
    search: Search,
    /// What has become of the GIF, if one was asked for.
    pub note: Option<String>,
    /// This shows that step, and takes no commands from the player.
    pub screen: RunScreen,
}

impl Review {
    /// Opens on the fatal move. Returns `None` if no turn has been played since the run was loaded.
    pub fn new(ended: &SavedRun, art: &Art) -> Option<Self> {
        let (start, commands) = ended.last_turns(TURNS)?;
        let played = Reel::new(start, commands);
        let step = played.last() - 1;
        let (search, screen) = (Search::start(&played), played.screen_at(step, art));
        Some(Self { played, rescue: None, shows_rescue: false, step, search, note: None, screen })
    }

    fn reel(&self) -> &Reel {
        self.rescue.as_ref().filter(|_| self.shows_rescue).map_or(&self.played, |(reel, _)| reel)
    }

    pub fn can(&self, action: ReviewAction) -> bool {
        match action {
            ReviewAction::Back => self.step > 0,
            ReviewAction::Next => self.step < self.reel().last(),
            ReviewAction::Switch => self.rescue.is_some(),
        }
    }

    pub fn act(&mut self, action: ReviewAction, art: &Art) {
        if !self.can(action) {
            return;
        }
        self.shows_rescue ^= action == ReviewAction::Switch;
        let (reel, start) = match &self.rescue {
            Some((rescue, _)) if self.shows_rescue => (rescue, 0),
            Some((_, parting)) => (&self.played, *parting),
            None => (&self.played, 0),
        };
        if action == ReviewAction::Next {
            reel.play_step(self.step, &mut self.screen, art);
            self.step += 1;
        } else {
            self.step = if action == ReviewAction::Back { self.step - 1 } else { start };
            reel.jump_to(self.step, &mut self.screen, art);
        }
    }

    pub fn advance(&mut self, delta: Duration, speed: f32) {
        self.screen.session.advance(delta, speed);
        if let Finding::Found(step, commands) = self.search.poll()
            && self.rescue.is_none()
        {
            self.rescue =
                Some((Reel::new(self.played.run_at(*step).clone(), commands).as_rescue(), *step));
        }
    }

    #[cfg(test)]
    pub fn is_searching(&self) -> bool {
        matches!(self.search.finding, Finding::Trying(_))
    }

    /// Says how the search for a way out stands.
    pub fn verdict(&self) -> String {
        let words = &strings().review;
        let turn = |step| self.played.run_at(step).run().turn();
        let last = turn(self.played.last());
        match self.search.finding {
            Finding::Trying(step) => words.searching(turn(step)),
            Finding::Found(step, _) => words.found(last - turn(step), turn(step)),
            Finding::Nothing => words.none(last - turn(0)),
        }
    }
}
