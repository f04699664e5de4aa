//! Runs the planner's search for a way out in the background, so that the window never waits.

use std::iter;
use std::sync::mpsc::TryRecvError;

use super::reel::Reel;
use crate::bots::Escape;
use crate::platform::Background;
use crate::rules::Command;

/// Each `usize` is a step of the reel.
pub enum Finding {
    Trying(usize),
    Found(usize, Vec<Command>),
    Nothing,
}

/// Dropping it stops the search within one of the planner's moves.
pub struct Search {
    pub finding: Finding,
    work: Background<Finding>,
}

impl Search {
    pub fn start(reel: &Reel) -> Self {
        let work = Background::start(findings(reel.clone()));
        Self { finding: Finding::Trying(reel.last() - 1), work }
    }

    pub fn poll(&mut self) -> &Finding {
        match (self.work.poll(), &self.finding) {
            (Ok(finding), _) => self.finding = finding,
            (Err(TryRecvError::Disconnected), Finding::Trying(_)) => {
                self.finding = Finding::Nothing
            }
            _ => {}
        }
        &self.finding
    }
}

/// Tries each turn from the last back, so the first way that it finds is the latest. It yields
/// after each of the planner's moves.
fn findings(reel: Reel) -> impl Iterator<Item = Finding> {
    let mut untried = Vec::from_iter(reel.turn_starts());
    let (mut trying, mut is_over) = (None, false);
    iter::from_fn(move || {
        if is_over {
            return None;
        }
        let escape_from =
            |step| Escape::new(reel.run_at(step).run(), reel.run_at(reel.last()).run());
        let next = trying.take().or_else(|| untried.pop().map(|step| (step, escape_from(step))));
        let Some((step, mut escape)) = next else {
            is_over = true;
            return Some(Finding::Nothing);
        };
        match escape.step() {
            Some(true) => {
                is_over = true;
                return Some(Finding::Found(step, escape.commands));
            }
            Some(false) => {}
            None => trying = Some((step, escape)),
        }
        Some(Finding::Trying(step))
    })
}
