use std::collections::BTreeMap;
use std::num::NonZeroU8;

use lampthief_assets::TextFile;
use serde::Deserialize;

use super::{ContentError, content, parse_toml};

/// A kind of creature: its place in the bestiary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kind(usize);

impl Kind {
    pub fn index(self) -> usize {
        self.0
    }

    pub fn id(self) -> &'static str {
        &content().bestiary.creatures[self.0].0
    }

    pub fn name(self) -> &'static str {
        &content().strings.creatures[self.id()]
    }

    pub fn line_up(self) -> &'static LineUp {
        &content().bestiary.creatures[self.0].1
    }
}

/// The components that a kind of creature starts with.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LineUp {
    pub health: NonZeroU8,
    pub pace: Option<u8>,
    pub blade: Option<u8>,
}

pub struct Bestiary {
    creatures: Vec<(String, LineUp)>,
    pub thief: Kind,
}

impl Bestiary {
    pub(super) fn parse(file: TextFile<'_>) -> Result<Self, ContentError> {
        let creatures: Vec<_> = parse_toml::<BTreeMap<String, LineUp>>(file)?.into_iter().collect();
        let thief = creatures.iter().position(|(id, _)| id == "thief");
        Ok(Self {
            thief: Kind(thief.ok_or_else(|| ContentError::new(file, "there is no `thief`"))?),
            creatures,
        })
    }

    /// In the order of [`Kind::index`].
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.creatures.iter().map(|(id, _)| id.as_str())
    }

    pub fn find(&self, id: &str) -> Option<Kind> {
        self.ids().position(|other| other == id).map(Kind)
    }
}
