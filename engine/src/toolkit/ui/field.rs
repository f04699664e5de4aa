//! The text field.

use glam::{Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::controls::Signal;
use super::layout::{Id, Mark, Role};
use crate::{Form, Key, Rect, Text};

/// What a gamepad or the wheel turns a letter through.
const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz -_.";
/// The width of a field in a row, in lines of text.
const FIELD_LINES: f32 = 8.0;

/// What a [text field](Form::text_field) has just done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// Its text changed.
    pub is_changed: bool,
    /// The player accepted it.
    pub is_submitted: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Caret {
    field: Id,
    byte: usize,
    /// How far the text has slid left to keep the caret in view.
    slide: f32,
}

impl Form<'_> {
    /// One line of text to edit, with the keyboard or an input method.
    ///
    /// With a gamepad, accept it; up and down then turn the letter before the caret, right adds a
    /// letter at the end, and the west button deletes. The wheel turns letters too.
    pub fn text_field(&mut self, label: &str, text: &mut String) -> Edit {
        let (id, skin) = (self.next_id(), self.ui.skin);
        let (area, control) = self.labelled(label, FIELD_LINES * skin.line_height());
        let inside = Rect {
            min: control.min + Vec2::X * skin.padding,
            max: control.max - Vec2::X * skin.padding,
        };
        let (signals, mut edit) = (self.signals(id), Edit::default());
        let has_focus = self.ui.controls.focus == Some(id) && self.is_next_enabled;
        let at_end = Caret { field: id, byte: text.len(), slide: 0.0 };
        let mut caret = if self.ui.caret.field == id { self.ui.caret } else { at_end };
        // The game may have changed the text.
        caret.byte = text.floor_char_boundary(caret.byte);
        let before = (!signals.is_empty()).then(|| text.clone());
        for signal in signals {
            if let Signal::Grab(at) = signal {
                let x = area.min.x + at.x - inside.min.x + caret.slide;
                let bytes = text.grapheme_indices(true).map(|(byte, _)| byte).chain([text.len()]);
                let off = bytes.map(|byte| (byte, (self.x_of(text, byte) - x).abs()));
                caret.byte = off.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(byte, _)| byte);
            }
            edit.is_submitted |= signal == Signal::Accept;
            apply(signal, text, &mut caret.byte, self.is_engaged(id));
        }
        edit.is_changed = before.is_some_and(|before| before != *text);

        let composing = if has_focus { self.input.composing() } else { "" };
        let composed;
        let shown: &str = if composing.is_empty() {
            text
        } else {
            composed = [&text[..caret.byte], composing, &text[caret.byte..]].concat();
            &composed
        };
        let marked = if self.is_engaged(id) { previous(text, caret.byte) } else { caret.byte };
        let [from, to] = [marked, caret.byte + composing.len()].map(|byte| self.x_of(shown, byte));
        let size = self.assets.measure(self.plain(shown));
        let overflow = size.x + 1.0 - inside.size().x;
        caret.slide = caret.slide.min(overflow).max(to + 1.0 - inside.size().x).min(to).max(0.0);
        let slide = if has_focus { caret.slide } else { 0.0 };
        let corner = vec2(inside.min.x - slide, control.center().y - skin.text_size * 0.65);
        self.mark(control, Mark::Well);
        self.mark(control.grown(-1.0), Mark::Clip);
        let words = self.plain(shown);
        let index = self.ui.next.texts.push(words);
        self.mark(Rect::from_corner(corner, size), Mark::Text(index));
        if has_focus {
            let line =
                Rect::new(corner.x + to, control.min.y + skin.inset(), 1.0, skin.line_height());
            let underline =
                Rect::new(corner.x + from.min(to), line.max.y - 1.0, (to - from).abs(), 1.0);
            self.mark(underline, Mark::Fill(skin.accent));
            self.mark(line, Mark::Caret);
            self.ui.caret = caret;
        }
        self.mark(control, Mark::Unclip);
        self.add_spot(id, Role::Field, area, label, text);
        edit
    }

    /// Where a caret before `byte` stands. Within a ligature it divides the glyph.
    fn x_of(&mut self, words: &str, byte: usize) -> f32 {
        let text: Text<'_> = self.plain(words);
        let Some((line, _)) = self.assets.shaped(text).and_then(|it| it.lines().next()) else {
            return 0.0;
        };
        let at =
            line.glyphs.iter().filter(|glyph| glyph.start <= byte).max_by_key(|glyph| glyph.start);
        at.map_or(0.0, |glyph| {
            let share =
                ((byte - glyph.start) as f32 / (glyph.end - glyph.start).max(1) as f32).min(1.0);
            glyph.x + glyph.w * if glyph.level.is_rtl() { 1.0 - share } else { share }
        })
    }
}

fn previous(text: &str, byte: usize) -> usize {
    text[..byte].grapheme_indices(true).next_back().map_or(0, |(start, _)| start)
}

fn apply(signal: Signal, text: &mut String, caret: &mut usize, is_spelling: bool) {
    let before = previous(text, *caret);
    let after = *caret + text[*caret..].graphemes(true).next().map_or(0, str::len);
    let turned = |way: f32| {
        let old = ALPHABET.find(&text[before..*caret]).filter(|_| before < *caret);
        let step = if way > 0.0 { 1 } else { ALPHABET.len() - 1 };
        let new = old.map_or(0, |old| (old + step) % ALPHABET.len());
        (before..*caret, &ALPHABET[new..=new])
    };
    let mut buffer = [0; 4];
    let (range, new) = match signal {
        Signal::Type(letter) => (*caret..*caret, &*letter.encode_utf8(&mut buffer)),
        Signal::Edit(Key::Backspace) => (before..*caret, ""),
        Signal::Edit(Key::Delete) => (*caret..after, ""),
        Signal::Edit(Key::Home) => (0..0, ""),
        Signal::Edit(Key::End) => (text.len()..text.len(), ""),
        Signal::Step(Vec2::NEG_X) => (before..before, ""),
        Signal::Step(Vec2::X) if is_spelling && after == *caret => (after..after, &ALPHABET[..1]),
        Signal::Step(Vec2::X) => (after..after, ""),
        Signal::Step(way) => turned(-way.y),
        Signal::Wheel(notches) if notches != 0.0 => turned(notches),
        _ => return,
    };
    *caret = range.start + new.len();
    text.replace_range(range, new);
}
