use sprightly::Key;

use crate::rules::Direction::{self, *};

/// What a key or a button asks for during play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Control {
    Go(Direction),
    Wait,
    Shutter,
    /// A tool's slot, or an item of an offer, counted from 0.
    Slot(usize),
    Charge,
    /// Moves the cursor to the next creature or object.
    Examine,
    Confirm,
}

/// Keys go by place, so the block of nine round S works on any layout.
pub(super) fn control_for(key: Key) -> Option<Control> {
    Some(match key {
        Key::Q | Key::Numpad7 | Key::Home => Control::Go(NorthWest),
        Key::W | Key::Numpad8 | Key::ArrowUp => Control::Go(North),
        Key::E | Key::Numpad9 | Key::PageUp => Control::Go(NorthEast),
        Key::A | Key::Numpad4 | Key::ArrowLeft => Control::Go(West),
        Key::D | Key::Numpad6 | Key::ArrowRight => Control::Go(East),
        Key::Z | Key::Numpad1 | Key::End => Control::Go(SouthWest),
        Key::X | Key::Numpad2 | Key::ArrowDown => Control::Go(South),
        Key::C | Key::Numpad3 | Key::PageDown => Control::Go(SouthEast),
        Key::S | Key::Numpad5 | Key::Period => Control::Wait,
        Key::Space | Key::Numpad0 => Control::Shutter,
        Key::Digit1 => Control::Slot(0),
        Key::Digit2 => Control::Slot(1),
        Key::Digit3 => Control::Slot(2),
        Key::F => Control::Charge,
        Key::Tab => Control::Examine,
        Key::Enter | Key::NumpadEnter => Control::Confirm,
        _ => return None,
    })
}
