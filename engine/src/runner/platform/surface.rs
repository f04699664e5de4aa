//! A window's swap chain, and the renderer that draws on it.

use std::sync::Arc;

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture as Native, PresentMode, TextureFormat};
use winit::window::Window;

use super::host::{self, Devices};
use super::presenter::{Acquired, Mode, SwapChain};
use crate::assets::Assets;
use crate::draw::DrawList;
use crate::error::{Error, one_line};
use crate::gpu::Stats;
use crate::gpu::device::{Gpu, try_on};
use crate::gpu::renderer::Renderer;
use crate::math::Viewport;

/// For tests: if this variable is a number, the device is lost after every so many frames.
const LOSE_DEVICE: &str = "SPRIGHTLY_LOSE_DEVICE";

pub(crate) struct WindowSurface {
    /// `None` until a device is opened, and while a lost one has yet to be replaced.
    graphics: Option<Graphics>,
    devices: Devices,
    pub window: Arc<Window>,
    frames_to_lose: Option<u64>,
}

/// Dropped in this order, so that the queue has let go of the surface's images before they go.
pub(super) struct Graphics {
    renderer: Renderer,
    gpu: Gpu,
    /// `None` while a lost surface has yet to be replaced.
    surface: Option<wgpu::Surface<'static>>,
    instance: wgpu::Instance,
    format: TextureFormat,
    frames: u64,
}

/// A surface, its format, and a renderer for that.
pub(super) struct Prepared(wgpu::Surface<'static>, TextureFormat, Renderer);

pub(super) fn prepare(
    surface: wgpu::Surface<'static>,
    gpu: &Gpu,
    mode: Option<Mode>,
) -> Result<Prepared, Error> {
    let format = plain_format(&surface, gpu)?;
    // Only this shows whether the adapter can reach the display: one of two GPUs may not.
    if let Some(mode) = mode {
        configure(&surface, gpu, format, mode)?;
    }
    Ok(Prepared(surface, format, Renderer::new(&gpu.device, &gpu.queue, format)))
}

impl Graphics {
    pub fn new(instance: wgpu::Instance, gpu: Gpu, prepared: Prepared) -> Self {
        let Prepared(surface, format, renderer) = prepared;
        log::info!("drawing with {} in {format:?}", gpu.adapter_name());
        Self { renderer, gpu, surface: Some(surface), instance, format, frames: 0 }
    }
}

impl WindowSurface {
    /// It has no device until the presenter opens one.
    pub(super) fn new(window: Window, devices: Devices) -> Self {
        let frames_to_lose = std::env::var(LOSE_DEVICE).ok().and_then(|count| count.parse().ok());
        let frames_to_lose = frames_to_lose.filter(|count| *count > 0);
        Self { graphics: None, devices, window: Arc::new(window), frames_to_lose }
    }

    /// The window's size, cut to what the device can draw.
    pub fn size(&self) -> UVec2 {
        let max = self.graphics.as_ref().map_or(u32::MAX, |it| it.gpu.max_target_side());
        host::inner_size(&self.window).min(UVec2::splat(max))
    }

    /// Renders and shows a frame. `None` if the device was lost meanwhile.
    pub fn present(
        &mut self,
        image: wgpu::SurfaceTexture,
        list: &DrawList,
        assets: &mut Assets,
        viewport: &Viewport,
    ) -> Option<Result<Stats, Error>> {
        let Graphics { renderer, gpu, frames, .. } = self.graphics.as_mut()?;
        if Some(*frames) == self.frames_to_lose {
            gpu.simulate_loss();
        }
        *frames += 1;
        let texture = image.texture.clone();
        let assets = assets.begin_frame();
        let stats = gpu.unless_lost(|| {
            let view = texture.create_view(&Default::default());
            let stats = renderer.render(gpu, &view, list, assets, viewport);
            if matches!(stats, Ok(_) | Err(Error::TextTooLarge { .. })) {
                self.window.pre_present_notify();
                gpu.queue.present(image);
            }
            stats
        });
        if stats.is_none() {
            // A lost device can neither present nor discard its image, and wgpu panics if a
            // swapchain is dropped while an image is out. Destroying the texture lets go of it.
            texture.destroy();
        }
        stats
    }

    /// Whether a browser has yet to answer the request for a device.
    pub fn is_opening(&self) -> bool {
        self.devices.is_opening()
    }

    /// False for a software driver.
    pub fn has_gpu(&self) -> bool {
        self.graphics.as_ref().is_none_or(|graphics| graphics.gpu.is_hardware)
    }

    /// Takes the place of `present` in every frame that has no image to draw on.
    pub fn skip_frame(&mut self, assets: &mut Assets, viewport: &Viewport) {
        if let Some(Graphics { renderer, gpu, .. }) = &mut self.graphics {
            renderer.skip_frame(gpu, assets, viewport);
            // This finishes mappings and notices a loss, as a frame's own submit does.
            gpu.queue.submit([]);
        }
    }
}

impl SwapChain for WindowSurface {
    type Image = wgpu::SurfaceTexture;

    fn configure(&mut self, mode: Mode) -> Result<(), Error> {
        match &self.graphics {
            Some(Graphics { surface: Some(surface), format, gpu, .. }) => {
                configure(surface, gpu, *format, mode)
            }
            _ => Err(Error::Gpu { cause: "the window has no surface".to_owned() }),
        }
    }

    fn acquire(&mut self) -> Acquired<Self::Image> {
        let surface = self.graphics.as_ref().and_then(|graphics| graphics.surface.as_ref());
        match surface.map_or(Native::Lost, wgpu::Surface::get_current_texture) {
            Native::Success(image) => Acquired::Success(image),
            Native::Suboptimal(image) => Acquired::Suboptimal(image),
            Native::Timeout => Acquired::Timeout,
            Native::Occluded => Acquired::Occluded,
            Native::Outdated => Acquired::Outdated,
            Native::Lost => Acquired::Lost,
            Native::Validation => Acquired::Validation,
        }
    }

    fn replace_surface(&mut self) -> Result<(), Error> {
        if let Some(Graphics { surface, instance, .. }) = &mut self.graphics {
            // Drop the old surface first, since a window can have only one.
            *surface = None;
            *surface = Some(surface_on(instance, &self.window)?);
        }
        Ok(())
    }

    fn is_device_lost(&self) -> bool {
        self.devices.is_context_lost()
            || self.graphics.as_ref().is_none_or(|graphics| graphics.gpu.is_lost())
    }

    fn replace_device(&mut self, mode: Option<Mode>) -> Result<(), Error> {
        self.graphics = None;
        self.graphics = Some(self.devices.open(&self.window, mode)?);
        Ok(())
    }

    fn check(&self) -> Result<(), Error> {
        self.graphics.as_ref().map_or(Ok(()), |graphics| graphics.gpu.check())
    }
}

pub(super) fn surface_on(
    instance: &wgpu::Instance,
    window: &Arc<Window>,
) -> Result<wgpu::Surface<'static>, Error> {
    let surface = instance.create_surface(Arc::clone(window));
    surface.map_err(|cause| Error::NoAdapter { cause: one_line(cause) })
}

fn plain_format(surface: &wgpu::Surface<'_>, gpu: &Gpu) -> Result<TextureFormat, Error> {
    use TextureFormat::{Bgra8Unorm, Rgb10a2Unorm, Rgba8Unorm};
    let offered = surface.get_capabilities(&gpu.adapter).formats;
    // They are offered best first, and another costs a browser a copy of each frame.
    let eight_bits = offered.iter().copied().find(|it| matches!(it, Bgra8Unorm | Rgba8Unorm));
    let format = eight_bits.or(offered.contains(&Rgb10a2Unorm).then_some(Rgb10a2Unorm));
    format.ok_or_else(|| Error::Gpu {
        cause: format!("the window offers no plain colour format, only {offered:?}"),
    })
}

fn configure(
    surface: &wgpu::Surface<'_>,
    gpu: &Gpu,
    format: TextureFormat,
    mode: Mode,
) -> Result<(), Error> {
    // Clamp again: the size may have been chosen before this device's limits were known.
    let size = mode.size.min(UVec2::splat(gpu.max_target_side()));
    let configuration = wgpu::SurfaceConfiguration {
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        format,
        color_space: Default::default(),
        width: size.x,
        height: size.y,
        present_mode: if mode.vsync { PresentMode::Fifo } else { PresentMode::AutoNoVsync },
        desired_maximum_frame_latency: 2,
        alpha_mode: wgpu::CompositeAlphaMode::Auto,
        view_formats: Vec::new(),
    };
    // A refused swapchain and a lost surface are validation errors, but the device is still good.
    try_on(&gpu.device, || surface.configure(&gpu.device, &configuration)).map_err(|cause| {
        Error::Gpu { cause: format!("it cannot draw on the window: {}", one_line(cause)) }
    })?;
    gpu.check()
}
