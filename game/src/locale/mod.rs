//! The words that a player reads, from the Fluent files in `assets/locales`. The rules know none.
//!
//! Start at `sections.rs`, which has a field or a method for every message.

mod catalog;
mod check;
mod languages;
mod sections;
mod strings;
mod syntax;
#[cfg(test)]
pub mod tests;

use std::cell::Cell;

pub use self::catalog::{Entry, KEY_MARK};
pub use self::languages::{Languages, is_language_code};
pub use self::strings::Strings;

thread_local!(static CURRENT: Cell<Option<&'static Strings>> = const { Cell::new(None) });

/// Returns this thread's words, which are English until `speak` is called.
pub fn strings() -> &'static Strings {
    CURRENT.get().unwrap_or_else(Strings::english)
}

pub fn speak(strings: &'static Strings) {
    CURRENT.set(Some(strings));
}
