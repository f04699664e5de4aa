//! What is kept between sessions: the run in play, and the profile with its history.
//!
//! Start at `run.rs` for what a saved run holds, and at `store.rs` for how it reaches the disk.
//! `docs/formats.md` describes the files.

mod date;
mod file;
mod folder;
pub mod format;
mod log;
mod notice;
mod profile;
mod run;
mod seed;
mod store;
#[cfg(test)]
mod tests;
mod writer;

pub use self::date::Date;
pub use self::log::{Line, Log, Tone};
pub use self::notice::{News, Notice, Subject};
pub use self::profile::{Fate, Profile, Record};
pub use self::run::Journey;
pub use self::seed::{random_seed, seed_from};
pub use self::store::Store;
