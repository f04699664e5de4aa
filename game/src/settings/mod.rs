//! The player's settings, in a TOML file that they can edit. Start at `Settings` below.

mod action;
pub mod format;
mod repeats;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

use sprightly::Actions;

pub use self::action::{ACTIONS, Action, default_bindings, rebind};
pub use self::format::{SPEEDS, TEXT_SIZES};
use crate::locale::strings;
use crate::platform::disk::{read_at_most, write_atomically};

const FILE_NAME: &str = "settings.toml";
/// This is generous, since a file that lists every setting takes about 2 KiB.
const MAX_BYTES: usize = 64 << 10;

/// The numbers are percentages.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// A language's code, or `None` to follow the system.
    pub language: Option<String>,
    pub fullscreen: bool,
    /// Whether the camera shows the whole floor, instead of the close view.
    pub whole_floor: bool,
    /// Whether the board is scaled to fill its view, instead of by a whole number.
    pub scales_to_fit: bool,
    pub text_size: u16,
    pub effects_volume: u16,
    pub music_volume: u16,
    pub animation_speed: u16,
    pub shake: u16,
    pub flicker: bool,
    pub color_blind: bool,
    pub assist: bool,
    pub bindings: Actions<Action>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: None,
            fullscreen: false,
            whole_floor: false,
            scales_to_fit: false,
            text_size: 100,
            effects_volume: 90,
            music_volume: 80,
            animation_speed: 100,
            shake: 100,
            flicker: true,
            color_blind: false,
            assist: false,
            bindings: default_bindings(),
        }
    }
}

pub fn fraction(percent: u16) -> f32 {
    f32::from(percent) / 100.0
}

/// The settings, together with the file that they are saved in.
#[derive(Default)]
pub struct SettingsFile {
    pub settings: Settings,
    /// The settings at the last read or attempt to save. Only changes from these are written.
    last_saved: Settings,
    path: Option<PathBuf>,
    /// The messages about the file that the player has not yet seen.
    pub warnings: Vec<String>,
}

impl SettingsFile {
    /// A setting that cannot be read keeps its default, and adds a warning.
    /// A line that is not a setting adds one too.
    pub fn open(folder: Option<&Path>) -> Self {
        let Some(path) = folder.map(|folder| folder.join(FILE_NAME)) else {
            return Self::default();
        };
        let (words, text) = (&strings().options, read_text(&path));
        let mut file = Self::default();
        file.path = Some(path);
        match text {
            Ok(text) => {
                let (settings, errors) = format::read(&text);
                (file.last_saved, file.settings) = (settings.clone(), settings);
                errors.iter().for_each(|error| file.warn(error, |it| words.fault(it)));
                format::doubtful_lines(&text)
                    .iter()
                    .for_each(|doubt| file.warn(doubt, str::to_owned));
            }
            Err(cause) => file.warn(&cause.to_string(), |it| words.unreadable(it)),
        }
        file
    }

    /// Reads only the language, which must be spoken before `open` words any warning.
    pub fn language_in(folder: Option<&Path>) -> Option<String> {
        format::read(&read_text(&folder?.join(FILE_NAME)).ok()?).0.language
    }

    /// Changes settings until the game ends, without saving the change.
    pub fn set_for_now(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        change(&mut self.last_saved);
    }

    /// Writes the values that have changed, and keeps the rest of the file, comments included. A
    /// file with an error in it is not changed, and adds a warning instead.
    pub fn save(&mut self) {
        if self.settings == self.last_saved {
            return;
        }
        let write = |path: &Path| {
            let text = format::rewrite(&read_text(path)?, &self.last_saved, &self.settings);
            write_atomically(path, text.map_err(io::Error::other)?.as_bytes())
        };
        match self.path.as_deref().map_or(Ok(()), write) {
            Ok(()) => self.last_saved = self.settings.clone(),
            Err(cause) => self.warn(&cause.to_string(), |it| strings().options.unsaved(it)),
        }
    }

    fn warn(&mut self, cause: &str, word: impl Fn(&str) -> String) {
        let path = self.path.as_deref().unwrap_or(Path::new(FILE_NAME));
        log::warn!("{}", word(&format!("{}: {cause}", path.display())));
        self.warnings.push(word(&format!("{FILE_NAME}: {cause}")));
    }
}

/// Tries once more to write any change whose save failed.
impl Drop for SettingsFile {
    fn drop(&mut self) {
        self.save();
    }
}

/// A missing file reads as an empty one.
fn read_text(path: &Path) -> io::Result<String> {
    match read_at_most(path, MAX_BYTES + 1) {
        Ok(bytes) if bytes.len() > MAX_BYTES => {
            Err(io::Error::other(format!("it is larger than {} KiB", MAX_BYTES >> 10)))
        }
        Ok(bytes) => Ok(format::decode_text(&bytes)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(cause) => Err(cause),
    }
}
