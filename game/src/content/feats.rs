//! Parses `assets/feats.toml`.

use std::sync::LazyLock;

use lampthief_assets::{FEATS, TextFile};
use serde::Deserialize;

use super::{builtin, check_known, parse_file};
use crate::rules::{Deed, Kind, Thief};

/// A set of feats is one bit for each.
const MAX_FEATS: usize = u64::BITS as usize;

/// One run must meet every condition that a feat has.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Feat {
    pub id: String,
    /// The least floor, and the least difficulty.
    pub floor: u8,
    pub difficulty: u8,
    pub is_won: bool,
    pub thief: Option<Thief>,
    pub kill: Option<Kind>,
    /// The run must have this deed `count` times, and at least once.
    pub deed: Option<Deed>,
    pub count: u32,
    pub opens: Option<Thief>,
}

/// Panics with the file's name on a mistake, which the tests find before any player can.
pub fn feats() -> &'static [Feat] {
    static ALL: LazyLock<Vec<Feat>> =
        LazyLock::new(|| parse_feats(FEATS).unwrap_or_else(|error| panic!("{error}")));
    &ALL
}

pub fn parse_feats(file: TextFile<'_>) -> Result<Vec<Feat>, String> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct FeatsFile {
        feats: Vec<Feat>,
    }

    parse_file(file, |FeatsFile { feats }| {
        if feats.len() > MAX_FEATS {
            return Err(format!("feats: there can be at most {MAX_FEATS}"));
        }
        for feat in &feats {
            check_known(&builtin().templates, feat.kill.as_slice())
                .map_err(|cause| format!("{}: {cause}", feat.id))?;
        }
        Ok(feats)
    })
}
