//! Lists that scroll.

use glam::vec2;

use super::scroll_bar::{GUTTER, Grab, ScrollBar};
use crate::math::Rect;
use crate::ui::identity::Kind;
use crate::ui::interaction::WidgetEvent;
use crate::ui::layout::{Checkpoint, Id, Node, Paint, Role};
use crate::ui::{Form, Skin};

const LINES_PER_NOTCH: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Scroll {
    offset: f32,
    is_at_end: bool,
    grab: Grab,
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
    ///
    /// Page Up and Page Down take the focus along, and Home and End go to the ends.
    ///
    /// Rows that are out of view are not drawn or kept shaped, but `fill` still adds them all. For
    /// thousands of rows, use [`virtual_list`](Self::virtual_list).
    pub fn list<R>(&mut self, label: &str, height: f32, fill: impl FnOnce(&mut Self) -> R) -> R {
        let id = self.next_id(Kind::List, label);
        self.scroller(id, label, height, Style::List, fill)
    }

    /// A [`list`](Self::list) that stays scrolled to its end, until the player scrolls up.
    pub fn log<R>(&mut self, label: &str, height: f32, fill: impl FnOnce(&mut Self) -> R) -> R {
        let id = self.next_id(Kind::List, label);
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
        let (margin, gutter) = if is_boxed { (skin.padding, GUTTER) } else { (0.0, 0.0) };
        let start = self.ui.next.checkpoint();
        self.paint(Rect::default(), if is_boxed { Paint::Well } else { Paint::Nothing });
        self.paint(Rect::default(), Paint::Nothing);
        let (contents, outer) = (self.ui.next.checkpoint(), self.list.replace(id));
        let inner_width = width - 2.0 * margin - gutter;
        let (result, height) = self.within(self.cursor + margin, inner_width, false, fill);
        self.list = outer;

        let height = height + 2.0 * margin;
        let area = self.place(vec2(width, height.min(max_height.max(skin.row_height())).floor()));
        let max_offset = (height - area.size().y).floor();
        let bar = ScrollBar::new(area, is_boxed, area.size().y / height);
        let offset = self.scroll(id, style, contents, (area, max_offset), bar);

        let layout = &mut self.ui.next;
        layout.paints[start.paint].0 = area;
        let holds_focusable = layout.widgets[start.widget..].iter().any(Node::is_focusable);
        if max_offset > 0.0 {
            layout.shift(contents, vec2(0.0, -offset));
            self.clip_contents(start, area.grown(if is_boxed { -1.0 } else { 1.0 }));
            bar.add(self, id, offset / max_offset);
        }
        let is_focusable = max_offset > 0.0 && !holds_focusable;
        let role = Role::List { is_focusable, can_scroll: [offset > 0.0, offset < max_offset] };
        self.add_widget(id, role, area, label, "");
        result
    }

    /// Clips all that was added since `start`, where a list left two paints: its box, and a spare.
    pub(super) fn clip_contents(&mut self, start: Checkpoint, window: Rect) {
        let layout = &mut self.ui.next;
        for widget in &mut layout.widgets[start.widget..] {
            widget.clip = widget.clip.intersection(window);
        }
        layout.paints[start.paint + 1] = (window, Paint::Clip);
        self.paint(window, Paint::Unclip);
    }

    /// Returns the new offset.
    fn scroll(
        &mut self,
        id: Id,
        style: Style,
        start: Checkpoint,
        (area, max_offset): (Rect, f32),
        bar: ScrollBar,
    ) -> f32 {
        let new = Scroll { offset: 0.0, is_at_end: true, grab: Grab::default() };
        let mut scroll =
            *self.ui.scrolls.get(&self.ui.identities.likely_old_id(id)).unwrap_or(&new);
        if style == Style::Log && scroll.is_at_end {
            scroll.offset = max_offset;
        }
        let (events, before) = (self.events(id), scroll.offset.min(max_offset));
        scroll.offset += scrolled_by(&events, &self.ui.skin, area.size().y);
        let offset = scroll.offset.min(max_offset).max(0.0);
        if offset != before && events.iter().any(|event| matches!(event, WidgetEvent::Page(_))) {
            self.carry_focus(start, area.moved(vec2(0.0, offset)), offset - before);
        }
        let position = scroll.offset / max_offset.max(1.0);
        if let Some(position) = bar.dragged(self, id, position, &mut scroll.grab) {
            scroll.offset = position * max_offset;
        }
        let inside = self.ui.next.widgets[start.widget..].iter().filter(|it| it.is_focusable());
        if self.ui.interaction.scroll_to_focus
            && let Some(widget) = inside.clone().rfind(|widget| self.has_focus(widget.id))
        {
            let ends = [inside.clone().next(), inside.clone().next_back()].map(|it| Some(it?.id));
            // Scroll all the way for the first or last widget, to show any labels beyond it.
            if ends[0] == Some(widget.id) || ends[1] == Some(widget.id) {
                scroll.offset = if ends[0] == Some(widget.id) { 0.0 } else { max_offset };
            }
            let wanted = widget.area.grown(self.ui.skin.padding);
            scroll.offset =
                scroll.offset.max(wanted.max.y - area.max.y).min(wanted.min.y - area.min.y);
        }
        scroll.offset = scroll.offset.min(max_offset).max(0.0);
        scroll.is_at_end = scroll.offset >= max_offset;
        self.ui.next_scrolls.insert(id, scroll);
        scroll.offset.round()
    }

    /// If a widget added since `start` has the focus, moves that `distance` down, to the nearest
    /// widget in `view`.
    fn carry_focus(&mut self, start: Checkpoint, view: Rect, distance: f32) {
        let inside = self.ui.next.widgets[start.widget..].iter().filter(|it| it.is_focusable());
        let Some(focused) = inside.clone().find(|it| self.has_focus(it.id)) else { return };
        let goal = focused.area.center() + vec2(0.0, distance);
        let rank = |to: &Node| {
            let is_cut = to.area.min.y < view.min.y || to.area.max.y > view.max.y;
            (is_cut, to.area.center().distance(goal) as u32)
        };
        let nearest = inside.filter(|to| to.visible().overlaps(view)).min_by_key(|to| rank(to));
        if let Some(widget) = nearest {
            let interaction = &mut self.ui.interaction;
            (interaction.next_focus, interaction.is_captured) = (Some(widget.id), false);
        }
    }
}

/// How far the wheel and the keys scroll a list that is `height` tall.
pub(super) fn scrolled_by(events: &[WidgetEvent], skin: &Skin, height: f32) -> f32 {
    let distance = |event: &WidgetEvent| match *event {
        WidgetEvent::Wheel(notches) => -notches * LINES_PER_NOTCH * skin.line_height(),
        WidgetEvent::Step(direction) => direction.y * 2.0 * skin.line_height(),
        WidgetEvent::Page(direction) => direction * (height - skin.line_height()),
        _ => 0.0,
    };
    events.iter().map(distance).filter(|distance| distance.is_finite()).sum()
}
