//! A window's swap chain, and the renderer that draws on it.

use std::sync::Arc;

use glam::UVec2;
use wgpu::CurrentSurfaceTexture as Acquired;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::error::one_line;
use crate::gpu::device::Gpu;
use crate::gpu::renderer::Renderer;
use crate::{Assets, DrawList, Error, Stats, Viewport};

pub(super) struct WindowSurface {
    renderer: Renderer,
    surface: wgpu::Surface<'static>,
    format: wgpu::TextureFormat,
    /// The size and vsync that the surface has, or `None` if it needs configuring.
    configured: Option<(UVec2, bool)>,
    gpu: Gpu,
    instance: wgpu::Instance,
    pub window: Arc<Window>,
}

impl WindowSurface {
    pub fn new(window: Window, display: OwnedDisplayHandle) -> Result<Self, Error> {
        let window = Arc::new(window);
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display)),
        );
        let surface = instance
            .create_surface(Arc::clone(&window))
            .map_err(|cause| Error::NoAdapter(one_line(cause)))?;
        let gpu = Gpu::new(&instance, Some(&surface))?;
        let offered = surface.get_capabilities(&gpu.adapter).formats;
        let format = [
            wgpu::TextureFormat::Bgra8Unorm,
            wgpu::TextureFormat::Rgba8Unorm,
            wgpu::TextureFormat::Rgb10a2Unorm,
        ]
        .into_iter()
        .find(|format| offered.contains(format))
        .ok_or_else(|| {
            Error::Gpu(format!("the window offers no plain colour format, only {offered:?}"))
        })?;
        log::info!("drawing with {} in {format:?}", gpu.adapter_name());
        Ok(Self {
            renderer: Renderer::new(&gpu.device, &gpu.queue, format),
            surface,
            format,
            configured: None,
            gpu,
            instance,
            window,
        })
    }

    /// The window's size, cut to what the device can draw.
    pub fn size(&self) -> UVec2 {
        let size: [u32; 2] = self.window.inner_size().into();
        UVec2::from(size).min(UVec2::splat(self.gpu.max_target_side()))
    }

    /// Waits for an image to draw on. `None` means that this frame cannot be shown.
    pub fn acquire(
        &mut self,
        size: UVec2,
        vsync: bool,
    ) -> Result<Option<wgpu::SurfaceTexture>, Error> {
        match Readiness::check(&mut self.configured, size, vsync) {
            Readiness::Undrawable => return Ok(None),
            Readiness::Stale => self.configure(size, vsync),
            Readiness::Ready => {}
        }
        // A lost device shows only here. Acquiring from it would fail quietly for ever.
        self.gpu.check()?;
        match self.surface.get_current_texture() {
            Acquired::Success(image) => return Ok(Some(image)),
            Acquired::Suboptimal(image) => {
                self.configured = None;
                return Ok(Some(image));
            }
            Acquired::Timeout | Acquired::Occluded => {}
            Acquired::Outdated => self.configured = None,
            Acquired::Lost => {
                self.surface = self
                    .instance
                    .create_surface(Arc::clone(&self.window))
                    .map_err(|cause| Error::Gpu(one_line(cause)))?;
                self.configured = None;
            }
            Acquired::Validation => {
                self.gpu.check()?;
                return Err(Error::Gpu("the window gave no image to draw on".to_owned()));
            }
        }
        Ok(None)
    }

    pub fn present(
        &mut self,
        image: wgpu::SurfaceTexture,
        list: &DrawList,
        assets: &mut Assets,
        viewport: &Viewport,
    ) -> Result<Stats, Error> {
        let stats = self.renderer.render(
            &self.gpu,
            &image.texture.create_view(&Default::default()),
            list,
            assets,
            viewport,
        );
        if matches!(stats, Ok(_) | Err(Error::TextTooLarge(_))) {
            self.window.pre_present_notify();
            self.gpu.queue.present(image);
        }
        stats
    }

    fn configure(&self, size: UVec2, vsync: bool) {
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: self.format,
            color_space: Default::default(),
            width: size.x,
            height: size.y,
            present_mode: if vsync {
                wgpu::PresentMode::Fifo
            } else {
                wgpu::PresentMode::AutoNoVsync
            },
            desired_maximum_frame_latency: 2,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        self.surface.configure(&self.gpu.device, &configuration);
    }
}

#[derive(Debug, PartialEq)]
enum Readiness {
    /// wgpu panics if a surface is given no area, as a minimised window has on Windows.
    Undrawable,
    Stale,
    Ready,
}

impl Readiness {
    /// Counts a stale surface as configured from now on.
    fn check(configured: &mut Option<(UVec2, bool)>, size: UVec2, vsync: bool) -> Self {
        if size.min_element() == 0 {
            Self::Undrawable
        } else if configured.replace((size, vsync)) == Some((size, vsync)) {
            Self::Ready
        } else {
            Self::Stale
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Readiness::{self, Ready, Stale, Undrawable};

    #[test]
    fn a_surface_is_configured_once_for_each_size_and_never_with_no_area() {
        let mut configured = None;
        let sizes = [(0, 0), (8, 8), (8, 8), (8, 0), (0, 8), (8, 8), (9, 8)];
        let found = sizes.map(|size| Readiness::check(&mut configured, size.into(), true));
        assert_eq!(found, [Undrawable, Stale, Ready, Undrawable, Undrawable, Ready, Stale]);
    }
}
