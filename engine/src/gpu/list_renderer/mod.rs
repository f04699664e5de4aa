//! Renders one draw list: plans it, uploads it, prepares its draw calls and records them.
//!
//! This file gives the order. `sprites.rs` prepares a batch's call, `pictures.rs` the passes that
//! come before the frame's own, and `effects.rs` the passes over the screen.

mod effects;
mod pictures;
mod sprites;

use std::ops::Range;

use self::effects::EffectTextures;
use self::pictures::Pictures;
use self::sprites::Surface;
use crate::draw::DrawList;
use crate::draw::batch::Batch;
use crate::draw::batcher::PlanInput;
use crate::draw::plan::Plan;
use crate::error::Error;
use crate::gpu::draw_call::{CallContext, DrawCall, PassOutput};
use crate::gpu::encoder::FrameEncoder;
use crate::gpu::stages::Stages;
use crate::gpu::stages::light::{LightBuffers, LightStage};
use crate::gpu::stages::shading::ShadingBuffers;
use crate::gpu::stages::sprite::SpriteBuffers;
use crate::gpu::stages::text::TextStage;
use crate::math::Viewport;
use crate::text::system::TextSystem;

/// How many light maps are kept for reuse in a frame that needs fewer.
const SPARE_LIGHT_MAPS: usize = 4;

/// A list, and where to draw it.
#[derive(Clone, Copy)]
pub(super) struct RenderJob<'a> {
    pub list: &'a DrawList,
    pub viewport: &'a Viewport,
    pub target: &'a wgpu::TextureView,
    /// This list's index in its text stage: 0 for the screen, and 0, 1, 2... for the targets.
    pub list_index: usize,
    pub is_last_in_frame: bool,
    /// A texture to copy the finished logical screen to, of that size in real pixels.
    pub capture: Option<&'a wgpu::TextureView>,
}

/// Holds the buffers of one list. wgpu runs all of a frame's uploads before any of its passes, so
/// two lists in one frame cannot share them.
pub(super) struct ListRenderer {
    format: wgpu::TextureFormat,
    plan: Plan,
    /// For each batch of text, which of the texts in the plan it holds.
    text_batches: Vec<Range<usize>>,
    sprites: SpriteBuffers,
    shading: ShadingBuffers,
    lights: Vec<LightBuffers>,
    /// Scratch space: for each of the list's lightings that lights anything, whether that includes
    /// a normal map.
    lights_normals: Vec<Option<bool>>,
    has_warned_of_lights: bool,
    effects: EffectTextures,
    pictures: Pictures,
    /// It is empty between frames, so that it keeps no buffer or window image alive.
    calls: Vec<DrawCall>,
}

impl ListRenderer {
    pub fn new(device: &wgpu::Device, stages: &mut Stages, format: wgpu::TextureFormat) -> Self {
        Self {
            format,
            plan: Plan::default(),
            text_batches: Vec::new(),
            sprites: stages.sprites.new_buffers(device, format),
            shading: ShadingBuffers::new(device),
            lights: Vec::new(),
            lights_normals: Vec::new(),
            has_warned_of_lights: false,
            effects: EffectTextures::default(),
            pictures: Pictures::default(),
            calls: Vec::new(),
        }
    }

    /// Sorts and batches a list. It can add glyphs to `atlas`, so update the GPU's copy after it.
    pub fn plan(&mut self, input: PlanInput<'_>) {
        self.plan.rebuild(input);
    }

    /// Draws the list that was just planned. After [`Error::TextTooLarge`], some text is missing,
    /// but all else has been drawn.
    pub fn render(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        text_stage: &mut TextStage,
        text: &mut TextSystem,
        job: RenderJob<'_>,
    ) -> Result<(), Error> {
        let RenderJob { list, viewport, list_index, .. } = job;
        stages.sprites.upload_instances(encoder, &mut self.sprites, list, &self.plan)?;
        self.draw_light_maps(encoder, stages, job)?;
        self.prepare_masks(encoder, stages, job)?;

        let first_output = self.prepare_calls(encoder, stages, job);
        stages.sprites.upload_views(encoder, &mut self.sprites);
        if let Some(stage) = &stages.shading {
            stage.upload(encoder, &mut self.shading);
        }
        let text_layout = self.plan.text_layout();
        let batches = self.text_batches.iter().map(|texts| text_layout.runs(texts.clone()));
        let glyphs_uploaded = text_stage.upload(encoder, list_index, text, batches, viewport);

        let context = CallContext {
            viewport,
            views: &self.sprites.view_group,
            atlas: &stages.sprites.atlas.bind_group,
            shading: &self.shading,
            text: text_stage,
            list_index,
        };
        self.pictures.record(encoder, &context);
        context.record(encoder, &first_output, &self.calls);
        encoder.stats.texts_scaled += text_layout.texts_scaled;
        encoder.stats.sprites -= usize::from(self.plan.has_backdrop());
        encoder.stats.held_bytes += self.plan.held_bytes(list) + self.sprites.held_bytes();
        self.calls.clear();

        if text_layout.is_incomplete || glyphs_uploaded.is_err() {
            let cause = "the glyphs in view do not fit in their atlas".to_owned();
            return Err(Error::TextTooLarge { cause });
        }
        Ok(())
    }

    fn draw_light_maps(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        RenderJob { list, viewport, .. }: RenderJob<'_>,
    ) -> Result<(), Error> {
        let lightings = &list.lightings.all;
        self.lights.truncate(lightings.len() + SPARE_LIGHT_MAPS);
        self.lights_normals.clear();
        self.lights_normals.resize(lightings.len(), None);
        for batch in self.plan.sprite_batches() {
            if let Some(index) = batch.view.shading.lighting {
                *self.lights_normals[index as usize].get_or_insert(false) |= batch.has_normals;
            }
        }
        for (index, lighting) in lightings.iter().enumerate() {
            let Some(has_normals) = self.lights_normals[index] else { continue };
            while index >= self.lights.len() {
                self.lights.push(LightBuffers::new(encoder.device));
            }
            if lighting.is_camera_unused && !std::mem::replace(&mut self.has_warned_of_lights, true)
            {
                log::warn!(
                    "lights are placed by a camera that draws nothing lit: set the camera before \
                     the lighting, or name it with `Lighting::camera`"
                );
            }
            let (buffers, lights) = (&mut self.lights[index], &list.lightings.lights);
            let (lights, area) = (&lights[lighting.lights.clone()], self.plan.lit_area(index));
            buffers.plan.rebuild(lighting, lights, viewport, area, has_normals);
            stages
                .lights
                .get_or_insert_with(|| LightStage::new(encoder.device))
                .draw(encoder, buffers)?;
        }
        Ok(())
    }

    /// Turns each batch of the plan into a draw call. Returns what the first pass draws on.
    fn prepare_calls(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        job: RenderJob<'_>,
    ) -> PassOutput {
        let effects =
            self.plan.batches().iter().filter(|it| matches!(it, Batch::Effect(..))).count();
        let effects = effects + usize::from(job.capture.is_some());
        let first_output = self.effects.begin(encoder.device, self.format, job, effects);
        let screen = Surface::window(job.viewport, self.format);
        self.text_batches.clear();
        for index in 0..self.plan.batches().len() {
            match self.plan.batches()[index].clone() {
                Batch::Sprites(batch) => {
                    let call = self.sprite_call(encoder, stages, job, &batch, screen);
                    self.calls.push(call);
                }
                Batch::Art(batch) => {
                    let call = self.art_call(encoder, stages, job, batch);
                    self.calls.push(call);
                }
                Batch::Texts(texts) => {
                    self.calls.push(DrawCall::Text(self.text_batches.len()));
                    self.text_batches.push(texts);
                }
                Batch::Effect(effect) => self.prepare_effect(encoder, stages, job, effect),
            }
        }
        if let Some(capture) = job.capture {
            self.prepare_capture(encoder, stages, job, capture);
        }
        self.effects.end();
        first_output
    }
}
