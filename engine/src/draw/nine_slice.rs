use std::ops::Range;

use glam::{Vec2, uvec2, vec2};

use super::{DrawList, Drawable};
use crate::image::Image;
use crate::image::atlas::{Atlas, AtlasError};
use crate::math::{Color, Rect};

/// The widths of a rectangle's four borders, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Borders {
    pub left: u32,
    pub top: u32,
    pub right: u32,
    pub bottom: u32,
}

impl Borders {
    /// The same width all round.
    pub const fn all(width: u32) -> Self {
        Self { left: width, top: width, right: width, bottom: width }
    }

    pub(crate) fn top_left(self) -> Vec2 {
        uvec2(self.left, self.top).as_vec2()
    }

    pub(crate) fn bottom_right(self) -> Vec2 {
        uvec2(self.right, self.bottom).as_vec2()
    }
}

/// An image whose corners keep their size while its edges and middle stretch.
///
/// Get one from [`Assets::nine_slice`](crate::Assets::nine_slice) or
/// [`Sheet::nine_slice`](crate::Sheet::nine_slice).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NineSlice {
    /// Indexed by row and then column. The parts of a border with zero width are `None`.
    parts: [[Option<Image>; 3]; 3],
    borders: Borders,
}

impl NineSlice {
    pub(crate) fn cut(
        atlas: &mut Atlas,
        image: Image,
        borders: Borders,
    ) -> Result<Self, AtlasError> {
        let size = image.size().as_uvec2();
        let Borders { left, top, right, bottom } = borders;
        let both = uvec2(left.saturating_add(right), top.saturating_add(bottom));
        if both.cmpgt(size).any() {
            return Err(AtlasError::OutOfBounds { corner: uvec2(0, 0), size: both, whole: size });
        }
        let mut parts = [[None; 3]; 3];
        for (row, ys) in thirds(size.y, top, bottom).iter().enumerate() {
            for (column, xs) in thirds(size.x, left, right).iter().enumerate() {
                if !xs.is_empty() && !ys.is_empty() {
                    let corner = uvec2(xs.start, ys.start);
                    parts[row][column] =
                        Some(atlas.part(image, corner, uvec2(xs.end, ys.end) - corner)?);
                }
            }
        }
        Ok(Self { parts, borders })
    }

    /// The borders that it was cut with.
    pub fn borders(&self) -> Borders {
        self.borders
    }

    /// Stretches it over `area`. In an area too small for the corners, they shrink.
    pub fn filling(&self, area: Rect) -> PlacedSlice<'_> {
        PlacedSlice { slice: self, area, tint: Color::WHITE }
    }
}

/// Splits one side into border, middle and border. If the borders touch, the middle is the one
/// pixel before the join.
fn thirds(length: u32, first: u32, last: u32) -> [Range<u32>; 3] {
    let end = length - last;
    let middle = if first < end { first..end } else { first.saturating_sub(1)..first.max(1) };
    [0..first, middle, end..length]
}

/// A [`NineSlice`] stretched over an area, ready to draw as at most nine sprites.
#[derive(Clone, Copy, Debug)]
#[must_use = "a panel does nothing until it is drawn"]
pub struct PlacedSlice<'a> {
    slice: &'a NineSlice,
    area: Rect,
    tint: Color,
}

impl PlacedSlice<'_> {
    /// Sets a colour that multiplies every pixel. A [faded](Color::faded) one fades the panel.
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

impl Drawable for PlacedSlice<'_> {
    fn draw_to(self, list: &mut DrawList) {
        let Self { slice, area, tint } = self;
        if area.is_empty() {
            return;
        }
        let (first, last) = (slice.borders.top_left(), slice.borders.bottom_right());
        let shrink = (area.size() / (first + last)).min(Vec2::ONE);
        let inner_min = area.min + first * shrink;
        let cuts = [area.min, inner_min, (area.max - last * shrink).max(inner_min), area.max];
        list.group(area.min.y, |list| {
            for (row, parts) in slice.parts.iter().enumerate() {
                for (column, part) in parts.iter().enumerate() {
                    let cell = Rect {
                        min: vec2(cuts[column].x, cuts[row].y),
                        max: vec2(cuts[column + 1].x, cuts[row + 1].y),
                    };
                    if let Some(part) = part
                        && !cell.is_empty()
                    {
                        list.draw(part.filling(cell).tint(tint));
                    }
                }
            }
        });
    }
}
