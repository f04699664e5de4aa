//! Asks an X server what the player's layout prints on each key, which winit cannot say until a
//! key is pressed. A Wayland desktop's XWayland has the same layout.

use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;
use xkeysym::Keysym;

use crate::input::Event;
use crate::runner::platform::events::key;

/// X11's keycodes are Linux's scancodes plus this.
const FIRST_KEYCODE: u32 = 8;

pub(super) fn from_x11() -> Option<Vec<Event>> {
    let (server, _) = x11rb::connect(None).ok()?;
    let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
    let mapping =
        server.get_keyboard_mapping(first, last.checked_sub(first)?).ok()?.reply().ok()?;
    let keys = mapping.keysyms.chunks(usize::from(mapping.keysyms_per_keycode).max(1));
    let labels = keys.zip(u32::from(first)..).filter_map(|(symbols, keycode)| {
        let key = key(PhysicalKey::from_scancode(keycode.checked_sub(FIRST_KEYCODE)?))?;
        Some(Event::KeyLabel(key, label(Keysym::new(symbols[0]))?))
    });
    Some(labels.collect())
}

/// The character printed on a key. A dead key types nothing, but is printed with its accent.
fn label(symbol: Keysym) -> Option<char> {
    Some(match symbol {
        Keysym::dead_abovering => '°',
        Keysym::dead_acute => '´',
        Keysym::dead_caron => 'ˇ',
        Keysym::dead_cedilla => '¸',
        Keysym::dead_circumflex => '^',
        Keysym::dead_diaeresis => '¨',
        Keysym::dead_grave => '`',
        Keysym::dead_tilde => '~',
        _ => symbol.key_char()?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dead_key_bears_its_accent() {
        let labels = [Keysym::dead_circumflex, Keysym::ugrave, Keysym::Shift_L].map(label);
        assert_eq!(labels, [Some('^'), Some('ù'), None]);
    }
}
