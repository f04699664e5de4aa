//! Prepares the passes that run shaders over the screen.
//!
//! A list with effects is drawn on a texture, since a window's image cannot be read. Each effect
//! reads that and ends on another, where drawing goes on. The last ends on the list's target.

use glam::{UVec2, Vec2};
use wgpu::{TextureFormat, TextureView};

use super::sprites::Surface;
use super::{ListRenderer, RenderJob};
use crate::draw::batch::EffectBatch;
use crate::draw::shader::effect::StoredPass;
use crate::draw::shader::source::ShaderKind;
use crate::gpu::draw_call::{DrawCall, PassOutput};
use crate::gpu::encoder::FrameEncoder;
use crate::gpu::resources::RenderTexture;
use crate::gpu::stages::Stages;
use crate::gpu::stages::scene::Scene;
use crate::gpu::stages::shading::{Inputs, ShadedCall};
use crate::gpu::stages::sprite::Variant;
use crate::math::{Color, Rect};

/// Between the passes of an effect. Eight bits would band a faint glow.
const STEP_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

#[derive(Default)]
pub(super) struct EffectTextures {
    /// Up to two, of the window's size, which effects read and draw on by turns.
    screens: Vec<RenderTexture>,
    /// How many effects this frame has, and how many of them have been prepared.
    count: usize,
    done: usize,
    /// What passes within an effect draw on, each with whether this frame has used it.
    steps: Vec<(RenderTexture, bool)>,
}

impl EffectTextures {
    /// Returns what the list is drawn on up to its first effect.
    pub fn begin(
        &mut self,
        device: &wgpu::Device,
        format: TextureFormat,
        job: RenderJob<'_>,
        count: usize,
    ) -> PassOutput {
        (self.count, self.done) = (count, 0);
        for index in 0..count.min(2) {
            if index == self.screens.len() {
                self.screens.push(RenderTexture::new(device, format));
            }
            self.screens[index].resize(device, job.viewport.window_size());
        }
        self.output(job)
    }

    pub fn end(&mut self) {
        self.steps.retain_mut(|(_, is_used)| std::mem::take(is_used));
    }

    /// What the list is being drawn on.
    fn output(
        &self,
        RenderJob { list, viewport, target, is_last_in_frame, .. }: RenderJob<'_>,
    ) -> PassOutput {
        let is_last = self.done == self.count;
        PassOutput {
            texture: if is_last { target } else { &self.screens[self.done % 2].view }.clone(),
            clear_color: if viewport.has_bars() { list.bars } else { list.background },
            is_last_in_frame: is_last && is_last_in_frame,
        }
    }

    /// A texture of this size, other than `source`.
    fn step(&mut self, device: &wgpu::Device, size: UVec2, source: &TextureView) -> TextureView {
        let found = self.steps.iter().position(|(it, _)| it.size() == size && it.view != *source);
        let index = found.unwrap_or_else(|| {
            self.steps.push((RenderTexture::with_size(device, STEP_FORMAT, size), true));
            self.steps.len() - 1
        });
        self.steps[index].1 = true;
        self.steps[index].0.view.clone()
    }
}

/// An effect that is being prepared.
struct Chain {
    scene: Scene,
    /// In the window.
    area_px: Rect,
    original: TextureView,
    source: TextureView,
    mask: Option<TextureView>,
}

impl ListRenderer {
    pub(super) fn prepare_effect(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        job: RenderJob<'_>,
        EffectBatch { passes, area, shown_px, mask }: EffectBatch,
    ) {
        let (mut chain, passes) = (self.begin_chain(job, area), &job.list.passes[passes]);
        chain.scene.shown_px = [shown_px.min, shown_px.max];
        if let Some(index) = mask {
            let to_window = Surface::window(job.viewport, self.format).to_window;
            chain.scene.set_mask(&self.plan.masks()[index as usize], to_window);
            chain.mask = self.pictures.mask(index);
        }
        // If the last pass is reduced, a plain one after it enlarges its picture.
        let (last, steps) = match passes.split_last() {
            Some((last, steps)) if last.resolution.is_none() => (Some(last.material), steps),
            _ => (None, passes),
        };
        let full_size = chain.area_px.size();
        for &StoredPass { material, resolution } in steps {
            let fraction = resolution.map_or(1.0, |it| (it / job.viewport.scale()).min(1.0));
            let size = (full_size * fraction).round().max(Vec2::ONE).as_uvec2();
            let texture = self.effects.step(encoder.device, size, &chain.source);
            self.prepare_step(encoder, stages, job, &chain, Some(material), &texture);
            let covered_px = chain.scene.original_px[1] * size.as_vec2() / full_size;
            chain.scene.source_px = [Vec2::ZERO, covered_px];
            chain.source = texture;
        }
        self.end_chain(encoder, stages, job, chain, last);
    }

    /// Copies the finished screen to `capture`, and then to the list's target.
    pub(super) fn prepare_capture(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        job: RenderJob<'_>,
        capture: &TextureView,
    ) {
        let chain = self.begin_chain(job, None);
        self.prepare_step(encoder, stages, job, &chain, None, capture);
        self.end_chain(encoder, stages, job, chain, None);
    }

    fn begin_chain(&self, job: RenderJob<'_>, area: Option<Rect>) -> Chain {
        let original = self.effects.output(job).texture;
        let scene = Scene::of_screen(job.list, job.viewport, area);
        Chain {
            scene,
            area_px: job.viewport.scissor_px(area),
            source: original.clone(),
            original,
            mask: None,
        }
    }

    /// Prepares a pass that fills `texture` with the chain's area.
    fn prepare_step(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        job: RenderJob<'_>,
        chain: &Chain,
        material: Option<u32>,
        texture: &TextureView,
    ) {
        let size = Vec2::new(texture.texture().width() as f32, texture.texture().height() as f32);
        // At a fractional scale, the area's size in pixels is not quite its logical size.
        let pixel = chain.area_px.size() / size / job.viewport.scale();
        let scene = Scene { logical_from_px: [pixel, chain.scene.area[0]], ..chain.scene };
        let kind = ShaderKind::Screen { resamples: true, is_partial: false, has_mask: false };
        let call = chain.call(kind, texture.texture().format(), material, scene);
        let (pipeline, shading) = stages.shade(encoder, &mut self.shading, job.list, call);
        let output = PassOutput::new(texture.clone(), Color::TRANSPARENT);
        let scissor_px = Rect::from_corner(Vec2::ZERO, size);
        self.calls.push(DrawCall::ScreenPass { pipeline, shading, output, scissor_px });
    }

    /// Prepares the pass that puts the chain's picture on the next screen.
    fn end_chain(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        job: RenderJob<'_>,
        chain: Chain,
        material: Option<u32>,
    ) {
        let scissor_px = job.viewport.area_px();
        let (resamples, has_mask) = (chain.source != chain.original, chain.mask.is_some());
        let is_partial = has_mask || chain.scene.shown_px != [scissor_px.min, scissor_px.max];
        let kind = ShaderKind::Screen { resamples, is_partial, has_mask };
        let call = chain.call(kind, self.format, material, chain.scene);
        let (pipeline, shading) = stages.shade(encoder, &mut self.shading, job.list, call);
        self.effects.done += 1;
        let output = self.effects.output(job);
        self.calls.push(DrawCall::ScreenPass { pipeline, shading, output, scissor_px });
    }
}

impl Chain {
    fn call(
        &self,
        kind: ShaderKind,
        format: TextureFormat,
        material: Option<u32>,
        scene: Scene,
    ) -> ShadedCall {
        let variant = Variant::plain(format);
        let pictures = [Some(self.source.clone()), Some(self.original.clone()), None];
        let inputs = Inputs { pictures, mask: self.mask.clone(), ..Inputs::default() };
        ShadedCall { kind, variant, material, scene, inputs }
    }
}
