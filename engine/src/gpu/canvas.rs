use std::fmt;
use std::time::Duration;

use glam::uvec2;

use super::Stats;
use super::device::{Gpu, TRIES, check_target_size, lost};
use super::renderer::Renderer;
use super::resources::{RGBA, RenderTexture, buffer, extent, texel_at};
use super::timer::GpuTimer;
use crate::assets::Assets;
use crate::draw::DrawList;
use crate::error::Error;
use crate::image::Pixels;
use crate::math::Viewport;

/// A picture is read back in bands of at most this size, since a buffer holds only 256 MiB.
const BAND_BYTES: u32 = 16 << 20;

/// Renders draw lists off screen, through the same code as a window, and reads the pixels back.
///
/// ```
/// # use sprightly::prelude::*;
/// # use sprightly::Canvas;
/// let mut list = DrawList::new();
/// list.draw(Rect::new(0.0, 0.0, 4.0, 4.0).filled(Color::WHITE));
///
/// let mut canvas = Canvas::new()?;
/// let stats = canvas.render(&list, &Viewport::unscaled(8, 8))?;
/// assert_eq!((stats.sprites, stats.draw_calls), (1, 1));
/// assert_eq!(canvas.pixels()?.get(3, 3), Color::WHITE);
/// # Ok::<(), Error>(())
/// ```
pub struct Canvas {
    assets: Assets,
    renderer: Renderer,
    target: RenderTexture,
    has_timed_frame: bool,
    gpu: Gpu,
}

impl Canvas {
    /// Opens the best adapter, even a software one. It needs no display.
    pub fn new() -> Result<Self, Error> {
        Self::with_assets(Assets::new())
    }

    /// Like [`new`](Self::new), with images and fonts that are already loaded.
    pub fn with_assets(assets: Assets) -> Result<Self, Error> {
        let (gpu, (renderer, target)) = open()?;
        Ok(Self { assets, renderer, target, has_timed_frame: false, gpu })
    }

    /// The images and fonts that it draws with.
    pub fn assets(&mut self) -> &mut Assets {
        &mut self.assets
    }

    /// Draws `list` on a picture of the viewport's window size, without waiting for the GPU.
    /// A lost device is replaced first.
    pub fn render(&mut self, list: &DrawList, viewport: &Viewport) -> Result<Stats, Error> {
        self.has_timed_frame = false;
        let mut stats = self.try_render(list, viewport);
        for _ in 0..TRIES {
            if stats.is_none() {
                self.replace_device()?;
                stats = self.try_render(list, viewport);
            }
        }
        self.renderer.wait_for_reads(&self.gpu, self.assets.begin_frame());
        let stats = stats.unwrap_or_else(|| Err(lost()));
        self.has_timed_frame = self.renderer.timer.is_some() && stats.is_ok();
        stats
    }

    /// Ends a frame that is not drawn, and paints the targets if many paintings are waiting.
    pub(crate) fn skip_frame(&mut self, viewport: &Viewport) {
        self.renderer.skip_frame(&self.gpu, &mut self.assets, viewport);
        self.renderer.wait_for_reads(&self.gpu, self.assets.begin_frame());
    }

    fn replace_device(&mut self) -> Result<(), Error> {
        log::warn!("the device is lost, and is being replaced");
        let was_timing = self.renderer.timer.is_some();
        (self.gpu, (self.renderer, self.target)) = open()?;
        if was_timing {
            self.start_gpu_timing();
        }
        Ok(())
    }

    /// `None` if the device is lost.
    fn try_render(&mut self, list: &DrawList, viewport: &Viewport) -> Option<Result<Stats, Error>> {
        let Self { gpu, renderer, target, assets, .. } = self;
        if gpu.poll(wgpu::PollType::Poll).is_err() && gpu.is_lost() {
            return None;
        }
        gpu.unless_lost(|| {
            check_target_size(&gpu.device, viewport)?;
            target.resize(&gpu.device, viewport.window_size());
            renderer.render(gpu, &target.view, list, assets.begin_frame(), viewport)
        })
    }

    /// Waits until the GPU has finished all that was rendered, or the device is lost.
    pub fn wait(&self) -> Result<(), Error> {
        self.gpu.unless_lost(|| self.gpu.wait()).unwrap_or(Ok(()))
    }

    /// Waits for the latest picture and returns it. It is an error if the device has been lost
    /// with the picture on it: [`render`](Self::render) the list again.
    pub fn pixels(&self) -> Result<Pixels, Error> {
        self.pixels_unless_lost().unwrap_or_else(|| Err(lost()))
    }

    /// Like [`pixels`](Self::pixels), but draws the picture again if it was lost.
    pub(crate) fn pixels_of(
        &mut self,
        list: &DrawList,
        viewport: &Viewport,
    ) -> Result<Pixels, Error> {
        for _ in 0..TRIES {
            if let Some(pixels) = self.pixels_unless_lost() {
                return pixels;
            }
            self.render(list, viewport)?;
        }
        self.pixels()
    }

    fn pixels_unless_lost(&self) -> Option<Result<Pixels, Error>> {
        self.gpu.unless_lost(|| self.read_pixels())
    }

    fn read_pixels(&self) -> Result<Pixels, Error> {
        let size = self.target.size();
        let padded_row = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let band = size.y.min(BAND_BYTES / padded_row);
        let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
        let readable = buffer(&self.gpu.device, "screenshot", (padded_row * band) as usize, usage);
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row), ..Default::default() };
        let mut texels = Vec::with_capacity(size.x as usize * size.y as usize);
        for top in (0..size.y).step_by(band as usize) {
            let height = band.min(size.y - top);
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_buffer(
                texel_at(self.target.view.texture(), uvec2(0, top), 0),
                wgpu::TexelCopyBufferInfo { buffer: &readable, layout },
                extent(uvec2(size.x, height), 1),
            );
            self.gpu.queue.submit([encoder.finish()]);
            self.gpu.read(&readable, |bytes| {
                for row in bytes.chunks(padded_row as usize).take(height as usize) {
                    texels.extend_from_slice(&row.as_chunks().0[..size.x as usize]);
                }
            })?;
        }
        Ok(Pixels::from_premultiplied(size, texels.into_iter()))
    }

    /// Starts timing each frame on the GPU's own clock, if the adapter can.
    pub fn start_gpu_timing(&mut self) {
        self.renderer.timer = GpuTimer::new(&self.gpu.device);
        self.has_timed_frame = false;
    }

    /// Waits for the latest frame and returns how long its passes took, if it was timed.
    /// A frame that was lost with its device has no time.
    pub fn gpu_time(&self) -> Result<Option<Duration>, Error> {
        let timer = self.renderer.timer.as_ref().filter(|_| self.has_timed_frame);
        timer.and_then(|timer| self.gpu.unless_lost(|| timer.read(&self.gpu))).transpose()
    }

    /// The adapter's name and backend.
    pub fn adapter_name(&self) -> String {
        self.gpu.adapter_name()
    }

    /// False for a software driver.
    pub(crate) fn has_gpu(&self) -> bool {
        self.gpu.is_hardware
    }

    /// The longest side, in pixels, of a picture that it can draw.
    pub fn max_side(&self) -> u32 {
        self.gpu.max_target_side()
    }
}

fn open() -> Result<(Gpu, (Renderer, RenderTexture)), Error> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    Gpu::open(&instance, None, |Gpu { device, queue, .. }| {
        Ok((Renderer::new(device, queue, RGBA), RenderTexture::new(device, RGBA)))
    })
}

impl fmt::Debug for Canvas {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let adapter = self.adapter_name();
        formatter.debug_struct("Canvas").field("adapter", &adapter).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::draw::{Light, Lighting, Retained};
    use crate::math::Color;
    use crate::text::Text;

    #[test]
    fn after_the_device_is_lost_the_same_picture_is_drawn() {
        let mut canvas = Canvas::new().unwrap();
        let assets = canvas.assets();
        let art = Pixels::from_fn(9, 9, |x, y| Color::rgb(25 * x as u8, 25 * y as u8, 99));
        let art = assets.image_from_pixels("art", &art).unwrap();
        let sign = assets.sharp_target(40, 20).unwrap();
        assets.paint(sign, |list| list.draw(Text::new("Sign")));
        let swap = "fn shade(pixel: Pixel) -> vec4f { return pixel.color.bgra; }";
        let mut list = DrawList::new();
        list.set_lighting(Lighting::new(Color::BLACK).lights(&[Light::new(Vec2::ZERO, 90.0)]));
        list.draw(&[art.at(9.0, 9.0)].into_iter().collect::<Retained>());
        list.draw(sign.at(30.0, 30.0).rotated(0.3));
        list.draw(Text::new("Again").outline(Color::hex(0xff0000), 1.0).at(9.0, 40.0));
        list.shade_screen(&assets.shader_from_source("swap", swap).unwrap().material());
        let pictures = [(); 3].map(|()| {
            canvas.render(&list, &Viewport::unscaled(64, 64)).unwrap();
            let picture = canvas.pixels().unwrap();
            canvas.gpu.simulate_loss();
            picture
        });
        assert!(pictures[0].colors().filter(|color| *color != Color::BLACK).count() > 300);
        assert!(pictures[0] == pictures[1] && pictures[0] == pictures[2]);
        assert!(canvas.pixels().unwrap_err().to_string().contains("lost"));
    }
}
