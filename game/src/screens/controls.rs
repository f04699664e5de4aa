use sprightly::Key;

use crate::rules::Command;
use crate::rules::Direction::*;

/// Keys go by place, so the block of nine round S works on any layout.
pub(super) fn command_for(key: Key) -> Option<Command> {
    Some(Command::Go(match key {
        Key::Q | Key::Numpad7 | Key::Home => NorthWest,
        Key::W | Key::Numpad8 | Key::ArrowUp => North,
        Key::E | Key::Numpad9 | Key::PageUp => NorthEast,
        Key::A | Key::Numpad4 | Key::ArrowLeft => West,
        Key::D | Key::Numpad6 | Key::ArrowRight => East,
        Key::Z | Key::Numpad1 | Key::End => SouthWest,
        Key::X | Key::Numpad2 | Key::ArrowDown => South,
        Key::C | Key::Numpad3 | Key::PageDown => SouthEast,
        Key::S | Key::Numpad5 | Key::Period => return Some(Command::Wait),
        _ => return None,
    }))
}

pub(super) fn is_confirm(key: Key) -> bool {
    matches!(key, Key::Enter | Key::NumpadEnter | Key::Space)
}
