//! The folder where a game keeps what its player has saved.

use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::Assets;
use crate::error::Error;
use crate::files::limit::check_size;
use crate::system::saves;

/// Where [`Assets::save_folder`] looks.
#[derive(Default)]
pub(crate) enum SavePlace {
    #[default]
    System,
    Chosen(PathBuf),
    /// It is made on first use, and removed when the last handle goes.
    Temporary(Option<Arc<TempDir>>),
}

/// A game's folder for saves and settings, from [`Assets::save_folder`].
#[derive(Clone, Debug)]
pub struct SaveFolder {
    path: PathBuf,
    _temporary: Option<Arc<TempDir>>,
}

impl Assets {
    /// The folder named `game` in the player's data folder: `~/.local/share` on Linux,
    /// `~/Library/Application Support` on macOS, and `%APPDATA%` on Windows. On the web it is a part
    /// of the site's local storage, which holds about 5 MB in all.
    ///
    /// [`App::saves_in`](crate::App::saves_in) or `SPRIGHTLY_SAVES` names another folder.
    /// Otherwise a run off screen gets an empty, temporary one, so that no test touches real saves.
    pub fn save_folder(&mut self, game: &str) -> Result<SaveFolder, Error> {
        let failed = |source| Error::Write { path: game.into(), source };
        let name = plain_name(game).map_err(failed)?;
        let (path, _temporary) = match &mut self.save_place {
            SavePlace::Chosen(path) => (path.clone(), None),
            SavePlace::System => (saves::data_folder().map_err(failed)?.join(name), None),
            SavePlace::Temporary(slot) => {
                let folder = slot.take().map_or_else(|| TempDir::new().map(Arc::new), Ok);
                let folder = slot.insert(folder.map_err(failed)?);
                (folder.path().join(name), Some(Arc::clone(folder)))
            }
        };
        Ok(SaveFolder { path, _temporary })
    }
}

impl SaveFolder {
    /// Where it is. It may not exist until a file has been written.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The bytes of one of its files, or `None` if there is no such file yet.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        let path = self.path.join(name);
        match plain_name(name).and_then(|_| saves::read(&path)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => bytes.map(Some).map_err(Error::reading(&path)),
        }
    }

    /// Replaces one of its files, and waits for the disk. A crash or a full disk leaves the old
    /// file whole.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        let bytes = bytes.as_ref();
        let written = plain_name(name).and_then(|name| {
            // A larger file could not be read back.
            check_size(bytes.len() as u64)?;
            saves::write(&self.path, name, bytes)
        });
        written.map_err(|source| Error::Write { path: self.path.join(name), source })
    }
}

/// Refuses a name that leads to another folder, or that some system would refuse.
fn plain_name(name: &str) -> io::Result<&Path> {
    let is_one_part = matches!(Path::new(name).components().next(), Some(Component::Normal(_)));
    if is_one_part && !name.contains(|it: char| it.is_control() || r#"/\:*?"<>|"#.contains(it)) {
        return Ok(Path::new(name));
    }
    Err(io::Error::other(r#"a name cannot be empty, or hold any of / \ : * ? " < > |"#))
}
