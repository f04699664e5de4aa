//! What every loader needs: reading a file, telling its format, decoding its text and resolving
//! the paths in it.

pub(crate) mod disk;
pub(crate) mod paths;
pub(crate) mod reloadable;
pub(crate) mod signature;
pub(crate) mod text;
