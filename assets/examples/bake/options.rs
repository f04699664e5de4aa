//! The command line.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::error::Error;

pub const USAGE: &str = "usage: bake [--contact OUT.png] [--art DIR] [--out DIR]";

pub struct Options {
    pub art: PathBuf,
    pub out: PathBuf,
    pub contact: Option<PathBuf>,
}

impl Default for Options {
    fn default() -> Self {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"));
        Self { art: root.join("art"), out: root.join("baked"), contact: None }
    }
}

impl Options {
    /// Returns `None` when the user asks for help.
    pub fn parse(mut args: impl Iterator<Item = OsString>) -> Result<Option<Self>, Error> {
        let mut options = Self::default();
        while let Some(flag) = args.next() {
            let flag = flag.to_string_lossy();
            let path = match &*flag {
                "--art" => &mut options.art,
                "--out" => &mut options.out,
                "--contact" => options.contact.insert(PathBuf::new()),
                "--help" | "-h" => return Ok(None),
                _ => return Err(Error::Usage(format!("unknown argument `{flag}`"))),
            };
            let missing = || Error::Usage(format!("{flag} needs a path"));
            *path = args.next().ok_or_else(missing)?.into();
        }
        Ok(Some(options))
    }
}
