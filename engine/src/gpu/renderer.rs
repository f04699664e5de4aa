use std::time::Instant;

use super::device::Gpu;
use super::sprite::{Bound, SpriteStage};
use super::stopwatch::Stopwatch;
use super::text::TextStage;
use crate::draw::plan::{Plan, Step};
use crate::draw::text_layout::{MAX_TEXT_PX, TextLayout};
use crate::{Assets, Color, DrawList, Error, Stats, Viewport};

/// Draws lists to targets of one format.
pub(crate) struct Renderer {
    format: wgpu::TextureFormat,
    /// The identity of the atlas whose images and fonts are on the GPU.
    assets_identity: Option<u64>,
    plan: Plan,
    layout: TextLayout,
    sprites: SpriteStage,
    text: TextStage,
    pub(super) stopwatch: Option<Stopwatch>,
}

impl Renderer {
    /// The format must not be an sRGB one: blending works on sRGB values, as art tools' does.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        Self {
            format,
            assets_identity: None,
            plan: Plan::default(),
            layout: TextLayout::default(),
            sprites: SpriteStage::new(&gpu.device, format),
            text: TextStage::new(&gpu.device, &gpu.queue, format),
            stopwatch: None,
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
        let Gpu { device, queue, .. } = gpu;
        let identity = assets.atlas.identity;
        if self.assets_identity.is_some_and(|known| known != identity) {
            *self = Self { stopwatch: self.stopwatch.take(), ..Self::new(gpu, self.format) };
        }
        self.assets_identity = Some(identity);
        self.layout.clear();
        self.plan.rebuild(list, viewport, |index, lens| {
            self.layout.place(&mut assets.shapes, &mut assets.fonts, list.texts.get(index), lens)
        });
        let sprite_bytes =
            self.sprites.prepare(device, queue, &assets.atlas, list, &self.plan, viewport)?;
        let text_bytes =
            self.text.prepare(device, queue, assets, &self.plan, &self.layout, viewport);
        let texts_shaped = assets.shapes.shapings_since_sweep();
        assets.shapes.sweep();

        let mut encoder = device.create_command_encoder(&Default::default());
        let clear = if viewport.has_bars() { list.bars } else { list.background };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("frame"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations {
                    load: wgpu::LoadOp::Clear(premultiplied(clear)),
                    store: wgpu::StoreOp::Store,
                },
            })],
            timestamp_writes: self.stopwatch.as_ref().map(Stopwatch::around_pass),
            ..Default::default()
        });
        let sprites = self.draw_steps(&mut pass, list, viewport);
        drop(pass);
        let commands = encoder.finish();
        let encode_time = started.elapsed();
        queue.submit([commands]);

        gpu.check()?;
        if let Some(size) = self.layout.oversized_px {
            return Err(Error::TextTooLarge(format!(
                "its size is {size} real pixels, and the most is {MAX_TEXT_PX}"
            )));
        }
        let text_bytes = text_bytes
            .map_err(|_| Error::TextTooLarge("its glyphs do not fit in one texture".to_owned()))?;
        Ok(Stats {
            sprites,
            draw_calls: self.plan.steps().len(),
            upload_bytes: sprite_bytes + text_bytes,
            held_bytes: self.plan.held_bytes(list) + self.sprites.held_bytes(),
            texts_shaped,
            encode_time,
        })
    }

    /// Returns how many of the game's sprites were drawn.
    fn draw_steps(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        list: &DrawList,
        viewport: &Viewport,
    ) -> usize {
        let mut bound = Bound::default();
        let (mut sprites, mut text_steps) = (0, 0);
        for step in self.plan.steps() {
            match step {
                Step::Sprites { source, instances, lens } => {
                    self.sprites.draw(pass, &mut bound, list, *source, instances.clone(), *lens);
                    sprites += instances.len();
                }
                Step::Texts(_) => {
                    // Text is clipped glyph by glyph, which lets differently clipped texts merge.
                    pass.set_scissor_rect(0, 0, viewport.window_size().x, viewport.window_size().y);
                    self.text.draw(pass, text_steps);
                    bound.forget();
                    text_steps += 1;
                }
            }
        }
        sprites - usize::from(self.plan.has_backdrop())
    }
}

fn premultiplied(color: Color) -> wgpu::Color {
    let [r, g, b, a] = color.to_array().map(|channel| f64::from(channel) / 255.0);
    wgpu::Color { r: r * a, g: g * a, b: b * a, a }
}
