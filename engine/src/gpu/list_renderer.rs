//! Takes one draw list from its plan to its passes.

use glam::Vec2;

use super::Stats;
use super::pipeline::{FrameEncoder, set_scissor};
use super::resources::RenderTexture;
use super::stages::light::{LightBuffers, LightStage};
use super::stages::shading::{Scene, ShadingBuffers, ShadingStage};
use super::stages::sprite::{Bound, SpriteBuffers, SpriteStage};
use super::stages::text::TextStage;
use crate::assets::Assets;
use crate::draw::DrawList;
use crate::draw::list::Shading;
use crate::draw::plan::{Batch, Plan};
use crate::draw::shader::program::ShaderKind;
use crate::draw::text_layout::{MAX_TEXT_PX, TextLayout};
use crate::error::Error;
use crate::math::{Rect, Viewport};

/// What the painters of a frame share. The stages that few frames need are made on first use.
pub(super) struct Stages {
    pub sprites: SpriteStage,
    shading: Option<ShadingStage>,
    lights: Option<LightStage>,
}

impl Stages {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { sprites: SpriteStage::new(device), shading: None, lights: None }
    }
}

/// A list, and where it is to be drawn.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub list: &'a DrawList,
    pub viewport: &'a Viewport,
    pub target: &'a wgpu::TextureView,
    /// How many lists the text stage has already taken in this frame.
    pub number: usize,
    pub is_last: bool,
}

/// Holds a list's buffers. Uploads land before any pass runs, so lists in one frame cannot share.
pub(super) struct ListRenderer {
    format: wgpu::TextureFormat,
    plan: Plan,
    layout: TextLayout,
    sprites: SpriteBuffers,
    shading: ShadingBuffers,
    lights: Vec<LightBuffers>,
    /// What screen passes read, in turn.
    pictures: Vec<RenderTexture>,
    /// Why the latest list is missing some text.
    pub text_fault: Option<Error>,
}

impl ListRenderer {
    pub fn new(device: &wgpu::Device, stages: &mut Stages, format: wgpu::TextureFormat) -> Self {
        Self {
            format,
            plan: Plan::default(),
            layout: TextLayout::default(),
            sprites: stages.sprites.new_feed(device, format),
            shading: ShadingBuffers::new(device),
            lights: Vec::new(),
            pictures: Vec::new(),
            text_fault: None,
        }
    }

    pub fn paint(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        (stages, text): (&mut Stages, &mut TextStage),
        assets: &mut Assets,
        job: Job<'_>,
        stats: &mut Stats,
    ) -> Result<(), Error> {
        let (FrameEncoder { device, queue, .. }, Job { list, viewport, .. }) = (&*encoder, job);
        self.layout.clear();
        self.plan.rebuild(list, viewport, |index, view| {
            self.layout.place(&mut assets.shapes, &mut assets.fonts, list.texts.get(index), view)
        });
        stats.upload_bytes +=
            stages.sprites.prepare(device, queue, &mut self.sprites, list, &self.plan, viewport)?;
        let text_bytes =
            text.prepare((device, queue), job.number, assets, &self.plan, &self.layout, viewport);
        stats.upload_bytes += text_bytes.unwrap_or(0);
        let oversized = self
            .layout
            .oversized_px
            .map(|size| format!("its size is {size} real pixels, and the most is {MAX_TEXT_PX}"));
        let overflow = text_bytes.err().map(|_| "its glyphs do not fit in one texture".to_owned());
        self.text_fault = oversized.or(overflow).map(|cause| Error::TextTooLarge { cause });

        self.prepare_shading(encoder, stages, job, stats)?;
        self.record(encoder, stages, text, job, stats);
        stats.draw_calls += self.plan.batches().len();
        stats.held_bytes += self.plan.held_bytes(list) + self.sprites.held_bytes();
        Ok(())
    }

    fn prepare_shading(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        Job { list, viewport, .. }: Job<'_>,
        stats: &mut Stats,
    ) -> Result<(), Error> {
        let FrameEncoder { device, queue, .. } = *encoder;
        self.shading.clear();
        if self.plan.batches().iter().all(|step| shading_of(step).is_none()) {
            return Ok(());
        }
        let stage = stages.shading.get_or_insert_with(|| ShadingStage::new(device, queue));
        for (index, lighting) in list.lightings.iter().enumerate() {
            if index == self.lights.len() {
                self.lights.push(LightBuffers::new(device));
            }
            let lights = stages.lights.get_or_insert_with(|| LightStage::new(device, &stage.cover));
            let lighting = (lighting, &list.lights[lighting.lights.clone()]);
            lights.draw(encoder, &mut self.lights[index], lighting, viewport, stats)?;
        }

        let logical_from_px =
            [Vec2::ONE, -viewport.area_px().min].map(|part| part / viewport.scale());
        let mut screen_passes = 0;
        for (kind, shading) in self.plan.batches().iter().filter_map(shading_of) {
            let (program, uniforms) = shading.material.map(|it| list.materials.get(it)).unzip();
            let pipeline = stage.pipeline(device, &stages.sprites, program, kind, self.format);
            let light = shading.lighting.map(|index| &self.lights[index as usize]);
            let picture = if kind == ShaderKind::Screen {
                let turn = screen_passes % 2;
                screen_passes += 1;
                if turn == self.pictures.len() {
                    self.pictures.push(RenderTexture::new(device, self.format));
                }
                self.pictures[turn].fit(device, viewport.window_size());
                &self.pictures[turn].view
            } else {
                light.map_or(&stage.white, |light| &light.finished.view)
            };
            let scene = Scene {
                logical_from_px,
                picture_from_px: light.map_or([Vec2::ZERO; 2], |light| light.plan.texel_from_px),
                screen_size: viewport.screen().size(),
                seconds: list.time.as_secs_f32(),
                has_hard_light: light.is_some_and(|light| light.plan.map.bands > 0.0).into(),
            };
            self.shading.push(pipeline, picture, &scene, uniforms.unwrap_or_default());
        }
        stats.upload_bytes += self.shading.upload(device, queue, stage);
        Ok(())
    }

    /// Each screen pass ends a render pass, and opens the next by drawing that one's picture.
    fn record(
        &self,
        encoder: &mut FrameEncoder<'_>,
        stages: &Stages,
        text: &TextStage,
        Job { list, viewport, target, number, is_last }: Job<'_>,
        stats: &mut Stats,
    ) {
        let clear = if viewport.has_bars() { list.bars } else { list.background };
        let mut bound = Bound::default();
        let (mut text_steps, mut shaded_steps) = (0.., 0..);
        let mut stretches =
            self.plan.batches().split(|it| matches!(it, Batch::Screen(_))).peekable();
        let mut passes = 0;
        while let Some(steps) = stretches.next() {
            let picture = stretches.peek().map(|_| &self.pictures[passes % 2].view);
            let is_last = is_last && picture.is_none();
            let mut pass = encoder.begin("frame", picture.unwrap_or(target), clear, is_last);
            if passes > 0 {
                self.shading.bind(&mut pass, shaded_steps.next().unwrap_or_default());
                set_scissor(&mut pass, viewport.area_px());
                pass.draw(0..3, 0..1);
            }
            passes += 1;
            bound.forget();
            for step in steps {
                if let Batch::Sprites { source, instances, view } = step {
                    if view.shading != Shading::PLAIN {
                        self.shading.bind(&mut pass, shaded_steps.next().unwrap_or_default());
                    }
                    let buffers = (&self.sprites, *source);
                    stages.sprites.bind(&mut pass, &mut bound, list, buffers, *view);
                    pass.draw(0..4, instances.start as u32..instances.end as u32);
                    stats.sprites += instances.len();
                } else {
                    // Text is clipped glyph by glyph, which lets differently clipped texts merge.
                    let window = Rect::from_corner(Vec2::ZERO, viewport.window_size().as_vec2());
                    set_scissor(&mut pass, window);
                    text.draw(&mut pass, number, text_steps.next().unwrap_or_default());
                    bound.forget();
                }
            }
        }
        stats.sprites -= usize::from(self.plan.has_backdrop());
    }
}

fn shading_of(step: &Batch) -> Option<(ShaderKind, Shading)> {
    match *step {
        Batch::Sprites { view, .. } if view.shading != Shading::PLAIN => {
            Some((ShaderKind::Sprites, view.shading))
        }
        Batch::Screen(material) => {
            Some((ShaderKind::Screen, Shading { material: Some(material), lighting: None }))
        }
        _ => None,
    }
}
