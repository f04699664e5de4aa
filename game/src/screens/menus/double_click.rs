//! Keeps the second half of a double click from acting on a screen that the first half opened.

use std::time::Duration;

use sprightly::prelude::*;

/// The longest time between the two presses. It is the default on Windows.
const MAX_GAP: Duration = Duration::from_millis(500);
/// How far the mouse may slip between them, in logical pixels.
const MAX_SLIP: f32 = 4.0;

#[derive(Default)]
pub struct DoubleClick {
    /// Where the latest click that counted was, and how long ago.
    first: Option<(Vec2, Duration)>,
    has_screen_changed: bool,
    /// Whether this frame has a click that nothing should act on.
    pub is_stray: bool,
}

impl DoubleClick {
    pub fn begin_frame(&mut self, frame: &Frame<'_>) {
        let click = frame.mouse().filter(|_| frame.input().pressed(MouseButton::Left));
        self.is_stray = false;
        if let Some(point) = click {
            let is_second = |(at, age): (Vec2, _)| age < MAX_GAP && at.distance(point) <= MAX_SLIP;
            self.is_stray = self.has_screen_changed && self.first.is_some_and(is_second);
            if !self.is_stray {
                (self.first, self.has_screen_changed) = (Some((point, Duration::ZERO)), false);
                return;
            }
        }
        // This comes last, since a click may have waited through all of a slow frame.
        if let Some((_, age)) = &mut self.first {
            *age += frame.delta();
        }
    }

    pub fn note_screen_change(&mut self) {
        self.has_screen_changed = true;
    }
}
