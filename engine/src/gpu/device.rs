use std::sync::{Arc, OnceLock};

use crate::Error;
use crate::error::one_line;

/// A device and its queue, whose failures become errors instead of panics.
pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Takes the best adapter, even a software one. `WGPU_BACKEND` and `WGPU_POWER_PREF` steer it.
    pub fn new(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, Error> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env()
                .unwrap_or(wgpu::PowerPreference::HighPerformance),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|cause| Error::NoAdapter(one_line(cause)))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("sprightly"),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            required_limits:
                wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))
        .map_err(|cause| Error::Gpu(one_line(cause)))?;

        let failure = Arc::new(OnceLock::new());
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&failure));
        device.on_uncaptured_error(Arc::new(move |cause| {
            on_error.get_or_init(|| one_line(cause));
        }));
        device.set_device_lost_callback(move |_, cause| {
            on_loss.get_or_init(|| one_line(format!("it was lost: {cause}")));
        });
        Ok(Self { adapter, device, queue, failure })
    }

    /// The first failure so far, if there has been one.
    pub fn check(&self) -> Result<(), Error> {
        self.failure.get().map_or(Ok(()), |cause| Err(Error::Gpu(cause.clone())))
    }

    pub fn wait(&self) -> Result<(), Error> {
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .map_err(|cause| Error::Gpu(one_line(cause)))?;
        self.check()
    }

    /// Waits for the GPU, and lends `read` the contents of a mappable buffer.
    pub fn read<T>(
        &self,
        buffer: &wgpu::Buffer,
        read: impl FnOnce(&[u8]) -> T,
    ) -> Result<T, Error> {
        // A failure to map shows up just below, as an unmapped range.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.wait()?;
        let value =
            read(&buffer.get_mapped_range(..).map_err(|cause| Error::Gpu(one_line(cause)))?);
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
