//! Lampthief, a turn-based dungeon game. This library has no public API for other programs.
//!
//! `docs/architecture.md` says what each folder holds, and the order in which they may import.

mod audio;
mod bots;
mod cli;
mod content;
#[doc(hidden)]
pub mod fuzzing;
mod locale;
mod platform;
mod rules;
mod save;
mod screens;
mod settings;
#[cfg(test)]
mod tests;
mod view;

#[doc(hidden)]
pub use self::cli::main;
