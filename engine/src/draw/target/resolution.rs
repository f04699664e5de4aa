//! How many real pixels a render target has. A sharp one follows the window's scale.

use glam::Vec2;

use crate::image::Image;
use crate::image::atlas::{Atlas, Sharpness};
use crate::math::Viewport;

pub(super) struct Resolution {
    image: Image,
    pub viewport: Viewport,
    /// `None` for a target that is not sharp.
    max_scale: Option<f32>,
    /// The highest scale that it has had since it was last painted from blank.
    peak_scale: f32,
    /// A target that has been added to cannot be redrawn, so it keeps its peak scale. A spell in a
    /// small window would otherwise lose its detail for good.
    keeps_peak: bool,
}

impl Resolution {
    pub fn new(image: Image, max_scale: Option<f32>) -> Self {
        let viewport = Viewport::filling(image.size().as_uvec2(), 1.0);
        Self { image, viewport, max_scale, peak_scale: 0.0, keeps_peak: false }
    }

    /// Notes a painting. Returns whether that resized the target, which loses its pixels.
    pub fn painted(&mut self, atlas: &mut Atlas, window_scale: f32, is_addition: bool) -> bool {
        self.keeps_peak = is_addition;
        if !is_addition {
            self.forget_peak();
        }
        self.follow(atlas, window_scale)
    }

    pub fn forget_peak(&mut self) {
        self.peak_scale = 0.0;
    }

    /// Returns whether the target was resized, which loses its pixels.
    pub fn follow(&mut self, atlas: &mut Atlas, window_scale: f32) -> bool {
        let Some(max) = self.max_scale else { return false };
        // Past the maximum, use the scale divided by a whole number, so that texels stay even.
        let natural = window_scale / (window_scale / max).ceil();
        self.peak_scale = self.peak_scale.max(natural);
        let scale = if self.keeps_peak { self.peak_scale } else { natural };
        let sharpness = if scale > natural { Sharpness::Oversized } else { Sharpness::Sharp };
        atlas.set_sharpness(self.image, sharpness);
        if scale == self.viewport.scale() {
            return false;
        }
        let size = (self.image.size() * scale).round().max(Vec2::ONE).as_uvec2();
        match atlas.add_blank(size, size) {
            Ok(resized) => {
                atlas.replace(self.image, resized);
                self.viewport = Viewport::filling(size, scale);
                true
            }
            Err(cause) => {
                log::warn!("a sharp target keeps its resolution: {cause}");
                self.max_scale = None;
                false
            }
        }
    }
}
