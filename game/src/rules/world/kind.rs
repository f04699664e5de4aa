//! The id of a kind of creature or object.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::{Content, Thief, is_creature_kind};

const MAX_ID_BYTES: usize = 16;

/// An id from `assets/creatures.toml`, such as `hound`. It selects a name and sprites. What an
/// entity can do is in its other components.
///
/// The id is stored inline, padded with zeros, so it can be copied and saved without a lookup.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Kind([u8; MAX_ID_BYTES]);

impl Kind {
    pub const THIEF: Self = Self::new("thief");
    pub const MOTH: Self = Self::new("moth");
    pub const BEACON: Self = Self::new("beacon");
    pub const BRAZIER: Self = Self::new("brazier");
    pub const SCREEN: Self = Self::new("screen");
    pub const CHARGE: Self = Self::new("charge");
    pub const FLARE: Self = Self::new("flare");
    pub const CLACKER: Self = Self::new("clacker");
    pub const TRIPOD: Self = Self::new("tripod");
    pub const PANE: Self = Self::new("pane");
    pub const FLAME: Self = Self::new("flame");
    pub const CHEST: Self = Self::new("chest");
    pub const OPEN_CHEST: Self = Self::new("open-chest");

    /// Panics if `id` is longer than `MAX_ID_BYTES`.
    pub const fn new(id: &str) -> Self {
        let mut bytes = [0; MAX_ID_BYTES];
        bytes.split_at_mut(id.len()).0.copy_from_slice(id.as_bytes());
        Self(bytes)
    }

    pub fn is_thief(self) -> bool {
        Thief::ALL.into_iter().any(|thief| thief.kind() == self)
    }

    pub fn is_creature(self, content: &Content) -> bool {
        is_creature_kind(&content.templates, self)
    }

    pub fn id(&self) -> &str {
        str::from_utf8(&self.0).expect("a kind is made from a string").trim_end_matches('\0')
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.id())
    }
}

impl From<Kind> for String {
    fn from(kind: Kind) -> Self {
        kind.id().to_owned()
    }
}

impl TryFrom<String> for Kind {
    type Error = String;

    fn try_from(id: String) -> Result<Self, String> {
        if id.len() > MAX_ID_BYTES {
            return Err(format!("the id `{id}` is longer than {MAX_ID_BYTES} bytes"));
        }
        Ok(Self::new(&id))
    }
}
