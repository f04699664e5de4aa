//! Synthesises the game's effects and music, so that it ships no audio files. Start at `effect.rs`
//! or `tune.rs`.
//!
//! Samples are mono, the same on every call, and already balanced against each other. All notes are
//! in D minor, so any effect fits any tune.

mod clip;
mod effect;
mod filter;
mod loudness;
mod reverb;
#[cfg(test)]
mod tests;
mod tune;
mod voice;

pub use self::effect::Effect;
pub use self::tune::Tune;

/// The rate is in samples per second.
pub const SAMPLE_RATE: u32 = 32_000;

const RATE_HZ: f32 = SAMPLE_RATE as f32;

fn sample_count(seconds: f32) -> usize {
    (seconds * RATE_HZ).round() as usize
}
