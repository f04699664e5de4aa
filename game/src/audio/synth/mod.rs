//! The game's effects and music, computed from recipes, so that it ships no audio files.
//!
//! Samples are mono, the same on every call, and levelled against each other: play them all at
//! one volume. Everything tuned uses the notes of D minor, so any effect fits any tune.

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

/// Samples a second.
pub const SAMPLE_RATE: u32 = 32_000;

const RATE_HZ: f32 = SAMPLE_RATE as f32;

fn sample_count(seconds: f32) -> usize {
    (seconds * RATE_HZ).round() as usize
}
