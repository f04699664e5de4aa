//! Turns input into changes of focus, and into events for the widgets.

mod focus;
mod keys;
mod mouse;

use std::collections::VecDeque;
use std::time::Duration;

use foldhash::HashMap;
use glam::Vec2;

use self::focus::LastFocus;
pub(super) use self::keys::BUILT_IN_BUTTONS;
use self::keys::Bindings;
pub use self::keys::UiAction;
pub(super) use self::mouse::logical;
use super::layout::{Id, Layout, Node, Role};
use super::navigation::Seek;
use crate::input::{Button, Event, Input, InputDevice, Key};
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
    /// In pages, where Page Up is -1.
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
    /// The events that each widget of the layout on screen has yet to take.
    events: HashMap<Id, Vec<WidgetEvent>>,
    pub consumed: Vec<Button>,
    /// The indexes of this frame's input events that the game should not act on.
    pub used_events: Vec<usize>,
    pub focus: Option<Id>,
    pub seek: Option<Seek>,
    /// The widget that `seek` found, in the layout that is being built.
    pub next_focus: Option<Id>,
    /// Presses that came after a seek, and wait for its result. Each has its state of Shift.
    queued: VecDeque<(Button, [bool; 2])>,
    /// Set when anything but the mouse moves the focus, so that lists scroll to it.
    pub scroll_to_focus: bool,
    /// Requests from the game, which each last for one frame.
    pub resets_focus: bool,
    pub ignores_click: bool,
    /// Whether the focused widget takes all four directions, as a window does while being moved.
    pub is_captured: bool,
    pub hovered: Option<Id>,
    /// The widget that the mouse button was pressed on, while it stays down.
    pub held: Option<Id>,
    /// Where that press was, relative to the widget's top-left corner.
    pub grab_offset: Vec2,
    /// The hovered or focused widget and how long it has been so, for tooltips.
    pub hover_time: (Option<Id>, Duration),
    /// When each window was last used, by `raise_count`, which is how windows stack.
    pub raised: HashMap<Id, u64>,
    raise_count: u64,
    pub has_mouse: bool,
    pub is_cancelled: bool,
    /// Where the mouse was at the event that is being read.
    mouse_px: Option<Vec2>,
    /// Whether each Shift key was down at that event.
    shifts: [bool; 2],
    /// Wheel movement over a text field that has not yet added up to a whole notch.
    wheel: f32,
    /// The widget last focused in each pane, so that going back to a menu restores its focus.
    last_focus: HashMap<Id, LastFocus>,
    /// The pane that last had the focus, not counting modal ones.
    last_pane: Option<Id>,
}

impl Interaction {
    pub fn read(&mut self, input: &Input, viewport: &Viewport, layout: &Layout) {
        self.consumed.clear();
        self.used_events.clear();
        self.is_cancelled = false;
        self.replay_queued(input, layout);
        self.rewind_mouse(input);
        self.rewind_keys(input);
        for (index, event) in input.events().iter().enumerate() {
            let later = &input.events()[index + 1..];
            let is_used = self.read_mouse(event, later, viewport, layout)
                | self.read_key(event, input, layout);
            if is_used {
                self.used_events.push(index);
                if let Event::Pressed(button) = *event {
                    self.consumed.push(button);
                }
            }
        }
        self.ignores_click = false;
        self.repeat_keys(input, layout);
        self.follow_mouse(input, viewport, layout);
        let pointed = if input.device() == InputDevice::Mouse { self.hovered } else { self.focus };
        let (before, time) = self.hover_time;
        self.hover_time =
            (pointed, if before == pointed { time + input.delta } else { Duration::ZERO });
    }

    pub fn has_events(&self, id: Id) -> bool {
        self.events.contains_key(&id)
    }

    pub fn take_events(&mut self, id: Id) -> Vec<WidgetEvent> {
        self.events.remove(&id).unwrap_or_default()
    }

    /// Whether some input is left over for the next frame.
    pub fn has_waiting_input(&self) -> bool {
        !self.events.is_empty() || !self.queued.is_empty()
    }

    pub fn drop_waiting_input(&mut self) {
        self.events.clear();
        self.queued.clear();
    }

    pub fn focused<'a>(&self, layout: &'a Layout) -> Option<&'a Node> {
        layout.widget(self.focus?)
    }

    pub fn is_typing(&self, layout: &Layout) -> bool {
        self.focused(layout).is_some_and(|widget| widget.role == Role::Field)
    }

    fn send(&mut self, id: Id, event: WidgetEvent) {
        self.events.entry(id).or_default().push(event);
    }

    fn raise(&mut self, layout: &Layout, pane: Id) {
        if layout.pane(pane).is_some_and(|pane| pane.is_window) {
            self.raise_count += 1;
            self.raised.insert(pane, self.raise_count);
        }
    }
}
