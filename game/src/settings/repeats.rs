//! TOML forbids a repeated key, but a player gets one just by removing a heading or pasting a line.
//! Each repeat gets a stand-in name while the file is read or edited, so the first line counts.

use std::ops::Range;

/// Each repeat costs another parse. This allows for every setting twice over.
const MAX_REPEATS: usize = 100;
/// A private-use character, so that no stand-in is a key or a comment of the player's.
const MARK: char = '\u{e000}';

/// The keys that were renamed, as they were written.
#[derive(Default)]
pub struct Repeats(Vec<String>);

impl Repeats {
    /// If a parser's error is about a repeated key, renames that key and returns true.
    pub fn rename(&mut self, text: &mut String, error: &str, span: Option<Range<usize>>) -> bool {
        if error.starts_with("duplicate key")
            && self.0.len() < MAX_REPEATS
            && let Some(span) = span
            && let Some(key) = text.get(span.clone())
        {
            let stand_in = stand_in(self.0.len());
            self.0.push(key.to_owned());
            text.replace_range(span, &stand_in);
            return true;
        }
        false
    }

    /// The name that a parsed key had before any renaming.
    pub fn original_name<'a>(&'a self, name: &'a str) -> &'a str {
        let index = name.strip_prefix(MARK).and_then(|digits| digits.parse::<usize>().ok());
        index.and_then(|index| self.0.get(index)).map_or(name, |key| key.trim_matches(['"', '\'']))
    }

    pub fn restore(&self, mut text: String) -> String {
        for (index, key) in self.0.iter().enumerate() {
            text = text.replace(&stand_in(index), key);
        }
        text
    }
}

fn stand_in(index: usize) -> String {
    format!("'{MARK}{index}'")
}
