//! Lists that scroll.

use glam::{Vec2, vec2};

use crate::math::Rect;
use crate::ui::interaction::WidgetEvent;
use crate::ui::layout::{Checkpoint, Id, Node, Paint, Role};
use crate::ui::pane::hash;
use crate::ui::{Form, Ui};

const BAR_WIDTH: f32 = 3.0;
const LINES_PER_NOTCH: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scroll {
    offset: f32,
    is_at_end: bool,
    /// The offset that a drag of the scroll bar starts from, after any jump to the mouse.
    grabbed_at: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// The whole inside of a pane, with the scroll bar in the pane's padding.
    Pane,
    List,
    Log,
}

impl Form<'_> {
    /// A box up to `height` tall that scrolls through what `fill` adds. `label` is not shown.
    pub fn list<R>(&mut self, label: &str, height: f32, fill: impl FnOnce(&mut Self) -> R) -> R {
        let id = self.next_id();
        self.scroller(id, label, height, Style::List, fill)
    }

    /// A [`list`](Self::list) that stays scrolled to its end, until the player scrolls up.
    pub fn log<R>(&mut self, label: &str, height: f32, fill: impl FnOnce(&mut Self) -> R) -> R {
        let id = self.next_id();
        self.scroller(id, label, height, Style::Log, fill)
    }

    pub(crate) fn scroller<R>(
        &mut self,
        id: Id,
        label: &str,
        max_height: f32,
        style: Style,
        fill: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let (skin, width) = (self.ui.skin.clone(), self.take_width(f32::INFINITY));
        let is_boxed = style != Style::Pane;
        let (margin, gutter) = if is_boxed { (skin.padding, BAR_WIDTH + 1.0) } else { (0.0, 0.0) };
        let frame = self.ui.next.paints.len();
        self.paint(Rect::default(), if is_boxed { Paint::Well } else { Paint::Nothing });
        self.paint(Rect::default(), Paint::Nothing);
        let (start, outer) = (self.ui.next.checkpoint(), self.list.replace(id));
        let inner_width = width - 2.0 * margin - gutter;
        let (result, height) = self.within(self.cursor + margin, inner_width, false, fill);
        self.list = outer;

        let height = height + 2.0 * margin;
        let area = self.place(vec2(width, height.min(max_height.max(skin.row_height())).floor()));
        let max_offset = (height - area.size().y).floor();
        let bar_left = if is_boxed { area.max.x - gutter - 1.0 } else { area.max.x + 2.0 };
        let track = Rect::new(bar_left, area.min.y + 2.0, BAR_WIDTH, area.size().y - 4.0);
        let thumb = (track.size().y * area.size().y / height).max(6.0).round();
        let offset = self.scroll(id, style, start, (area, max_offset), track.size().y - thumb);

        let layout = &mut self.ui.next;
        layout.paints[frame].0 = area;
        let holds_focusable = layout.widgets[start.widget..].iter().any(Node::is_focusable);
        if max_offset > 0.0 {
            let window = area.grown(if is_boxed { -1.0 } else { 1.0 });
            layout.shift(start, vec2(0.0, -offset));
            for widget in &mut layout.widgets[start.widget..] {
                widget.clip = widget.clip.intersection(window);
            }
            layout.paints[frame + 1] = (window, Paint::Clip);
            self.paint(window, Paint::Unclip);
            let top = ((track.size().y - thumb) * offset / max_offset).round();
            let thumb = Rect::from_corner(track.min + Vec2::Y * top, vec2(BAR_WIDTH, thumb));
            self.paint(thumb, Paint::Fill(skin.muted));
            self.add_widget(hash(id), Role::ScrollBar, track.grown(2.0), "", "");
        }
        let is_focusable = max_offset > 0.0 && !holds_focusable;
        let role = Role::List { is_focusable, can_scroll: [offset > 0.0, offset < max_offset] };
        self.add_widget(id, role, area, label, "");
        result
    }

    /// Returns the new offset. `travel` is how far the bar's thumb can move.
    fn scroll(
        &mut self,
        id: Id,
        style: Style,
        start: Checkpoint,
        (area, max_offset): (Rect, f32),
        travel: f32,
    ) -> f32 {
        let Ui { scrolls, interaction, next, skin, .. } = &mut *self.ui;
        let scroll =
            scrolls.entry(id).or_insert(Scroll { offset: 0.0, is_at_end: true, grabbed_at: 0.0 });
        if style == Style::Log && scroll.is_at_end {
            scroll.offset = max_offset;
        }
        for event in interaction.events_for(id) {
            scroll.offset += match event {
                WidgetEvent::Wheel(notches) => -notches * LINES_PER_NOTCH * skin.line_height(),
                WidgetEvent::Step(direction) => direction.y * 2.0 * skin.line_height(),
                WidgetEvent::Page(direction) => direction * (area.size().y - skin.line_height()),
                _ => 0.0,
            };
        }
        let rate = max_offset / travel.max(1.0);
        for event in interaction.events_for(hash(id)) {
            match event {
                WidgetEvent::Press(at) => {
                    // A press on the track, outside the thumb, centres the thumb there.
                    let half = (area.size().y - travel) / 2.0;
                    let is_beside = (at.y - half - scroll.offset / rate).abs() > half;
                    scroll.grabbed_at =
                        if is_beside { (at.y - half) * rate } else { scroll.offset };
                }
                WidgetEvent::Drag(at) => {
                    scroll.offset = scroll.grabbed_at + (at.y - interaction.grab_offset.y) * rate
                }
                _ => {}
            }
        }
        let mut inside = next.widgets[start.widget..].iter().filter(|widget| widget.is_focusable());
        let ends = [inside.clone().next(), inside.clone().next_back()].map(|it| it.map(|it| it.id));
        let focused = inside.find(|widget| interaction.focus == Some(widget.id));
        if interaction.scroll_to_focus
            && let Some(widget) = focused
        {
            // Scroll all the way for the first or last widget, to show any labels beyond it.
            if ends[0] == Some(widget.id) || ends[1] == Some(widget.id) {
                scroll.offset = if ends[0] == Some(widget.id) { 0.0 } else { max_offset };
            }
            let wanted = widget.area.grown(skin.padding);
            scroll.offset =
                scroll.offset.max(wanted.max.y - area.max.y).min(wanted.min.y - area.min.y);
        }
        scroll.offset = scroll.offset.min(max_offset).max(0.0);
        scroll.is_at_end = scroll.offset >= max_offset;
        scroll.offset.round()
    }
}
