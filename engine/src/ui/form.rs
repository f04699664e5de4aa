use std::mem;

use glam::{Vec2, vec2};

use super::identity::{Kind, Scope};
use super::interaction::WidgetEvent;
use super::layout::{Id, Node, Paint, Role};
use super::{Panes, Skin, Ui};
use crate::assets::Assets;
use crate::input::Input;
use crate::math::{Color, Rect};
use crate::text::Text;

/// In a column, the fraction of a labelled widget's width that goes to its control.
const CONTROL_FRACTION: f32 = 0.5;

/// The inside of a pane, to add widgets to. They stack in a column, and fill its width.
///
/// Widgets need no ids. Each is known from one frame to the next by its label, its neighbours and
/// its position, so labels can change or repeat, and widgets can come and go.
#[derive(Debug)]
pub struct Form<'a> {
    pub(super) ui: &'a mut Ui,
    pub(super) assets: &'a mut Assets,
    pub(super) input: &'a Input,
    pub(super) screen_height: f32,
    pub(super) pane: Id,
    pub(super) list: Option<Id>,
    pub(super) scope: Scope,
    pub(super) cursor: Vec2,
    right: f32,
    /// The lowest edge of anything in the present row or column.
    pub(super) bottom: f32,
    pub(super) is_row: bool,
    next_width: Option<f32>,
    pub(super) is_next_enabled: bool,
    pub(super) next_shown_row: Option<usize>,
}

impl<'a> Form<'a> {
    pub(super) fn new(panes: &'a mut Panes<'_>, pane: Id, inside: Rect) -> Self {
        Self {
            scope: panes.ui.identities.open(pane),
            ui: panes.ui,
            assets: panes.assets,
            input: panes.input,
            screen_height: panes.screen.size().y,
            pane,
            list: None,
            cursor: inside.min,
            right: inside.max.x,
            bottom: inside.min.y,
            is_row: false,
            next_width: None,
            is_next_enabled: true,
            next_shown_row: None,
        }
    }

    /// Puts what `fill` adds side by side, each as wide as it needs.
    pub fn row<R>(&mut self, fill: impl FnOnce(&mut Self) -> R) -> R {
        self.scope.end_group();
        let result = self.container(true, fill);
        self.scope.end_group();
        result
    }

    /// Stacks what `fill` adds. In a row it takes the width that is left.
    pub fn column<R>(&mut self, fill: impl FnOnce(&mut Self) -> R) -> R {
        self.container(false, fill)
    }

    /// Divides the width equally, and calls `fill` with the number of each column.
    pub fn columns(&mut self, count: usize, mut fill: impl FnMut(&mut Self, usize)) {
        self.row(|form| {
            let gap = form.ui.skin.gap;
            let (left, pitch) = (form.cursor.x, (form.room() + gap) / count as f32);
            for index in 0..count {
                let end = (left + pitch * (index + 1) as f32 - gap).round();
                form.width(end - form.cursor.x).column(|form| fill(form, index));
            }
        });
    }

    /// Leaves a space along the row or down the column.
    pub fn space(&mut self, length: f32) {
        self.cursor += if self.is_row { Vec2::X } else { Vec2::Y } * length;
    }

    /// Sets the width of the next widget, row or column.
    pub fn width(&mut self, width: f32) -> &mut Self {
        self.next_width = Some(width.max(0.0));
        self
    }

    /// Enables the next widget (the default), or greys it out.
    pub fn enabled(&mut self, is_enabled: bool) -> &mut Self {
        self.is_next_enabled = is_enabled;
        self
    }

    /// The width that is left in the current row or column.
    pub fn room(&self) -> f32 {
        (self.right - self.cursor.x).max(0.0)
    }

    /// How the UI looks.
    pub fn skin(&self) -> &Skin {
        &self.ui.skin
    }

    /// Gives the previous widget a tooltip, shown once the mouse or the focus has rested on it.
    pub fn tooltip(&mut self, text: &str) {
        let layout = &mut self.ui.next;
        let tooltip = layout.add_string(text);
        if let Some(widget) = layout.widgets.last_mut().filter(|widget| widget.pane == self.pane) {
            widget.tooltip = tooltip;
        }
    }

    /// Whether the previous widget has the focus, which the mouse also moves.
    pub fn is_focused(&self) -> bool {
        let previous = self.ui.next.widgets.last();
        previous.is_some_and(|widget| self.has_focus(widget.id))
    }

    fn container<R>(&mut self, is_row: bool, fill: impl FnOnce(&mut Self) -> R) -> R {
        let width = self.take_width(f32::INFINITY);
        let (result, height) = self.within(self.cursor, width, is_row, fill);
        self.place(vec2(width, height));
        result
    }

    /// Lays out what `fill` adds from `corner`, and returns its height. Restores the cursor.
    pub(super) fn within<R>(
        &mut self,
        corner: Vec2,
        width: f32,
        is_row: bool,
        fill: impl FnOnce(&mut Self) -> R,
    ) -> (R, f32) {
        let outer = (self.cursor, self.right, self.bottom, self.is_row);
        (self.cursor, self.right, self.bottom, self.is_row) =
            (corner, corner.x + width, corner.y, is_row);
        let result = fill(self);
        let height = self.bottom - corner.y;
        (self.cursor, self.right, self.bottom, self.is_row) = outer;
        (result, height)
    }

    /// The next widget's width: as set, or else `natural` in a row and all the room in a column.
    pub(super) fn take_width(&mut self, natural: f32) -> f32 {
        let default = if self.is_row { natural.ceil() } else { f32::INFINITY };
        self.next_width.take().unwrap_or(default).min(self.room())
    }

    pub(super) fn place(&mut self, size: Vec2) -> Rect {
        let area = Rect::from_corner(self.cursor, size);
        self.bottom = self.bottom.max(area.max.y);
        self.space(if self.is_row { size.x } else { size.y } + self.ui.skin.gap);
        area
    }

    pub(super) fn next_id(&mut self, kind: Kind, label: &str) -> Id {
        let Ui { identities, interaction, .. } = &mut *self.ui;
        identities.add(&mut self.scope, kind, label, |id| interaction.has_events(id))
    }

    pub(super) fn add_inert(&mut self, area: Rect, label: &str) {
        let id = self.next_id(Kind::Inert, label);
        self.add_widget(id, Role::Inert, area, label, "");
    }

    pub(super) fn add_widget(&mut self, id: Id, role: Role, area: Rect, label: &str, value: &str) {
        let role = if mem::replace(&mut self.is_next_enabled, true) { role } else { Role::Inert };
        let layout = &mut self.ui.next;
        let (label, value) = (layout.add_string(label), layout.add_string(value));
        let (pane, list, clip) = (self.pane, self.list, Rect::EVERYWHERE);
        let widget =
            Node { id, role, pane, list, row: None, area, clip, label, value, tooltip: 0..0 };
        if widget.is_focusable() {
            layout.paints.push((area, Paint::Focus(id)));
        }
        layout.widgets.push(widget);
    }

    /// Takes the widget's events. Those of a disabled widget are dropped.
    pub(super) fn events(&mut self, id: Id) -> Vec<WidgetEvent> {
        let Some(old_id) = self.ui.identities.sure_old_id(id) else { return Vec::new() };
        let events = self.ui.interaction.take_events(old_id);
        if self.is_next_enabled { events } else { Vec::new() }
    }

    pub(super) fn has_focus(&self, id: Id) -> bool {
        match self.ui.interaction.next_focus {
            Some(focus) => focus == id,
            None => self.ui.interaction.focus == Some(self.ui.identities.likely_old_id(id)),
        }
    }

    pub(super) fn is_captured(&self, id: Id) -> bool {
        self.ui.interaction.is_captured && self.has_focus(id)
    }

    pub(super) fn text_width(&mut self, text: Text<'_>) -> f32 {
        if self.is_far_down() {
            self.ui.text_sizes.size(self.assets, text).x
        } else {
            self.assets.measure(text).x
        }
    }

    fn text_height(&mut self, text: Text<'_>) -> f32 {
        if self.is_far_down() {
            self.ui.text_sizes.height(self.assets, text)
        } else {
            self.assets.measure(text).y
        }
    }

    /// Whether the next widget is over a screen down its pane, and so likely to be out of view.
    fn is_far_down(&self) -> bool {
        self.cursor.y > self.screen_height
    }

    /// Text in the skin's style, greyed out if the next widget is disabled.
    pub(super) fn styled<'t>(&self, words: &'t str) -> Text<'t> {
        self.ui.skin.styled(Text::new(words)).color(self.enabled_color(self.ui.skin.text))
    }

    pub(super) fn enabled_color(&self, color: Color) -> Color {
        if self.is_next_enabled { color } else { self.ui.skin.muted }
    }

    pub(super) fn paint(&mut self, area: Rect, paint: Paint) {
        self.ui.next.paints.push((area, paint));
    }

    /// Draws `text` wrapped to `area`, and centred between its top and bottom.
    pub(super) fn paint_text(&mut self, area: Rect, text: Text<'_>) {
        let text = text.wrap(area.size().x);
        let size = vec2(area.size().x, self.text_height(text));
        let index = self.ui.next.texts.push(text);
        self.paint(Rect::from_center(area.center(), size), Paint::Text(index));
    }

    /// The next widget's size for `text`, with `margin` on each side.
    pub(super) fn padded_size(&mut self, text: Text<'_>, margin: Vec2) -> Vec2 {
        let natural = if self.is_row { self.text_width(text) + 0.01 } else { 0.0 };
        let width = self.take_width(natural + 2.0 * margin.x);
        let height = self.text_height(text.wrap(width - 2.0 * margin.x));
        vec2(width, height.ceil() + 2.0 * margin.y)
    }

    pub(super) fn boxed_text(&mut self, text: Text<'_>, face: Paint) -> Rect {
        let margin = vec2(2.0 * self.ui.skin.padding, self.ui.skin.inset());
        let size = self.padded_size(text, margin);
        let area = self.place(size);
        self.paint(area, face);
        self.paint_text(Rect { min: area.min + margin, max: area.max - margin }, text);
        area
    }

    /// Places a widget with `label` on its left. Returns its whole area, and its control's.
    pub(super) fn labelled(&mut self, label: &str, natural_control: f32) -> (Rect, Rect) {
        let (skin, text) = (self.ui.skin.clone(), self.styled(label));
        let natural_label = if label.is_empty() || !self.is_row {
            0.0
        } else {
            self.text_width(text).ceil() + 2.0 * skin.padding
        };
        let width = self.take_width(natural_label + natural_control);
        let in_column = (width * (1.0 - CONTROL_FRACTION)).round();
        let split =
            if self.is_row || label.is_empty() { natural_label.min(width) } else { in_column };
        let label_width = (split - 2.0 * skin.padding).max(0.0);
        let height = self.text_height(text.wrap(label_width)).ceil() + 2.0 * skin.inset();
        let area = self.place(vec2(width, height.max(skin.row_height())));
        let label_area =
            Rect::new(area.min.x + skin.padding, area.min.y, label_width, area.size().y);
        self.paint_text(label_area, text);
        let top = (area.center().y - skin.row_height() / 2.0).floor();
        (area, Rect::new(area.min.x + split, top, width - split, skin.row_height()))
    }
}
