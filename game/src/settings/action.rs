//! The actions that keys and buttons can be bound to, and their default bindings.

use std::time::Duration;

use sprightly::{Actions, Button};

use crate::rules::Direction::{self, *};

/// A held key's delay and interval. The delay is shorter than typing's, so it feels like walking.
const REPEAT: [Duration; 2] = [Duration::from_millis(260), Duration::from_millis(95)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Go(Direction),
    Wait,
    Shutter,
    /// Selects a tool's slot, or an item of an offer, by its index.
    Slot(usize),
    Charge,
    Travel,
    Confirm,
    Cancel,
    Menu,
    Log,
    Rewind,
    /// While it is held, a step or a wait is only previewed.
    Preview,
    /// Moves the cursor to the next creature, object or stair.
    Next,
    /// Moves the cursor by a tile.
    Look(Direction),
    /// One of a stick's four ways. Those held add up to a direction, which `Confirm` steps in.
    Point(Direction),
    /// Acts on the tile under the mouse.
    Click,
    WholeFloor,
    Scaling,
    Inspector,
    Fullscreen,
}

/// Each action, its name in the settings and the strings, and its default buttons. Keys are
/// physical positions, so the block of nine round S works on any keyboard layout.
pub const ACTIONS: [(Action, &str, &str); 35] = [
    (Action::Go(North), "north", "W ArrowUp Numpad8 PadUp"),
    (Action::Go(NorthEast), "north-east", "E PageUp Numpad9"),
    (Action::Go(East), "east", "D ArrowRight Numpad6 PadRight"),
    (Action::Go(SouthEast), "south-east", "C PageDown Numpad3"),
    (Action::Go(South), "south", "X ArrowDown Numpad2 PadDown"),
    (Action::Go(SouthWest), "south-west", "Z End Numpad1"),
    (Action::Go(West), "west", "A ArrowLeft Numpad4 PadLeft"),
    (Action::Go(NorthWest), "north-west", "Q Home Numpad7"),
    (Action::Wait, "wait", "S Period Numpad5 PadNorth"),
    (Action::Shutter, "shutter", "Space Numpad0 MouseRight PadWest"),
    (Action::Slot(0), "tool-1", "Digit1 PadLeftBumper"),
    (Action::Slot(1), "tool-2", "Digit2 PadRightBumper"),
    (Action::Slot(2), "tool-3", "Digit3 PadRightTrigger"),
    (Action::Charge, "charge", "F PadLeftTrigger"),
    (Action::Travel, "travel", "G PadSelect"),
    (Action::Confirm, "confirm", "Enter NumpadEnter PadSouth"),
    (Action::Cancel, "cancel", "Escape PadEast"),
    (Action::Menu, "menu", "P PadStart"),
    (Action::Log, "log", "M"),
    (Action::Rewind, "rewind", "R PadLeftStick"),
    (Action::Preview, "preview", "ShiftLeft ShiftRight"),
    (Action::Next, "next", "Tab PadRightStick"),
    (Action::Look(North), "look-up", "I PadRightStickUp"),
    (Action::Look(South), "look-down", "K PadRightStickDown"),
    (Action::Look(West), "look-left", "J PadRightStickLeft"),
    (Action::Look(East), "look-right", "L PadRightStickRight"),
    (Action::Point(North), "point-up", "PadLeftStickUp"),
    (Action::Point(South), "point-down", "PadLeftStickDown"),
    (Action::Point(West), "point-left", "PadLeftStickLeft"),
    (Action::Point(East), "point-right", "PadLeftStickRight"),
    (Action::Click, "click", "MouseLeft"),
    (Action::WholeFloor, "whole-floor", "V"),
    (Action::Scaling, "scaling", "F2"),
    (Action::Inspector, "inspector", "F3"),
    (Action::Fullscreen, "fullscreen", "F11"),
];

impl Action {
    pub fn id(self) -> &'static str {
        ACTIONS.iter().find(|(action, ..)| *action == self).map_or("", |(_, id, _)| id)
    }
}

pub fn default_bindings() -> Actions<Action> {
    let bind = |all: Actions<_>, (action, _, names): (Action, _, &str)| {
        all.with(action, names.split(' ').map(|name| name.parse::<Button>().expect("a button")))
    };
    ACTIONS.into_iter().fold(Actions::new().repeat(REPEAT[0], REPEAT[1]), bind)
}

/// Binds `button` to `action`, and unbinds it from any other.
pub fn rebind(bindings: &mut Actions<Action>, action: Action, button: Button) {
    for (other, ..) in ACTIONS {
        let mut buttons = bindings.buttons(other).to_vec();
        buttons.retain(|bound| *bound != button);
        if other == action {
            buttons.push(button);
        }
        bindings.set(other, buttons);
    }
}
