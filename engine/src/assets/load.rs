//! The methods of [`Assets`] that load image files, sheets, shaders and sounds.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use super::Assets;
use super::cache::{Asset, Kind};
use crate::animation::{Animation, Sheet};
use crate::draw::Shader;
use crate::draw::shader::program::Program;
use crate::error::Error;
use crate::files::reloadable::Reloadable;
#[cfg(feature = "sound")]
use crate::formats::ReadFile;
use crate::image::Image;

impl Assets {
    /// Registers `bytes` as the file at `path`, for every call that loads by path and for the files
    /// that sheets and maps refer to. Hot reload still follows a real file at that path.
    ///
    /// ```
    /// # let mut assets = sprightly::Assets::new();
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let png = folder.path().join("hero.png");
    /// # sprightly::Pixels::from_fn(4, 4, |_, _| sprightly::Color::WHITE).save(&png)?;
    /// # let bytes = std::fs::read(png).unwrap();
    /// assets.embed("art/hero.png", bytes); // such as include_bytes!("../art/hero.png")
    /// let hero = assets.image("art/hero.png")?;
    /// # Ok::<(), sprightly::Error>(())
    /// ```
    pub fn embed(&mut self, path: impl AsRef<Path>, bytes: impl Into<Cow<'static, [u8]>>) {
        self.cache.files.embed(path.as_ref(), bytes.into());
    }

    /// Loads a PNG, JPEG or BMP file, or the first frame of a GIF or an Aseprite file.
    pub fn image(&mut self, path: impl AsRef<Path>) -> Result<Image, Error> {
        match self.cache.load(&mut self.atlas, Kind::Image, path.as_ref())? {
            Asset::Image(image) => Ok(image),
            _ => unreachable!("an image was asked for"),
        }
    }

    /// Loads an Aseprite file, a GIF, or a JSON, libGDX, Spine or Starling sheet with its pages.
    ///
    /// Tags and animations become clips, and slices become hitboxes, pivots and nine-slices.
    pub fn sheet(&mut self, path: impl AsRef<Path>) -> Result<Sheet, Error> {
        self.load_sheet(path.as_ref(), None)
    }

    /// Loads an Aseprite file as a [`sheet`](Self::sheet). The layer or group named `layer`, hidden
    /// or not, is left out of the frames and becomes their [normal maps](Self::set_normal_map).
    #[cfg(feature = "aseprite")]
    pub fn sheet_with_normals(
        &mut self,
        path: impl AsRef<Path>,
        layer: &str,
    ) -> Result<Sheet, Error> {
        self.load_sheet(path.as_ref(), Some(layer.to_owned()))
    }

    fn load_sheet(&mut self, path: &Path, normal_layer: Option<String>) -> Result<Sheet, Error> {
        match self.cache.load(&mut self.atlas, Kind::Sheet(normal_layer), path)? {
            Asset::Sheet(sheet) => Ok(sheet),
            _ => unreachable!("a sheet was asked for"),
        }
    }

    /// Adds a one-page JSON sheet from its two files' bytes. `name` is for error messages.
    /// For any other sheet, [`embed`](Self::embed) its files.
    #[cfg(feature = "sheet-json")]
    pub fn sheet_from_bytes(
        &mut self,
        name: &str,
        json: &[u8],
        image: &[u8],
    ) -> Result<Sheet, Error> {
        use super::sheet_packing::pack_sheet;
        use crate::formats::{decode_image, sheet_json};
        let data = sheet_json::read_one_page(name, json, &decode_image(name, image)?);
        let contents = data.and_then(|data| pack_sheet(&data, name, &mut self.atlas, None, true));
        contents.map(Sheet::new).map_err(|cause| Error::bad_asset(name, cause))
    }

    /// Loads a [`sheet`](Self::sheet) and plays its first clip, or every frame if it has no clips.
    pub fn animation(&mut self, path: impl AsRef<Path>) -> Result<Animation, Error> {
        let sheet = self.sheet(path)?;
        let first = sheet.clip_names().next().map(|name| sheet.clip(name)).transpose()?;
        Ok(Animation::new(first.unwrap_or_else(|| sheet.to_clip())))
    }

    /// Loads a custom [`Shader`] from a WGSL file. A mistake in it is an error with its line.
    pub fn shader(&mut self, path: impl AsRef<Path>) -> Result<Shader, Error> {
        match self.cache.load(&mut self.atlas, Kind::Shader, path.as_ref())? {
            Asset::Shader(shader) => Ok(shader),
            _ => unreachable!("a shader was asked for"),
        }
    }

    /// Like [`shader`](Self::shader), from its text. `name` is for error messages.
    pub fn shader_from_source(&mut self, name: &str, wgsl: &str) -> Result<Shader, Error> {
        Ok(Shader(Reloadable::new(Arc::new(Program::new(name, wgsl)?))))
    }

    /// Loads a WAV, Ogg Vorbis, MP3 or FLAC file. A long one is streamed. Each call makes a new copy.
    #[cfg(feature = "sound")]
    pub fn sound(&mut self, path: impl AsRef<Path>) -> Result<crate::sound::Sound, Error> {
        let path = path.as_ref();
        let bytes = self.cache.files.reader().read(path)?;
        crate::sound::Sound::decode(&path.to_string_lossy(), &bytes)
    }
}
