//! Lampthief, a turn-based dungeon game. This library has no public API for other programs.
//!
//! ```text
//! input -> Command -> rules -> Events -> view -> draw list
//! ```
//!
//! Each folder imports only from those before it: `disk`, `rules`, `content`, `locale`, `bots`,
//! `save`, `settings`, `audio`, `view`, `screens`, `cli`, `fuzzing`, `scenarios`.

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
