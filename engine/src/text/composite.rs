//! Merges a text's shadow, outline and letters into one picture, so that they fade as one.

use glam::{IVec2, UVec2, Vec2, Vec4, uvec2};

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
        let tint = Vec4::from(tint.to_premultiplied_floats());
        let shown = own_px.intersection(self.area_px).moved(-self.area_px.min);
        let (first, end) = (shown.min.as_uvec2(), shown.max.as_uvec2().min(self.size));
        for at in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| uvec2(x, y))) {
            let within = self.area_px.min + at.as_vec2() + 0.5 - own_px.min;
            let source = (within * own_size / own_px.size()).min(own_size - 1.0).as_uvec2();
            let texel = texels[(source.y * own_size.x as u32 + source.x) as usize];
            let texel = Vec4::from(texel.map(f32::from)) / 255.0;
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
