//! Creatures, rooms and words as data, read once from the embedded files.

mod creatures;
mod floors;
mod maps;
#[cfg(test)]
pub mod tests;

use std::sync::LazyLock;

use lampthief_assets::TextFile;
use serde::de::DeserializeOwned;

use crate::locale::Strings as Words;

pub use self::creatures::{Bestiary, Kind};
pub use self::floors::{ANCHOR, Biome, Floor, FloorPlan, ROOM_WIDTH, Roster};
pub use self::maps::{AsciiMap, parse_floor};

/// A mistake in a content file. Tests load every file, so no player meets one.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct ContentError {
    file: String,
    cause: String,
}

impl ContentError {
    pub fn new(file: TextFile<'_>, cause: impl ToString) -> Self {
        Self { file: file.name.to_owned(), cause: cause.to_string() }
    }
}

pub struct Content {
    pub bestiary: Bestiary,
    pub biomes: Vec<Biome>,
    floors: Vec<Floor>,
    pub strings: Words,
}

impl Content {
    fn load() -> Result<Self, ContentError> {
        let bestiary = Bestiary::parse(lampthief_assets::CREATURES)?;
        let biomes = lampthief_assets::BIOMES.into_iter().map(floors::parse_biome);
        let biomes = biomes.collect::<Result<Vec<_>, _>>()?;
        let strings = cfg_select! {
            test => tests::strings_under_test(),
            _ => lampthief_assets::STRINGS,
        };
        Ok(Self {
            floors: floors::parse_floors(lampthief_assets::FLOORS, &bestiary, &biomes)?,
            strings: Words::parse(strings, &bestiary, &biomes)?,
            biomes,
            bestiary,
        })
    }

    /// Counted from 1.
    pub fn floor(&self, number: u8) -> &Floor {
        &self.floors[usize::from(number) - 1]
    }

    pub fn biome_name(&self, floor: u8) -> &str {
        &self.strings.biomes[&self.biomes[self.floor(floor).biome].id]
    }
}

pub fn content() -> &'static Content {
    static CONTENT: LazyLock<Content> =
        LazyLock::new(|| Content::load().unwrap_or_else(|error| panic!("{error}")));
    &CONTENT
}

pub fn parse_toml<T: DeserializeOwned>(file: TextFile<'_>) -> Result<T, ContentError> {
    // Line ends within multi-line strings would otherwise depend on the editor.
    let text = file.text.replace("\r\n", "\n");
    toml::from_str(&text)
        .map_err(|cause| ContentError::new(file, describe_toml_error(&text, &cause)))
}

/// One line, where the parser's own message takes several.
pub fn describe_toml_error(text: &str, error: &toml::de::Error) -> String {
    let before = text.get(..error.span().map_or(0, |span| span.start)).unwrap_or_default();
    format!(
        "line {}: {}",
        before.matches('\n').count() + 1,
        error.message().trim().replace('\n', "; ")
    )
}
