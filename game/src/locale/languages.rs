//! The languages that can be chosen: those built in, and the player's own files.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use lampthief_assets::TRANSLATIONS;

use super::catalog::Catalog;
use super::check::check;
use super::{Strings, strings};
use crate::content::line_at;
use crate::platform::disk::read_at_most;

/// The English takes about 40 KiB.
const MAX_BYTES: usize = 1 << 20;
/// The screen shows this many of a file's mistakes, and the terminal all of them.
const MISTAKES_SHOWN: usize = 3;

pub struct Language {
    /// Its code in lower case, such as `pt-br`.
    pub code: String,
    /// What it calls itself.
    pub name: String,
    is_players: bool,
    catalog: &'static Catalog,
    strings: OnceLock<&'static Strings>,
    /// Each names the file, the line and the cause.
    mistakes: Vec<String>,
}

pub struct Languages {
    /// English comes first.
    all: Vec<Language>,
    /// The codes of the system's languages, the most wanted first.
    system: Vec<String>,
}

/// The built-in languages, on a system that speaks English.
impl Default for Languages {
    fn default() -> Self {
        static CATALOGS: OnceLock<Vec<Catalog>> = OnceLock::new();
        let parse = |(code, file): (_, lampthief_assets::TextFile<'_>)| {
            Catalog::new(code, file.text, Default::default())
        };
        let catalogs = CATALOGS.get_or_init(|| TRANSLATIONS.map(parse).into());
        let english = Language {
            strings: Strings::english().into(),
            ..Language::new("en", Catalog::english())
        };
        let others =
            TRANSLATIONS.iter().zip(catalogs).map(|((code, _), it)| Language::new(code, it));
        Self { all: [english].into_iter().chain(others).collect(), system: Vec::new() }
    }
}

impl Languages {
    /// Adds each `.ftl` file in `folder`. One with a built-in language's code takes its place.
    pub fn find(folder: Option<&Path>, system: impl Iterator<Item = String>) -> Self {
        let mut languages =
            Self { system: system.map(|it| it.to_ascii_lowercase()).collect(), ..Self::default() };
        let entries = folder.and_then(|folder| fs::read_dir(folder).ok()).into_iter().flatten();
        let mut paths: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
        // The last file with a code wins, and `de.ftl` must win over `de.ftl.txt`.
        paths.sort_by_key(|path| (Reverse(path.as_os_str().len()), path.clone()));
        for language in paths.iter().filter_map(|path| Language::read(path)) {
            match languages.all.iter_mut().find(|it| it.code == language.code) {
                Some(built_in) => *built_in = language,
                None => languages.all.push(language),
            }
        }
        languages.all[1 + TRANSLATIONS.len()..].sort_by(|a, b| a.code.cmp(&b.code));
        languages
    }

    pub fn all(&self) -> &[Language] {
        &self.all
    }

    /// Returns the language with a code, or else one without the code's region.
    pub fn get(&self, code: &str) -> Option<&Language> {
        let code = code.to_ascii_lowercase().replace('_', "-");
        let exact = |code: &str| self.all.iter().find(|it| it.code == code);
        exact(&code).or_else(|| exact(code.split('-').next()?))
    }

    /// With no code, or one that has no translation, this follows the system.
    pub fn choose(&self, code: Option<&str>) -> &Language {
        let mut wanted = code.into_iter().chain(self.system.iter().map(String::as_str));
        wanted.find_map(|code| self.get(code)).unwrap_or(&self.all[0])
    }

    /// Logs what the player must be told on choosing a code, and returns the first few lines of it.
    pub fn warnings(&self, code: Option<&str>) -> Vec<String> {
        let missing = code.filter(|code| self.get(code).is_none());
        let mut all = Vec::from_iter(missing.map(|code| strings().options.no_language(code)));
        all.extend_from_slice(&self.choose(code).mistakes);
        all.iter().for_each(|warning| log::warn!("{warning}"));
        if all.len() > MISTAKES_SHOWN {
            let more = all.split_off(MISTAKES_SHOWN - 1).len();
            all.push(format!("The terminal lists {more} more mistakes."));
        }
        all
    }
}

/// Whether text has the form of a language's code, so that it is safe to store and to show.
pub fn is_language_code(text: &str) -> bool {
    let is_allowed = |letter: char| letter.is_ascii_alphanumeric() || matches!(letter, '-' | '_');
    (2..=35).contains(&text.len()) && text.chars().all(is_allowed)
}

impl Language {
    fn new(code: &str, catalog: &'static Catalog) -> Self {
        let name = catalog.format("language-name", None, &[]).unwrap_or_else(|| code.to_owned());
        let (strings, mistakes) = Default::default();
        Self { code: code.to_owned(), name, is_players: false, catalog, strings, mistakes }
    }

    /// The words are made on first use, and last as long as the program.
    pub fn strings(&self) -> &'static Strings {
        self.strings.get_or_init(|| Box::leak(Strings::new(self.catalog, self.is_players).into()))
    }

    /// Returns `None` for a file that is no translation. One that cannot be read is all English.
    fn read(path: &Path) -> Option<Self> {
        let file = path.file_name()?.to_string_lossy();
        let lower = file.to_ascii_lowercase().replace('_', "-");
        // Notepad adds `.txt` unasked, and editors keep their drafts under a leading dot.
        let code = lower
            .trim_end_matches(".txt")
            .strip_suffix(".ftl")
            .filter(|it| !it.starts_with('.'))?;
        // The part before any region chooses the rules for plurals, so `russian` will not do.
        if !is_language_code(code) || code.find('-').unwrap_or(code.len()) > 3 {
            log::warn!("{}: name it with a language's code, such as de.ftl", path.display());
            return None;
        }
        let at_line = |(line, cause)| format!("line {line}: {cause}");
        let read = read_text(path).and_then(|text| Ok((check(&text).map_err(at_line)?, text)));
        let (catalog, mistakes) = match read {
            Ok((found, text)) => (
                Catalog::new(code, &text, found.broken),
                found.mistakes.into_iter().map(at_line).collect(),
            ),
            Err(cause) => (Catalog::new(code, "", Default::default()), vec![cause]),
        };
        let mistakes =
            mistakes.iter().map(|cause| format!("{file}: {cause}. English is used instead."));
        let language = Self::new(code, Box::leak(catalog.into()));
        Some(Self { is_players: true, mistakes: mistakes.collect(), ..language })
    }
}

/// Reads UTF-8, or UTF-16 with its byte-order mark.
fn read_text(path: &Path) -> Result<String, String> {
    let bytes = read_at_most(path, MAX_BYTES + 1).map_err(|cause| cause.to_string())?;
    if bytes.len() > MAX_BYTES {
        return Err(format!("it is larger than {} MiB", MAX_BYTES >> 20));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    match text.find([char::REPLACEMENT_CHARACTER, '\0']) {
        Some(offset) => {
            Err(format!("line {}: it is not UTF-8, so save it as that", line_at(&text, offset)))
        }
        None => Ok(text.into_owned()),
    }
}
