use std::fmt;
use std::time::Duration;

use super::buffers::{Scratch, buffer, extent};
use super::device::Gpu;
use super::renderer::{Renderer, check_side};
use super::stopwatch::Stopwatch;
use crate::{Assets, DrawList, Error, Pixels, Stats, Viewport};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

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
    target: Scratch,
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
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let gpu = Gpu::new(&instance, None)?;
        let canvas = Self {
            assets,
            renderer: Renderer::new(&gpu.device, &gpu.queue, FORMAT),
            target: Scratch::new(&gpu.device, FORMAT),
            has_timed_frame: false,
            gpu,
        };
        canvas.gpu.check()?;
        Ok(canvas)
    }

    /// The images and fonts that it draws with.
    pub fn assets(&mut self) -> &mut Assets {
        &mut self.assets
    }

    /// Draws `list` on a picture of the viewport's window size, without waiting for the GPU.
    pub fn render(&mut self, list: &DrawList, viewport: &Viewport) -> Result<Stats, Error> {
        check_side(&self.gpu.device, viewport)?;
        self.target.fit(&self.gpu.device, viewport.window_size());
        let stats =
            self.renderer.render(&self.gpu, &self.target.view, list, &mut self.assets, viewport);
        self.has_timed_frame = self.renderer.stopwatch.is_some() && stats.is_ok();
        stats
    }

    /// Waits until the GPU has finished all that was rendered.
    pub fn wait(&self) -> Result<(), Error> {
        self.gpu.wait()
    }

    /// Waits for the latest picture and returns it.
    pub fn pixels(&self) -> Result<Pixels, Error> {
        let size = self.target.size();
        let padded_row = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let readable = buffer(
            &self.gpu.device,
            "screenshot",
            padded_row as usize * size.y as usize,
            wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        );
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(padded_row),
            rows_per_image: None,
        };
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            self.target.view.texture().as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &readable, layout },
            extent(size, 1),
        );
        self.gpu.queue.submit([encoder.finish()]);
        self.gpu.read(&readable, |bytes| {
            let rows =
                bytes.chunks(padded_row as usize).map(|row| &row.as_chunks().0[..size.x as usize]);
            Pixels::from_premultiplied(size, rows.flatten().copied())
        })
    }

    /// Starts timing each frame on the GPU's own clock, if the adapter can.
    pub fn start_gpu_timing(&mut self) {
        self.renderer.stopwatch = Stopwatch::new(&self.gpu.device);
        self.has_timed_frame = false;
    }

    /// Waits for the latest frame and returns how long its passes took, if it was timed.
    pub fn gpu_time(&self) -> Result<Option<Duration>, Error> {
        let stopwatch = self.renderer.stopwatch.as_ref().filter(|_| self.has_timed_frame);
        stopwatch.map(|stopwatch| stopwatch.read(&self.gpu)).transpose()
    }

    /// The adapter's name and backend.
    pub fn adapter_name(&self) -> String {
        self.gpu.adapter_name()
    }

    /// The longest side, in pixels, of a picture that it can draw.
    pub fn max_side(&self) -> u32 {
        self.gpu.max_target_side()
    }
}

impl fmt::Debug for Canvas {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Canvas")
            .field("adapter", &self.adapter_name())
            .finish_non_exhaustive()
    }
}
