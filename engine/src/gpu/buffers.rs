//! Small helpers for making and growing GPU resources.

use glam::UVec2;

pub(super) fn buffer(
    device: &wgpu::Device,
    label: &str,
    size: usize,
    usage: wgpu::BufferUsages,
) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size: size as u64,
        usage,
        mapped_at_creation: false,
    })
}

/// Replaces `current` if it holds under `size` bytes, losing its contents. Returns whether it did.
pub(super) fn grow(
    device: &wgpu::Device,
    label: &str,
    current: &mut wgpu::Buffer,
    size: usize,
) -> bool {
    let is_small = current.size() < size as u64;
    if is_small {
        // A sixteenth to spare keeps regrowth rare without doubling a large buffer.
        let roomy =
            (size + size / 16).next_multiple_of(4096).min(device.limits().max_buffer_size as usize);
        *current = buffer(device, label, roomy.max(size), current.usage());
    }
    is_small
}

pub(super) fn extent(size: UVec2, layers: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers }
}

pub(super) fn texture(
    device: &wgpu::Device,
    label: &str,
    size: wgpu::Extent3d,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some(label),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    })
}
