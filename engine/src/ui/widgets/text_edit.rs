//! Edits a line of text and its selection in response to events. Nothing here knows of glyphs.

use std::ops::Range;

use glam::Vec2;
use unicode_segmentation::UnicodeSegmentation;

use crate::input::Key;
use crate::ui::interaction::WidgetEvent;

/// The characters that a gamepad or the mouse wheel cycles through.
const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz -_.";

/// Two byte offsets, which are equal when nothing is selected.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Selection {
    pub anchor: usize,
    pub caret: usize,
}

impl Selection {
    pub fn at(byte: usize) -> Self {
        Self { anchor: byte, caret: byte }
    }

    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }

    /// Clamps the selection to `text`, which the game may have changed since the last frame.
    pub fn keep_within(&mut self, text: &str) {
        self.anchor = text.floor_char_boundary(self.anchor);
        self.caret = text.floor_char_boundary(self.caret);
    }

    /// Moves the caret if `event` is a movement key, and returns whether it was.
    pub fn move_caret(&mut self, event: WidgetEvent, text: &str, extends: bool) -> bool {
        let range = self.range();
        let collapses = !extends && !range.is_empty();
        self.caret = match event {
            WidgetEvent::Edit(Key::Home) => 0,
            WidgetEvent::Edit(Key::End) => text.len(),
            WidgetEvent::Step(Vec2::NEG_X) if collapses => range.start,
            WidgetEvent::Step(Vec2::X) if collapses => range.end,
            WidgetEvent::Step(Vec2::NEG_X) => previous(text, self.caret),
            WidgetEvent::Step(Vec2::X) => next(text, self.caret),
            _ => return false,
        };
        if !extends {
            self.anchor = self.caret;
        }
        true
    }

    /// Changes the text if `event` is an edit. A step to the right inserts a letter, for gamepads.
    pub fn edit(&mut self, event: WidgetEvent, text: &mut String) {
        let (selected, caret) = (self.range(), self.caret);
        let before = previous(text, caret)..caret;
        let cycled = |direction: f32| {
            let old = ALPHABET.find(&text[before.clone()]).filter(|_| !before.is_empty());
            let step = if direction > 0.0 { 1 } else { ALPHABET.len() - 1 };
            let new = old.map_or(0, |old| (old + step) % ALPHABET.len());
            (before.clone(), &ALPHABET[new..=new])
        };
        let mut buffer = [0; 4];
        let (range, new) = match event {
            WidgetEvent::Type(letter) => (selected, &*letter.encode_utf8(&mut buffer)),
            WidgetEvent::Edit(Key::Backspace) if selected.is_empty() => (before.clone(), ""),
            WidgetEvent::Edit(Key::Delete) if selected.is_empty() => (caret..next(text, caret), ""),
            WidgetEvent::Edit(Key::Backspace | Key::Delete) | WidgetEvent::Shortcut('x') => {
                (selected, "")
            }
            WidgetEvent::Step(Vec2::X) => (caret..caret, &ALPHABET[..1]),
            WidgetEvent::Step(direction) => cycled(-direction.y),
            WidgetEvent::Wheel(notches) if ALPHABET.contains(&text[before.clone()]) => {
                cycled(notches)
            }
            _ => return,
        };
        *self = Self::at(range.start + new.len());
        text.replace_range(range, new);
    }
}

pub(super) fn previous(text: &str, byte: usize) -> usize {
    text[..byte].grapheme_indices(true).next_back().map_or(0, |(start, _)| start)
}

fn next(text: &str, byte: usize) -> usize {
    byte + text[byte..].graphemes(true).next().map_or(0, str::len)
}
