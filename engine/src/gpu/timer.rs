use std::time::Duration;

use super::device::Gpu;
use super::resources::buffer;
use crate::error::Error;

const BYTES: usize = 2 * size_of::<u64>();

/// Times a frame's passes on the GPU's own clock.
pub(super) struct GpuTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
}

impl GpuTimer {
    /// `None` on a device without timestamp queries.
    pub fn new(device: &wgpu::Device) -> Option<Self> {
        use wgpu::BufferUsages as Usage;
        if !device.features().contains(wgpu::Features::TIMESTAMP_QUERY) {
            return None;
        }
        let (label, ty) = ("timestamps", wgpu::QueryType::Timestamp);
        let queries = wgpu::QuerySetDescriptor { label: Some(label), ty, count: 2 };
        Some(Self {
            queries: device.create_query_set(&queries),
            resolved: buffer(device, label, BYTES, Usage::QUERY_RESOLVE | Usage::COPY_SRC),
            readable: buffer(device, label, BYTES, Usage::MAP_READ | Usage::COPY_DST),
        })
    }

    pub fn around_pass(
        &self,
        is_first: bool,
        is_last: bool,
    ) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        (is_first || is_last).then_some(wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: is_first.then_some(0),
            end_of_pass_write_index: is_last.then_some(1),
        })
    }

    /// Waits for the GPU. A pass must have been timed.
    pub fn read(&self, gpu: &Gpu) -> Result<Duration, Error> {
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&self.queries, 0..2, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
        gpu.queue.submit([encoder.finish()]);
        let [start, end] = gpu.read(&self.readable, bytemuck::pod_read_unaligned::<[u64; 2]>)?;
        let nanoseconds =
            end.saturating_sub(start) as f64 * f64::from(gpu.queue.get_timestamp_period());
        Ok(Duration::from_nanos(nanoseconds as u64))
    }
}
