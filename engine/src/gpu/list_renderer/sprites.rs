//! Prepares the draw call of one batch of sprites or shapes.

use glam::{UVec2, Vec2};

use super::{ListRenderer, RenderJob};
use crate::draw::batch::{Filter, Source, SpriteBatch};
use crate::draw::layer::Shading;
use crate::draw::shader::source::ShaderKind;
use crate::gpu::draw_call::{DrawCall, SpriteCall};
use crate::gpu::encoder::FrameEncoder;
use crate::gpu::stages::Stages;
use crate::gpu::stages::scene::Scene;
use crate::gpu::stages::shading::{Inputs, ShadedCall};
use crate::gpu::stages::sprite::{Geometry, Variant, ViewUniform};
use crate::math::projection::Projection;
use crate::math::{Blend, Rect, Viewport};

/// A texture that sprites are drawn on.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub size: UVec2,
    pub format: wgpu::TextureFormat,
    /// Where its texels lie in the window. It is never warped.
    pub to_window: Projection,
    /// The part of the window in which it is shown.
    pub shown_px: Rect,
    pub is_mask: bool,
}

impl Surface {
    pub fn window(viewport: &Viewport, format: wgpu::TextureFormat) -> Self {
        let to_window = Projection::new(1.0, Vec2::ZERO, false);
        Self {
            size: viewport.window_size(),
            format,
            to_window,
            shown_px: viewport.area_px(),
            is_mask: false,
        }
    }
}

impl ListRenderer {
    pub(super) fn sprite_call(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        job @ RenderJob { list, .. }: RenderJob<'_>,
        batch: &SpriteBatch,
        surface: Surface,
    ) -> DrawCall {
        let (geometry, gaps) = match batch.source {
            Source::Swarm(index) => (Geometry::Swarm, list.swarms[index].data.gaps),
            _ if batch.has_shapes => (Geometry::Shapes, 0),
            _ => (Geometry::Sprites, 0),
        };
        encoder.stats.sprites += batch.instances.len() - gaps;
        let Shading { material, lighting, mask, blend } = batch.view.shading;
        let multiplies_alpha = surface.is_mask && blend == Blend::Multiply;
        let variant = Variant { geometry, format: surface.format, blend, multiplies_alpha };
        // Only the averaging shader lets a material or a triangle read all the pieces of an image.
        let reads_pieces = list.kinds.has_pieces && (material.is_some() || batch.has_shapes);
        let filter = if reads_pieces { Filter::Averaged } else { batch.filter };
        // Averaging and shapes borrow the shaded pipeline, even with no shading.
        let is_plain = material.or(lighting).or(mask).is_none() && !batch.has_shapes;
        let (pipeline, shading) = if is_plain && filter != Filter::Averaged {
            (stages.sprites.unshaded(encoder.device, variant, filter != Filter::Nearest), None)
        } else {
            let call = self.shaded_call(job, batch, surface, filter, variant);
            let (pipeline, binding) = stages.shade(encoder, &mut self.shading, list, call);
            (pipeline, Some(binding))
        };
        let mut view = ViewUniform::new(batch.view.projection, surface.size);
        view.flags |= if surface.is_mask { ViewUniform::NEVER_ADDS } else { 0 };
        let call = stages.sprites.call(&mut self.sprites, list, view, batch, pipeline);
        DrawCall::Sprites(SpriteCall { shading, ..call })
    }

    fn shaded_call(
        &self,
        RenderJob { list, viewport, .. }: RenderJob<'_>,
        SpriteBatch { view, has_shapes, has_normals, .. }: &SpriteBatch,
        Surface { to_window, shown_px, .. }: Surface,
        filter: Filter,
        variant: Variant,
    ) -> ShadedCall {
        let Shading { material, lighting, mask, .. } = view.shading;
        let has_margin = list.materials.margin(material) > 0.0;
        let mut scene = Scene::of_sprites(list, viewport, view.projection, to_window, has_margin);
        let mut inputs = Inputs { is_nearest: true, ..Inputs::default() };
        let light = lighting.map(|index| &self.lights[index as usize]);
        if let Some(light) = light {
            scene.set_light(&light.plan, to_window);
            inputs.is_nearest = scene.reads_whole_texels();
            for (input, map) in inputs.pictures.iter_mut().zip(&light.maps) {
                *input = Some(map.view.clone());
            }
        }
        if let Some(index) = mask {
            scene.set_mask(&self.plan.masks()[index as usize], to_window);
            let centers = to_window.world_from_window_rect(shown_px.grown(-0.5));
            scene.shown_px = [centers.min, centers.max];
            inputs.mask = self.pictures.mask(index);
        }
        let kind = ShaderKind::Sprites {
            filter,
            has_shapes: *has_shapes,
            has_mask: mask.is_some(),
            has_bright_light: light.is_some_and(|light| light.plan.max_brightness > 1.0),
            has_normals: *has_normals && light.is_some(),
        };
        ShadedCall { kind, variant, material, scene, inputs }
    }
}
