//! The envelope that every saved file has: a version, a checksum and the data, as JSON.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// Raise it whenever an earlier game could not read all of a file, and go on reading the old ones.
const VERSION: u64 = 1;

#[derive(Debug, thiserror::Error)]
pub(super) enum DecodeError {
    #[error("it has format {0}, and this game reads up to {VERSION}")]
    Newer(u64),
    #[error("it has no version number")]
    NoVersion,
    #[error("it does not match its checksum")]
    Checksum,
    #[error(transparent)]
    Malformed(#[from] serde_json::Error),
}

/// Of the data with sorted keys and no spaces, so that only a change of meaning counts as damage.
fn checksum(data: &mut Value) -> serde_json::Result<u32> {
    data.sort_all_objects();
    serde_json::to_vec(data).map(|bytes| crc32fast::hash(&bytes))
}

pub(super) fn encode(data: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let mut data = serde_json::to_value(data)?;
    let mut file = json!({ "version": VERSION, "crc32": checksum(&mut data)? });
    file["data"] = data;
    serde_json::to_vec(&file)
}

pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, DecodeError> {
    let mut file: Value =
        serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))?;
    // The version comes first, as a later one may have another kind of checksum.
    match file["version"].as_u64() {
        Some(VERSION) => {}
        Some(version) if version > VERSION => return Err(DecodeError::Newer(version)),
        _ => return Err(DecodeError::NoVersion),
    }
    let mut data = file["data"].take();
    if file["crc32"] != checksum(&mut data)? {
        return Err(DecodeError::Checksum);
    }
    Ok(serde_json::from_value(data)?)
}
