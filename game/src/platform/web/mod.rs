//! A browser, where the flags are in the page's address.

pub mod disk;
mod transfer;

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use wasm_bindgen::{JsCast, JsValue};
use web_sys::UrlSearchParams;
pub use web_time::Instant;

pub use self::transfer::{ask_for_files, download, take_offered_files};

/// These flags start a run. Hosts add parameters of their own, which are ignored.
const RUN_FLAGS: [&str; 7] = ["watch", "seed", "floor", "thief", "difficulty", "daily", "play"];
const OTHER_FLAGS: [&str; 2] = ["whole-floor", "language"];

pub fn start_logging() {
    console_log::init_with_level(log::Level::Warn).ok();
}

/// Reads `?seed=7&daily` as `--seed=7 --daily`. The flags that start a run are then taken out of
/// the address, or a reload would start it again.
pub fn arguments() -> Vec<OsString> {
    let mut arguments = vec!["lampthief".into()];
    let address = window().location().href().and_then(|text| web_sys::Url::new(&text));
    let Ok(address) = address else { return arguments };
    let query: UrlSearchParams = address.search_params();
    for name in RUN_FLAGS.into_iter().chain(OTHER_FLAGS) {
        match query.get(name) {
            Some(value) if value.is_empty() => arguments.push(format!("--{name}").into()),
            Some(value) => arguments.push(format!("--{name}={value}").into()),
            None => {}
        }
    }
    for name in RUN_FLAGS {
        query.delete(name);
    }
    if let Ok(history) = window().history() {
        history.replace_state_with_url(&JsValue::NULL, "", Some(&address.href())).ok();
    }
    arguments
}

pub fn data_folder() -> Option<PathBuf> {
    Some("lampthief".into())
}

/// The standard library's hashers have fixed keys in a browser.
pub fn random() -> u64 {
    let half = || (js_sys::Math::random() * 2f64.powi(32)) as u64;
    half() << 32 | half()
}

pub struct Console;

impl Console {
    pub fn attach() -> Self {
        Self
    }

    /// Shows why the game did not start, in place of the page.
    pub fn report_error(&self, cause: &str, _has_window: bool) {
        if let Some(body) = document().body() {
            body.set_text_content(Some(&format!("Lampthief: {cause}. Reload the page to play.")));
        }
        // The cause is a flag, which the reload must not meet again.
        if let Ok(history) = window().history() {
            history.replace_state_with_url(&JsValue::NULL, "", Some("?")).ok();
        }
    }
}

fn window() -> web_sys::Window {
    web_sys::window().expect("the game runs on a page")
}

fn document() -> web_sys::Document {
    window().document().expect("a window has a document")
}

fn failure(exception: JsValue) -> io::Error {
    match exception.dyn_ref::<js_sys::Error>() {
        Some(error) => io::Error::other(String::from(error.message())),
        None => io::Error::other(format!("{exception:?}")),
    }
}
