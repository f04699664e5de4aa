use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, OnceLock};

use wgpu::PollType;

use crate::error::{Error, one_line};
use crate::math::Viewport;
use crate::system::IS_WEB;

/// How many new devices are tried in a row, since a driver that is resetting can lose one at once.
pub(super) const TRIES: usize = 3;

/// A device and its queue, whose failures become errors instead of panics.
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub is_hardware: bool,
    failure: Arc<OnceLock<String>>,
    loss: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens the best adapter, even a software one, on which `set_up` succeeds. So a failure on
    /// Vulkan falls back to GL. `WGPU_BACKEND` and `WGPU_POWER_PREF` affect the choice.
    ///
    /// `surface` only guides the choice. It is dropped before `set_up` runs, which makes its own,
    /// since a surface that one device has configured cannot be given to another.
    pub fn open<T>(
        instance: &wgpu::Instance,
        surface: Option<wgpu::Surface<'_>>,
        mut set_up: impl FnMut(&Self) -> Result<T, Error>,
    ) -> Result<(Self, T), Error> {
        if IS_WEB {
            return Err(gpu_error("a browser cannot draw off screen"));
        }
        let best = pollster::block_on(best_adapter(instance, surface.as_ref()))?;
        drop(surface);
        let mut attempt = |adapter: &wgpu::Adapter| {
            let gpu = pollster::block_on(Self::new(adapter.clone()))?;
            let made = gpu.unless_lost(|| set_up(&gpu)).unwrap_or_else(|| Err(lost()))?;
            gpu.check().map(|()| (gpu, made))
        };
        let mut outcome = attempt(&best);
        for _ in 1..TRIES {
            outcome = outcome.or_else(|_| attempt(&best));
        }
        outcome.or_else(|error| {
            let first = best.get_info();
            log::warn!("trying another adapter than {}: {error}", first.name);
            let mut others = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
            others.retain(|it| it.get_info() != first);
            others.sort_by_key(|it| it.get_info().device_type == wgpu::DeviceType::Cpu);
            others.iter().find_map(|adapter| attempt(adapter).ok()).ok_or(error)
        })
    }

    pub async fn new(adapter: wgpu::Adapter) -> Result<Self, Error> {
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor {
                label: Some("sprightly"),
                required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
                required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                    .using_resolution(adapter.limits()),
                memory_hints: wgpu::MemoryHints::MemoryUsage,
                ..Default::default()
            })
            .await
            .map_err(gpu_error)?;

        let [failure, loss] = [(); 2].map(|()| Arc::new(OnceLock::new()));
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&loss));
        device.on_uncaptured_error(Arc::new(move |cause| {
            on_error.get_or_init(|| one_line(cause));
        }));
        device.set_device_lost_callback(move |_, cause| {
            on_loss.get_or_init(|| one_line(format!("it was lost: {cause}")));
        });
        let is_hardware = adapter.get_info().device_type != wgpu::DeviceType::Cpu;
        Ok(Self { adapter, device, queue, is_hardware, failure, loss })
    }

    /// Whether a call has reported the device lost. It asks the driver only after another error,
    /// which a loss would explain.
    pub fn is_lost(&self) -> bool {
        if self.failure.get().is_some() {
            self.wait().ok();
        }
        self.loss.get().is_some()
    }

    /// Leaves wgpu as a driver's report of a loss does: the device is invalid and known to be so
    /// at once, and nothing that it holds is released.
    #[cfg(any(test, feature = "window"))]
    pub fn simulate_loss(&self) {
        self.device.destroy();
        self.loss.get_or_init(|| "it was lost on purpose".to_owned());
    }

    /// Runs `work`, and returns `None` if the device is lost by the end. That includes catching the
    /// panic that glyphon raises if the device is lost while it grows a buffer.
    pub fn unless_lost<T>(&self, work: impl FnOnce() -> T) -> Option<T> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        if outcome.is_err() {
            self.wait().ok();
        }
        (!self.is_lost()).then(|| outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)))
    }

    /// Returns the device's first error. A loss takes priority, since it explains any other error.
    pub fn check(&self) -> Result<(), Error> {
        let cause = self.loss.get().or(self.failure.get());
        cause.map_or(Ok(()), |cause| Err(gpu_error(cause)))
    }

    pub fn wait(&self) -> Result<(), Error> {
        self.poll(PollType::wait_indefinitely())
    }

    /// Runs the callbacks of finished work. A submit does so too, and is the better way: wgpu's
    /// `poll` panics if the driver reports a loss, and prints that even though it is caught here.
    pub fn poll(&self, poll_type: PollType) -> Result<(), Error> {
        if self.loss.get().is_none() {
            match panic::catch_unwind(AssertUnwindSafe(|| self.device.poll(poll_type))) {
                Ok(Ok(_)) => {}
                Ok(Err(cause)) => return Err(gpu_error(cause)),
                Err(panic) if self.loss.get().is_none() => panic::resume_unwind(panic),
                Err(_) => {}
            }
        }
        self.check()
    }

    /// Waits for the GPU, and lends `read` the contents of a mappable buffer.
    pub fn read<T>(
        &self,
        buffer: &wgpu::Buffer,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Error> {
        // The result is ignored here, since `get_mapped_range` below fails if mapping did.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.wait()?;
        let value = read(&buffer.get_mapped_range(..).map_err(gpu_error)?);
        buffer.unmap();
        Ok(value)
    }

    pub fn max_target_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn adapter_name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{}, {:?}", info.name, info.backend)
    }
}

pub(crate) async fn best_adapter(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
) -> Result<wgpu::Adapter, Error> {
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::from_env()
            .unwrap_or(wgpu::PowerPreference::HighPerformance),
        compatible_surface: surface,
        ..Default::default()
    };
    let adapter = instance.request_adapter(&options).await;
    adapter.map_err(|cause| Error::NoAdapter { cause: one_line(cause) })
}

/// Runs `work`, and returns the device's error if it refused it. WebGPU answers only after the
/// frame, so there a refusal is a failure of the device.
pub(crate) fn try_on<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
    if IS_WEB && device.adapter_info().backend == wgpu::Backend::BrowserWebGpu {
        return Ok(work());
    }
    let outer = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let inner = device.push_error_scope(wgpu::ErrorFilter::Internal);
    let value = work();
    pollster::block_on(inner.pop()).or(pollster::block_on(outer.pop())).map_or(Ok(value), Err)
}

pub(super) fn lost() -> Error {
    gpu_error("it was lost")
}

fn gpu_error(cause: impl std::fmt::Display) -> Error {
    Error::Gpu { cause: one_line(cause) }
}

pub(super) fn check_target_size(device: &wgpu::Device, viewport: &Viewport) -> Result<(), Error> {
    let [width, height] = viewport.window_size().to_array();
    let max = device.limits().max_texture_dimension_2d;
    if width.max(height) > max {
        let cause = format!("it cannot draw {width}x{height} pixels, as the most is {max} a side");
        return Err(Error::Gpu { cause });
    }
    Ok(())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn gl_is_tried_when_vulkan_fails() {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let mut tried = Vec::new();
        let opened = Gpu::open(&instance, None, |gpu| {
            tried.push(gpu.adapter.get_info().backend);
            if tried.ends_with(&[wgpu::Backend::Gl]) {
                Ok(())
            } else {
                Err(Error::Gpu { cause: "no".into() })
            }
        });
        assert_eq!(
            [tried[0], opened.unwrap().0.adapter.get_info().backend],
            [wgpu::Backend::Vulkan, wgpu::Backend::Gl]
        );
    }
}
