//! Renders a frame: uploads new images, paints the render targets, and draws the list.

use super::Stats;
use super::device::Gpu;
use super::encoder::FrameEncoder;
use super::list_renderer::{ListRenderer, RenderJob};
use super::read_back::ReadBack;
use super::resources::{RGBA, RenderTexture};
use super::stages::Stages;
use super::stages::text::TextStage;
use super::target_renderer::TargetRenderer;
use super::timer::GpuTimer;
use crate::assets::{Assets, FrameAssets};
use crate::draw::DrawList;
use crate::draw::batcher::PlanInput;
use crate::error::Error;
use crate::image::atlas::{Atlas, Region};
use crate::math::Viewport;
use crate::system::Instant;

/// Draws lists to textures of one format.
pub(crate) struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    format: wgpu::TextureFormat,
    /// The atlas whose images are on the GPU. Being given another one resets the renderer.
    atlas_id: Option<u64>,
    stages: Stages,
    screen: ListRenderer,
    screen_text: TextStage,
    targets: TargetRenderer,
    /// The encoder for painting targets. Most frames paint none, and leave it empty for the next.
    spare_commands: Option<wgpu::CommandEncoder>,
    pub(super) timer: Option<GpuTimer>,
}

impl Renderer {
    /// The format must not be an sRGB one, so that blending works on sRGB values, as in art tools.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let mut stages = Stages::new(device);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            format,
            atlas_id: None,
            screen: ListRenderer::new(device, &mut stages, format),
            screen_text: TextStage::new(device, queue, format, true),
            stages,
            targets: TargetRenderer::default(),
            spare_commands: None,
            timer: None,
        }
    }

    /// Draws and submits one frame. `target` must have the viewport's window size.
    pub fn render(
        &mut self,
        gpu: &Gpu,
        target: &wgpu::TextureView,
        list: &DrawList,
        assets: FrameAssets<'_>,
        viewport: &Viewport,
    ) -> Result<Stats, Error> {
        let started = Instant::now();
        let mut commands = gpu.device.create_command_encoder(&Default::default());
        let stats = self.encode(&mut commands, target, list, assets, viewport);
        let commands = commands.finish();
        let encode_time = started.elapsed();
        gpu.queue.submit([commands]);
        gpu.check()?;
        Ok(Stats { encode_time, ..stats? })
    }

    /// Ends a frame that is not shown. If many paintings are waiting it paints them, so that they
    /// take bounded memory. On a lost device they go on waiting.
    pub fn skip_frame(&mut self, gpu: &Gpu, assets: &mut Assets, viewport: &Viewport) {
        if assets.skip_frame()
            && !gpu.is_lost()
            && let Some(Err(error)) =
                gpu.unless_lost(|| self.paint_targets(assets.begin_frame(), viewport.scale()))
        {
            log::warn!("a target was not painted in full: {error}");
        }
    }

    fn paint_targets(&mut self, mut assets: FrameAssets<'_>, scale: f32) -> Result<(), Error> {
        self.follow_atlas(assets.atlas);
        let Self { device, queue, stages, targets, .. } = self;
        let commands = &mut device.create_command_encoder(&Default::default());
        let stats = Stats::default();
        let mut encoder =
            FrameEncoder { device, queue, commands, stats, timer: None, has_begun: false };
        targets.begin_frame(&mut encoder, stages, &mut assets, scale);
        targets.catch_up(&mut encoder, stages, &mut assets)
    }

    /// Uploads one frame and records its passes, which must be submitted before the next call.
    /// Targets are painted first, in submissions of their own.
    pub fn encode(
        &mut self,
        commands: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        list: &DrawList,
        mut assets: FrameAssets<'_>,
        viewport: &Viewport,
    ) -> Result<Stats, Error> {
        self.follow_atlas(assets.atlas);
        let Self { device, queue, stages, screen, screen_text, targets, .. } = self;
        let (stats, timer) = (Stats::default(), self.timer.as_ref());
        let new_commands = || device.create_command_encoder(&Default::default());
        let own = self.spare_commands.get_or_insert_with(new_commands);
        let mut encoder =
            FrameEncoder { device, queue, commands: own, stats, timer, has_begun: false };
        targets.begin_frame(&mut encoder, stages, &mut assets, viewport.scale());
        // Planning can add glyphs to the atlas, and a grown atlas needs every target painted again.
        let (atlas, text) = (&mut *assets.atlas, &mut *assets.text);
        screen.plan(PlanInput { list, viewport, atlas, text, is_transient: true });
        let targets_drawn = targets.catch_up(&mut encoder, stages, &mut assets);

        encoder.commands = commands;
        let requests = assets.targets.requests.for_this_frame();
        let requests: Vec<_> = requests.filter(|&id| !targets.requested.has_started(id)).collect();
        let size = viewport.area_px().size().as_uvec2();
        let copy = (!requests.is_empty()).then(|| RenderTexture::with_size(device, RGBA, size));
        let capture = copy.as_ref().map(|copy| &copy.view);
        let job =
            RenderJob { list, viewport, target, list_index: 0, is_last_in_frame: true, capture };
        let screen_drawn = screen.render(&mut encoder, stages, screen_text, assets.text, job);
        if let (Some(capture), Ok(()) | Err(Error::TextTooLarge { .. })) = (capture, &screen_drawn)
        {
            let whole = Region { stored_size: size, full_size: size, ..Region::default() };
            for id in requests {
                let read_back =
                    ReadBack::start(&mut encoder, capture.texture(), [whole].into_iter());
                targets.requested.push(id, read_back);
            }
        }
        encoder.stats.texts_shaped = assets.text.end_frame(assets.atlas);
        encoder.stats.swarm_bytes = stages.sprites.swarm_bytes();
        match screen_drawn {
            // Missing text is the mildest error, and must not hide another.
            Err(Error::TextTooLarge { .. }) => targets_drawn.and(screen_drawn)?,
            _ => screen_drawn.and(targets_drawn)?,
        }
        Ok(encoder.stats)
    }

    /// Waits for the pixels that the game has asked for, if any, so that a run off screen always
    /// has them in its next frame.
    pub fn wait_for_reads(&mut self, gpu: &Gpu, mut assets: FrameAssets<'_>) {
        if !assets.targets.requests.is_empty() {
            // If this fails the device is lost, and the next one meets the requests.
            gpu.unless_lost(|| gpu.wait());
            self.targets.requested.deliver(&mut assets);
        }
    }

    fn follow_atlas(&mut self, atlas: &Atlas) {
        if self.atlas_id.is_some_and(|id| id != atlas.id) {
            let timer = self.timer.take();
            *self = Self { timer, ..Self::new(&self.device, &self.queue, self.format) };
        }
        self.atlas_id = Some(atlas.id);
    }
}
