use std::io;
use std::path::Path;
use std::{fmt, fs};

use glam::{UVec2, uvec2};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::decode::decode;
use crate::error::Error;
use crate::math::Color;
use crate::system::read_file;

/// A picture in main memory: rows of sRGB pixels with straight alpha, from the top left.
#[derive(Clone, PartialEq, Eq)]
pub struct Pixels {
    size: UVec2,
    rgba: Vec<[u8; 4]>,
}

impl Pixels {
    /// Asks `color` for each `(x, y)`.
    pub fn from_fn(width: u32, height: u32, mut color: impl FnMut(u32, u32) -> Color) -> Self {
        let mut rgba = Vec::with_capacity(width as usize * height as usize);
        for y in 0..height {
            rgba.extend((0..width).map(|x| color(x, y).to_array()));
        }
        Self { size: uvec2(width, height), rgba }
    }

    /// A picture drawn in text, with a word for each row and a character for each pixel.
    /// Any character that `palette` lacks is transparent.
    ///
    /// ```
    /// # use sprightly::prelude::*;
    /// let arrow = Pixels::from_art("..#.. .###. #####", &[('#', Color::WHITE)]);
    /// assert_eq!((arrow.get(2, 0), arrow.get(0, 0)), (Color::WHITE, Color::TRANSPARENT));
    /// ```
    pub fn from_art(art: &str, palette: &[(char, Color)]) -> Self {
        let rows: Vec<Vec<char>> =
            art.split_whitespace().map(|row| row.chars().collect()).collect();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self::from_fn(width as u32, rows.len() as u32, |x, y| {
            let found =
                palette.iter().find(|(key, _)| rows[y as usize].get(x as usize) == Some(key));
            found.map_or(Color::TRANSPARENT, |(_, color)| *color)
        })
    }

    /// Reads a PNG, JPEG or BMP file, or a GIF's first frame.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::decode(&path.to_string_lossy(), &read_file(path).map_err(Error::reading(path))?)
    }

    /// Like [`load`](Self::load), from the file's bytes. `name` is for error messages.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let rgba = decode(bytes).map_err(|cause| Error::bad_asset(name, cause))?;
        Ok(Self { size: rgba.dimensions().into(), rgba: rgba.as_chunks().0.to_vec() })
    }

    /// Writes a PNG file.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut png = Vec::new();
        // Left to itself the encoder uses `Fast`, whose files of pixel art are far larger.
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive)
            .write_image(self.as_bytes(), self.size.x, self.size.y, ExtendedColorType::Rgba8)
            .map_err(io::Error::other)
            .and_then(|()| fs::write(&path, png))
            .map_err(|source| Error::Write { path: path.as_ref().to_owned(), source })
    }

    /// Width and height.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// The colour of one pixel. Outside the picture it is transparent.
    pub fn get(&self, x: u32, y: u32) -> Color {
        if x >= self.size.x || y >= self.size.y {
            return Color::TRANSPARENT;
        }
        let [r, g, b, a] = self.rgba[y as usize * self.size.x as usize + x as usize];
        Color { r, g, b, a }
    }

    /// Changes one pixel. Outside the picture it does nothing.
    pub fn set(&mut self, x: u32, y: u32, color: Color) {
        if x < self.size.x && y < self.size.y {
            self.rgba[y as usize * self.size.x as usize + x as usize] = color.to_array();
        }
    }

    /// Every pixel, row by row.
    pub fn colors(&self) -> impl Iterator<Item = Color> {
        self.rgba.iter().map(|&[r, g, b, a]| Color { r, g, b, a })
    }

    /// A copy of one rectangle. Whatever lies outside the picture is transparent.
    #[must_use]
    pub fn cropped(&self, x: u32, y: u32, width: u32, height: u32) -> Self {
        Self::from_fn(width, height, |column, row| {
            self.get(x.saturating_add(column), y.saturating_add(row))
        })
    }

    /// Four bytes a pixel, with no padding between rows.
    pub fn as_bytes(&self) -> &[u8] {
        self.rgba.as_flattened()
    }

    pub(crate) fn from_rgba(size: UVec2, rgba: Vec<[u8; 4]>) -> Self {
        debug_assert_eq!(rgba.len(), size.x as usize * size.y as usize);
        Self { size, rgba }
    }

    pub(crate) fn rgba_mut(&mut self) -> &mut [[u8; 4]] {
        &mut self.rgba
    }

    /// A premultiplied copy of one rectangle, which must lie within the picture.
    pub(crate) fn premultiplied(&self, corner: UVec2, size: UVec2) -> Vec<[u8; 4]> {
        let multiply =
            |value: u8, alpha: u8| ((u32::from(value) * u32::from(alpha) + 127) / 255) as u8;
        let mut texels = Vec::with_capacity(size.x as usize * size.y as usize);
        let rows = self.rgba.chunks(self.size.x as usize).skip(corner.y as usize);
        for row in rows.take(size.y as usize) {
            let row = row[corner.x as usize..][..size.x as usize].iter();
            texels.extend(
                row.map(|&[r, g, b, a]| [multiply(r, a), multiply(g, a), multiply(b, a), a]),
            );
        }
        texels
    }

    pub(crate) fn from_premultiplied(
        size: UVec2,
        premultiplied: impl Iterator<Item = [u8; 4]>,
    ) -> Self {
        let divide = |value: u8, alpha: u8| {
            ((u32::from(value) * 255 + u32::from(alpha) / 2) / u32::from(alpha)).min(255) as u8
        };
        let straight = |[r, g, b, a]: [u8; 4]| match a {
            0 => [0; 4],
            255 => [r, g, b, a],
            _ => [divide(r, a), divide(g, a), divide(b, a), a],
        };
        Self { size, rgba: premultiplied.map(straight).collect() }
    }
}

impl fmt::Debug for Pixels {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Pixels({}x{})", self.size.x, self.size.y)
    }
}
