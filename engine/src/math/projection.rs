//! The mapping from the world to a window's pixels, and snapping to those.

use glam::{Affine2, Mat2, Vec2};

use super::Rect;

/// Added before rounding down. It is just under a half, so that the many positions that lie on a
/// half pixel all round the same way despite float error. The shader has the same value.
pub(crate) const SNAP_BIAS: f32 = 0.497;

pub(crate) fn snap(position_px: Vec2) -> Vec2 {
    (position_px + SNAP_BIAS).floor()
}

/// A camera and a viewport combined: `window = warp * (world * scale + offset_px)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Projection {
    pub scale: f32,
    pub offset_px: Vec2,
    pub snapping: bool,
    /// Any turn, stretch or skew. It comes after snapping, so tiles still meet.
    pub warp: Option<Affine2>,
}

impl Projection {
    pub const fn new(scale: f32, offset_px: Vec2, snapping: bool) -> Self {
        Self { scale, offset_px, snapping, warp: None }
    }

    /// False if the camera's zoom is not positive or a value is not finite. It then shows nothing.
    pub fn is_valid(self) -> bool {
        self.scale.is_normal()
            && self.scale > 0.0
            && self.offset_px.is_finite()
            && self.warp.is_none_or(is_invertible)
    }

    /// Whether nearest sampling would make art pixels uneven.
    pub fn is_fractional(self) -> bool {
        self.scale.fract() != 0.0
    }

    pub fn snap(self, position_px: Vec2) -> Vec2 {
        if self.snapping { snap(position_px) } else { position_px }
    }

    pub fn window_from_world(self, position: Vec2) -> Vec2 {
        let upright_px = position * self.scale + self.offset_px;
        self.warp.map_or(upright_px, |warp| warp.transform_point2(upright_px))
    }

    #[inline]
    pub fn world_from_window(self, position_px: Vec2) -> Vec2 {
        let upright_px =
            self.warp.map_or(position_px, |it| it.inverse().transform_point2(position_px));
        (upright_px - self.offset_px) / self.scale
    }

    /// The box around what `area_px` shows.
    pub fn world_from_window_rect(self, area_px: Rect) -> Rect {
        let Rect { min, max } = self.unwarped(area_px);
        Rect { min: (min - self.offset_px) / self.scale, max: (max - self.offset_px) / self.scale }
    }

    /// The box around an area once it is warped.
    pub fn warped(self, upright_px: Rect) -> Rect {
        self.warp.map_or(upright_px, |warp| upright_px.transformed(warp))
    }

    /// The box around all that the warp takes into `area_px`.
    pub fn unwarped(self, area_px: Rect) -> Rect {
        self.warp.map_or(area_px, |warp| area_px.transformed(warp.inverse()))
    }

    /// From the world to the window.
    pub fn to_affine(self) -> Affine2 {
        let upright = Affine2::from_mat2_translation(Mat2::IDENTITY * self.scale, self.offset_px);
        self.warp.map_or(upright, |warp| warp * upright)
    }

    /// The projection of what `transform` takes to the world.
    pub fn transformed(self, transform: Affine2) -> Self {
        let offset_px = self.offset_px + self.snap(transform.translation * self.scale);
        let [xx, xy, yx, yy] = transform.matrix2.to_cols_array();
        if (xy, yx) == (0.0, 0.0) && xx == yy && xx > 0.0 {
            return Self { scale: self.scale * xx, offset_px, ..self };
        }
        // Rounded to 12 bits, or a turning text would be rasterised at a new size in every frame.
        let stretch = f32::from_bits(max_stretch(transform).to_bits().wrapping_add(0x400) & !0x7ff);
        let own = Affine2::from_mat2_translation(transform.matrix2 / stretch, offset_px);
        let warp = Some(self.warp.map_or(own, |warp| warp * own));
        Self { scale: self.scale * stretch, offset_px: Vec2::ZERO, warp, ..self }
    }

    /// The same picture, moved in the window.
    pub fn moved(self, by_px: Vec2) -> Self {
        match self.warp {
            Some(warp) => Self { warp: Some(Affine2::from_translation(by_px) * warp), ..self },
            None => Self { offset_px: self.offset_px + by_px, ..self },
        }
    }
}

pub(crate) fn is_invertible(transform: Affine2) -> bool {
    transform.is_finite() && transform.matrix2.determinant().is_normal()
}

/// The length of the longer of its axes.
pub(crate) fn max_stretch(transform: Affine2) -> f32 {
    transform.x_axis.length().max(transform.y_axis.length())
}
