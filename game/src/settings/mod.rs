//! The player's settings, in a TOML file that they can edit.

mod action;
pub mod format;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};

use sprightly::Actions;

pub use self::action::{ACTIONS, Action, give, usual_bindings};
pub use self::format::{SPEEDS, TEXT_SIZES};
use crate::content::content;
use crate::disk::{read_at_most, write_atomically};
use crate::locale::fill;

const FILE_NAME: &str = "settings.toml";
/// A file that lists every setting takes about 2 KiB.
const MOST_BYTES: usize = 64 << 10;

/// Numbers are percentages.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub fullscreen: bool,
    /// Whether pixels are enlarged to fill the window, and not by a whole number.
    pub fits: bool,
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
            fullscreen: false,
            fits: false,
            text_size: 100,
            effects_volume: 90,
            music_volume: 80,
            animation_speed: 100,
            shake: 100,
            flicker: true,
            color_blind: false,
            assist: false,
            bindings: usual_bindings(),
        }
    }
}

pub fn share(percent: u16) -> f32 {
    f32::from(percent) / 100.0
}

impl Settings {
    pub fn scaling(&self) -> sprightly::Scaling {
        if self.fits { sprightly::Scaling::Fit } else { sprightly::Scaling::Whole }
    }
}

/// Settings, and the file that they came from.
#[derive(Default)]
pub struct SettingsFile {
    pub settings: Settings,
    /// As they were when last read or saved.
    known: Settings,
    path: Option<PathBuf>,
    /// What the player has yet to be told.
    pub warnings: Vec<String>,
}

impl SettingsFile {
    /// Whatever cannot be read gives a warning and its default.
    pub fn open(folder: Option<&Path>) -> Self {
        let Some(path) = folder.map(|folder| folder.join(FILE_NAME)) else {
            return Self::default();
        };
        let (settings, faults) = match read_text(&path) {
            Ok(text) => format::read(&text),
            Err(cause) => (Settings::default(), vec![cause.to_string()]),
        };
        let mut file =
            Self { known: settings.clone(), settings, path: Some(path), warnings: Vec::new() };
        faults.iter().for_each(|fault| file.warn(&content().strings.options.fault, fault));
        file
    }

    /// Writes the values that have changed, and keeps the rest of the file, comments included.
    /// A file with a fault is left for its author to mend.
    pub fn save(&mut self) {
        if self.settings == self.known {
            return;
        }
        let rewrite = |path: &PathBuf| {
            let text = format::rewrite(read_text(path)?, &self.known, &self.settings);
            write_atomically(path, text.map_err(io::Error::other)?.as_bytes())
        };
        if let Some(Err(cause)) = self.path.as_ref().map(rewrite) {
            self.warn(&content().strings.options.unsaved, &cause.to_string());
        }
        self.known = self.settings.clone();
    }

    fn warn(&mut self, template: &str, cause: &str) {
        let path = self.path.as_deref().unwrap_or(Path::new(FILE_NAME));
        log::warn!("{}", fill(template, &format!("{}: {cause}", path.display()), ""));
        self.warnings.push(fill(template, &format!("{FILE_NAME}: {cause}"), "").to_string());
    }
}

/// A missing file reads as an empty one.
fn read_text(path: &Path) -> io::Result<String> {
    match read_at_most(path, MOST_BYTES + 1) {
        Ok(bytes) if bytes.len() > MOST_BYTES => {
            Err(io::Error::other(format!("it is larger than {} KiB", MOST_BYTES >> 10)))
        }
        Ok(bytes) => Ok(format::decode(&bytes)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(String::new()),
        Err(cause) => Err(cause),
    }
}
