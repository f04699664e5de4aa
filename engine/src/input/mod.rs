//! The state of the keyboard, mouse and gamepads, and actions that are bound to their buttons.
//!
//! Events come from `runner/platform`, or from a host program.

mod actions;
mod button;
mod filtered;
pub(crate) mod frame_counter;
mod gamepad;
mod players;
#[cfg(feature = "serde")]
mod saved_vector;
pub(crate) mod state;
mod view;

pub use self::actions::Actions;
pub use self::button::{Button, InputDevice, Key, MouseButton, PadButton};
pub use self::gamepad::{Gamepad, PadEvent, Stick, Trigger};
pub use self::players::Players;
pub use self::state::{Event, Input};
