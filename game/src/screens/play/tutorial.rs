//! Takes the player through the lessons' rooms, and back to the start of one after a mistake.

use std::time::Duration;

use super::lesson::{Lesson, Mistake};
use crate::rules::{Dungeon, Event};
use crate::save::SavedRun;
use crate::screens::Session;
use crate::view::Art;

/// A mistake stays on the board for this long, so that the player sees what it was.
const RESTART_DELAY: Duration = Duration::from_millis(1200);

pub struct Tutorial {
    pub lesson: Lesson,
    /// The latest mistake in this room. It stays on show through the next attempt.
    pub mistake: Option<Mistake>,
    /// The time until the room begins again, during which it takes no commands.
    restart_in: Option<Duration>,
    pub is_over: bool,
    /// The run to begin afterwards. With none, the title screen follows.
    pub then: Option<SavedRun>,
}

impl Tutorial {
    pub fn new(then: Option<SavedRun>) -> Self {
        Self { lesson: Lesson::ALL[0], mistake: None, restart_in: None, is_over: false, then }
    }

    /// Returns the current room, as it begins.
    pub fn room(&self) -> SavedRun {
        SavedRun::of(self.lesson.start(), None)
    }

    pub fn is_waiting(&self) -> bool {
        self.restart_in.is_some() || self.is_over
    }

    pub fn after_command(
        &mut self,
        before: &Dungeon,
        events: &[Event],
        session: &mut Session,
        art: &Art,
    ) {
        if events.contains(&Event::Descended) {
            let next = Lesson::ALL.get(self.lesson as usize + 1);
            (self.lesson, self.is_over, self.mistake) =
                (*next.unwrap_or(&self.lesson), next.is_none(), None);
            return session.replace(self.room(), art);
        }
        match self.lesson.judge(before, session.dungeon(), events) {
            Ok(false) => {}
            Ok(true) => {
                self.mistake = None;
                session.open_stair(art);
            }
            Err(mistake) => (self.mistake, self.restart_in) = (Some(mistake), Some(RESTART_DELAY)),
        }
    }

    /// Returns whether the room has begun again.
    pub fn advance(&mut self, delta: Duration, session: &mut Session, art: &Art) -> bool {
        self.restart_in = self.restart_in.map(|left| left.saturating_sub(delta));
        let is_due = self.restart_in.take_if(|left| left.is_zero()).is_some();
        if is_due {
            session.replace(self.room(), art);
        }
        is_due
    }
}
