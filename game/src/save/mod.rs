//! What is kept between sessions: the run in play, and the profile with its history.
//!
//! Start at `run.rs` for what a saved run holds, and at `store.rs` for how it reaches the disk.
//! `docs/formats.md` describes the files.

mod copies;
mod file;
mod folder;
pub mod format;
mod log;
mod notice;
mod profile;
mod replaced;
mod run;
mod said;
mod seed;
mod store;
#[cfg(test)]
mod tests;
mod transfer;
mod unlocks;
mod writer;

pub use self::log::{Line, Log, Tone};
pub use self::notice::{FileKind, Notice, NoticeKind};
pub use self::profile::{Profile, Record, RunResult};
pub use self::run::SavedRun;
pub use self::said::{Said, StopReason};
pub use self::seed::{daily_setup, random_seed, seed_at, seed_from, today};
pub use self::store::Store;
pub use self::transfer::{export, import};
pub use self::unlocks::Unlocks;
