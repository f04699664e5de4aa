//! The text field.

use std::mem;

use glam::{Vec2, vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::text_edit::{Selection, previous};
use crate::math::Rect;
use crate::text::{ShapingOptions, Text};
use crate::ui::Form;
use crate::ui::identity::Kind;
use crate::ui::interaction::WidgetEvent;
use crate::ui::layout::{Id, Paint, Role};

/// The width of a field in a row, in line heights.
const FIELD_WIDTH_LINES: f32 = 8.0;
const SELECTION_OPACITY: f32 = 0.35;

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
pub(crate) struct Caret {
    field: Id,
    selection: Selection,
    /// How far the text is scrolled left, to keep the caret in view.
    scroll_x: f32,
}

impl Form<'_> {
    /// One line of text to edit, with the keyboard or an input method.
    ///
    /// Dragging selects, as does Shift with the arrows, Home or End. Ctrl (Command on a Mac) with
    /// A, X, C and V selects all, cuts, copies and pastes.
    ///
    /// With a gamepad, accept the field first. Up and down then change the letter before the caret,
    /// right adds a letter at the end, and the west button deletes. The wheel changes letters too.
    pub fn text_field(&mut self, label: &str, text: &mut String) -> Edit {
        let (id, skin) = (self.next_id(Kind::Field, label), self.ui.skin.clone());
        let (area, control) = self.labelled(label, FIELD_WIDTH_LINES * skin.line_height());
        let padding = Vec2::X * skin.padding;
        let inside = Rect { min: control.min + padding, max: control.max - padding };
        let has_focus = self.has_focus(id) && self.is_next_enabled;
        let at_end = Caret { field: id, selection: Selection::at(text.len()), scroll_x: 0.0 };
        let has_caret = self.ui.caret.field == self.ui.identities.likely_old_id(id);
        let mut caret = if has_caret { Caret { field: id, ..self.ui.caret } } else { at_end };
        let text_left = inside.min.x - area.min.x - caret.scroll_x;
        let edit = self.apply_field_events(id, text, &mut caret.selection, text_left);
        let byte = caret.selection.caret;

        let composing = if has_focus { self.input.composing() } else { "" };
        let shown = &[&text[..byte], composing, &text[byte..]].concat();
        let marked = if self.is_captured(id) { previous(text, byte) } else { byte };
        // Only the focused field is measured, so that one which is out of view is not shaped.
        let (mut from, mut to) = (0.0, 0.0);
        if has_focus {
            (from, to) = (self.x_of(shown, marked), self.x_of(shown, byte + composing.len()));
            let overflow = self.assets.measure(self.styled(shown)).x + 1.0 - inside.size().x;
            caret.scroll_x =
                caret.scroll_x.min(overflow).max(to + 1.0 - inside.size().x).min(to).max(0.0);
        }
        let scroll_x = if has_focus { caret.scroll_x } else { 0.0 };
        let line_height = skin.text_size * ShapingOptions::DEFAULT.line_height;
        let corner = vec2(inside.min.x - scroll_x, control.center().y - line_height / 2.0);
        self.paint(control, Paint::Well);
        self.paint(control.grown(-1.0), Paint::Clip);
        let line = Rect::new(corner.x + to, control.min.y + skin.inset(), 1.0, skin.line_height());
        let up_to_caret =
            |x: f32, top, height| Rect::new(corner.x + x.min(to), top, (to - x).abs(), height);
        if has_focus && composing.is_empty() {
            let anchor = self.x_of(shown, caret.selection.anchor);
            let selected = up_to_caret(anchor, line.min.y, skin.line_height());
            self.paint(selected, Paint::Fill(skin.accent.faded(SELECTION_OPACITY)));
        }
        let styled = self.styled(shown);
        let index = self.ui.next.texts.push(styled);
        let size = vec2(inside.max.x - corner.x, line_height);
        self.paint(Rect::from_corner(corner, size), Paint::Text(index));
        if has_focus {
            self.paint(up_to_caret(from, line.max.y - 1.0, 1.0), Paint::Fill(skin.accent));
            self.paint(line, Paint::Caret);
            self.ui.next_caret = Some(caret);
        }
        self.paint(control, Paint::Unclip);
        self.add_widget(id, Role::Field, area, label, text);
        edit
    }

    /// Applies this frame's events. `text_left` is the text's x, relative to the widget's edge.
    fn apply_field_events(
        &mut self,
        id: Id,
        text: &mut String,
        selection: &mut Selection,
        text_left: f32,
    ) -> Edit {
        selection.keep_within(text);
        let events = self.events(id);
        let before = (!events.is_empty()).then(|| text.clone());
        let (mut is_submitted, mut is_shifted) = (false, false);
        for event in events {
            let extends = mem::replace(&mut is_shifted, event == WidgetEvent::Shift);
            if matches!(event, WidgetEvent::Shortcut('c' | 'x')) && !selection.range().is_empty() {
                self.ui.copied = Some(text[selection.range()].to_owned());
            }
            let appends_letter = self.is_captured(id) && selection.caret == text.len();
            match event {
                WidgetEvent::Accept => is_submitted = true,
                WidgetEvent::Press(at) => {
                    *selection = Selection::at(self.byte_at(text, at.x - text_left))
                }
                // Ignore a held button until the mouse moves, or it would select newly typed text.
                WidgetEvent::Drag(at) if at == self.ui.interaction.grab_offset => {}
                WidgetEvent::Drag(at) => selection.caret = self.byte_at(text, at.x - text_left),
                WidgetEvent::Shortcut('a') => {
                    *selection = Selection { anchor: 0, caret: text.len() }
                }
                WidgetEvent::Step(Vec2::X) if appends_letter => selection.edit(event, text),
                _ if selection.move_caret(event, text, extends) => {}
                _ => selection.edit(event, text),
            }
        }
        Edit { is_submitted, is_changed: before.is_some_and(|before| before != *text) }
    }

    /// The byte offset of the character boundary that is nearest to `x`.
    fn byte_at(&mut self, string: &str, x: f32) -> usize {
        let text = self.styled(string);
        let line = self.assets.shaped(text).and_then(|it| it.lines().next());
        let glyphs = line.map_or(&[][..], |(line, _)| line.glyphs);
        let distances =
            glyphs.iter().map(|it| (it.start..=it.end, (it.x - x).max(x - it.x - it.w)));
        let Some((near, _)) = distances.min_by(|a, b| a.1.total_cmp(&b.1)) else { return 0 };
        let bytes = string.grapheme_indices(true).map(|(byte, _)| byte).chain([string.len()]);
        let bytes = bytes.filter(|byte| near.contains(byte));
        let distances = bytes.map(|byte| (byte, (self.x_of(string, byte) - x).abs()));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(byte, _)| byte)
    }

    /// The x of a caret before `byte`. Inside a ligature, it is interpolated across the glyph.
    fn x_of(&mut self, string: &str, byte: usize) -> f32 {
        let text: Text<'_> = self.styled(string);
        let Some((line, _)) = self.assets.shaped(text).and_then(|it| it.lines().next()) else {
            return 0.0;
        };
        let at =
            line.glyphs.iter().filter(|glyph| glyph.start <= byte).max_by_key(|glyph| glyph.start);
        at.map_or(0.0, |glyph| {
            let fraction =
                ((byte - glyph.start) as f32 / (glyph.end - glyph.start).max(1) as f32).min(1.0);
            glyph.x + glyph.w * if glyph.level.is_rtl() { 1.0 - fraction } else { fraction }
        })
    }
}
