//! Opens a graphics device for a window, and waits for it.

use std::sync::Arc;

use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::error::Error;
use crate::gpu::device::Gpu;
use crate::runner::platform::presenter::Mode;
use crate::runner::platform::surface::{Graphics, prepare, surface_on};

pub(in crate::runner::platform) struct Devices {
    display: OwnedDisplayHandle,
}

impl Devices {
    pub(super) fn new(display: OwnedDisplayHandle) -> Self {
        Self { display }
    }

    pub fn open(&mut self, window: &Arc<Window>, mode: Option<Mode>) -> Result<Graphics, Error> {
        let display = Box::new(self.display.clone());
        let instance = wgpu::Instance::new(
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(display),
        );
        let new_surface = || surface_on(&instance, window);
        let (gpu, prepared) =
            Gpu::open(&instance, Some(new_surface()?), |gpu| prepare(new_surface()?, gpu, mode))?;
        Ok(Graphics::new(instance, gpu, prepared))
    }

    /// Never, since `open` waits.
    pub fn is_opening(&self) -> bool {
        false
    }

    /// Never, since wgpu reports every loss here.
    pub fn is_context_lost(&self) -> bool {
        false
    }
}
