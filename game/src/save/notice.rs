use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Tone;
use crate::locale::strings;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FileKind {
    Run,
    Profile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum NoticeKind {
    /// One copy of the file is damaged, and the other was loaded.
    Recovered(FileKind),
    /// A copy of the file is damaged, and there is no good one.
    Damaged(FileKind),
    Newer(FileKind),
    Unreadable(FileKind),
    /// Another copy of the game holds the lock, or the files changed before it could be taken.
    Locked,
    Unwritable,
    /// Saving works again after a failure.
    Resumed,
    /// An unfinished run has been replaced, and its file in `replaced` is written.
    Replaced,
    /// The file of a run that was set aside cannot be loaded.
    NotBroughtBack,
}

/// A message about saving that the player must see. `Display` adds the file and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    pub kind: NoticeKind,
    path: PathBuf,
    cause: String,
}

impl NoticeKind {
    pub(super) fn at(self, path: &Path, cause: impl ToString) -> Notice {
        Notice { kind: self, path: path.to_owned(), cause: cause.to_string() }
    }

    pub fn message(self) -> String {
        let words = &strings().saves;
        let name = |kind| match kind {
            FileKind::Run => &words.run,
            FileKind::Profile => &words.profile,
        };
        match self {
            Self::Recovered(kind) => words.recovered(name(kind)),
            Self::Damaged(kind) => words.damaged(name(kind)),
            Self::Newer(kind) => words.newer(name(kind)),
            Self::Unreadable(kind) => words.unreadable(name(kind)),
            Self::Locked => words.locked.clone(),
            Self::Unwritable => words.unwritable.clone(),
            Self::Resumed => words.resumed.clone(),
            Self::Replaced => words.replaced.clone(),
            Self::NotBroughtBack => words.not_brought_back.clone(),
        }
    }
}

impl Notice {
    pub fn tone(&self) -> Tone {
        match self.kind {
            NoticeKind::Resumed | NoticeKind::Replaced => Tone::Plain,
            _ => Tone::Warning,
        }
    }

    /// Returns the message without the file and the cause, to fit one line of the log.
    pub fn message(&self) -> String {
        self.kind.message()
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({}: {})", self.message(), self.path.display(), self.cause)
    }
}
