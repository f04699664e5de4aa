//! What can go wrong in a bake.

use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}:{line}: {cause}", path.display())]
    Source { path: PathBuf, line: usize, cause: Cause },
    #[error("{}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error("{}: no .sprites file here defines a sprite", .0.display())]
    NoSprites(PathBuf),
    #[error("{0}\n{usage}", usage = crate::options::USAGE)]
    Usage(String),
}

impl Error {
    pub fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: path.to_owned(), source }
    }
}

/// A mistake on one line of a source file.
#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("this is not UTF-8 text; save the file as UTF-8")]
    NotUtf8,
    #[error("expected `{0}`")]
    Expected(&'static str),
    #[error("`{0}` is not a colour; write a letter or digit, `=` and six hex digits")]
    BadColour(String),
    #[error("`{0}` is already defined")]
    Duplicate(String),
    #[error("the palette has no `ink` ramp, whose first colour draws outlines")]
    NoInk,
    #[error("unknown directive `{0}`; use @sprite, @frame, @outline, @slice, @pivot or @swap")]
    UnknownDirective(String),
    #[error("the palette has no `{0}` ramp")]
    UnknownRamp(String),
    #[error("the ramps `{0}` and `{1}` differ in length")]
    RampLengths(String, String),
    #[error("`{0}` matches no drawn sprite")]
    NoMatch(String),
    #[error("{0:?} at pixel {1} of the row is not in the palette")]
    UnknownColour(char, usize),
    #[error("the row is {found} pixels wide, but the sprite is {expected}")]
    RowWidth { found: usize, expected: u32 },
    #[error("the frame has {found} rows, but the sprite is {expected} high")]
    RowCount { found: usize, expected: u32 },
    #[error("rows come before the first @frame; give every frame of an animation its own @frame")]
    RowsBeforeFrame,
    #[error("the slice's borders leave no centre")]
    NoCentre,
    #[error("the pivot is outside the sprite")]
    PivotOutside,
    #[error("pixel {0} of the row touches the frame's edge and leaves no room for the outline")]
    NoRoomForOutline(usize),
}
