use std::fmt;
use std::path::{Path, PathBuf};

use crate::locale::{fill, strings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Run,
    Profile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoticeKind {
    /// One copy is damaged, and the other is in use.
    Recovered(FileKind),
    /// A copy is damaged, and there is no good one.
    Damaged(FileKind),
    Newer(FileKind),
    Unreadable(FileKind),
    /// Another copy of the game has the folder.
    Locked,
    Unwritable,
    /// Writing works again.
    Resumed,
    /// A new run has taken the place of an unfinished one.
    Replaced,
}

/// Something about saving that the player must be told. It prints with its file and its cause.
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
}

impl Notice {
    /// Short enough for one line of the log.
    pub fn message(&self) -> impl fmt::Display + use<> {
        let words = &strings().saves;
        let name = |kind| match kind {
            FileKind::Run => &*words.run,
            FileKind::Profile => &*words.profile,
        };
        let (template, name) = match self.kind {
            NoticeKind::Recovered(kind) => (&words.recovered, name(kind)),
            NoticeKind::Damaged(kind) => (&words.damaged, name(kind)),
            NoticeKind::Newer(kind) => (&words.newer, name(kind)),
            NoticeKind::Unreadable(kind) => (&words.unreadable, name(kind)),
            NoticeKind::Locked => (&words.locked, ""),
            NoticeKind::Unwritable => (&words.unwritable, ""),
            NoticeKind::Resumed => (&words.resumed, ""),
            NoticeKind::Replaced => (&words.replaced, ""),
        };
        fill(template, name, "")
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({}: {})", self.message(), self.path.display(), self.cause)
    }
}
