//! Where seeds and ids come from.

use std::hash::{BuildHasher, RandomState};

/// Short enough to read out or retype.
pub fn random_seed() -> u64 {
    random() % 1_000_000
}

/// A number is itself. Words stand for one, whatever their case and spacing.
pub fn seed_from(typed: &str) -> u64 {
    let words: String = typed.split_whitespace().collect();
    words.parse().unwrap_or_else(|_| crc32fast::hash(words.to_lowercase().as_bytes()).into())
}

/// Few enough bits for any JSON tool to keep exactly.
pub fn random_id() -> u64 {
    random() >> 16
}

fn random() -> u64 {
    RandomState::new().hash_one(())
}
