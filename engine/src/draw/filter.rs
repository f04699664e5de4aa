//! Picks the cheapest fragment shader that draws some sprites correctly.

use glam::Vec2;

use super::batch::Filter;
use super::batcher::PlanInput;
use super::instance::Instance;
use crate::image::Image;
use crate::image::atlas::{Sharpness, Slot};
use crate::math::projection::Projection;

/// A sharp target that is this near its own size is drawn one to one. The shader has the same value.
pub(crate) const ONE_TO_ONE_PX: f32 = 0.51;

impl PlanInput<'_> {
    /// At a whole scale with nearest sampling, as is usual, it does not look at the sprites.
    pub(super) fn filter<'a>(
        &self,
        mut sprites: impl Iterator<Item = &'a Instance>,
        at: Projection,
    ) -> Filter {
        let is_fractional = at.is_fractional();
        let is_blended = is_fractional || self.list.kinds.has_linear;
        let is_averaged = |sprite: &Instance| {
            let Some(image) = sprite.shown_image() else { return false };
            if sprite.is_shape() {
                // Only the shader knows how far a triangle's image is shrunk.
                return image != Image::WHITE.id && (at.scale < 1.0 || sprite.is_linear());
            }
            let slot = self.atlas.slots().get(image.slot());
            let Some(Slot { entry: Some(entry), sharpness, .. }) = slot else { return false };
            let (own, drawn) = (entry.region.full_size.as_vec2(), sprite.size.abs() * at.scale);
            let is_copy = || {
                *sharpness != Sharpness::Plain
                    && at.snapping
                    && own.abs_diff_eq(drawn, ONE_TO_ONE_PX)
            };
            drawn.cmplt(own - 0.01).any()
                && drawn.cmpgt(Vec2::ZERO).all()
                && (is_fractional || sprite.is_linear() || *sharpness == Sharpness::Oversized)
                && !is_copy()
        };
        let may_average = is_blended || self.list.kinds.has_thin_fill || self.atlas.has_oversized;
        if may_average && sprites.any(is_averaged) {
            Filter::Averaged
        } else if is_blended {
            Filter::Blended
        } else {
            Filter::Nearest
        }
    }
}
