//! The canvas, and the messages that are shown over it when there is no picture.

use std::panic;
use std::sync::Once;

use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlCanvasElement;

use crate::error::Error;
use crate::system::{document, window};

const CANVAS_ID: &str = "sprightly";
const MESSAGE_ID: &str = "sprightly-message";
/// An item of the tab's session storage, which is set after a failure.
const AVOID_WEBGPU: &str = "sprightly-avoid-webgpu";
const CANVAS_STYLE: &str = "position: fixed; inset: 0; width: 100%; height: 100%; outline: none";
const MESSAGE_STYLE: &str = "position: fixed; inset: 0; padding: 2em; overflow: auto; \
    white-space: pre-wrap; font: 18px/1.5 sans-serif; color: #eee; background: #111";

/// The page's own canvas, or else a new one that fills the page.
pub(super) fn canvas() -> Result<HtmlCanvasElement, JsValue> {
    let canvas: HtmlCanvasElement = element("canvas", CANVAS_ID, CANVAS_STYLE)?.dyn_into()?;
    // What a game leaves transparent is black in a window, and a drag must not scroll the page.
    canvas.style().set_property("background", "#000")?;
    canvas.style().set_property("touch-action", "none")?;
    Ok(canvas)
}

fn element(tag: &str, id: &str, style: &str) -> Result<web_sys::Element, JsValue> {
    if let Some(found) = document().get_element_by_id(id) {
        return Ok(found);
    }
    let element = document().create_element(tag)?;
    element.set_id(id);
    element.set_attribute("style", style)?;
    document().body().ok_or("the page has no body")?.append_child(&element)?;
    Ok(element)
}

pub(super) fn show(message: &str) {
    // Only the canvas can be seen in fullscreen.
    if document().fullscreen_element().is_some() {
        document().exit_fullscreen();
    }
    if let Ok(element) = element("div", MESSAGE_ID, MESSAGE_STYLE) {
        _ = element.set_attribute("role", "alert");
        element.set_text_content(Some(message));
    }
}

pub(super) fn hide_message() {
    if let Some(element) = document().get_element_by_id(MESSAGE_ID) {
        element.remove();
    }
}

pub(super) fn show_end() {
    show("The game has ended. Reload the page to play again.");
}

pub(super) fn show_error(error: &Error) {
    show(&match error {
        Error::NoAdapter { cause } => format!(
            "This game needs WebGL2 or WebGPU, and this browser offers neither. Turn on its \
             hardware acceleration, or try another browser.\n\n({cause})"
        ),
        Error::Gpu { .. } => {
            avoid_webgpu();
            format!("The game has stopped. Reload the page to try again.\n\n({error})")
        }
        error => format!("The game has stopped: {error}"),
    });
}

/// A panic cannot be caught in a browser, and by default it leaves no message anywhere.
pub(super) fn show_panics() {
    // Only the first is the cause. It leaves locks held, so any event after it may panic too.
    let (earlier, first) = (panic::take_hook(), Once::new());
    panic::set_hook(Box::new(move |info| {
        let message = format!("The game has crashed. Reload the page to play again.\n\n{info}");
        first.call_once(|| show(&message));
        // wgpu panics on some of WebGPU's errors.
        avoid_webgpu();
        earlier(info);
    }));
}

/// Each browser has its own compiler for WebGPU's shaders, so WebGL2 may work where that has failed.
pub(super) fn avoids_webgpu() -> bool {
    let storage = window().session_storage().ok().flatten();
    storage.is_some_and(|storage| matches!(storage.get_item(AVOID_WEBGPU), Ok(Some(_))))
}

fn avoid_webgpu() {
    if let Ok(Some(storage)) = window().session_storage() {
        _ = storage.set_item(AVOID_WEBGPU, "");
    }
}
