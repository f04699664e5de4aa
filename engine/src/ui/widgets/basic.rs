//! Labels, buttons, checkboxes, sliders and choices.

use std::mem;
use std::ops::RangeInclusive;

use glam::{Vec2, vec2};

use crate::draw::Sprite;
use crate::math::Rect;
use crate::text::{Align, Text};
use crate::ui::Form;
use crate::ui::identity::Kind;
use crate::ui::interaction::WidgetEvent;
use crate::ui::layout::{Paint, Role};

const HEADING_SCALE: f32 = 4.0 / 3.0;
/// The width of a slider or a choice in a row, in line heights.
const CONTROL_WIDTH_LINES: f32 = 7.0;
/// The most decimals that a slider shows. A step that needs more, such as a third, gets two.
const MAX_DECIMALS: i32 = 5;

impl Form<'_> {
    /// Text that wraps to the available width.
    pub fn label(&mut self, words: &str) {
        self.text(self.styled(words));
    }

    /// Larger, bold and centred text, in the accent colour.
    pub fn heading(&mut self, words: &str) {
        let (size, color) = (self.ui.skin.text_size * HEADING_SCALE, self.ui.skin.accent);
        self.text(self.styled(words).size(size).color(color).bold().align(Align::Center));
    }

    /// A label with its own style. [`Skin::styled`](crate::Skin::styled) gives the default one.
    pub fn text(&mut self, text: Text<'_>) {
        let margin = Vec2::Y * if self.is_row { self.ui.skin.inset() } else { 0.0 };
        let size = self.padded_size(text, margin);
        let area = self.place(size);
        self.paint_text(area, text);
        let texts = mem::take(&mut self.ui.next.texts);
        self.add_inert(area, texts.get(texts.len() - 1).0.text);
        self.ui.next.texts = texts;
    }

    /// A sprite, centred in the space that it is given. Its own position is an offset.
    pub fn image(&mut self, sprite: Sprite) {
        let size = vec2(self.take_width(sprite.size.x.abs()), sprite.size.y.abs());
        let area = self.place(size);
        self.paint(area, Paint::Sprite(sprite.pivot(0.5, 0.5)));
        self.add_inert(area, "");
    }

    /// A button. Returns whether it has just been clicked or accepted.
    pub fn button(&mut self, label: &str) -> bool {
        let id = self.next_id(Kind::Button, label);
        let is_activated = self.events(id).iter().any(WidgetEvent::is_activation);
        let area = self.boxed_text(self.styled(label).align(Align::Center), Paint::Button(id));
        self.add_widget(id, Role::Button, area, label, "");
        is_activated
    }

    /// A button that shows the labels and images that `fill` adds. Its `label` is not shown.
    pub fn card(&mut self, label: &str, fill: impl FnOnce(&mut Self)) -> bool {
        let id = self.next_id(Kind::Button, label);
        let is_activated = self.events(id).iter().any(WidgetEvent::is_activation);
        let is_enabled = mem::replace(&mut self.is_next_enabled, true);
        let (width, face) = (self.take_width(f32::INFINITY), self.ui.next.paints.len());
        let margin = vec2(2.0 * self.ui.skin.padding, self.ui.skin.padding);
        self.paint(Rect::default(), Paint::Button(id));
        let ((), height) = self.within(self.cursor + margin, width - 2.0 * margin.x, false, fill);
        let area = self.place(vec2(width, height + 2.0 * margin.y));
        self.ui.next.paints[face].0 = area;
        self.enabled(is_enabled).add_widget(id, Role::Button, area, label, "");
        is_activated
    }

    /// A checkbox. Returns whether it has just changed `is_on`.
    pub fn checkbox(&mut self, label: &str, is_on: &mut bool) -> bool {
        let (id, skin) = (self.next_id(Kind::Checkbox, label), self.ui.skin.clone());
        let is_changed = self.events(id).iter().filter(|it| it.is_activation()).count() % 2 == 1;
        *is_on ^= is_changed;
        let (area, control) = self.labelled(label, skin.row_height());
        let well =
            Rect::from_corner(control.min, Vec2::splat(skin.row_height())).grown(-skin.inset());
        self.paint(well, Paint::Well);
        if *is_on {
            let square = (well.grown(-3.0), Paint::Fill(self.enabled_color(skin.accent)));
            let (area, paint) = skin.tick.map_or(square, |tick| (well, Paint::Sprite(tick)));
            self.paint(area, paint);
        }
        self.add_widget(id, Role::Button, area, label, if *is_on { "on" } else { "off" });
        is_changed
    }

    /// A slider that moves `value` by whole `step`s from the start of `range`, and returns whether
    /// it changed. With a step of zero the mouse moves it smoothly, and keys by twentieths.
    pub fn slider(
        &mut self,
        label: &str,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
    ) -> bool {
        let (id, skin, before) = (self.next_id(Kind::Slider, label), self.ui.skin.clone(), *value);
        let (low, high) = (range.start().min(*range.end()), range.start().max(*range.end()));
        let decimals = (0..=MAX_DECIMALS).find(|&decimals| {
            let scaled = [step, low].map(|it| it * 10_f32.powi(decimals));
            scaled[0] > 0.5 && scaled.iter().all(|it| (it - it.round()).abs() < 1e-3)
        });
        let shown = |value: f32| format!("{:.*}", decimals.unwrap_or(2) as usize, value + 0.0);
        let widest = [low, high].map(|end| self.text_width(self.styled(&shown(end))).ceil());
        let (area, control) = self.labelled(label, CONTROL_WIDTH_LINES * skin.line_height());
        let knob = vec2(2.0 * skin.padding + 1.0, skin.line_height());
        let value_width = widest[0].max(widest[1]) + 2.0 * skin.padding;
        let travel = (control.size().x - value_width - knob.x).max(1.0);
        let start = control.min.x - area.min.x;
        for event in self.events(id) {
            let stride = if step > 0.0 { step } else { (high - low) / 20.0 };
            let wanted = match event {
                WidgetEvent::Drag(at) if self.ui.interaction.grab_offset.x >= start => {
                    low + (high - low) * (at.x - start - knob.x / 2.0) / travel
                }
                WidgetEvent::Step(direction) => *value + direction.x * stride,
                _ => continue,
            };
            let stepped =
                if step > 0.0 { low + ((wanted - low) / step).round() * step } else { wanted };
            // Round to the decimals shown, so that three steps of 0.1 give exactly 0.3.
            let rounded = decimals.and_then(|_| shown(stepped).parse().ok()).unwrap_or(stepped);
            *value = rounded.max(low).min(high);
        }
        let fraction = ((*value - low) / (high - low)).clamp(0.0, 1.0);
        let moved = if fraction.is_nan() { 0.0 } else { (fraction * travel).round() };
        let top = (control.center().y - 2.5).round();
        self.paint(Rect::new(control.min.x, top, travel + knob.x, 5.0), Paint::Well);
        let accent = self.enabled_color(skin.accent);
        self.paint(Rect::new(control.min.x + 1.0, top + 1.0, moved, 3.0), Paint::Fill(accent));
        let knob_corner = control.min + vec2(moved, skin.inset());
        self.paint(Rect::from_corner(knob_corner, knob), Paint::Button(id));
        let words = shown(*value);
        let corner = vec2(control.max.x - value_width, control.min.y);
        let place = Rect { min: corner, max: control.max - vec2(skin.padding, 0.0) };
        self.paint_text(place, self.styled(&words).align(Align::Right));
        self.add_widget(id, Role::Adjustable, area, label, &words);
        value.to_bits() != before.to_bits()
    }

    /// One of several options, chosen with arrows. Returns whether it has just changed `index`.
    pub fn choice(&mut self, label: &str, index: &mut usize, options: &[impl AsRef<str>]) -> bool {
        let (id, skin, before) = (self.next_id(Kind::Choice, label), self.ui.skin.clone(), *index);
        let (area, control) = self.labelled(label, CONTROL_WIDTH_LINES * skin.line_height());
        let arrow = skin.line_height();
        let events = self.events(id);
        for event in events.into_iter().filter(|_| !options.is_empty()) {
            let is_back = match event {
                WidgetEvent::Click(at) => {
                    (0.0..control.size().x / 3.0).contains(&(area.min.x + at.x - control.min.x))
                }
                WidgetEvent::Step(direction) => direction.x < 0.0,
                WidgetEvent::Accept => false,
                _ => continue,
            };
            *index = (*index % options.len() + if is_back { options.len() - 1 } else { 1 })
                % options.len();
        }
        let chosen = options.get(*index).map_or("", AsRef::as_ref);
        self.paint(control, Paint::Button(id));
        let accent = self.enabled_color(skin.accent);
        for (left, sign) in [(control.min.x, "‹"), (control.max.x - arrow, "›")] {
            let sign = self.styled(sign).bold().color(accent).align(Align::Center);
            self.paint_text(Rect::new(left, control.min.y, arrow, control.size().y), sign);
        }
        // A long option is shrunk to fit on one line, so that the widget keeps its height.
        let between =
            Rect { min: control.min + Vec2::X * arrow, max: control.max - Vec2::X * arrow };
        let shrink = (between.size().x - 1.0) / self.text_width(self.styled(chosen));
        let text = self.styled(chosen).size(skin.text_size * shrink.min(1.0));
        self.paint_text(between, text.align(Align::Center));
        self.add_widget(id, Role::Adjustable, area, label, chosen);
        *index != before
    }
}
