use glam::{Affine2, Mat2, UVec2, Vec2, uvec2};

use super::projection::{Projection, snap};
use super::{Camera, Rect};

/// How the logical screen is enlarged to fill a window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Scaling {
    /// By the largest whole number that fits. In a window that is too small, it shrinks to fit.
    #[default]
    Whole,
    /// As large as fits. Art pixels stay even: at most one screen pixel is mixed at each edge.
    Fit,
    /// As [`Fit`](Self::Fit), and the logical screen then grows wider or taller to fill the window.
    /// The logical size is the least that the game gets, so lay out from `Frame::screen`.
    Expand,
}

/// Where the logical screen sits in a window, and the conversions that follow from it.
///
/// Window positions are real pixels, logical positions are art pixels on the screen, and world
/// positions are what a [`Camera`] looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    window_size: UVec2,
    logical_size: Vec2,
    scale: f32,
    area_px: Rect,
}

impl Viewport {
    /// Centres `logical_size` in `window_size`, with bars around it unless it expands. A size of
    /// 0 counts as 1.
    pub fn letterboxed(window_size: UVec2, logical_size: UVec2, scaling: Scaling) -> Self {
        let window_size = window_size.max(UVec2::ONE);
        let logical_size = logical_size.max(UVec2::ONE).as_vec2();
        let fit = (window_size.as_vec2() / logical_size).min_element();
        if scaling == Scaling::Expand {
            let filling = Self::filling(window_size, fit);
            // Float error must not leave the screen a hair short of the logical size.
            return Self { logical_size: filling.logical_size.max(logical_size), ..filling };
        }
        let scale = if scaling == Scaling::Whole && fit >= 1.0 { fit.floor() } else { fit };
        let size = (logical_size * scale).round().clamp(Vec2::ONE, window_size.as_vec2());
        let corner = ((window_size.as_vec2() - size) / 2.0).floor();
        Self { window_size, logical_size, scale, area_px: Rect::from_corner(corner, size) }
    }

    /// Fills the window, at `scale_factor` real pixels to a logical one.
    pub fn filling(window_size: UVec2, scale_factor: f32) -> Self {
        let window_size = window_size.max(UVec2::ONE);
        let scale = if scale_factor.is_normal() && scale_factor > 0.0 { scale_factor } else { 1.0 };
        let size = window_size.as_vec2();
        let area_px = Rect::from_corner(Vec2::ZERO, size);
        Self { window_size, logical_size: size / scale, scale, area_px }
    }

    /// One real pixel to each logical one.
    pub fn unscaled(width: u32, height: u32) -> Self {
        Self::filling(uvec2(width, height), 1.0)
    }

    /// The window's size in real pixels.
    pub fn window_size(&self) -> UVec2 {
        self.window_size
    }

    /// The logical screen, whose top-left corner is the origin.
    pub fn screen(&self) -> Rect {
        Rect::from_corner(Vec2::ZERO, self.logical_size)
    }

    /// The part of the window between the bars, in real pixels.
    pub fn area_px(&self) -> Rect {
        self.area_px
    }

    /// How many real pixels one logical pixel covers.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// The logical position of a window position, or `None` over the bars or outside the window.
    pub fn logical_from_window(&self, position_px: Vec2) -> Option<Vec2> {
        self.area_px.contains(position_px).then(|| (position_px - self.area_px.min) / self.scale)
    }

    /// The window position of a logical position.
    pub fn window_from_logical(&self, position: Vec2) -> Vec2 {
        self.area_px.min + position * self.scale
    }

    /// The world position that `camera` shows at a logical position.
    pub fn world_from_logical(&self, camera: Camera, position: Vec2) -> Vec2 {
        self.projection(camera).world_from_window(self.window_from_logical(position))
    }

    /// The logical position at which `camera` shows a world position.
    pub fn logical_from_world(&self, camera: Camera, position: Vec2) -> Vec2 {
        (self.projection(camera).window_from_world(position) - self.area_px.min) / self.scale
    }

    /// The part of the world that `camera` shows, or the box around that if it is rotated.
    pub fn visible_world(&self, camera: Camera) -> Rect {
        self.projection(camera).world_from_window_rect(self.scissor_px(camera.area))
    }

    pub(crate) fn has_bars(&self) -> bool {
        self.area_px.size() != self.window_size.as_vec2()
    }

    pub(crate) fn projection(&self, camera: Camera) -> Projection {
        let scale = whole_if_near(self.scale * camera.zoom);
        let mut projection = Projection::new(scale, Vec2::ZERO, camera.snapping);
        let mut followed_px = camera.followed * scale;
        if camera.is_art && self.scale > 1.0 {
            let texels = projection.snap(camera.followed * camera.zoom.min(1.0));
            let on_art_grid = texels * self.scale * camera.zoom.max(1.0);
            followed_px = Vec2::select(camera.holds_sprite, on_art_grid, followed_px);
        }
        let area = camera.area.unwrap_or(self.screen());
        let anchor_px = self.area_px.min
            + snap(area.min * self.scale)
            + projection.snap(camera.anchor * area.size() * self.scale);
        projection.offset_px = anchor_px - projection.snap(followed_px)
            + projection.snap((camera.followed - camera.position) * scale);
        if camera.radians != 0.0 {
            let turn = Mat2::from_angle(-camera.radians);
            projection.warp =
                Some(Affine2::from_mat2_translation(turn, anchor_px - turn * anchor_px));
        } else if let Some(bounds) = camera.bounds.filter(|_| camera.snapping) {
            projection.offset_px += self.gap_px(camera, bounds, projection.offset_px);
        }
        projection
    }

    /// How far to move the world so that snapping leaves no gap between `bounds` and the screen's edge.
    fn gap_px(&self, camera: Camera, bounds: Rect, offset_px: Vec2) -> Vec2 {
        let grid_px = if camera.is_art { self.scale * camera.zoom.max(1.0) } else { 1.0 };
        let edge_px = |edge: Vec2| snap(edge * (self.scale * camera.zoom / grid_px)) * grid_px;
        let shown_px = self.scissor_px(camera.area).moved(-offset_px);
        let least = (shown_px.max - edge_px(bounds.max)).ceil();
        let most = (shown_px.min - edge_px(bounds.min)).floor();
        let gap = Vec2::ZERO.max(least).min(most);
        // A wider gap is not from snapping: the bounds are too small, or it has moved on since.
        let is_snapping = least.cmple(most) & gap.abs().cmple(Vec2::splat(grid_px + 1.0));
        Vec2::select(is_snapping, gap, Vec2::ZERO)
    }

    /// Converts a logical clip to a scissor rectangle in whole pixels, always inside the window.
    pub(crate) fn scissor_px(&self, clip: Option<Rect>) -> Rect {
        let Some(clip) = clip else { return self.area_px };
        if clip.is_empty() {
            return Rect::from_corner(self.area_px.min, Vec2::ZERO);
        }
        let snapped = Rect { min: snap(clip.min * self.scale), max: snap(clip.max * self.scale) };
        snapped.moved(self.area_px.min).intersection(self.area_px)
    }
}

/// A zoom of `whole / scale` must give that whole scale, which float error can miss by a last digit.
fn whole_if_near(scale: f32) -> f32 {
    let whole = scale.round();
    if (scale - whole).abs() <= 2.0 * f32::EPSILON * whole { whole } else { scale }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zoom_that_undoes_a_fractional_scale_gives_a_whole_one() {
        for height in 400..1400 {
            let viewport =
                Viewport::letterboxed(uvec2(2560, height), uvec2(640, 360), Scaling::Fit);
            for whole in 1..8 {
                let camera = Camera::SCREEN.zoom(whole as f32 / viewport.scale());
                assert!(!viewport.projection(camera).is_fractional(), "{height} {whole}");
            }
        }
    }

    #[test]
    fn an_expanding_screen_fills_any_window_and_is_never_under_the_logical_size() {
        for (window, scale, screen) in [
            ((1280, 720), 2.0, (640.0, 360.0)),
            ((1280, 800), 2.0, (640.0, 400.0)),
            ((3440, 1440), 4.0, (860.0, 360.0)),
            ((800, 1000), 1.25, (640.0, 800.0)),
        ] {
            let viewport = Viewport::letterboxed(window.into(), uvec2(640, 360), Scaling::Expand);
            assert_eq!((viewport.scale(), viewport.screen().size()), (scale, screen.into()));
            assert!(!viewport.has_bars());
        }
    }
}
