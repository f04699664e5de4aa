//! Turns input into moves of the focus, and signals for the widgets.

mod keys;
mod mouse;

use std::time::Duration;

use foldhash::HashMap;
use glam::Vec2;

use self::keys::Bindings;
pub use self::keys::UiAction;
use super::layout::{Id, Layout, PlacedWidget, Role};
use crate::input::{Button, Input, InputDevice, Key};
use crate::math::Viewport;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WidgetEvent {
    Accept,
    /// The mouse went down here, from the widget's corner.
    Press(Vec2),
    /// The mouse is held here, from the widget's corner.
    Drag(Vec2),
    /// The mouse went down and came up on it, here.
    Click(Vec2),
    Step(Vec2),
    Wheel(f32),
    Page(f32),
    Type(char),
    Edit(Key),
    /// Shift is held for the next signal.
    Shift,
    Shortcut(char),
}

#[derive(Debug, Default)]
pub(super) struct Interaction {
    pub bindings: Bindings,
    pub events: Vec<(Id, WidgetEvent)>,
    pub consumed: Vec<Button>,
    pub focus: Option<Id>,
    /// Set when keys move the focus, so that lists scroll to it.
    pub scroll_to_focus: bool,
    /// The focused widget has all four directions: a window being moved, or a word being spelt.
    pub is_captured: bool,
    pub hovered: Option<Id>,
    /// What the mouse is held on.
    pub held: Option<Id>,
    /// Where it last took hold, from that widget's corner.
    pub grab_offset: Vec2,
    /// What the player is pointing at by any means, and for how long.
    pub hover_time: (Option<Id>, Duration),
    /// Windows, from the bottom up.
    pub raised: Vec<Id>,
    pub has_mouse: bool,
    pub is_cancelled: bool,
    /// The mouse and the two Shift keys, as they were at the event that is being read.
    mouse_px: Option<Vec2>,
    shifts: [bool; 2],
    /// The part of a notch that has yet to turn a letter.
    wheel: f32,
    /// For each pane, so that going back to a menu finds it as it was left.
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
        let elapsed = if self.hover_time.0 == pointed {
            self.hover_time.1 + input.delta
        } else {
            Duration::ZERO
        };
        self.hover_time = (pointed, elapsed);
    }

    /// Puts the focus on something that exists in the new layout, if anything there takes it.
    pub fn repair_focus(&mut self, layout: &Layout) {
        self.scroll_to_focus = false;
        let pane_of = |widget: &PlacedWidget| {
            layout.active_panes().iter().find(|pane| pane.id == widget.pane)
        };
        let focused = self.focused(layout).filter(|widget| widget.is_focusable());
        if let Some((widget, pane)) = focused.and_then(|widget| Some((widget, pane_of(widget)?))) {
            // A question is asked afresh each time, with its first answer.
            if !pane.is_modal {
                self.last_focus.insert(pane.id, widget.id);
            }
            return;
        }
        let first_pane = layout.focusable().next().map(|widget| widget.pane);
        let is_last = |widget: &PlacedWidget| self.last_focus.get(&widget.pane) == Some(&widget.id);
        let widgets = layout.focusable().filter(|widget| Some(widget.pane) == first_pane);
        let first = widgets.min_by_key(|widget| (!is_last(widget), widget.role == Role::TitleBar));
        (self.focus, self.is_captured) = (first.map(|widget| widget.id), false);
        self.scroll_to_focus = first.is_some();
    }

    pub fn events_for(&self, id: Id) -> impl Iterator<Item = WidgetEvent> {
        self.events.iter().filter(move |(other, _)| *other == id).map(|(_, event)| *event)
    }

    fn focused<'a>(&self, layout: &'a Layout) -> Option<&'a PlacedWidget> {
        layout.widget(self.focus?)
    }

    fn raise(&mut self, pane: Id) {
        self.raised.retain(|other| *other != pane);
        self.raised.push(pane);
    }
}
