//! A browser's clipboard, which a page can read only as the player pastes.

use std::cell::RefCell;
use std::convert::Infallible;

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::ClipboardEvent;

use super::Proxy;
use crate::input::Event;
use crate::runner::platform::window::Message;
use crate::system::{describe, document, window};

thread_local! {
    static PASTED: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Turns each paste into the shortcut that the browser was left to handle.
pub(super) fn listen(proxy: Proxy) -> EventListener {
    EventListener::new(&document(), "paste", move |event| {
        let data = event.dyn_ref::<ClipboardEvent>().and_then(ClipboardEvent::clipboard_data);
        PASTED.set(data.and_then(|data| data.get_data("text/plain").ok()).unwrap_or_default());
        _ = proxy.send_event(Message::Input(Event::Shortcut('v')));
    })
}

pub(in crate::runner::platform) struct SystemClipboard;

impl SystemClipboard {
    pub fn new() -> Result<Self, Infallible> {
        Ok(Self)
    }

    pub fn set_text(&mut self, text: &str) -> Result<(), &'static str> {
        if !window().is_secure_context() {
            return Err("only a page that is served over HTTPS can");
        }
        let written = JsFuture::from(window().navigator().clipboard().write_text(text));
        wasm_bindgen_futures::spawn_local(async {
            if let Err(cause) = written.await {
                log::warn!("cannot copy to the clipboard: {}", describe(cause));
            }
        });
        Ok(())
    }

    pub fn get_text(&mut self) -> Result<String, Infallible> {
        Ok(PASTED.take())
    }
}
