//! A glyph's pixels, and widening them into an outline.

use glam::{IVec2, UVec2, ivec2, uvec2};
use glyphon::{SwashContent, SwashImage};

use crate::image::Pixels;
use crate::image::resample::resample;

#[derive(Clone, PartialEq)]
pub(crate) struct Bitmap {
    /// The top-left corner, relative to the glyph's origin.
    pub corner: IVec2,
    pub size: UVec2,
    /// Premultiplied. A glyph that takes its text's colour is white.
    pub texels: Vec<[u8; 4]>,
}

/// The pixel of the glyph that is nearest to some pixel of its outline.
#[derive(Clone, Copy)]
struct Nearest {
    position: IVec2,
    /// How far inside that pixel the glyph's edge is: 1 minus its coverage.
    inset: f32,
    distance: f32,
}

impl Bitmap {
    /// `None` for a blank glyph. `is_hard` rounds each pixel to solid or clear.
    pub fn from_swash(image: SwashImage, is_hard: bool) -> Option<Self> {
        let place = image.placement;
        let (corner, size) = (ivec2(place.left, -place.top), uvec2(place.width, place.height));
        if image.data.is_empty() {
            return None;
        }
        if image.content == SwashContent::Color {
            let pixels = Pixels::from_rgba(size, image.data.as_chunks().0.to_vec());
            return Some(Self::from_pixels(corner, &pixels));
        }
        let harden = |coverage: u8| if coverage >= 128 { 255 } else { 0 };
        let texels = image.data.iter().map(|&it| [if is_hard { harden(it) } else { it }; 4]);
        Some(Self { corner, size, texels: texels.collect() })
    }

    pub fn from_pixels(corner: IVec2, pixels: &Pixels) -> Self {
        let size = pixels.size();
        Self { corner, size, texels: pixels.premultiplied(UVec2::ZERO, size) }
    }

    /// Its shape in white, widened by `radius` pixels, with round corners or square ones. The cost
    /// is that of its area, whatever the radius.
    pub fn silhouette(&self, radius: f32, is_square: bool) -> Self {
        if radius == 0.0 {
            return Self { texels: self.texels.iter().map(|it| [it[3]; 4]).collect(), ..*self };
        }
        let margin = radius.ceil() as i32;
        let size = self.size.as_ivec2() + 2 * margin;
        let index_of = |at: IVec2| (at.y * size.x + at.x) as usize;
        let none = Nearest { position: IVec2::ZERO, inset: f32::INFINITY, distance: f32::INFINITY };
        let mut nearest = vec![none; size.element_product() as usize];
        for (index, texel) in (0..).zip(&self.texels).filter(|(_, texel)| texel[3] > 0) {
            let position = uvec2(index % self.size.x, index / self.size.x).as_ivec2() + margin;
            let inset = 1.0 - f32::from(texel[3]) / 255.0;
            nearest[index_of(position)] = Nearest { position, inset, distance: inset };
        }
        let mut try_neighbour = |at: IVec2, step: IVec2| {
            if (at + step).cmplt(IVec2::ZERO).any() || (at + step).cmpge(size).any() {
                return;
            }
            let other = nearest[index_of(at + step)];
            let away = (other.position - at).abs().as_vec2();
            let distance = other.inset + if is_square { away.max_element() } else { away.length() };
            if distance < nearest[index_of(at)].distance {
                nearest[index_of(at)] = Nearest { distance, ..other };
            }
        };
        // Two sweeps of a distance transform: down the rows, and then up them.
        let rows = (0..size.y).map(|y| (y, -1)).chain((0..size.y).rev().map(|y| (y, 1)));
        for (y, behind) in rows {
            for x in 0..size.x {
                for step in [ivec2(-1, 0), ivec2(-1, behind), ivec2(0, behind), ivec2(1, behind)] {
                    try_neighbour(ivec2(x, y), step);
                }
            }
            (0..size.x).rev().for_each(|x| try_neighbour(ivec2(x, y), IVec2::X));
        }
        let coverage = |it: &Nearest| [((radius + 1.0 - it.distance) * 255.0 + 0.5) as u8; 4];
        let texels = nearest.iter().map(coverage).collect();
        Self { corner: self.corner - margin, size: size.as_uvec2(), texels }
    }

    /// Leans it to the right from its baseline, by one pixel in four, as outlines are for italics.
    pub fn slanted(&self) -> Self {
        let shift = |row: u32| (-1 - self.corner.y - row as i32).div_euclid(4);
        let least = shift(self.size.y - 1);
        let size = self.size + UVec2::X * (shift(0) - least) as u32;
        self.rearranged(self.corner + IVec2::X * least, size, |row| {
            uvec2((shift(row) - least) as u32, row)
        })
    }

    /// With a clear pixel on every side, so that filtering fades its edges when it is turned.
    pub fn padded(&self) -> Self {
        self.rearranged(self.corner - 1, self.size + 2, |row| uvec2(1, row + 1))
    }

    /// Copies each row to where `start` says, in a clear bitmap.
    fn rearranged(&self, corner: IVec2, size: UVec2, start: impl Fn(u32) -> UVec2) -> Self {
        let mut texels = vec![[0; 4]; size.element_product() as usize];
        for (row, at) in self.texels.chunks(self.size.x as usize).zip((0..).map(start)) {
            texels[(at.y * size.x + at.x) as usize..][..row.len()].copy_from_slice(row);
        }
        Self { corner, size, texels }
    }

    /// The corner is left as it is.
    pub fn resized(&self, size: UVec2) -> Self {
        Self { corner: self.corner, size, texels: resample(&self.texels, self.size, size) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outline_moves_a_soft_edge_outwards_by_any_fraction_of_a_pixel() {
        let texels = [64, 255, 255].map(|coverage| [coverage; 4]).to_vec();
        let glyph = Bitmap { corner: IVec2::ZERO, size: uvec2(3, 1), texels };
        let middle_row = |radius| {
            let row = &glyph.silhouette(radius, false).texels[14..21];
            row.iter().map(|texel| texel[3]).collect::<Vec<_>>()
        };
        assert_eq!(middle_row(2.0), [64, 255, 255, 255, 255, 255, 255]);
        assert_eq!(middle_row(1.5), [0, 192, 255, 255, 255, 255, 128]);
    }
}
