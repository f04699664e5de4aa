//! Creatures, rooms and words as data, read once from the embedded files.

mod creatures;
mod room;
mod strings;

use std::sync::LazyLock;

use lampthief_assets::TextFile;
use serde::de::DeserializeOwned;

pub use self::creatures::{Bestiary, Kind};
pub use self::room::Room;
pub use self::strings::{Strings, fill};

/// A mistake in a content file. Tests load every file, so no player meets one.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct ContentError {
    file: String,
    cause: String,
}

impl ContentError {
    fn new(file: TextFile<'_>, cause: impl ToString) -> Self {
        Self { file: file.name.to_owned(), cause: cause.to_string() }
    }
}

pub struct Content {
    pub bestiary: Bestiary,
    pub room: Room,
    pub strings: Strings,
}

impl Content {
    fn load() -> Result<Self, ContentError> {
        let bestiary = Bestiary::parse(lampthief_assets::CREATURES)?;
        Ok(Self {
            room: Room::parse(lampthief_assets::GUARDROOM, &bestiary)?,
            strings: Strings::parse(lampthief_assets::STRINGS, &bestiary)?,
            bestiary,
        })
    }
}

pub fn content() -> &'static Content {
    static CONTENT: LazyLock<Content> =
        LazyLock::new(|| Content::load().unwrap_or_else(|error| panic!("{error}")));
    &CONTENT
}

fn parse_toml<T: DeserializeOwned>(file: TextFile<'_>) -> Result<T, ContentError> {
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

#[cfg(test)]
mod tests {
    use lampthief_assets::{CREATURES, GUARDROOM, STRINGS};

    use super::*;

    #[test]
    fn a_mistake_names_its_file_and_its_cause() {
        let bestiary = &content().bestiary;
        let parse = |file: TextFile<'_>| match file.name {
            "creatures.toml" => Bestiary::parse(file).err(),
            "strings.toml" => Strings::parse(file, bestiary).err(),
            _ => Room::parse(file, bestiary).err(),
        };
        for (file, from, to, cause) in [
            (CREATURES, "pace = 2", "speed = 2", "line 23: unknown field `speed`"),
            (CREATURES, "health = 2", "health = 0", "line 22"),
            (CREATURES, "[thief]", "[burglar]", "no `thief`"),
            (STRINGS, "hound = ", "dog = ", "`hound`"),
            (GUARDROOM, "[\"hound\"]", "[\"dragon\"]", "`dragon`"),
            (GUARDROOM, "[\"hound\"]", "[]", "is empty"),
            (GUARDROOM, "....@", "....%", "row 11, column 6: '%'"),
            (GUARDROOM, "....@", ".....", "no start"),
            (GUARDROOM, "....@", "...@", "row 11 is 29 tiles"),
        ] {
            let message = parse(TextFile { text: &file.text.replace(from, to), ..file })
                .expect(to)
                .to_string();
            assert!(message.starts_with(file.name) && message.contains(cause), "{message}");
        }
    }

    #[test]
    fn files_saved_on_windows_read_the_same() {
        let windows = |file: TextFile<'_>| {
            format!("\u{feff}{}", file.text.replace("\r\n", "\n").replace('\n', "\r\n"))
        };
        let Content { bestiary, room, strings } = content();
        let padded = windows(GUARDROOM).replace("#\r\n", "#  \r\n");
        assert_eq!(Room::parse(TextFile { text: &padded, ..GUARDROOM }, bestiary).unwrap(), *room);
        assert_eq!(
            Strings::parse(TextFile { text: &windows(STRINGS), ..STRINGS }, bestiary).unwrap().sign,
            strings.sign
        );
    }
}
