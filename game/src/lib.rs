//! Lampthief, a turn-based dungeon game.
//!
//! This library is the game's inside, and offers nothing to other programs.
//!
//! ```text
//! input -> Command -> rules -> Events -> view -> draw list
//! ```

mod audio;
mod bots;
mod cli;
mod content;
mod disk;
#[doc(hidden)]
pub mod fuzzing;
mod locale;
mod rules;
mod save;
#[cfg(test)]
mod scenarios;
mod screens;
mod settings;
mod view;

#[doc(hidden)]
pub use self::cli::main;
