//! Merges a text's shadow, outline and letters into one picture, so that they fade as one.

use glam::{Affine2, IVec2, UVec2, Vec2, Vec4, uvec2};

use super::bitmap::Bitmap;
use crate::math::{Color, Rect};

/// The passes over a text, from the back.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Pass {
    Shadow,
    Outline,
    Letters,
}

/// One rectangle of the picture. Passes must be added in order.
pub(crate) struct Composite {
    area_px: Rect,
    size: UVec2,
    /// The earlier passes, premultiplied, from 0 to 1.
    merged: Vec<Vec4>,
    /// The current pass's colour, and how much of each pixel it covers whatever its opacity.
    layer: Vec<(Vec4, f32)>,
}

impl Composite {
    /// `area_px` is in whole pixels.
    pub fn new(area_px: Rect) -> Self {
        let size = area_px.size().as_uvec2();
        let count = size.element_product() as usize;
        Self {
            area_px,
            size,
            merged: vec![Vec4::ZERO; count],
            layer: vec![Default::default(); count],
        }
    }

    /// Adds a glyph to the current pass. It replaces what it covers, so overlaps are no darker.
    pub fn add(&mut self, texels: &[[u8; 4]], own_size: Vec2, own_px: Rect, tint: Color) {
        self.add_each(own_px, tint, |point_px| {
            let source = (point_px - own_px.min) * own_size / own_px.size();
            texel_at(texels, own_size, source.clamp(Vec2::ZERO, own_size - 1.0))
        });
    }

    /// Like [`add`](Self::add), for a glyph that `turn` then turns or scales. It is filtered.
    pub fn add_turned(
        &mut self,
        texels: &[[u8; 4]],
        own_size: Vec2,
        own_px: Rect,
        tint: Color,
        turn: Affine2,
    ) {
        let (back, bounds_px) = (turn.inverse(), own_px.transformed(turn));
        self.add_each(Rect { max: bounds_px.max.ceil(), ..bounds_px }, tint, |point_px| {
            let point = (back.transform_point2(point_px) - own_px.min) * own_size / own_px.size();
            let (corner, along) = ((point - 0.5).floor(), (point - 0.5).fract_gl());
            let at = |x, y| texel_at(texels, own_size, corner + Vec2::new(x, y));
            let [top, bottom] = [0.0, 1.0].map(|y| at(0.0, y).lerp(at(1.0, y), along.x));
            top.lerp(bottom, along.y)
        });
    }

    fn add_each(&mut self, bounds_px: Rect, tint: Color, texel_at: impl Fn(Vec2) -> Vec4) {
        let tint = Vec4::from(tint.to_premultiplied_floats());
        let shown = bounds_px.intersection(self.area_px).moved(-self.area_px.min);
        let (first, end) = (shown.min.as_uvec2(), shown.max.as_uvec2().min(self.size));
        for at in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| uvec2(x, y))) {
            let texel = texel_at(self.area_px.min + at.as_vec2() + 0.5);
            let (color, coverage) = &mut self.layer[(at.y * self.size.x + at.x) as usize];
            *color = texel * tint + *color * (1.0 - texel.w);
            *coverage = texel.w + *coverage * (1.0 - texel.w);
        }
    }

    /// The pass replaces what it covers too, so nothing shows through a translucent letter.
    pub fn end_pass(&mut self) {
        for (merged, layer) in self.merged.iter_mut().zip(&mut self.layer) {
            let (color, coverage) = std::mem::take(layer);
            *merged = color + *merged * (1.0 - coverage);
        }
    }

    /// `None` if nothing shows in it.
    pub fn finish(self) -> Option<Bitmap> {
        let to_bytes = |color: &Vec4| (*color * 255.0 + 0.5).to_array().map(|it| it as u8);
        let texels: Vec<_> = self.merged.iter().map(to_bytes).collect();
        let is_blank = texels.iter().all(|texel| texel[3] == 0);
        (!is_blank).then_some(Bitmap { corner: IVec2::ZERO, size: self.size, texels })
    }
}

/// From 0 to 1, and transparent outside the bitmap.
#[inline]
fn texel_at(texels: &[[u8; 4]], size: Vec2, point: Vec2) -> Vec4 {
    if !Rect::from_corner(Vec2::ZERO, size).contains(point) {
        return Vec4::ZERO;
    }
    let texel = texels[point.y as usize * size.x as usize + point.x as usize];
    Vec4::from(texel.map(f32::from)) / 255.0
}
