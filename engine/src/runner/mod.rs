//! The window loop and the headless loop. Both drive a game through the same `Session`.

mod app;
mod clock;
mod cursor;
mod frame;
mod headless;
mod platform;
#[cfg(feature = "recording")]
mod recording;
mod schedule;
mod session;
mod step_input;

pub use self::app::{App, Game};
pub use self::cursor::Cursor;
pub use self::frame::{Frame, Step};
pub use self::headless::Headless;
#[cfg(feature = "recording")]
pub use self::recording::Recording;
