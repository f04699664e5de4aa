//! Parses the creatures, rooms and floors in `assets/` into the `Content` that the rules are given.
//!
//! Start at `load` below. `docs/modding.md` says how to write the files.

mod creatures;
mod feats;
mod floors;
pub mod maps;
#[cfg(test)]
pub mod tests;
mod tutorial;

use std::sync::LazyLock;

use lampthief_assets::{ARENAS, BIOMES, CREATURES, FLOORS, LAYOUTS, TextFile};
use serde::de::DeserializeOwned;

pub use self::creatures::check_known;
pub use self::feats::{Feat, feats};
pub use self::tutorial::{NO_TIDE, tutorial_room};
use crate::rules::Content;

/// Returns the content that is built into the game. Panics with the file's name on a mistake,
/// which the tests find before any player can.
pub fn builtin() -> &'static Content {
    static CONTENT: LazyLock<Content> =
        LazyLock::new(|| load().unwrap_or_else(|error| panic!("{error}")));
    &CONTENT
}

fn load() -> Result<Content, String> {
    floors::parse_floors(FLOORS, load_parts()?)
}

/// Returns everything that the floors are made from.
fn load_parts() -> Result<Content, String> {
    let templates = parse_file(CREATURES, creatures::check_templates)?;
    let biomes = BIOMES.into_iter().map(maps::parse_biome).collect::<Result<_, _>>()?;
    let arenas = ARENAS.into_iter().map(|file| maps::parse_arena(file, &templates));
    let (arenas, layouts) = (arenas.collect::<Result<_, _>>()?, maps::parse_layouts(LAYOUTS)?);
    Ok(Content { templates, biomes, arenas, layouts, ..Content::default() })
}

/// Parses a TOML file and passes it to `convert`. An error from either step names the file.
pub fn parse_file<T: DeserializeOwned, U>(
    file: TextFile<'_>,
    convert: impl FnOnce(T) -> Result<U, String>,
) -> Result<U, String> {
    // Without this, the line ends inside multi-line strings would depend on the author's editor.
    let text = file.text.replace("\r\n", "\n");
    let parsed = toml::from_str(&text).map_err(|error| {
        let line = line_at(&text, error.span().map_or(0, |span| span.start));
        describe_toml_error(line, error.message())
    });
    parsed.and_then(convert).map_err(|cause| format!("{}: {cause}", file.name))
}

/// Returns the number, from 1, of the line that holds a byte offset.
pub fn line_at(text: &str, offset: usize) -> usize {
    text[..text.floor_char_boundary(offset)].matches('\n').count() + 1
}

/// Puts a TOML parser's message, which can take several lines, on one.
pub fn describe_toml_error(line: usize, message: &str) -> String {
    format!("line {line}: {}", message.trim().replace('\n', "; "))
}
