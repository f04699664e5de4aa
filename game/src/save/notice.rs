use std::fmt;
use std::path::{Path, PathBuf};

use crate::content::content;
use crate::locale::fill;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Run,
    Profile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    /// One copy is damaged, and the other is in use.
    Recovered(Subject),
    /// A copy is damaged, and there is no good one.
    Damaged(Subject),
    Newer(Subject),
    Unreadable(Subject),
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
    pub news: News,
    path: PathBuf,
    cause: String,
}

impl Notice {
    pub(super) fn new(news: News, path: &Path, cause: impl ToString) -> Self {
        Self { news, path: path.to_owned(), cause: cause.to_string() }
    }

    pub(super) fn unwritable(path: &Path, cause: impl ToString) -> Self {
        Self::new(News::Unwritable, path, cause)
    }

    /// Short enough for one line of the log.
    pub fn message(&self) -> impl fmt::Display + use<> {
        let words = &content().strings.saves;
        let name = |subject| match subject {
            Subject::Run => &*words.run,
            Subject::Profile => &*words.profile,
        };
        let (template, name) = match self.news {
            News::Recovered(subject) => (&words.recovered, name(subject)),
            News::Damaged(subject) => (&words.damaged, name(subject)),
            News::Newer(subject) => (&words.newer, name(subject)),
            News::Unreadable(subject) => (&words.unreadable, name(subject)),
            News::Locked => (&words.locked, ""),
            News::Unwritable => (&words.unwritable, ""),
            News::Resumed => (&words.resumed, ""),
            News::Replaced => (&words.replaced, ""),
        };
        fill(template, name, "")
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({}: {})", self.message(), self.path.display(), self.cause)
    }
}
