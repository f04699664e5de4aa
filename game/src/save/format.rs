//! The format of every saved file: JSON with a version, a checksum and the data.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::{Profile, Record, SavedRun};
use crate::content;
use crate::content::check_known;
use crate::rules::{Kind, LAST_FLOOR, MAX_DIFFICULTY};

/// Raise this whenever an earlier game could not read a new file. Keep reading the old versions.
pub const VERSION: u64 = 3;
/// This is enough for a history of about 30,000 runs.
pub const MAX_BYTES: usize = 32 << 20;
/// This limits memory, since each JSON object or array takes up to 700 bytes once it is parsed.
const MAX_BRACKETS: usize = 1 << 19;
/// The limit on turns and kills, which is more than any run has and far from overflow.
const MAX_COUNT: u32 = 1 << 30;

#[derive(Debug, thiserror::Error)]
pub enum DecodeError {
    #[error("it has format {0}, and this game reads up to {VERSION}")]
    Newer(u64),
    #[error("it has no version number")]
    NoVersion,
    #[error("it does not match its checksum")]
    Checksum,
    #[error("it is far larger than any save")]
    TooLarge,
    #[error("it has an impossible {0}")]
    Impossible(&'static str),
    #[error("{0}")]
    UnknownKind(String),
    #[error(transparent)]
    Malformed(#[from] serde_json::Error),
}

/// The `data` of a file.
pub trait Validate: DeserializeOwned {
    /// Rejects values that the type allows but the game cannot use.
    fn validate(&self) -> Result<(), DecodeError>;

    /// Works out what format 1 did not store, where a default would be wrong.
    fn upgrade_from_format_1(&mut self) {}
}

impl Validate for Profile {
    fn validate(&self) -> Result<(), DecodeError> {
        let mut setups = self.history.iter().map(Record::setup).chain([self.setup]);
        if setups.any(|setup| setup.difficulty > MAX_DIFFICULTY) {
            return Err(DecodeError::Impossible("difficulty"));
        }
        let killed = self.history.iter().flat_map(|record| record.kills.keys());
        check_kinds(killed.chain(&self.met))
    }
}

impl Validate for SavedRun {
    fn validate(&self) -> Result<(), DecodeError> {
        let impossible = if self.practice.is_some_and(|it| !(1..=LAST_FLOOR).contains(&it)) {
            "practice floor"
        } else if self.run().turn() > MAX_COUNT.into() {
            "turn"
        } else if self.kills.values().any(|&count| count > MAX_COUNT) {
            "number of kills"
        } else if self.log.lines().any(|line| !line.said.is_valid()) {
            "line in its log"
        } else {
            return check_kinds(self.kills.keys().chain(&self.met));
        };
        Err(DecodeError::Impossible(impossible))
    }

    fn upgrade_from_format_1(&mut self) {
        self.fill_in_tally();
    }
}

fn check_kinds<'a>(kinds: impl Iterator<Item = &'a Kind>) -> Result<(), DecodeError> {
    let kinds = Vec::from_iter(kinds.copied());
    check_known(&content::builtin().templates, &kinds).map_err(DecodeError::UnknownKind)
}

/// The checksum covers the data with sorted keys and no spaces, so reformatting a file is harmless.
fn checksum(data: &mut Value) -> serde_json::Result<u32> {
    data.sort_all_objects();
    serde_json::to_vec(data).map(|bytes| crc32fast::hash(&bytes))
}

pub fn encode(data: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    serde_json::to_vec(&to_json(data)?)
}

/// Returns the JSON of a whole file.
pub(super) fn to_json(data: &impl Serialize) -> serde_json::Result<Value> {
    let mut data = serde_json::to_value(data)?;
    let mut file = json!({ "version": VERSION, "crc32": checksum(&mut data)? });
    file["data"] = data;
    Ok(file)
}

pub fn decode<T: Validate>(bytes: &[u8]) -> Result<T, DecodeError> {
    from_json(parse(bytes)?)
}

pub(super) fn parse(bytes: &[u8]) -> Result<Value, DecodeError> {
    let brackets = bytes.iter().filter(|byte| matches!(byte, b'{' | b'[')).count();
    if bytes.len() > MAX_BYTES || brackets > MAX_BRACKETS {
        return Err(DecodeError::TooLarge);
    }
    Ok(serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))?)
}

pub(super) fn from_json<T: Validate>(mut file: Value) -> Result<T, DecodeError> {
    // The version is checked first, since a later version may use another kind of checksum.
    match file["version"].as_u64() {
        Some(1..=VERSION) => {}
        Some(version) if version > VERSION => return Err(DecodeError::Newer(version)),
        _ => return Err(DecodeError::NoVersion),
    }
    let mut data = file["data"].take();
    if file["crc32"] != checksum(&mut data)? {
        return Err(DecodeError::Checksum);
    }
    let mut saved: T = serde_json::from_value(data)?;
    saved.validate()?;
    if file["version"] == 1 {
        saved.upgrade_from_format_1();
    }
    Ok(saved)
}
