//! The canvas, and the messages that are shown over it when there is no picture.

use std::panic;
use std::sync::Once;

use gloo_events::EventListener;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{HtmlCanvasElement, PageTransitionEvent};

use crate::error::Error;
use crate::system::{document, window};

const CANVAS_ID: &str = "sprightly";
const MESSAGE_ID: &str = "sprightly-message";
/// An item of the tab's session storage, which is set after a failure.
const AVOID_WEBGPU: &str = "sprightly-avoid-webgpu";
const CANVAS_STYLE: &str = "position: fixed; inset: 0; width: 100%; height: 100%";
const MESSAGE_STYLE: &str = "box-sizing: border-box; padding: 2em; overflow: auto; \
    white-space: pre-wrap; font: 18px/1.5 sans-serif; color: #eee; background: #111";

/// The page's own canvas, or else a new one that fills the page.
pub(super) fn canvas() -> Result<HtmlCanvasElement, JsValue> {
    let canvas: HtmlCanvasElement = element("canvas", CANVAS_ID, CANVAS_STYLE)?.dyn_into()?;
    let size = format!("{}px {}px", canvas.width(), canvas.height());
    for (name, value) in [
        // What a game leaves transparent is black in a window too.
        ("background", "#000"),
        ("outline", "none"),
        ("touch-action", "none"),
        // Its `width` and `height` are about to be its real pixels. With no size in CSS, it would
        // follow them, and on a dense screen grow in every frame.
        ("contain", "size"),
        ("contain-intrinsic-size", &size),
    ] {
        canvas.style().set_property(name, value)?;
    }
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
    let mut place = "position: fixed; inset: 0".to_owned();
    if let Some(canvas) = document().get_element_by_id(CANVAS_ID) {
        let area = canvas.get_bounding_client_rect();
        let left = area.left() + window().scroll_x().unwrap_or(0.0);
        let top = area.top() + window().scroll_y().unwrap_or(0.0);
        let size = format!("width: {}px; height: {}px", area.width(), area.height());
        place = format!("position: absolute; left: {left}px; top: {top}px; {size}");
    }
    if let Ok(element) = element("div", MESSAGE_ID, &format!("{place}; {MESSAGE_STYLE}")) {
        _ = element.set_attribute("role", "alert");
        element.set_text_content(Some(message));
    }
}

/// Gives the canvas the keyboard, without scrolling the page to it.
pub(super) fn focus(canvas: &HtmlCanvasElement) {
    let options = web_sys::FocusOptions::new();
    options.set_prevent_scroll(true);
    _ = canvas.focus_with_options(&options);
}

/// Leaving the page ends the run, so a page that comes back from the browser's cache starts anew.
pub(super) fn reload_on_return() {
    let listener = EventListener::new(&window(), "pageshow", |event| {
        if event.dyn_ref().is_some_and(PageTransitionEvent::persisted) {
            _ = window().location().reload();
        }
    });
    listener.forget();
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
    log::error!("{error}");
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
        log::error!("{info}");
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
