//! The input that fixed steps see: each event once, unless a UI has used it.

use std::mem;
use std::time::Duration;

use crate::input::Input;
use crate::math::Viewport;
use crate::ui::{Claims, Ui};

#[derive(Debug, Default)]
pub(super) struct StepInput {
    input: Input,
    /// Whether a step has seen `input`'s events.
    is_seen: bool,
    /// Whether this frame has asked for a step, even if none was due.
    is_stepping: bool,
    /// Whether this frame's events have been added to `input`.
    is_up_to_date: bool,
    /// Which of this frame's events a UI has used.
    used: Vec<bool>,
    /// What the UIs of the latest frame could use, and how many they were.
    claims: Claims,
    ui_count: usize,
    /// How many of those UIs have yet to read this frame's events, if one of them may use any.
    awaited_uis: usize,
}

impl StepInput {
    pub fn begin_frame(&mut self, source: &Input, viewport: &Viewport) {
        (self.is_stepping, self.is_up_to_date) = (false, false);
        self.used.clear();
        self.used.resize(source.events().len(), false);
        let ui_count = mem::take(&mut self.ui_count);
        self.awaited_uis = if self.claims.may_use(source, viewport) { ui_count } else { 0 };
        self.claims.reset(source);
    }

    /// Notes what `ui`, which has just been shown, used and could use next.
    pub fn note_ui(&mut self, ui: &Ui, was_shown_last_frame: bool) {
        ui.used_events().iter().for_each(|&index| self.used[index] = true);
        self.claims.add(ui);
        self.ui_count += 1;
        if was_shown_last_frame {
            self.awaited_uis = self.awaited_uis.saturating_sub(1);
        }
    }

    /// The input for a step of this length, if one is due. A step that comes before a UI that may
    /// use this frame's events does not see them yet.
    pub fn next(&mut self, source: &Input, step: Option<Duration>) -> Option<&Input> {
        self.is_stepping = true;
        let step = step?;
        if mem::replace(&mut self.is_seen, true) {
            self.input.forget_events();
        }
        if self.awaited_uis == 0 {
            self.catch_up(source);
        }
        self.input.advance(step);
        Some(&self.input)
    }

    pub fn end_frame(&mut self, source: &Input) {
        if mem::take(&mut self.is_seen) {
            self.input.forget_events();
        }
        self.catch_up(source);
        // A game that is not stepping, as when paused, must not get these presses when it resumes.
        if !self.is_stepping {
            self.input.forget_events();
        }
    }

    /// Whether any event is waiting for a step.
    pub fn has_events(&self) -> bool {
        !self.input.events().is_empty()
    }

    fn catch_up(&mut self, source: &Input) {
        if !mem::replace(&mut self.is_up_to_date, true) {
            self.input.follow(source, |index| self.used[index]);
        }
    }
}
