//! What every loader needs: limiting a file's size, telling its format, decoding its text and
//! resolving the paths in it.

pub(crate) mod limit;
pub(crate) mod paths;
pub(crate) mod reloadable;
pub(crate) mod signature;
pub(crate) mod text;
