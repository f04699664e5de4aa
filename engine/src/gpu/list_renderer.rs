//! Renders one draw list: plans it, uploads it, prepares its draw calls and records them.

use std::ops::Range;

use super::draw_call::{CallContext, DrawCall, PassOutput};
use super::encoder::FrameEncoder;
use super::resources::RenderTexture;
use super::stages::Stages;
use super::stages::light::{LightBuffers, LightStage};
use super::stages::shading::{Scene, ShadingBuffers, ShadingStage};
use super::stages::sprite::SpriteBuffers;
use super::stages::text::TextStage;
use crate::draw::DrawList;
use crate::draw::batcher::{Batch, Filter, PlanInput};
use crate::draw::layer::Shading;
use crate::draw::plan::Plan;
use crate::draw::shader::program::ShaderKind;
use crate::error::Error;
use crate::image::atlas::Atlas;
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
    /// Up to two textures. Each screen pass reads one and draws on the other, or on the target.
    ping_pong: Vec<RenderTexture>,
    /// Empty between frames, so that it keeps no buffer or window image alive.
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
            ping_pong: Vec::new(),
            calls: Vec::new(),
        }
    }

    /// Sorts and batches a list. It can add glyphs to `atlas`, so update the GPU's copy after it.
    pub fn plan(
        &mut self,
        list: &DrawList,
        viewport: &Viewport,
        atlas: &mut Atlas,
        text: &mut TextSystem,
    ) {
        self.plan.rebuild(PlanInput { list, viewport, atlas, text });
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
            clear_color: if viewport.has_bars() { list.bars } else { list.background },
            views: &self.sprites.view_group,
            atlas: &stages.sprites.atlas.bind_group,
            shading: &self.shading,
            text: text_stage,
            list_index,
        };
        context.record(encoder, &first_output, &self.calls);
        encoder.stats.draw_calls += self.calls.len();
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
        self.lights.truncate(list.lightings.len() + SPARE_LIGHT_MAPS);
        let is_lit = |batch: &Batch| matches!(batch, Batch::Sprites(it) if it.view.shading.lighting.is_some());
        if !self.plan.batches().iter().any(is_lit) {
            return Ok(());
        }
        for (index, lighting) in list.lightings.iter().enumerate() {
            if index == self.lights.len() {
                self.lights.push(LightBuffers::new(encoder.device));
            }
            let stage = stages.lights.get_or_insert_with(|| LightStage::new(encoder.device));
            let lights = &list.lights[lighting.lights.clone()];
            stage.draw(encoder, &mut self.lights[index], lighting, lights, viewport)?;
        }
        Ok(())
    }

    /// Turns each batch of the plan into a draw call. Returns what the first pass draws on.
    fn prepare_calls(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        Stages { sprites, shading, .. }: &mut Stages,
        RenderJob { list, viewport, target, is_last_in_frame, .. }: RenderJob<'_>,
    ) -> PassOutput {
        let FrameEncoder { device, queue, .. } = *encoder;
        let batches = self.plan.batches();
        let screen_passes = batches.iter().filter(|it| matches!(it, Batch::Screen(_))).count();
        for index in 0..screen_passes.min(2) {
            if index == self.ping_pong.len() {
                self.ping_pong.push(RenderTexture::new(device, self.format));
            }
            self.ping_pong[index].resize(device, viewport.window_size());
        }
        let output_of = |pass: usize| {
            let is_last = pass == screen_passes;
            let texture = if is_last { target } else { &self.ping_pong[pass % 2].view };
            PassOutput { texture: texture.clone(), is_last_in_frame: is_last && is_last_in_frame }
        };
        // `input` is the texture that the shader samples: a light map, or the previous pass.
        let mut shade = |kind, material: Option<u32>, scene, input: Option<&wgpu::TextureView>| {
            let stage = shading.get_or_insert_with(|| ShadingStage::new(device, queue));
            let (program, uniforms) = material.map(|index| list.materials.get(index)).unzip();
            let pipeline = stage.pipeline(device, sprites, program, kind, self.format);
            let input = input.unwrap_or(&stage.white);
            (pipeline, self.shading.push(input, &scene, uniforms.unwrap_or_default()))
        };

        let mut pass = 0;
        self.text_batches.clear();
        for batch in batches {
            self.calls.push(match batch {
                Batch::Sprites(batch) => {
                    encoder.stats.sprites += batch.instances.len();
                    let mut call = sprites.call(&mut self.sprites, list, viewport, batch);
                    let Shading { material, lighting } = batch.view.shading;
                    // Averaging is rare, so plain sprites borrow the shaded pipeline for it. Only
                    // that variant lets a material read the other pieces of its image.
                    let is_averaged = batch.filter == Filter::Averaged
                        || (list.kinds.has_pieces && material.is_some());
                    if batch.view.shading != Shading::PLAIN || is_averaged {
                        let light = lighting.map(|it| &self.lights[it as usize]);
                        let scene = Scene::new(list, viewport, light.map(|light| &light.plan));
                        let light_map = light.map(|light| &light.light_map.view);
                        let kind = ShaderKind::Sprites { is_averaged };
                        let (pipeline, binding) = shade(kind, material, scene, light_map);
                        (call.pipeline, call.shading) = (pipeline, Some(binding));
                    }
                    DrawCall::Sprites(call)
                }
                Batch::Texts(texts) => {
                    self.text_batches.push(texts.clone());
                    DrawCall::Text(self.text_batches.len() - 1)
                }
                Batch::Screen(material) => {
                    let (scene, input) =
                        (Scene::new(list, viewport, None), output_of(pass).texture);
                    let (pipeline, shading) =
                        shade(ShaderKind::Screen, Some(*material), scene, Some(&input));
                    pass += 1;
                    DrawCall::ScreenPass { pipeline, shading, output: output_of(pass) }
                }
            });
        }
        output_of(0)
    }
}
