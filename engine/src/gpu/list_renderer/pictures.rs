//! The passes that come before a list's own: its masks, and its pictures at art resolution.

use std::ops::Range;

use super::sprites::Surface;
use super::{ListRenderer, RenderJob};
use crate::draw::batch::{ArtBatch, MaskPicture};
use crate::error::Error;
use crate::gpu::draw_call::{CallContext, DrawCall, PassOutput};
use crate::gpu::encoder::FrameEncoder;
use crate::gpu::resources::{RGBA, RenderTexture};
use crate::gpu::stages::Stages;
use crate::gpu::stages::art::{ArtPicture, ArtStage};
use crate::gpu::stages::sprite::ViewUniform;
use crate::math::Color;
use crate::math::projection::Projection;

/// How many of each kind of texture are kept for reuse in a frame that needs fewer.
const SPARES: usize = 2;
/// A mask's texture is a multiple of this a side, so that it serves as the mask moves and grows.
const MASK_STEP_PX: u32 = 64;
/// For all the masks of a list: 512 MiB, or 64 that fill a 1080p screen.
const MAX_MASK_PIXELS: u64 = 1 << 27;

#[derive(Default)]
pub(super) struct Pictures {
    /// `None` for a mask that covers no pixel.
    masks: Vec<Option<RenderTexture>>,
    art: Vec<ArtPicture>,
    art_in_use: usize,
    /// Each with its range of `calls`. Both are empty between frames.
    passes: Vec<(PassOutput, Range<usize>)>,
    calls: Vec<DrawCall>,
}

impl Pictures {
    pub fn mask(&self, index: u32) -> Option<wgpu::TextureView> {
        self.masks[index as usize].as_ref().map(|texture| texture.view.clone())
    }

    pub fn record(&mut self, encoder: &mut FrameEncoder<'_>, context: &CallContext<'_>) {
        for (output, calls) in self.passes.drain(..) {
            context.record(encoder, &output, &self.calls[calls]);
        }
        self.calls.clear();
        self.art.truncate(std::mem::take(&mut self.art_in_use) + SPARES);
    }
}

impl ListRenderer {
    pub(super) fn prepare_masks(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        job: RenderJob<'_>,
    ) -> Result<(), Error> {
        let max_side = encoder.device.limits().max_texture_dimension_2d;
        let size_of = |mask: &MaskPicture| {
            let size = mask.area_px.size().as_uvec2();
            size.map(|side| side.next_multiple_of(MASK_STEP_PX).min(max_side))
        };
        let count = self.plan.masks().len();
        let pixels: u64 =
            self.plan.masks().iter().map(|it| u64::from(size_of(it).element_product())).sum();
        if pixels > MAX_MASK_PIXELS {
            let cause =
                format!("{count} masks take {pixels} pixels, and the limit is {MAX_MASK_PIXELS}");
            return Err(Error::Gpu { cause });
        }
        self.pictures.masks.resize_with(count + SPARES, || None);
        for index in 0..count {
            let (mask, texture) =
                (self.plan.masks()[index].clone(), &mut self.pictures.masks[index]);
            if mask.area_px.is_empty() {
                *texture = None;
                continue;
            }
            let size = size_of(&mask);
            texture.take_if(|texture| texture.size() != size);
            let texture =
                texture.get_or_insert_with(|| RenderTexture::with_size(encoder.device, RGBA, size));
            let output = PassOutput::new(texture.view.clone(), Color::TRANSPARENT);
            let to_window = Projection::new(1.0, mask.area_px.min, false);
            let surface =
                Surface { size, format: RGBA, to_window, shown_px: mask.area_px, is_mask: true };
            self.prepare_picture(encoder, stages, job, mask.sprites, surface, output);
        }
        Ok(())
    }

    /// Prepares the pass that draws a picture at art resolution. Returns the call that enlarges it.
    pub(super) fn art_call(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        job: RenderJob<'_>,
        ArtBatch { grid, sprites, is_first }: ArtBatch,
    ) -> DrawCall {
        let (device, index) = (encoder.device, self.pictures.art_in_use);
        self.pictures.art_in_use += 1;
        let stage = stages.art.get_or_insert_with(|| ArtStage::new(device));
        if index == self.pictures.art.len() {
            self.pictures.art.push(stage.picture(device, grid.size));
        } else if self.pictures.art[index].texture.size() != grid.size {
            self.pictures.art[index] = stage.picture(device, grid.size);
        }
        let picture = &self.pictures.art[index];
        let (view, is_sharp) = (&stages.sprites.view_layout, grid.to_window.is_fractional());
        let placed = ViewUniform::new(grid.to_window, job.viewport.window_size());
        let call = DrawCall::Art {
            pipeline: stage.pipeline(device, view, self.format, is_sharp, !is_first),
            picture: picture.bind_groups[usize::from(is_sharp)].clone(),
            view_offset: self.sprites.push_view(placed),
            scissor_px: grid.scissor_px,
        };
        let clear_color = if is_first { job.list.background } else { Color::TRANSPARENT };
        let output = PassOutput::new(picture.texture.view.clone(), clear_color);
        let surface = Surface {
            size: grid.size,
            format: RGBA,
            to_window: grid.to_window,
            shown_px: grid.scissor_px,
            is_mask: false,
        };
        self.prepare_picture(encoder, stages, job, sprites, surface, output);
        call
    }

    /// `sprites` is a range of the plan's picture batches.
    fn prepare_picture(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        job: RenderJob<'_>,
        sprites: Range<usize>,
        surface: Surface,
        output: PassOutput,
    ) {
        let first_call = self.pictures.calls.len();
        for index in sprites {
            let batch = self.plan.picture_batches()[index].clone();
            let call = self.sprite_call(encoder, stages, job, &batch, surface);
            self.pictures.calls.push(call);
        }
        self.pictures.passes.push((output, first_call..self.pictures.calls.len()));
    }
}
