//! Turns input into moves of the focus, and signals for the widgets.

mod keys;
mod mouse;

use std::time::Duration;

use foldhash::HashMap;
use glam::Vec2;

use self::keys::Bindings;
pub use self::keys::UiAction;
use super::layout::{Id, Layout, Role, Spot};
use crate::input::{Button, Input, InputDevice, Key};
use crate::math::Viewport;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Signal {
    Accept,
    /// The mouse went down here, from the widget's corner.
    Grab(Vec2),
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
pub(super) struct Controls {
    pub bindings: Bindings,
    pub signals: Vec<(Id, Signal)>,
    pub consumed: Vec<Button>,
    pub focus: Option<Id>,
    /// Set when keys move the focus, so that lists scroll to it.
    pub reveals_focus: bool,
    /// The focused widget has all four directions: a window being moved, or a word being spelt.
    pub is_engaged: bool,
    pub hovered: Option<Id>,
    /// What the mouse is held on.
    pub held: Option<Id>,
    /// Where it last took hold, from that widget's corner.
    pub grip: Vec2,
    /// What the player is pointing at by any means, and for how long.
    pub dwell: (Option<Id>, Duration),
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

impl Controls {
    pub fn read(&mut self, input: &Input, viewport: &Viewport, layout: &Layout) {
        self.signals.clear();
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
        let dwelt =
            if self.dwell.0 == pointed { self.dwell.1 + input.delta } else { Duration::ZERO };
        self.dwell = (pointed, dwelt);
    }

    /// Puts the focus on something that exists in the new layout, if anything there takes it.
    pub fn settle(&mut self, layout: &Layout) {
        self.reveals_focus = false;
        let pane_of = |spot: &Spot| layout.live_panes().iter().find(|pane| pane.id == spot.pane);
        let focused = self.focused(layout).filter(|spot| spot.is_focusable());
        if let Some((spot, pane)) = focused.and_then(|spot| Some((spot, pane_of(spot)?))) {
            // A question is asked afresh each time, with its first answer.
            if !pane.is_modal {
                self.last_focus.insert(pane.id, spot.id);
            }
            return;
        }
        let first_pane = layout.focusable().next().map(|spot| spot.pane);
        let is_last = |spot: &Spot| self.last_focus.get(&spot.pane) == Some(&spot.id);
        let spots = layout.focusable().filter(|spot| Some(spot.pane) == first_pane);
        let first = spots.min_by_key(|spot| (!is_last(spot), spot.role == Role::TitleBar));
        (self.focus, self.is_engaged) = (first.map(|spot| spot.id), false);
        self.reveals_focus = first.is_some();
    }

    pub fn signals_for(&self, id: Id) -> impl Iterator<Item = Signal> {
        self.signals.iter().filter(move |(other, _)| *other == id).map(|(_, signal)| *signal)
    }

    fn focused<'a>(&self, layout: &'a Layout) -> Option<&'a Spot> {
        layout.spot(self.focus?)
    }

    fn raise(&mut self, pane: Id) {
        self.raised.retain(|other| *other != pane);
        self.raised.push(pane);
    }
}
