use std::path::{Path, PathBuf};
use std::{fmt, io};

/// Why the engine could not do something.
///
/// Each message is one line that names the file, if there is one, and the cause. `Debug` prints
/// the same line, so returning an error from `main` reads well.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read.
    #[error("cannot read {path}: {source}")]
    #[non_exhaustive]
    Read {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A file could not be written.
    #[error("cannot write {path}: {source}")]
    #[non_exhaustive]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// An image, sheet, map or font is broken, too large, or lacks what was asked of it.
    #[error("{name}: {cause}")]
    #[non_exhaustive]
    BadAsset {
        /// Its path, or the name given with its bytes.
        name: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A custom shader has a mistake.
    #[error("{name}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default())]
    #[non_exhaustive]
    Shader {
        /// Its path, or the name given with its text.
        name: String,
        /// The line at fault, counted from 1, unless the fault is something missing.
        line: Option<u32>,
        /// What is wrong with it.
        cause: String,
    },
    /// A picture differs from the stored one, in [`check_against`](crate::Pixels::check_against).
    #[error("{path}: {cause}")]
    #[non_exhaustive]
    Mismatch {
        /// The stored picture.
        path: PathBuf,
        /// How they differ, and where to look.
        cause: String,
    },
    /// No key, button or widget on screen has the name that was given.
    #[error("there is no {what}")]
    #[non_exhaustive]
    NoSuch {
        /// What was looked for.
        what: String,
    },
    /// The system cannot report changes to files.
    #[error("cannot watch files: {cause}")]
    #[non_exhaustive]
    Watch {
        /// What the system said.
        cause: String,
    },
    /// There is nowhere to open a window.
    #[error("cannot open a window: {cause}")]
    #[non_exhaustive]
    NoDisplay {
        /// What the system said.
        cause: String,
    },
    /// There is no graphics adapter, not even a software one.
    #[error(
        "no graphics adapter (install a Vulkan or OpenGL driver; a software one will do): {cause}"
    )]
    #[non_exhaustive]
    NoAdapter {
        /// Why each adapter was rejected.
        cause: String,
    },
    /// The text in view needed more memory for its glyphs than the limit. The rest of the frame
    /// was drawn.
    #[error("text was left out of the frame: {cause}")]
    #[non_exhaustive]
    TextTooLarge {
        /// Which limit it passed.
        cause: String,
    },
    /// The graphics device refused some work, or was lost.
    #[error("the graphics device failed: {cause}")]
    #[non_exhaustive]
    Gpu {
        /// What went wrong.
        cause: String,
    },
}

impl Error {
    /// A [`BadAsset`](Self::BadAsset), so that a game's setup can refuse files of its own.
    ///
    /// ```
    /// let error = sprightly::Error::bad_asset("level.txt", "it has no exit");
    /// assert_eq!(error.to_string(), "level.txt: it has no exit");
    /// ```
    pub fn bad_asset(name: impl fmt::Display, cause: impl fmt::Display) -> Self {
        Self::BadAsset { name: name.to_string(), cause: one_line(cause) }
    }

    pub(crate) fn reading(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |source| Self::Read { path: path.to_owned(), source }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// Joins a dependency's multi-line message into one line.
pub(crate) fn one_line(message: impl fmt::Display) -> String {
    message.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}
