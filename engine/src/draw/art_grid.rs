//! Where a picture at art resolution lies in the window. It has one texel for each logical pixel,
//! or for each of the world's if the camera has zoomed in.

use glam::{UVec2, Vec2};

use crate::math::projection::Projection;
use crate::math::{Rect, Viewport};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ArtGrid {
    /// From texels to window pixels. Its offset is the part of the camera's move that is finer than
    /// a texel.
    pub to_window: Projection,
    /// From the world to texels.
    pub from_world: Projection,
    /// One texel more than the screen each way, to leave room for that offset. A camera that has
    /// zoomed in uses only part of it, so that a changing zoom needs no new texture.
    pub size: UVec2,
    /// In the window.
    pub scissor_px: Rect,
}

impl ArtGrid {
    /// `projection` is from the world to the window, for a camera with this `zoom`.
    pub fn new(viewport: &Viewport, projection: Projection, zoom: f32, scissor_px: Rect) -> Self {
        let area_px = viewport.area_px();
        let texel_px = if zoom > 1.0 { projection.scale } else { viewport.scale() };
        let from_corner_px = projection.offset_px - area_px.min;
        let offset = (from_corner_px / texel_px).ceil();
        // Far from the world's origin, rounding could slide the picture off an edge.
        let slide_px =
            (from_corner_px - offset * texel_px).clamp(-Vec2::splat(texel_px), Vec2::ZERO);
        let to_window = Projection::new(texel_px, area_px.min + slide_px, false);
        // A rotated world is turned on the picture, so that its pixels stay upright.
        let in_texels = |warp| to_window.to_affine().inverse() * warp * to_window.to_affine();
        let warp = projection.warp.map(in_texels);
        Self {
            to_window,
            from_world: Projection { scale: zoom.min(1.0), offset_px: offset, warp, ..projection },
            size: (area_px.size() / viewport.scale()).ceil().as_uvec2() + 1,
            scissor_px,
        }
    }

    /// The texels that show through the scissor, or that sharp filtering blends with those.
    pub fn scissor_texels(&self) -> Rect {
        let Rect { min, max } = self.to_window.world_from_window_rect(self.scissor_px.grown(1.0));
        let whole = Rect::from_corner(Vec2::ZERO, self.size.as_vec2());
        Rect { min: min.floor(), max: max.ceil() }.intersection(whole)
    }
}
