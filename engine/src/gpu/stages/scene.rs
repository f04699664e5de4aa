//! What a shaded draw call knows of the screen, the world, its light map and its mask.

use bytemuck::Zeroable;
use glam::{Affine2, Vec2};

use crate::draw::DrawList;
use crate::draw::batch::MaskPicture;
use crate::draw::light::plan::LightPlan;
use crate::math::projection::Projection;
use crate::math::{Rect, Viewport};

/// It must match `SprightlyScene` in `prelude.wgsl`, which describes the fields. Pixels are those
/// of the texture that is drawn on.
#[derive(Clone, Copy, Debug, bytemuck::Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Scene {
    pub logical_from_px: [Vec2; 2],
    pub mask_from_px: [Vec2; 2],
    pub light_from_px: [Vec2; 2],
    pub world_from_px: [Vec2; 2],
    pub area: [Vec2; 2],
    pub source_px: [Vec2; 2],
    pub original_px: [Vec2; 2],
    pub shown_px: [Vec2; 2],
    pub light_offset: Vec2,
    pub world_offset: Vec2,
    pub mask_size: Vec2,
    pub beyond_mask: f32,
    pub max_brightness: f32,
    pub px_per_unit: f32,
    pub seconds: f32,
    pub has_hard_light: u32,
    pub has_margin: u32,
}

impl Scene {
    /// For a pass over `area` of the logical screen, or over all of it.
    pub fn of_screen(list: &DrawList, viewport: &Viewport, area: Option<Rect>) -> Self {
        let (scale, corner_px) = (viewport.scale(), viewport.area_px().min);
        let area_px = viewport.scissor_px(area);
        let size = if area.is_some() { area_px.size() / scale } else { viewport.screen().size() };
        Self {
            logical_from_px: [Vec2::ONE / scale, -corner_px / scale],
            area: [(area_px.min - corner_px) / scale, size],
            source_px: [area_px.min, size * scale],
            original_px: [area_px.min, size * scale],
            shown_px: [area_px.min, area_px.max],
            seconds: list.time.as_secs_f32(),
            ..Self::zeroed()
        }
    }

    /// For sprites that `projection` puts on a texture, which `to_window` lays in the window.
    pub fn of_sprites(
        list: &DrawList,
        viewport: &Viewport,
        projection: Projection,
        to_window: Projection,
        has_margin: bool,
    ) -> Self {
        let screen = Self::of_screen(list, viewport, None);
        let [scale, offset] = screen.logical_from_px;
        let (world_from_px, world_offset) = split(projection.to_affine().inverse());
        Self {
            logical_from_px: [scale * to_window.scale, scale * to_window.offset_px + offset],
            world_from_px,
            world_offset,
            px_per_unit: projection.scale,
            has_margin: has_margin.into(),
            ..screen
        }
    }

    pub fn set_light(&mut self, light: &LightPlan, to_window: Projection) {
        (self.light_from_px, self.light_offset) =
            split(light.texel_from_px * to_window.to_affine());
        self.max_brightness = light.max_brightness;
        self.has_hard_light = (light.map.bands > 0.0).into();
    }

    pub fn set_mask(&mut self, mask: &MaskPicture, to_window: Projection) {
        self.mask_from_px = [Vec2::splat(to_window.scale), to_window.offset_px - mask.area_px.min];
        self.mask_size = mask.area_px.size();
        self.beyond_mask = mask.is_open_beyond.into();
    }

    /// Whether the light map is read only at the centres of its texels, which needs no filtering.
    pub fn reads_whole_texels(&self) -> bool {
        let ([across, down], offset) = (self.light_from_px, self.light_offset);
        self.has_hard_light != 0
            || (across.abs_diff_eq(Vec2::X, 1e-6)
                && down.abs_diff_eq(Vec2::Y, 1e-6)
                && offset.abs_diff_eq(offset.round(), 1e-3))
    }
}

/// Its columns and its offset.
pub(super) fn split(transform: Affine2) -> ([Vec2; 2], Vec2) {
    ([transform.x_axis, transform.y_axis], transform.translation)
}
