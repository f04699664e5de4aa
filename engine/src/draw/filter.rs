//! Picks the cheapest fragment shader that draws some sprites correctly.

use glam::Vec2;

use super::batch::{Filter, ResolvedView, SpriteBatch};
use super::batcher::PlanInput;
use super::instance::Instance;
use crate::image::Image;
use crate::image::atlas::{Sharpness, Slot};
use crate::math::projection::Projection;

/// A sharp target that is this near its own size is drawn one to one. The shader has the same value.
pub(crate) const ONE_TO_ONE_PX: f32 = 0.51;

impl PlanInput<'_> {
    /// Gives `batch` the shader that `sprites` need. They may be one of each kind that it holds.
    pub(super) fn with_shader_for<'a>(
        &self,
        sprites: impl Iterator<Item = &'a Instance> + Clone,
        batch: SpriteBatch,
    ) -> SpriteBatch {
        let filter = self.filter(sprites.clone(), batch.view.projection);
        SpriteBatch { filter, has_normals: self.has_normals(sprites, &batch.view), ..batch }
    }

    /// Whether any is lit through a normal map.
    pub(super) fn has_normals<'a>(
        &self,
        mut sprites: impl Iterator<Item = &'a Instance>,
        view: &ResolvedView,
    ) -> bool {
        let has_own = |sprite: &Instance| {
            let slot = sprite.shown_image().and_then(|it| self.atlas.slots().get(it.slot()));
            slot.is_some_and(|slot| slot.normals.is_some())
        };
        view.shading.lighting.is_some() && self.atlas.has_normals && sprites.any(has_own)
    }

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
