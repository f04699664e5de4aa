use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use glam::{Vec2, vec2};

use super::identity::Kind;
use super::interaction::WidgetEvent;
use super::layout::{Id, Paint, PlacedPane, Role};
use super::widgets::scroll::Style;
use super::{Form, Ui};
use crate::assets::Assets;
use crate::input::Input;
use crate::math::Rect;
use crate::text::{Align, Text};

/// How far a key or the d-pad moves a window.
const KEY_MOVE_STEP: f32 = 8.0;

/// Where a box of widgets goes, and how it behaves. It is as tall as its contents, and scrolls if
/// they are taller than the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Pane<'a> {
    name: &'a str,
    anchor: Vec2,
    offset: Vec2,
    width: f32,
    area: Rect,
    is_titled: bool,
    is_window: bool,
    is_bare: bool,
    is_modal: bool,
    takes_focus: bool,
}

impl<'a> Pane<'a> {
    /// A pane 160 wide in the middle of the screen. Its name identifies it across frames.
    pub const fn new(name: &'a str) -> Self {
        Self {
            name,
            anchor: Vec2::splat(0.5),
            offset: Vec2::ZERO,
            width: 160.0,
            area: Rect::EVERYWHERE,
            is_titled: false,
            is_window: false,
            is_bare: false,
            is_modal: false,
            takes_focus: true,
        }
    }

    /// Anchors it on the screen: `(0, 0)` is the top-left corner, and `(0.5, 1)` the bottom middle.
    pub const fn anchor(self, x: f32, y: f32) -> Self {
        Self { anchor: vec2(x, y), ..self }
    }

    /// Shifts it from its anchor, though never off the screen.
    pub const fn offset(self, x: f32, y: f32) -> Self {
        Self { offset: vec2(x, y), ..self }
    }

    /// Sets its width, up to the screen's.
    pub const fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    /// Anchors it in a part of the screen, such as one player's, or the part below a banner.
    pub const fn within(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    /// Shows its name as a heading.
    pub const fn titled(self) -> Self {
        Self { is_titled: true, ..self }
    }

    /// Gives it a title bar, to move it by mouse or keys. It comes to the front when used.
    pub const fn window(self) -> Self {
        Self { is_window: true, ..self }
    }

    /// Leaves out its background and padding. Clicks between its widgets reach what is under it.
    pub const fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    /// Dims everything else, and blocks all input to the other panes.
    pub const fn modal(self) -> Self {
        Self { is_modal: true, ..self }
    }

    /// Makes it ignore the keyboard and gamepad, as a HUD over live play should. A text field in it
    /// still takes keys once it is clicked.
    pub const fn mouse_only(self) -> Self {
        Self { takes_focus: false, ..self }
    }
}

/// One frame of a [`Ui`], to add panes to.
#[derive(Debug)]
pub struct Panes<'a> {
    pub(super) ui: &'a mut Ui,
    pub(super) assets: &'a mut Assets,
    pub(super) input: &'a Input,
    pub(super) screen: Rect,
}

impl<'a> Panes<'a> {
    /// This frame's input. `Frame::input` cannot be called while the UI has the frame borrowed.
    pub fn input(&self) -> &'a Input {
        self.input
    }

    /// Adds a pane, with the widgets that `fill` adds, and returns what `fill` does.
    pub fn pane<R>(&mut self, pane: Pane<'_>, fill: impl FnOnce(&mut Form<'_>) -> R) -> R {
        let namesakes = self.ui.next.pane_names.entry(hash(pane.name)).or_default();
        *namesakes += 1;
        let id = hash((pane.name, *namesakes));
        let (skin, start) = (self.ui.skin.clone(), self.ui.next.checkpoint());
        let padding = if pane.is_bare { 0.0 } else { 2.0 * skin.padding };
        let mut room = self.screen.grown(-skin.gap);
        room.min = room.min.max(pane.area.min).min(room.max);
        room.max = room.max.min(pane.area.max).max(room.min);
        let width = pane.width.min(room.size().x).max(2.0 * padding).floor();
        let background = if pane.is_bare { Paint::Nothing } else { Paint::Pane };
        self.ui.next.paints.push((Rect::default(), background));
        let inside = Rect::new(padding, padding, width - 2.0 * padding, 0.0);
        let mut form = Form::new(self, id, inside);
        let title_bar = pane.is_window.then(|| form.title_bar(pane.name));
        if pane.is_titled && !pane.is_window {
            form.heading(pane.name);
        }
        let height = room.size().y - form.cursor.y - padding;
        let result = form.scroller(id, "", height, Style::Pane, fill);
        let size = vec2(width, form.bottom + padding);
        form.ui.identities.close(form.scope);

        let mut corner = room.min + (room.size() - size) * pane.anchor + pane.offset;
        if let Some(bar) = title_bar {
            corner = self.move_window(id, bar).unwrap_or(corner);
        }
        corner = corner.min(self.screen.max - size).max(self.screen.min).round();
        self.ui.windows.entry(id).and_modify(|place| *place = corner);
        let layout = &mut self.ui.next;
        layout.paints[start.paint].0 = Rect::from_corner(Vec2::ZERO, size);
        layout.shift(start, corner);
        layout.panes.push(PlacedPane {
            id,
            area: Rect::from_corner(corner, size),
            is_bare: pane.is_bare,
            is_modal: pane.is_modal,
            is_window: pane.is_window,
            takes_focus: pane.takes_focus,
            widgets: start.widget..layout.widgets.len(),
            paints: start.paint..layout.paints.len(),
        });
        result
    }

    /// Applies any drag of a window's title bar. Returns its corner, if it has ever been moved.
    fn move_window(&mut self, id: Id, bar: Id) -> Option<Vec2> {
        let Ui { interaction, windows, shown, .. } = &mut *self.ui;
        let shown_at = shown.pane(id).map(|pane| pane.area.min);
        for event in interaction.take_events(bar) {
            let moved = match event {
                WidgetEvent::Drag(at) => {
                    shown_at.map(|shown_at| shown_at + at - interaction.grab_offset)
                }
                WidgetEvent::Step(direction) => {
                    windows.get(&id).copied().or(shown_at).map(|it| it + direction * KEY_MOVE_STEP)
                }
                _ => None,
            };
            if let Some(corner) = moved {
                windows.insert(id, corner);
            }
        }
        windows.get(&id).copied()
    }
}

impl Form<'_> {
    fn title_bar(&mut self, title: &str) -> Id {
        let (id, skin) = (self.next_id(Kind::TitleBar, title), self.ui.skin.clone());
        let color = if self.is_captured(id) { skin.text } else { skin.accent };
        let text = skin.styled(Text::new(title)).bold().color(color).align(Align::Center);
        let area = self.boxed_text(text, Paint::Button(id));
        self.add_widget(id, Role::TitleBar, area, title, "");
        id
    }
}

pub(super) fn hash(value: impl std::hash::Hash) -> Id {
    FixedState::default().hash_one(value)
}
