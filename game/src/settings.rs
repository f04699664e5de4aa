//! The player's settings, in a TOML file that they can edit.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::content::describe_toml_error;

const FILE_NAME: &str = "settings.toml";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub fullscreen: bool,
    pub scaling: Scaling,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scaling {
    #[default]
    Whole,
    Fit,
}

impl From<Scaling> for sprightly::Scaling {
    fn from(scaling: Scaling) -> Self {
        match scaling {
            Scaling::Whole => Self::Whole,
            Scaling::Fit => Self::Fit,
        }
    }
}

/// Settings that write themselves back when they change.
pub struct SettingsFile {
    pub settings: Settings,
    /// `None` with no folder, and for a file that could not be read and so must not be replaced.
    path: Option<PathBuf>,
}

impl SettingsFile {
    /// A file that cannot be read gives a warning and the defaults.
    pub fn open(folder: Option<&Path>) -> Self {
        let path = folder.map(|folder| folder.join(FILE_NAME));
        let read = |path: &PathBuf| {
            parse(path)
                .inspect_err(|cause| {
                    log::warn!("{}: {cause}; using the default settings", path.display())
                })
                .ok()
        };
        let settings = path.as_ref().and_then(read);
        Self { settings: settings.unwrap_or_default(), path: settings.and(path) }
    }

    pub fn set_fullscreen(&mut self, fullscreen: bool) -> bool {
        self.settings.fullscreen = fullscreen;
        self.store("fullscreen", &fullscreen.to_string());
        fullscreen
    }

    pub fn toggle_scaling(&mut self) -> Scaling {
        let (scaling, value) = match self.settings.scaling {
            Scaling::Whole => (Scaling::Fit, "\"fit\""),
            Scaling::Fit => (Scaling::Whole, "\"whole\""),
        };
        self.settings.scaling = scaling;
        self.store("scaling", value);
        scaling
    }

    fn store(&self, key: &str, value: &str) {
        if let Some(path) = &self.path
            && let Err(cause) = rewrite(path, key, value)
        {
            log::warn!("cannot write {}: {cause}", path.display());
        }
    }
}

/// A missing file reads as an empty one.
fn read_text(path: &Path) -> io::Result<String> {
    match fs::read_to_string(path) {
        Ok(text) => Ok(text.trim_start_matches('\u{feff}').to_owned()),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(String::new()),
        Err(cause) => Err(cause),
    }
}

fn parse(path: &Path) -> Result<Settings, String> {
    let text = read_text(path).map_err(|cause| cause.to_string())?.to_ascii_lowercase();
    toml::from_str(&text).map_err(|cause| describe_toml_error(&text, &cause))
}

/// Changes one value and keeps the rest of the file, comments included.
fn rewrite(path: &Path, key: &str, value: &str) -> io::Result<()> {
    let mut text = read_text(path)?;
    let lowercase = text.to_ascii_lowercase();
    let table = toml::de::DeTable::parse(&lowercase)
        .map_err(|cause| io::Error::other(describe_toml_error(&text, &cause)))?;
    match table.get_ref().get(key) {
        Some(old) => text.replace_range(old.span(), value),
        None => text.insert_str(0, &format!("{key} = {value}\n")),
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = path.with_extension("toml.new");
    fs::write(&draft, text)?;
    fs::rename(draft, path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_toggling(text: &str) -> (Settings, String) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(FILE_NAME);
        fs::write(&path, text).unwrap();
        let mut file = SettingsFile::open(Some(folder.path()));
        let read = file.settings;
        file.toggle_scaling();
        (read, fs::read_to_string(path).unwrap())
    }

    #[test]
    fn an_edited_file_is_read_and_keeps_its_comments() {
        let (settings, text) = after_toggling(
            "\u{feff}# Mine\r\nScaling = \"Fit\" # large\r\nFULLSCREEN = True\r\nlater = 1",
        );
        assert_eq!(settings, Settings { fullscreen: true, scaling: Scaling::Fit });
        assert_eq!(text, "# Mine\r\nScaling = \"whole\" # large\r\nFULLSCREEN = True\r\nlater = 1");
        assert_eq!(after_toggling("").1, "scaling = \"fit\"\n");
    }

    #[test]
    fn a_broken_file_gives_the_defaults_and_is_left_alone() {
        assert_eq!(
            after_toggling("fullscreen = 7"),
            (Settings::default(), "fullscreen = 7".to_owned())
        );
    }
}
