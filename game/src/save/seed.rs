//! Makes seeds and run ids: at random, from typed words, or from the date.

use std::time::Duration;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::Offset;

use crate::platform::random;
use crate::rules::{Setup, Thief};

/// The seed has at most six digits, so that it is easy to read out or retype.
pub fn random_seed() -> u64 {
    random() % 1_000_000
}

/// Like [`random_seed`], from the engine's seed and clock, so that a recording starts the same run.
pub fn seed_at(engine_seed: u64, time: Duration) -> u64 {
    let bytes = [engine_seed.to_le_bytes(), (time.as_nanos() as u64).to_le_bytes()];
    u64::from(crc32fast::hash(bytes.as_flattened())) % 1_000_000
}

/// A number is used as it is. Other text is hashed, ignoring case and spaces.
pub fn seed_from(typed: &str) -> u64 {
    let words: String = typed.split_whitespace().collect();
    words.parse().unwrap_or_else(|_| crc32fast::hash(words.to_lowercase().as_bytes()).into())
}

/// Returns the date in UTC, so that the daily run changes at the same moment for everyone.
pub fn today() -> Date {
    utc_date(Timestamp::now())
}

pub fn utc_date(time: Timestamp) -> Date {
    Offset::UTC.to_datetime(time).date()
}

/// The seed is the date's digits, such as 20270131, so that anyone can replay a past day.
pub fn daily_seed(date: Date) -> u64 {
    date.year() as u64 * 10_000 + date.month() as u64 * 100 + date.day() as u64
}

/// The thieves take the daily run in turn, at the default difficulty.
pub fn daily_setup(date: Date) -> Setup {
    let thief = Thief::ALL[daily_seed(date) as usize % Thief::ALL.len()];
    Setup { thief, ..Setup::default() }
}

/// The id has 48 bits, so that JSON tools which use doubles keep it exactly.
pub fn random_id() -> u64 {
    random() >> 16
}
