//! Runs the planner's search for a way out on another thread, so that the window never waits.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::thread;

use super::reel::Reel;
use crate::bots::way_out;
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
    findings: Receiver<Finding>,
    _is_wanted: Arc<()>,
}

impl Search {
    /// Tries each turn from the last back, so the first way that it finds is the latest.
    pub fn start(reel: &Reel) -> Self {
        let (sender, findings) = mpsc::channel();
        let (is_wanted, finding, reel) =
            (Arc::new(()), Finding::Trying(reel.last() - 1), reel.clone());
        let owner = Arc::downgrade(&is_wanted);
        let search = move || {
            let end = reel.run_at(reel.last()).run();
            for step in reel.turn_starts().rev() {
                sender.send(Finding::Trying(step)).ok()?;
                let start = reel.run_at(step).run();
                if let Some(commands) =
                    way_out(start, end.turn(), end.floor(), || owner.strong_count() > 0)
                {
                    return sender.send(Finding::Found(step, commands)).ok();
                }
            }
            None
        };
        // If the thread cannot start, its sender is dropped, and so nothing is found.
        thread::Builder::new().spawn(search).ok();
        Self { finding, findings, _is_wanted: is_wanted }
    }

    pub fn poll(&mut self) -> &Finding {
        while matches!(self.finding, Finding::Trying(_)) {
            match self.findings.try_recv() {
                Ok(finding) => self.finding = finding,
                Err(TryRecvError::Disconnected) => self.finding = Finding::Nothing,
                Err(TryRecvError::Empty) => break,
            }
        }
        &self.finding
    }
}
