//! The words that a player reads. Start at `strings.rs`, which mirrors `assets/strings.toml`.

mod strings;

pub use self::strings::{Entry, Strings, fill};
