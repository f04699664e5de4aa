//! Runs the example that the page's address names, as in `?hello`. On a desktop it is empty.

#[cfg(target_family = "wasm")]
type Main = fn() -> Result<(), sprightly::Error>;

#[cfg(target_family = "wasm")]
include!(concat!(env!("OUT_DIR"), "/examples.rs"));

#[cfg(target_family = "wasm")]
fn main() -> Result<(), sprightly::Error> {
    console_log::init_with_level(log::Level::Warn).ok();
    let query = web_sys::window().and_then(|window| window.location().search().ok());
    let wanted = query.as_deref().and_then(|query| query.strip_prefix('?'));
    EXAMPLES.iter().find(|(name, _)| Some(*name) == wanted).map_or(hello::main as Main, |it| it.1)()
}

#[cfg(not(target_family = "wasm"))]
fn main() {}
