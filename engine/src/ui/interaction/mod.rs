//! Turns input into changes of focus, and into events for the widgets.

mod keys;
mod mouse;

use std::time::Duration;

use foldhash::HashMap;
use glam::Vec2;

use self::keys::Bindings;
pub use self::keys::UiAction;
use super::layout::{Id, Layout, Node, Role};
use crate::input::{Button, Input, InputDevice, Key};
use crate::math::Viewport;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WidgetEvent {
    Accept,
    /// The mouse button went down on the widget. Positions are relative to its top-left corner.
    Press(Vec2),
    /// Where the mouse is after a press on the widget. It is sent each frame, and on release.
    Drag(Vec2),
    /// The mouse button went down and came up on the widget.
    Click(Vec2),
    /// A direction from keys or a gamepad, as a unit vector.
    Step(Vec2),
    /// In notches.
    Wheel(f32),
    /// -1 for Page Up, and 1 for Page Down.
    Page(f32),
    Type(char),
    Edit(Key),
    /// Shift was held for the event that follows this one.
    Shift,
    Shortcut(char),
}

impl WidgetEvent {
    pub fn is_activation(&self) -> bool {
        matches!(self, Self::Accept | Self::Click(_))
    }
}

#[derive(Debug, Default)]
pub(super) struct Interaction {
    pub bindings: Bindings,
    pub events: Vec<(Id, WidgetEvent)>,
    pub consumed: Vec<Button>,
    pub focus: Option<Id>,
    /// Set when keys or `repair_focus` move the focus, so that lists scroll to it.
    pub scroll_to_focus: bool,
    /// Whether the focused widget takes all four directions, as a window does while being moved.
    pub is_captured: bool,
    pub hovered: Option<Id>,
    /// The widget that the mouse button was pressed on, while it stays down.
    pub held: Option<Id>,
    /// Where that press was, relative to the widget's top-left corner.
    pub grab_offset: Vec2,
    /// The hovered or focused widget and how long it has been so, for tooltips.
    pub hover_time: (Option<Id>, Duration),
    /// Panes in the order that they were last used, which is how windows stack.
    pub raised: Vec<Id>,
    pub has_mouse: bool,
    pub is_cancelled: bool,
    /// Where the mouse was at the event that is being read.
    mouse_px: Option<Vec2>,
    /// Whether each Shift key was down at that event.
    shifts: [bool; 2],
    /// Wheel movement over a text field that has not yet added up to a whole notch.
    wheel: f32,
    /// The widget last focused in each pane, so that going back to a menu restores its focus.
    last_focus: HashMap<Id, Id>,
}

impl Interaction {
    pub fn read(&mut self, input: &Input, viewport: &Viewport, layout: &Layout) {
        self.events.clear();
        self.consumed.clear();
        self.is_cancelled = false;
        self.rewind_mouse(input);
        self.rewind_keys(input);
        for event in input.events() {
            self.read_mouse(event, input, viewport, layout);
            self.read_key(event, input, layout);
        }
        self.repeat_keys(input, layout);
        self.follow_mouse(input, viewport, layout);
        let pointed = if input.device() == InputDevice::Mouse { self.hovered } else { self.focus };
        let (before, time) = self.hover_time;
        self.hover_time =
            (pointed, if before == pointed { time + input.delta } else { Duration::ZERO });
    }

    /// Remembers the focus for its pane, or moves it if its widget has gone from the new layout.
    pub fn repair_focus(&mut self, layout: &Layout) {
        self.scroll_to_focus = false;
        if let Some(widget) = self.focused(layout).filter(|widget| widget.is_focusable())
            && let Some(pane) = layout.active_pane(widget.pane)
        {
            // A modal pane does not remember its focus, so it always opens on its first widget.
            if !pane.is_modal {
                self.last_focus.insert(pane.id, widget.id);
            }
            return;
        }
        let first_pane = layout.focusable().next().map(|widget| widget.pane);
        let is_last = |widget: &Node| self.last_focus.get(&widget.pane) == Some(&widget.id);
        let widgets = layout.focusable().filter(|widget| Some(widget.pane) == first_pane);
        let first = widgets.min_by_key(|widget| (!is_last(widget), widget.role == Role::TitleBar));
        (self.focus, self.is_captured) = (first.map(|widget| widget.id), false);
        self.scroll_to_focus = first.is_some();
    }

    pub fn events_for(&self, id: Id) -> impl Iterator<Item = WidgetEvent> {
        self.events.iter().filter(move |(other, _)| *other == id).map(|(_, event)| *event)
    }

    fn focused<'a>(&self, layout: &'a Layout) -> Option<&'a Node> {
        layout.widget(self.focus?)
    }

    fn raise(&mut self, pane: Id) {
        self.raised.retain(|other| *other != pane);
        self.raised.push(pane);
    }
}
