//! Linux, Windows and macOS.

mod console;
pub mod disk;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::PathBuf;
pub use std::time::Instant;

use directories::ProjectDirs;
use sprightly::Input;

pub use self::console::Console;
use super::OfferedFile;

pub fn start_logging() {
    let filter = env_logger::Env::default().default_filter_or("off,lampthief=warn,sprightly=warn");
    env_logger::Builder::from_env(filter)
        .format(|out, record| writeln!(out, "lampthief: {}", record.args()))
        .init();
}

pub fn arguments() -> Vec<OsString> {
    std::env::args_os().collect()
}

pub fn data_folder() -> Option<PathBuf> {
    ProjectDirs::from("", "", "lampthief").map(|it| it.data_dir().to_owned())
}

pub fn random() -> u64 {
    RandomState::new().hash_one(())
}

/// Returns the files that were dropped on the window, each cut to `max_bytes`.
pub fn take_offered_files(input: &Input, max_bytes: usize) -> Vec<OfferedFile> {
    let offer = |path: &std::path::Path| OfferedFile {
        name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        bytes: disk::target_file(path).and_then(|path| disk::read_at_most(&path, max_bytes)),
    };
    input.dropped_files().map(offer).collect()
}

/// Only a browser shows the button for this. On a desktop, files are dropped on the window.
pub fn ask_for_files(_max_bytes: usize) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Only a browser shows the button for this. On a desktop, the saves are files already.
pub fn download(_name: &str, _bytes: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
