//! The folder where a game keeps what its player has saved.

use std::fs;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use directories::BaseDirs;
use tempfile::{NamedTempFile, TempDir};

use super::Assets;
use crate::error::Error;
use crate::files::disk::{MAX_FILE_BYTES, read_file};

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
    /// `~/Library/Application Support` on macOS, and `%APPDATA%` on Windows.
    ///
    /// [`App::saves_in`](crate::App::saves_in) or `SPRIGHTLY_SAVES` names another folder.
    /// Otherwise a run off screen gets an empty, temporary one, so that no test touches real saves.
    pub fn save_folder(&mut self, game: &str) -> Result<SaveFolder, Error> {
        let failed = |source| Error::Write { path: game.into(), source };
        let name = plain_name(game).map_err(failed)?;
        let (path, _temporary) = match &mut self.save_place {
            SavePlace::Chosen(path) => (path.clone(), None),
            SavePlace::System => {
                let homeless = || failed(io::Error::other("the player has no home folder"));
                (BaseDirs::new().ok_or_else(homeless)?.data_dir().join(name), None)
            }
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
        match plain_name(name).and_then(|_| read_file(&path)) {
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => bytes.map(Some).map_err(Error::reading(&path)),
        }
    }

    /// Replaces one of its files, and waits for the disk. A crash or a full disk leaves the old
    /// file whole.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> Result<(), Error> {
        let path = self.path.join(name);
        let written = plain_name(name).and_then(|_| {
            if bytes.as_ref().len() as u64 > MAX_FILE_BYTES {
                let limit = MAX_FILE_BYTES >> 20;
                return Err(io::Error::other(format!(
                    "it is larger than {limit} MiB, and could not be read back"
                )));
            }
            fs::create_dir_all(&self.path)?;
            // A link, as to a folder that is synced, must stay a link.
            let real = path.canonicalize().unwrap_or_else(|_| path.clone());
            let mut draft = NamedTempFile::new_in(real.parent().unwrap_or(&self.path))?;
            draft.write_all(bytes.as_ref())?;
            draft.as_file().sync_all()?;
            Ok(draft.persist(real).map(drop)?)
        });
        written.map_err(|source| Error::Write { path, source })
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
