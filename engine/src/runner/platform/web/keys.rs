//! Shares the keyboard with the browser. winit keeps from it every key that the game is given.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::KeyboardEvent;

use crate::system::window;

/// These reload the page and open the developer's tools.
const PLAIN_KEYS: [&str; 2] = ["F5", "F12"];
/// With Ctrl or Cmd, these reload, go to the address bar, zoom and paste.
const SHORTCUTS: [&str; 7] = ["r", "l", "+", "=", "-", "0", "v"];

/// Stops the browser's own keys before they reach the canvas.
pub(super) fn leave_to_browser() -> EventListener {
    let options = EventListenerOptions::run_in_capture_phase();
    EventListener::new_with_options(&window(), "keydown", options, |event| {
        let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
        let is_command = (event.ctrl_key() || event.meta_key()) && !event.alt_key();
        // On a layout that is not Latin, the browser goes by the key's place.
        let key = match event.key() {
            key if key.is_ascii() => key,
            _ => event.code().replace("Key", ""),
        };
        if PLAIN_KEYS.contains(&&*key) || is_command && SHORTCUTS.contains(&&*key.to_lowercase()) {
            event.stop_propagation();
        }
    })
}
