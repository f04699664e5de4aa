//! Draws a finished layout.

use std::time::Duration;

use glam::{Vec2, vec2};

use super::layout::{Id, Mark};
use super::skin::Face;
use super::{Ui, UiAction};
use crate::assets::Assets;
use crate::draw::DrawList;
use crate::input::{Input, InputDevice};
use crate::math::Rect;
use crate::text::Text;

const TOOLTIP_DELAY: Duration = Duration::from_millis(400);
/// A tooltip's greatest width, in lines of text.
const TOOLTIP_LINES: f32 = 14.0;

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
            |id| input.device() != InputDevice::Mouse && self.controls.focus == Some(id);
        let veiled = layout.live_panes().first().filter(|pane| pane.is_modal).map(|pane| pane.id);
        for pane in &layout.panes {
            if veiled == Some(pane.id) {
                list.draw(screen.filled(skin.veil));
            }
            for &(area, mark) in &layout.marks[pane.marks.clone()] {
                match mark {
                    Mark::Clip => list.push_clip(area),
                    Mark::Unclip => list.pop_clip(),
                    // Even out of view, its field takes what is typed.
                    Mark::Caret => {
                        list.draw(area.filled(skin.accent));
                        self.caret_area = Some(area);
                    }
                    _ if !list.clip().unwrap_or(screen).overlaps(area.grown(2.0)) => {}
                    Mark::Pane => skin.pane.draw(list, area),
                    Mark::Well => skin.well.draw(list, area),
                    Mark::Button(id) => self.button_face(id, input).draw(list, area),
                    Mark::Focus(id) if shows_focus(id) => skin.focus.draw(list, area.grown(1.0)),
                    Mark::Fill(color) if !area.is_empty() => list.draw(area.filled(color)),
                    Mark::Sprite(sprite) => {
                        let half = sprite.size.abs() / 2.0;
                        list.draw(sprite.moved((area.center() - half).floor() + half));
                    }
                    Mark::Text(index) => {
                        let (wording, look) = layout.texts.get(index);
                        let text = Text::stored(wording.text, wording.spans, *look);
                        list.draw(text.pivot(0.0, 0.0).at(area.min.x, area.min.y));
                    }
                    Mark::Nothing | Mark::Focus(_) | Mark::Fill(_) => {}
                }
            }
        }
        self.wake_in = self.paint_tooltip(list, assets, screen);
    }

    fn button_face(&self, id: Id, input: &Input) -> &Face {
        let controls = &self.controls;
        let uses_mouse = input.device() == InputDevice::Mouse;
        let is_pointed_at = Some(id) == if uses_mouse { controls.hovered } else { controls.focus };
        let is_held =
            controls.held == Some(id) || controls.bindings.0.held(input, UiAction::Accept);
        match self.shown.spot(id).filter(|spot| is_pointed_at && spot.is_focusable()) {
            None => &self.skin.button,
            Some(_) if is_held || controls.is_engaged => &self.skin.pressed,
            Some(_) => &self.skin.hovered,
        }
    }

    /// Returns how long until one is due, if one is.
    fn paint_tooltip(
        &self,
        list: &mut DrawList,
        assets: &mut Assets,
        screen: Rect,
    ) -> Option<Duration> {
        let ((id, dwelt), skin) = (self.controls.dwell, &self.skin);
        let spot = self
            .shown
            .spot(id?)
            .filter(|it| !it.tooltip.is_empty() && self.controls.held.is_none())?;
        if dwelt < TOOLTIP_DELAY {
            return Some(TOOLTIP_DELAY - dwelt);
        }
        let margin = vec2(2.0 * skin.padding, skin.padding);
        let width = (TOOLTIP_LINES * skin.line_height()).min(screen.size().x - 2.0 * margin.x);
        let text = skin.styled(Text::new(&self.shown.words[spot.tooltip.clone()])).wrap(width);
        let (size, near) =
            (assets.measure(text).ceil() + 2.0 * margin, spot.visible().grown(skin.gap));
        let top =
            if near.max.y + size.y <= screen.max.y { near.max.y } else { near.min.y - size.y };
        let corner = vec2(near.center().x - size.x / 2.0, top);
        let corner = corner.min(screen.max - size).max(Vec2::ZERO).round();
        skin.pane.draw(list, Rect::from_corner(corner, size));
        list.draw(text.at(corner.x + margin.x, corner.y + margin.y));
        None
    }
}
