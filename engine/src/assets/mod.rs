//! [`Assets`]: loading by path, the cache that loads each file once, and hot reload.

mod cache;
mod files;
mod load;
mod map_images;
mod maps;
mod pixels;
#[cfg(feature = "hot-reload")]
mod reload;
#[cfg(feature = "saves")]
pub(crate) mod saves;
mod sheet_packing;
mod targets;
#[cfg(feature = "hot-reload")]
mod watcher;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use glam::{Vec2, uvec2};

use self::cache::{AssetCache, AssetId};
use crate::animation::Sheet;
use crate::animation::sheet::SheetContents;
use crate::draw::target::history::Targets;
use crate::draw::{Borders, NineSlice};
use crate::error::Error;
use crate::formats::{ReadFile, decode_image, read_bitmap_font};
use crate::image::atlas::{Atlas, AtlasError};
use crate::image::{Grid, Image, Pixels};
use crate::text::shaped::Shaped;
use crate::text::system::TextSystem;
use crate::text::{Font, GridFont, Text};

/// Every image, font and shader a game has loaded. It needs no GPU: renderers copy what is new.
///
/// Images are packed into one atlas of 2048-pixel pages, which grows as needed. Relative paths
/// start at the working directory. Loading a file again gives the same handle and no second copy.
/// Loads are counted, so a file stays until it has been freed as often as it was loaded.
pub struct Assets {
    atlas: Atlas,
    text: TextSystem,
    targets: Targets,
    cache: AssetCache,
    #[cfg(feature = "saves")]
    pub(crate) save_place: saves::SavePlace,
}

/// The parts of [`Assets`] that a renderer borrows for one frame. It shapes text, adds glyphs to the
/// atlas, and hands targets their pixels.
pub(crate) struct FrameAssets<'a> {
    pub atlas: &'a mut Atlas,
    pub targets: &'a mut Targets,
    pub text: &'a mut TextSystem,
}

impl Assets {
    /// Holds only [`Image::WHITE`] and [`Font::NOTO_SANS`].
    pub fn new() -> Self {
        Self {
            atlas: Atlas::new(),
            text: TextSystem::new(),
            targets: Targets::default(),
            cache: AssetCache::default(),
            #[cfg(feature = "saves")]
            save_place: saves::SavePlace::default(),
        }
    }

    /// Like [`image`](Self::image), from the file's bytes. `name` is for error messages.
    pub fn image_from_bytes(&mut self, name: &str, bytes: &[u8]) -> Result<Image, Error> {
        self.image_from_pixels(name, &decode_image(name, bytes)?)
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
        let (name, cell) = (self.atlas.name(image).to_owned(), grid.cell);
        let corners: Vec<_> =
            (0..).map_while(|index| grid.corner(index, image.size().as_uvec2())).collect();
        if corners.is_empty() {
            return Err(Error::bad_asset(
                name,
                format!("no cell of {}x{} fits in it", cell.x, cell.y),
            ));
        }
        if grid.names.len() > corners.len() {
            let cause =
                format!("{} names were given for {} cells", grid.names.len(), corners.len());
            return Err(Error::bad_asset(name, cause));
        }
        let frames = corners.iter().map(|at| self.part(image, at.x, at.y, cell.x, cell.y));
        let frames = frames.collect::<Result<Vec<_>, _>>()?;
        let frame_names: Vec<_> = grid.names.iter().map(|name| name.to_string()).collect();
        let frames_by_name = frame_names.iter().cloned().zip(frames.iter().copied()).collect();
        let sheet =
            SheetContents { name, frames, frame_names, frames_by_name, ..Default::default() };
        Ok(Sheet::new(sheet))
    }

    /// Frees an image's space in the atlas. It and its parts then draw nothing. If its file was
    /// loaded more than once, this only takes back one of those loads.
    pub fn free_image(&mut self, image: Image) {
        if self.cache.release(AssetId::Image(image.id)) {
            self.atlas.free(image);
            self.targets.free(&mut self.atlas, image);
        }
    }

    /// Takes back one load of a sheet. The last frees every frame. For a grid, free its image.
    pub fn free_sheet(&mut self, sheet: &Sheet) {
        if self.cache.release(AssetId::Reloadable(sheet.0.id())) {
            for &frame in sheet.frames().iter().chain(&sheet.0.retired).chain(&sheet.0.normal_maps)
            {
                self.atlas.free(frame);
            }
        }
    }

    /// How many pages the atlas takes, up to the last that is in use. Each takes 16 MiB on the GPU.
    pub fn page_count(&self) -> usize {
        self.atlas.page_count()
    }

    /// Loads a TrueType or OpenType file, or a BMFont file with the images that it names. It also
    /// becomes a fallback for every other font.
    pub fn font(&mut self, path: impl AsRef<Path>) -> Result<Font, Error> {
        let path = path.as_ref();
        let bytes = self.cache.files.reader().read(path)?;
        self.add_font(path, Arc::unwrap_or_clone(bytes).into_owned())
    }

    /// Like [`font`](Self::font), from the file's bytes. `name` is for error messages. A BMFont's
    /// images are looked for beside it, so [`embed`](Self::embed) those.
    pub fn font_from_bytes(
        &mut self,
        name: &str,
        bytes: impl Into<Vec<u8>>,
    ) -> Result<Font, Error> {
        self.add_font(Path::new(name), bytes.into())
    }

    /// Makes a pixel font from an image whose cells hold one letter each. Give its text the
    /// [`size`](Text::size) of a cell's height, or a multiple of that.
    pub fn grid_font(&mut self, image: Image, layout: GridFont<'_>) -> Result<Font, Error> {
        let name = self.atlas.name(image).to_owned();
        let pixels = self.atlas.pixels(image).map_err(|cause| Error::bad_asset(&name, cause))?;
        let data = layout.cut(&pixels).map_err(|cause| Error::bad_asset(&name, cause))?;
        self.text.edit_fonts().add_bitmap(&name, &data)
    }

    /// Marks `font` as a pixel font, designed for a font size of `design_size`. It is then drawn
    /// with hard edges and scaled as pixel art is, so it looks best at multiples of that size.
    pub fn make_pixel_font(&mut self, font: Font, design_size: u8) {
        self.text.edit_fonts().set_design_size(font, design_size.max(1).into());
    }

    /// Lets the system's fonts serve as fallbacks. This can take a second, and makes text differ
    /// between machines, so it never happens unasked.
    pub fn use_system_fonts(&mut self) {
        self.text.edit_fonts().system.db_mut().load_system_fonts();
    }

    /// The width of `text`'s longest line and the height of all its lines, in logical pixels.
    /// Wrapping at that width gives the same lines, unless it is [`scaled`](Text::scaled).
    pub fn measure(&mut self, text: Text<'_>) -> Vec2 {
        self.shaped(text).map_or(Vec2::ZERO, |shaped| shaped.size) * text.style.scale.abs()
    }

    /// How many lines `text` takes.
    pub fn line_count(&mut self, text: Text<'_>) -> usize {
        self.shaped(text).map_or(0, |shaped| shaped.lines().count())
    }

    /// Has `text`'s glyphs rasterised on the next frame, and again whenever the window's scale
    /// changes, so that they cause no hitch when first shown. Call it once for each text. It does
    /// not help outlines, pixel fonts or emoji. Only the latest texts that have 1,500 glyphs between
    /// them are primed, so give each character once.
    pub fn prime_glyphs(&mut self, text: Text<'_>) {
        self.text.to_prime.push(text);
    }

    pub(crate) fn shaped(&mut self, text: Text<'_>) -> Option<&Shaped> {
        self.text.shape(text)
    }

    /// Lends a renderer what it needs.
    pub(crate) fn begin_frame(&mut self) -> FrameAssets<'_> {
        FrameAssets { atlas: &mut self.atlas, targets: &mut self.targets, text: &mut self.text }
    }

    /// Ends a frame that is not shown. Returns whether a renderer should paint the targets all the
    /// same: many paintings are waiting, or one is to be read.
    pub(crate) fn skip_frame(&mut self) -> bool {
        self.text.sweep(&mut self.atlas);
        // The next frame that is shown may be a screenshot.
        self.make_next_text_exact();
        self.targets.has_backlog() || self.targets.requests.wants_a_target()
    }

    pub(crate) fn make_next_text_exact(&mut self) {
        self.text.sizes = Default::default();
    }

    pub(crate) fn is_watching_files(&self) -> bool {
        self.cache.is_watching()
    }

    fn add_font(&mut self, path: &Path, bytes: Vec<u8>) -> Result<Font, Error> {
        let name = path.to_string_lossy();
        match read_bitmap_font(path, &bytes, &mut self.cache.files.reader())? {
            Some(data) => self.text.edit_fonts().add_bitmap(&name, &data),
            None => self.text.edit_fonts().add(&name, bytes),
        }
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
