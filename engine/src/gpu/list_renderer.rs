//! Renders one draw list: plans it, uploads it, prepares its draw calls and records them.

use std::ops::Range;

use super::draw_call::{CallContext, DrawCall, PassOutput, SpriteCall};
use super::encoder::FrameEncoder;
use super::resources::{RGBA, RenderTexture};
use super::stages::Stages;
use super::stages::art::{ArtPicture, ArtStage};
use super::stages::light::{LightBuffers, LightStage};
use super::stages::shading::{Scene, ShadingBinding, ShadingBuffers, ShadingStage};
use super::stages::sprite::{SpriteBuffers, Variant, ViewUniform};
use super::stages::text::TextStage;
use crate::draw::DrawList;
use crate::draw::art_grid::ArtGrid;
use crate::draw::batch::{ArtBatch, Batch, Filter, Source, SpriteBatch};
use crate::draw::batcher::PlanInput;
use crate::draw::layer::Shading;
use crate::draw::plan::Plan;
use crate::draw::shader::program::ShaderKind;
use crate::error::Error;
use crate::math::{Color, Viewport};
use crate::text::system::TextSystem;

/// How many light maps are kept for reuse in a frame that needs fewer.
const SPARE_LIGHT_MAPS: usize = 4;
const SPARE_ART_PICTURES: usize = 2;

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
    art_pictures: Vec<ArtPicture>,
    /// These are empty between frames, so that they keep no buffer or window image alive.
    calls: Vec<DrawCall>,
    /// The passes that draw the pictures at art resolution, each with its range of `art_calls`.
    art_passes: Vec<(PassOutput, Range<usize>)>,
    art_calls: Vec<DrawCall>,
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
            art_pictures: Vec::new(),
            calls: Vec::new(),
            art_passes: Vec::new(),
            art_calls: Vec::new(),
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
        for (output, calls) in self.art_passes.drain(..) {
            context.record(encoder, &output, &self.art_calls[calls]);
        }
        context.record(encoder, &first_output, &self.calls);
        encoder.stats.draw_calls += self.calls.len() + self.art_calls.len();
        encoder.stats.texts_scaled += text_layout.texts_scaled;
        encoder.stats.sprites -= usize::from(self.plan.has_backdrop());
        encoder.stats.held_bytes += self.plan.held_bytes(list) + self.sprites.held_bytes();
        self.calls.clear();
        self.art_calls.clear();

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
        let is_lit = |batch: &SpriteBatch| batch.view.shading.lighting.is_some();
        let has_lit = |batch: &Batch| matches!(batch, Batch::Sprites(it) if is_lit(it));
        if !self.plan.batches().iter().any(has_lit) && !self.plan.art_batches().iter().any(is_lit) {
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
        stages: &mut Stages,
        job: RenderJob<'_>,
    ) -> PassOutput {
        let RenderJob { list, viewport, target, is_last_in_frame, .. } = job;
        let batches = self.plan.batches();
        let screen_passes = batches.iter().filter(|it| matches!(it, Batch::Screen(_))).count();
        for index in 0..screen_passes.min(2) {
            if index == self.ping_pong.len() {
                self.ping_pong.push(RenderTexture::new(encoder.device, self.format));
            }
            self.ping_pong[index].resize(encoder.device, viewport.window_size());
        }
        let output_of = |own: &Self, pass: usize| {
            let is_last = pass == screen_passes;
            PassOutput {
                texture: if is_last { target } else { &own.ping_pong[pass % 2].view }.clone(),
                clear_color: clear_color(list, viewport),
                is_last_in_frame: is_last && is_last_in_frame,
            }
        };

        let mut pass = 0;
        self.text_batches.clear();
        for index in 0..batches.len() {
            let call = match self.plan.batches()[index].clone() {
                Batch::Sprites(batch) => {
                    DrawCall::Sprites(self.sprite_call(encoder, stages, job, &batch, None))
                }
                Batch::Art(batch) => self.art_call(encoder, stages, job, batch),
                Batch::Texts(texts) => {
                    self.text_batches.push(texts);
                    DrawCall::Text(self.text_batches.len() - 1)
                }
                Batch::Screen(material) => {
                    let shaded = Shaded {
                        kind: ShaderKind::Screen,
                        variant: Variant { is_swarm: false, format: self.format },
                        material: Some(material),
                        scene: Scene::new(list, viewport, None),
                        input: Some(output_of(self, pass).texture),
                    };
                    let (pipeline, shading) = self.shade(encoder, stages, list, shaded);
                    pass += 1;
                    DrawCall::ScreenPass { pipeline, shading, output: output_of(self, pass) }
                }
            };
            self.calls.push(call);
        }
        self.art_pictures.truncate(self.art_passes.len() + SPARE_ART_PICTURES);
        output_of(self, 0)
    }

    /// With a `grid`, the call draws on that picture and not on the list's target.
    fn sprite_call(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        RenderJob { list, viewport, .. }: RenderJob<'_>,
        batch: &SpriteBatch,
        grid: Option<&ArtGrid>,
    ) -> SpriteCall {
        let swarm =
            if let Source::Swarm(it) = batch.source { Some(&list.swarms[it]) } else { None };
        encoder.stats.sprites += batch.instances.len() - swarm.map_or(0, |it| it.data.gaps);
        let (size, format) =
            grid.map_or((viewport.window_size(), self.format), |it| (it.size, RGBA));
        let variant = Variant { is_swarm: swarm.is_some(), format };
        let Shading { material, lighting } = batch.view.shading;
        // Averaging is rare, so plain sprites borrow the shaded pipeline for it. Only that variant
        // lets a material read the other pieces of its image.
        let is_averaged =
            batch.filter == Filter::Averaged || (list.kinds.has_pieces && material.is_some());
        let (pipeline, shading) = if batch.view.shading == Shading::PLAIN && !is_averaged {
            (
                stages.sprites.unshaded(encoder.device, variant, batch.filter != Filter::Nearest),
                None,
            )
        } else {
            let light = lighting.map(|it| &self.lights[it as usize]);
            let scene = Scene::new(list, viewport, light.map(|light| &light.plan));
            let shaded = Shaded {
                kind: ShaderKind::Sprites(if is_averaged {
                    Filter::Averaged
                } else {
                    batch.filter
                }),
                variant,
                material,
                scene: grid.map_or(scene, |grid| scene.seen_through(grid.to_window)),
                input: light.map(|light| light.light_map.view.clone()),
            };
            let (pipeline, binding) = self.shade(encoder, stages, list, shaded);
            (pipeline, Some(binding))
        };
        SpriteCall {
            shading,
            ..stages.sprites.call(&mut self.sprites, list, size, batch, pipeline)
        }
    }

    /// Prepares the pass that draws a picture at art resolution. Returns the call that enlarges it.
    fn art_call(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        job: RenderJob<'_>,
        ArtBatch { grid, sprites }: ArtBatch,
    ) -> DrawCall {
        let first_call = self.art_calls.len();
        for index in sprites {
            let batch = self.plan.art_batches()[index].clone();
            let call = self.sprite_call(encoder, stages, job, &batch, Some(&grid));
            self.art_calls.push(DrawCall::Sprites(call));
        }
        let (device, index) = (encoder.device, self.art_passes.len());
        let stage = stages.art.get_or_insert_with(|| ArtStage::new(device));
        if index == self.art_pictures.len() {
            self.art_pictures.push(stage.picture(device, grid.size));
        } else if self.art_pictures[index].texture.size() != grid.size {
            self.art_pictures[index] = stage.picture(device, grid.size);
        }
        let picture = &self.art_pictures[index];
        // The first thing drawn can bring the background with it, and then needs no blending.
        let is_first = self.calls.is_empty();
        let output = PassOutput {
            texture: picture.texture.view.clone(),
            clear_color: if is_first {
                clear_color(job.list, job.viewport)
            } else {
                Color::TRANSPARENT
            },
            is_last_in_frame: false,
        };
        self.art_passes.push((output, first_call..self.art_calls.len()));
        let (view, is_sharp) = (&stages.sprites.view_layout, grid.to_window.is_fractional());
        let placed = ViewUniform::new(grid.to_window, job.viewport.window_size(), 0);
        DrawCall::Art {
            pipeline: stage.pipeline(device, view, self.format, is_sharp, !is_first),
            picture: picture.bind_groups[usize::from(is_sharp)].clone(),
            view_offset: self.sprites.push_view(placed),
            scissor_px: grid.scissor_px,
        }
    }

    fn shade(
        &mut self,
        &mut FrameEncoder { device, queue, .. }: &mut FrameEncoder<'_>,
        Stages { sprites, shading, .. }: &mut Stages,
        list: &DrawList,
        Shaded { kind, variant, material, scene, input }: Shaded,
    ) -> (wgpu::RenderPipeline, ShadingBinding) {
        let stage = shading.get_or_insert_with(|| ShadingStage::new(device, queue));
        let (program, uniforms) = material.map(|index| list.materials.get(index)).unzip();
        let pipeline = stage.pipeline(device, sprites, program, kind, variant);
        let is_nearest =
            kind != ShaderKind::Screen && (input.is_none() || scene.reads_whole_texels());
        let input = (input.unwrap_or_else(|| stage.white.clone()), is_nearest);
        (pipeline, self.shading.push(input, &scene, uniforms.unwrap_or_default()))
    }
}

/// What a draw call with lighting or a custom shader needs.
struct Shaded {
    kind: ShaderKind,
    variant: Variant,
    material: Option<u32>,
    scene: Scene,
    /// The texture that the shader samples: a light map, or the previous pass.
    input: Option<wgpu::TextureView>,
}

fn clear_color(list: &DrawList, viewport: &Viewport) -> Color {
    if viewport.has_bars() { list.bars } else { list.background }
}
