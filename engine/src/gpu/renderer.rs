use std::mem;
use std::time::Instant;

use glam::UVec2;

use super::Stats;
use super::device::Gpu;
use super::list_renderer::{Job, ListRenderer, Stages};
use super::pipeline::FrameEncoder;
use super::resources::{RGBA, RenderTexture, extent};
use super::stages::text::TextStage;
use super::timer::GpuTimer;
use crate::assets::Assets;
use crate::draw::DrawList;
use crate::draw::target::history::{Painting, TargetState, Targets};
use crate::error::Error;
use crate::math::Viewport;

/// How many targets' textures are kept for reuse while fewer are being painted.
const SPARE_EASELS: usize = 4;

/// Draws lists to targets of one format.
pub(crate) struct Renderer {
    format: wgpu::TextureFormat,
    /// The identity of the atlas whose images and fonts are on the GPU.
    assets_identity: Option<u64>,
    stages: Stages,
    screen: ListRenderer,
    screen_text: TextStage,
    /// One for each painting of a frame.
    easels: Vec<ListRenderer>,
    /// What they paint on: one for each size.
    pictures: Vec<RenderTexture>,
    /// glyphon's atlas serves one format, and the targets' may not be the screen's.
    target_text: Option<TextStage>,
    /// The revision of the paintings that the atlas on the GPU holds.
    painted: Option<u64>,
    pub(super) timer: Option<GpuTimer>,
}

impl Renderer {
    /// The format must not be an sRGB one: blending works on sRGB values, as art tools' does.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        let mut stages = Stages::new(device);
        Self {
            format,
            assets_identity: None,
            screen: ListRenderer::new(device, &mut stages, format),
            screen_text: TextStage::new(device, queue, format, true),
            stages,
            easels: Vec::new(),
            pictures: Vec::new(),
            target_text: None,
            painted: None,
            timer: None,
        }
    }

    /// Draws and submits one frame. The target is the viewport's window size.
    pub fn render(
        &mut self,
        gpu: &Gpu,
        target: &wgpu::TextureView,
        list: &DrawList,
        assets: &mut Assets,
        viewport: &Viewport,
    ) -> Result<Stats, Error> {
        let started = Instant::now();
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let stats =
            self.encode((&gpu.device, &gpu.queue), &mut encoder, target, list, assets, viewport);
        let commands = encoder.finish();
        let encode_time = started.elapsed();
        gpu.queue.submit([commands]);
        gpu.check()?;
        Ok(Stats { encode_time, ..stats? })
    }

    /// Uploads one frame and records its passes, which must be submitted before the next call.
    pub fn encode(
        &mut self,
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        list: &DrawList,
        assets: &mut Assets,
        viewport: &Viewport,
    ) -> Result<Stats, Error> {
        let identity = assets.atlas.id;
        if self.assets_identity.is_some_and(|known| known != identity) {
            let timer = self.timer.take();
            *self = Self { timer, ..Self::new(device, queue, self.format) };
        }
        self.assets_identity = Some(identity);
        let mut stats = Stats::default();
        assets.targets.follow_scale(&mut assets.atlas, viewport.scale());
        let atlas = &mut self.stages.sprites.atlas;
        let pages = atlas.pages().clone();
        stats.upload_bytes = atlas.update(device, queue, &assets.atlas);
        if *atlas.pages() != pages {
            self.painted = None;
        }

        let timer = self.timer.take();
        let mut encoder =
            FrameEncoder { device, queue, encoder, timer: timer.as_ref(), has_begun: false };
        let mut targets = mem::take(&mut assets.targets);
        let on_targets = self.paint_targets(&mut encoder, &targets, assets, &mut stats);
        self.painted = Some(targets.note_rendered());
        assets.targets = targets;
        let job = Job { list, viewport, target, number: 0, is_last: true };
        let stages = (&mut self.stages, &mut self.screen_text);
        let on_screen = self.screen.paint(&mut encoder, stages, assets, job, &mut stats);
        self.timer = timer;

        stats.texts_shaped = assets.shapes.shapings_since_sweep();
        assets.shapes.sweep();
        on_screen.and(on_targets)?;
        self.screen.text_fault.take().map_or(Ok(stats), Err)
    }

    /// Paints every target that can be, and returns the first fault.
    fn paint_targets(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        targets: &Targets,
        assets: &mut Assets,
        stats: &mut Stats,
    ) -> Result<(), Error> {
        let FrameEncoder { device, queue, .. } = *encoder;
        let (mut number, mut sizes, mut fault) = (0, 0, None);
        for (Painting { list, .. }, TargetState { image, viewport, .. }) in
            targets.since(self.painted)
        {
            if let Err(error) = check_side(device, viewport) {
                fault = fault.or(Some(error));
                continue;
            }
            if number == self.easels.len() {
                self.easels.push(ListRenderer::new(device, &mut self.stages, RGBA));
            }
            let painter = &mut self.easels[number];
            let picture =
                picture_of(device, &mut self.pictures, &mut sizes, viewport.window_size());
            let new_text = || TextStage::new(device, queue, RGBA, false);
            let stages = (&mut self.stages, self.target_text.get_or_insert_with(new_text));
            let job = Job { list, viewport, target: &picture.view, number, is_last: false };
            let outcome = painter.paint(encoder, stages, assets, job, stats);
            fault = fault.or(outcome.err()).or(painter.text_fault.take());
            number += 1;

            let slots = &assets.atlas.slots()[image.id.slots()];
            for region in slots.iter().filter_map(|slot| Some(slot.entry.as_ref()?.region)) {
                let at = |texture, corner: UVec2, z| wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: corner.x, y: corner.y, z },
                    ..wgpu::Texture::as_image_copy(texture)
                };
                encoder.encoder.copy_texture_to_texture(
                    at(picture.view.texture(), region.corner_in_image, 0),
                    at(self.stages.sprites.atlas.pages(), region.corner_in_page, region.page),
                    extent(region.stored_size, 1),
                );
            }
        }
        self.easels.truncate(number.max(SPARE_EASELS));
        self.pictures.truncate(sizes.max(SPARE_EASELS));
        fault.map_or(Ok(()), Err)
    }
}

/// A picture of this size. The first `used` of `pictures` are this frame's, and keep their sizes.
fn picture_of<'a>(
    device: &wgpu::Device,
    pictures: &'a mut Vec<RenderTexture>,
    used: &mut usize,
    size: UVec2,
) -> &'a RenderTexture {
    let found = pictures.iter().position(|picture| picture.size() == size);
    if let Some(index) = found.filter(|index| *index < *used) {
        return &pictures[index];
    }
    let picture =
        found.map_or_else(|| RenderTexture::sized(device, RGBA, size), |it| pictures.remove(it));
    pictures.insert(*used, picture);
    *used += 1;
    &pictures[*used - 1]
}

pub(super) fn check_side(device: &wgpu::Device, viewport: &Viewport) -> Result<(), Error> {
    let (size, max) = (viewport.window_size(), device.limits().max_texture_dimension_2d);
    if size.max_element() <= max {
        return Ok(());
    }
    let [width, height] = size.to_array();
    Err(Error::Gpu {
        cause: format!("it cannot draw {width}x{height} pixels, as the most is {max} a side"),
    })
}
