//! Asks an X server what the player's layout prints on each key, which winit cannot say until a
//! key is pressed. A Wayland desktop's XWayland has the same layout.

use winit::keyboard::PhysicalKey;
use winit::platform::scancode::PhysicalKeyExtScancode;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;

use super::translate::key;
use crate::Event;

/// X numbers its keys from here, where Linux starts at zero.
const FIRST_KEYCODE: u32 = 8;

pub(super) fn from_x11() -> Option<Vec<Event>> {
    let (server, _) = x11rb::connect(None).ok()?;
    let (first, last) = (server.setup().min_keycode, server.setup().max_keycode);
    let mapping =
        server.get_keyboard_mapping(first, last.checked_sub(first)?).ok()?.reply().ok()?;
    let keys = mapping.keysyms.chunks(usize::from(mapping.keysyms_per_keycode).max(1));
    let labels = keys.zip(u32::from(first)..).filter_map(|(symbols, keycode)| {
        let key = key(PhysicalKey::from_scancode(keycode.checked_sub(FIRST_KEYCODE)?))?;
        Some(Event::KeyLabel(key, xkeysym::Keysym::new(symbols[0]).key_char()?))
    });
    Some(labels.collect())
}
