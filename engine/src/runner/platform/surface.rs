//! A window's swap chain, and the renderer that draws on it.

use std::sync::Arc;

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture as Native, PresentMode, TextureFormat};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::presenter::{Acquired, SwapChain};
use crate::assets::Assets;
use crate::draw::DrawList;
use crate::error::{Error, one_line};
use crate::gpu::Stats;
use crate::gpu::device::Gpu;
use crate::gpu::renderer::Renderer;
use crate::math::Viewport;

/// For tests: if this variable is a number, the device is destroyed after every so many frames.
const LOSE_DEVICE: &str = "SPRIGHTLY_LOSE_DEVICE";

pub(crate) struct WindowSurface {
    /// `None` while a lost device has yet to be replaced.
    graphics: Option<Graphics>,
    display: OwnedDisplayHandle,
    pub window: Arc<Window>,
    frames_to_lose: Option<u64>,
}

struct Graphics {
    renderer: Renderer,
    /// `None` while a lost surface has yet to be replaced.
    surface: Option<wgpu::Surface<'static>>,
    format: TextureFormat,
    frames: u64,
    gpu: Gpu,
    instance: wgpu::Instance,
}

impl WindowSurface {
    pub fn new(window: Window, display: OwnedDisplayHandle) -> Result<Self, Error> {
        let frames_to_lose = std::env::var(LOSE_DEVICE).ok().and_then(|count| count.parse().ok());
        let mut surface =
            Self { graphics: None, display, window: Arc::new(window), frames_to_lose };
        surface.replace_device().map(|()| surface)
    }

    /// The window's size, cut to what the device can draw.
    pub fn size(&self) -> UVec2 {
        let size: [u32; 2] = self.window.inner_size().into();
        let max = self.graphics.as_ref().map_or(u32::MAX, |it| it.gpu.max_target_side());
        UVec2::from(size).min(UVec2::splat(max))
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
        let view = image.texture.create_view(&Default::default());
        let assets = assets.begin_frame();
        let stats = gpu.unless_lost(|| renderer.render(gpu, &view, list, assets, viewport))?;
        if matches!(stats, Ok(_) | Err(Error::TextTooLarge { .. })) {
            self.window.pre_present_notify();
            gpu.queue.present(image);
        }
        *frames += 1;
        if Some(*frames) == self.frames_to_lose {
            gpu.device.destroy();
        }
        Some(stats)
    }
}

impl SwapChain for WindowSurface {
    type Image = wgpu::SurfaceTexture;

    fn configure(&mut self, size: UVec2, vsync: bool) {
        let Some(Graphics { surface: Some(surface), format, gpu, .. }) = &self.graphics else {
            return;
        };
        // Clamp again: the size may have been chosen for an earlier device with higher limits.
        let size = size.min(UVec2::splat(gpu.max_target_side()));
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: *format,
            color_space: Default::default(),
            width: size.x,
            height: size.y,
            present_mode: if vsync { PresentMode::Fifo } else { PresentMode::AutoNoVsync },
            desired_maximum_frame_latency: 2,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        surface.configure(&gpu.device, &configuration);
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
        self.graphics.as_ref().is_none_or(|graphics| graphics.gpu.is_lost())
    }

    fn replace_device(&mut self) -> Result<(), Error> {
        self.graphics = None;
        let display = Box::new(self.display.clone());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let surface = surface_on(&instance, &self.window)?;
        let (gpu, (format, renderer)) = Gpu::open(&instance, Some(&surface), |gpu| {
            use TextureFormat::{Bgra8Unorm, Rgb10a2Unorm, Rgba8Unorm};
            let offered = surface.get_capabilities(&gpu.adapter).formats;
            let format =
                [Bgra8Unorm, Rgba8Unorm, Rgb10a2Unorm].into_iter().find(|it| offered.contains(it));
            let format = format.ok_or_else(|| Error::Gpu {
                cause: format!("the window offers no plain colour format, only {offered:?}"),
            })?;
            Ok((format, Renderer::new(&gpu.device, &gpu.queue, format)))
        })?;
        log::info!("drawing with {} in {format:?}", gpu.adapter_name());
        self.graphics =
            Some(Graphics { renderer, surface: Some(surface), format, frames: 0, gpu, instance });
        Ok(())
    }

    fn check(&self) -> Result<(), Error> {
        self.graphics.as_ref().map_or(Ok(()), |graphics| graphics.gpu.check())
    }
}

fn surface_on(
    instance: &wgpu::Instance,
    window: &Arc<Window>,
) -> Result<wgpu::Surface<'static>, Error> {
    let surface = instance.create_surface(Arc::clone(window));
    surface.map_err(|cause| Error::NoAdapter { cause: one_line(cause) })
}
