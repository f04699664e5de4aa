//! Draws a finished layout.

use std::time::Duration;

use glam::{Vec2, vec2};

use super::layout::{Id, Paint};
use super::skin::Face;
use super::{Ui, UiAction};
use crate::assets::Assets;
use crate::draw::DrawList;
use crate::input::{Input, InputDevice};
use crate::math::Rect;
use crate::text::Text;

const TOOLTIP_DELAY: Duration = Duration::from_millis(400);
/// A tooltip's maximum width, in line heights.
const MAX_WIDTH_LINES: f32 = 14.0;

impl Ui {
    pub(super) fn paint(
        &mut self,
        list: &mut DrawList,
        assets: &mut Assets,
        input: &Input,
        screen: Rect,
    ) {
        let (skin, layout) = (&self.skin, &self.shown);
        let shows_focus =
            |id| input.device() != InputDevice::Mouse && self.interaction.focus == Some(id);
        let modal = layout.active_panes().first().filter(|pane| pane.is_modal).map(|pane| pane.id);
        let mut is_layout_right = true;
        for pane in &layout.panes {
            if modal == Some(pane.id) {
                list.draw(screen.filled(skin.veil));
            }
            for &(area, paint) in &layout.paints[pane.paints.clone()] {
                match paint {
                    Paint::Clip => list.push_clip(area),
                    Paint::Unclip => list.pop_clip(),
                    // Never culled, since a field that is scrolled out of view still takes text.
                    Paint::Caret => {
                        list.draw(area.filled(skin.accent));
                        self.caret_area = Some(area);
                    }
                    _ if !list.clip().unwrap_or(screen).overlaps(area.grown(2.0)) => {}
                    Paint::Pane => skin.pane.draw(list, area),
                    Paint::Well => skin.well.draw(list, area),
                    Paint::Button(id) => self.button_face(id, input).draw(list, area),
                    Paint::Focus(id) if shows_focus(id) => skin.focus.draw(list, area.grown(1.0)),
                    Paint::Fill(color) if !area.is_empty() => list.draw(area.filled(color)),
                    Paint::Sprite(sprite) => {
                        let half = sprite.size.abs() / 2.0;
                        list.draw(sprite.moved((area.center() - half).floor() + half));
                    }
                    Paint::Text(index) => {
                        let (source, style) = layout.texts.get(index);
                        let text = Text::stored(source.text, source.spans, *style);
                        is_layout_right &= self.text_sizes.verify(assets, text);
                        list.draw(text.pivot(0.0, 0.0).at(area.min.x, area.min.y));
                    }
                    Paint::Nothing | Paint::Focus(_) | Paint::Fill(_) => {}
                }
            }
        }
        let tooltip_in = self.paint_tooltip(list, assets, screen);
        self.wake_in = if is_layout_right { tooltip_in } else { Some(Duration::ZERO) };
    }

    fn button_face(&self, id: Id, input: &Input) -> &Face {
        let interaction = &self.interaction;
        let uses_mouse = input.device() == InputDevice::Mouse;
        let is_pointed_at =
            Some(id) == if uses_mouse { interaction.hovered } else { interaction.focus };
        let is_held =
            interaction.held == Some(id) || interaction.bindings.0.held(input, UiAction::Accept);
        match self.shown.widget(id).filter(|widget| is_pointed_at && widget.is_focusable()) {
            None => &self.skin.button,
            Some(_) if is_held || interaction.is_captured => &self.skin.pressed,
            Some(_) => &self.skin.hovered,
        }
    }

    /// Draws the tooltip if its delay has passed. Otherwise returns how much of the delay is left.
    fn paint_tooltip(
        &self,
        list: &mut DrawList,
        assets: &mut Assets,
        screen: Rect,
    ) -> Option<Duration> {
        let ((id, elapsed), skin) = (self.interaction.hover_time, &self.skin);
        let is_held = self.interaction.held.is_some();
        let widget = self.shown.widget(id?).filter(|it| !it.tooltip.is_empty() && !is_held)?;
        if elapsed < TOOLTIP_DELAY {
            return Some(TOOLTIP_DELAY - elapsed);
        }
        let margin = vec2(2.0 * skin.padding, skin.padding);
        let width = (MAX_WIDTH_LINES * skin.line_height()).min(screen.size().x - 2.0 * margin.x);
        let text = skin.styled(Text::new(&self.shown.strings[widget.tooltip.clone()])).wrap(width);
        let (size, near) =
            (assets.measure(text).ceil() + 2.0 * margin, widget.visible().grown(skin.gap));
        let top =
            if near.max.y + size.y <= screen.max.y { near.max.y } else { near.min.y - size.y };
        let corner = vec2(near.center().x - size.x / 2.0, top);
        let corner = corner.min(screen.max - size).max(Vec2::ZERO).round();
        skin.pane.draw(list, Rect::from_corner(corner, size));
        list.draw(text.at(corner.x + margin.x, corner.y + margin.y));
        None
    }
}
