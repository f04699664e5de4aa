use std::fmt;
use std::fs;
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use glam::{Vec2, uvec2};

use super::sheet_json::SheetFile;
use crate::basics::atlas::{Atlas, AtlasError};
use crate::draw::text::TextStore;
use crate::text::cache::ShapeCache;
use crate::text::fonts::Fonts;
use crate::text::shaped::Shaped;
use crate::{Borders, Error, Font, Grid, Image, NineSlice, Pixels, Sheet, Text};

/// Measuring this many new texts with no frame in between drops the older ones.
const MAX_SHAPINGS_BETWEEN_FRAMES: usize = 4096;

/// Every image and font that a game has loaded. It needs no GPU: renderers copy what is new.
///
/// Images are packed into one atlas of 2048-pixel pages, which grows as needed. Relative paths
/// start at the working directory. Loading a file again gives the same handle and no second copy.
pub struct Assets {
    pub(crate) atlas: Atlas,
    pub(crate) fonts: Fonts,
    pub(crate) shapes: ShapeCache,
    pub(crate) primers: TextStore,
    images_by_path: HashMap<PathBuf, Image>,
    sheets_by_path: HashMap<PathBuf, Sheet>,
    measured: TextStore,
}

impl Assets {
    /// Holds only [`Image::WHITE`] and [`Font::NOTO_SANS`].
    pub fn new() -> Self {
        Self {
            atlas: Atlas::new(),
            fonts: Fonts::new(),
            shapes: ShapeCache::default(),
            primers: TextStore::default(),
            images_by_path: HashMap::default(),
            sheets_by_path: HashMap::default(),
            measured: TextStore::default(),
        }
    }

    /// Loads a PNG file of up to 2048 pixels a side.
    pub fn image(&mut self, path: impl AsRef<Path>) -> Result<Image, Error> {
        let path = path.as_ref();
        let key = path.canonicalize().map_err(Error::reading(path))?;
        if let Some(&image) = self.images_by_path.get(&key) {
            return Ok(image);
        }
        let image = self.image_from_pixels(&path.to_string_lossy(), &Pixels::load(path)?)?;
        self.images_by_path.insert(key, image);
        Ok(image)
    }

    /// Adds a PNG file's bytes, as from `include_bytes!`. `name` is for error messages.
    pub fn image_from_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<Image, Error> {
        self.image_from_pixels(name, &Pixels::decode(name, bytes)?)
    }

    /// Adds a picture made in code. `name` is for error messages.
    pub fn image_from_pixels(&mut self, name: &str, pixels: &Pixels) -> Result<Image, Error> {
        self.atlas.add(name, pixels).map_err(|cause| Error::bad_asset(name, cause))
    }

    /// A rectangle of `image` as an image of its own. It shares the pixels and is freed with them.
    pub fn part(
        &mut self,
        image: Image,
        x: u32,
        y: u32,
        width: u32,
        height: u32,
    ) -> Result<Image, Error> {
        let part = self.atlas.part(image, uvec2(x, y), uvec2(width, height));
        part.map_err(|cause| self.error_in(image, cause))
    }

    /// Cuts `image` into corners, edges and a middle.
    pub fn nine_slice(&mut self, image: Image, borders: Borders) -> Result<NineSlice, Error> {
        NineSlice::cut(&mut self.atlas, image, borders).map_err(|cause| self.error_in(image, cause))
    }

    /// Cuts a tilesheet into frames, row by row. They share its pixels and are freed with it.
    pub fn grid(&mut self, image: Image, grid: Grid<'_>) -> Result<Sheet, Error> {
        grid.cut(self, image)
    }

    /// Loads a JSON sheet as Aseprite exports it, with the PNG file that it names.
    ///
    /// Frames keep their names, tags become clips and slices become pivots and nine-slices.
    pub fn sheet(&mut self, path: impl AsRef<Path>) -> Result<Sheet, Error> {
        let path = path.as_ref();
        let key = path.canonicalize().map_err(Error::reading(path))?;
        if let Some(sheet) = self.sheets_by_path.get(&key) {
            return Ok(sheet.clone());
        }
        let name = path.to_string_lossy();
        let file = SheetFile::parse(&name, &fs::read(path).map_err(Error::reading(path))?)?;
        let pixels =
            Pixels::load(file.image_path(path)).map_err(|cause| Error::bad_asset(&name, cause))?;
        let sheet = file.pack(&name, &pixels, &mut self.atlas)?;
        self.sheets_by_path.insert(key, sheet.clone());
        Ok(sheet)
    }

    /// Like [`sheet`](Self::sheet), from the two files' bytes. `name` is for error messages.
    pub fn sheet_from_bytes(
        &mut self,
        name: &str,
        json: &[u8],
        png: &[u8],
    ) -> Result<Sheet, Error> {
        SheetFile::parse(name, json)?.pack(name, &Pixels::decode(name, png)?, &mut self.atlas)
    }

    /// Gives back an image's room in the atlas. It and its parts then draw nothing.
    pub fn free(&mut self, image: Image) {
        self.free_all(&[image]);
    }

    /// Frees every frame of a sheet. For a grid, free its image instead.
    pub fn free_sheet(&mut self, sheet: &Sheet) {
        self.free_all(sheet.frames());
    }

    /// How many pages the atlas has grown to. Each takes 16 MiB on the GPU.
    pub fn page_count(&self) -> usize {
        self.atlas.page_count()
    }

    /// Loads a TrueType or OpenType file. It also becomes a fallback for every other font.
    pub fn font(&mut self, path: impl AsRef<Path>) -> Result<Font, Error> {
        let path = path.as_ref();
        self.font_from_bytes(&path.to_string_lossy(), fs::read(path).map_err(Error::reading(path))?)
    }

    /// Like [`font`](Self::font), from the file's bytes. `name` is for error messages.
    pub fn font_from_bytes(
        &mut self,
        name: &str,
        bytes: impl Into<Vec<u8>>,
    ) -> Result<Font, Error> {
        self.shapes.clear();
        self.fonts.add(name, bytes.into())
    }

    /// Lets the system's fonts serve as fallbacks. This can take a second, and makes text differ
    /// between machines, so it never happens unasked.
    pub fn use_system_fonts(&mut self) {
        self.shapes.clear();
        self.fonts.system.db_mut().load_system_fonts();
    }

    /// The width of `text`'s longest line and the height of all its lines, in logical pixels.
    /// Wrapping at that width gives the same lines.
    pub fn measure(&mut self, text: Text<'_>) -> Vec2 {
        self.shaped(text).map_or(Vec2::ZERO, |shaped| shaped.size)
    }

    /// How many lines `text` takes.
    pub fn line_count(&mut self, text: Text<'_>) -> usize {
        self.shaped(text).map_or(0, |shaped| shaped.lines().count())
    }

    /// Has `text`'s glyphs rasterised on the next frame, and again whenever the window's scale
    /// changes, so that they cause no hitch when first shown.
    pub fn prime_glyphs(&mut self, text: Text<'_>) {
        self.primers.push(text);
    }

    pub(crate) fn shaped(&mut self, text: Text<'_>) -> Option<&Shaped> {
        if self.shapes.shapings_since_sweep() >= MAX_SHAPINGS_BETWEEN_FRAMES {
            self.shapes.sweep();
        }
        self.measured.clear();
        let index = self.measured.push(text);
        let id = self.shapes.shape(&mut self.fonts, self.measured.get(index).0)?;
        Some(self.shapes.get(id))
    }

    fn free_all(&mut self, images: &[Image]) {
        images.iter().for_each(|&image| self.atlas.free(image));
        self.images_by_path.retain(|_, image| self.atlas.contains(*image));
        self.sheets_by_path
            .retain(|_, sheet| sheet.frames().iter().all(|&frame| self.atlas.contains(frame)));
    }

    fn error_in(&self, image: Image, cause: AtlasError) -> Error {
        Error::bad_asset(self.atlas.name(image), cause)
    }
}

impl Default for Assets {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Assets").field("pages", &self.page_count()).finish_non_exhaustive()
    }
}
