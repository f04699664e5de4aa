//! Small helpers for making and growing GPU resources.

use glam::{UVec2, uvec2};
use wgpu::{
    Buffer, BufferUsages, Device, Extent3d, TexelCopyTextureInfo, Texture, TextureFormat,
    TextureUsages,
};

use super::encoder::FrameEncoder;
use crate::draw::shader::program::MAX_UNIFORM_BYTES;

/// The format of the atlas and most off-screen textures. Blending in it works on sRGB values.
pub(super) const RGBA: TextureFormat = TextureFormat::Rgba8Unorm;

/// The alignment that every backend accepts for a dynamic uniform offset.
const UNIFORM_ALIGNMENT: usize = 256;

pub(super) fn buffer(device: &Device, label: &str, size: usize, usage: BufferUsages) -> Buffer {
    let (label, size) = (Some(label), size as u64);
    device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false })
}

/// Replaces `current` if it holds under `size` bytes, losing its contents. Returns whether it did.
pub(super) fn grow(device: &Device, label: &str, current: &mut Buffer, size: usize) -> bool {
    let is_small = current.size() < size as u64;
    if is_small {
        // Grow by a sixteenth extra, which makes regrowth rare without doubling a large buffer.
        let roomy =
            (size + size / 16).next_multiple_of(4096).min(device.limits().max_buffer_size as usize);
        *current = buffer(device, label, roomy.max(size), current.usage());
    }
    is_small
}

/// The uniforms of one list's draw calls, packed in a buffer that is bound at dynamic offsets.
pub(super) struct UniformBuffer {
    pub buffer: Buffer,
    bytes: Vec<u8>,
    /// The offsets of the latest two. A shaded call pushes its scene and its material in turn.
    latest: [Option<usize>; 2],
}

impl UniformBuffer {
    pub fn new(device: &Device) -> Self {
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        Self {
            buffer: buffer(device, "uniforms", 4096, usage),
            bytes: Vec::new(),
            latest: [None; 2],
        }
    }

    /// Appends one uniform, unless it is one of the latest, and returns the offset to bind it at.
    pub fn push(&mut self, uniform: &[u8]) -> u32 {
        let is_same = |&offset: &usize| self.bytes[offset..].starts_with(uniform);
        if let Some(offset) = self.latest.into_iter().flatten().find(is_same) {
            return offset as u32;
        }
        let offset = self.bytes.len().next_multiple_of(UNIFORM_ALIGNMENT);
        self.latest = [Some(offset), self.latest[0]];
        self.bytes.resize(offset, 0);
        self.bytes.extend(uniform);
        offset as u32
    }

    /// Uploads what was pushed since the last upload. Returns true if that replaced the buffer,
    /// so that its bind groups must be made again.
    pub fn upload(&mut self, encoder: &mut FrameEncoder<'_>) -> bool {
        // A binding has a fixed size, which must fit in the buffer even at the last offset.
        let size = self.bytes.len() + MAX_UNIFORM_BYTES;
        let is_replaced = grow(encoder.device, "uniforms", &mut self.buffer, size);
        encoder.queue.write_buffer(&self.buffer, 0, &self.bytes);
        encoder.stats.upload_bytes += self.bytes.len();
        self.bytes.clear();
        self.latest = [None; 2];
        is_replaced
    }
}

pub(super) fn extent(size: UVec2, layers: u32) -> Extent3d {
    Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers }
}

/// A texture that is written by uploads, and read by shaders or copies.
pub(super) fn sampled_texture(
    device: &Device,
    label: &str,
    size: Extent3d,
    format: TextureFormat,
) -> Texture {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST | TextureUsages::COPY_SRC;
    texture(device, label, size, format, usage)
}

pub(super) fn texture(
    device: &Device,
    label: &str,
    size: Extent3d,
    format: TextureFormat,
    usage: TextureUsages,
) -> Texture {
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

/// A place in a texture to copy to or from.
pub(super) fn texel_at(texture: &Texture, corner: UVec2, layer: u32) -> TexelCopyTextureInfo<'_> {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: layer };
    TexelCopyTextureInfo { origin, ..texture.as_image_copy() }
}

/// Returns how many bytes it wrote.
pub(super) fn write_texels<Texel: bytemuck::Pod>(
    queue: &wgpu::Queue,
    at: TexelCopyTextureInfo<'_>,
    size: UVec2,
    texels: &[Texel],
) -> usize {
    let bytes_per_row = Some(size.x * size_of::<Texel>() as u32);
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row, ..Default::default() };
    queue.write_texture(at, bytemuck::cast_slice(texels), layout, extent(size, 1));
    size_of_val(texels)
}

/// Fills whole rows of a table from `first_row` on, and then part of one. Returns how many bytes
/// it wrote.
pub(super) fn write_rows(
    queue: &wgpu::Queue,
    table: &Texture,
    first_row: u32,
    texels: &[[u32; 4]],
) -> usize {
    let (width, full_rows) = (table.width(), texels.len() as u32 / table.width());
    let (full, rest) = texels.split_at((full_rows * width) as usize);
    let parts =
        [(0, uvec2(width, full_rows), full), (full_rows, uvec2(rest.len() as u32, 1), rest)];
    for (row, size, texels) in parts.into_iter().filter(|part| !part.2.is_empty()) {
        write_texels(queue, texel_at(table, uvec2(0, first_row + row), 0), size, texels);
    }
    size_of_val(texels)
}

/// A texture that one pass draws on and a later one samples or copies.
pub(super) struct RenderTexture {
    pub view: wgpu::TextureView,
}

impl RenderTexture {
    pub fn new(device: &Device, format: TextureFormat) -> Self {
        Self::with_size(device, format, UVec2::ONE)
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.view.texture().width(), self.view.texture().height())
    }

    /// Replaces it if it has another size, losing its contents. Returns whether it did.
    pub fn resize(&mut self, device: &Device, size: UVec2) -> bool {
        let is_stale = size != self.size();
        if is_stale {
            *self = Self::with_size(device, self.view.texture().format(), size);
        }
        is_stale
    }

    pub fn with_size(device: &Device, format: TextureFormat, size: UVec2) -> Self {
        use TextureUsages as Usage;
        let usage = Usage::RENDER_ATTACHMENT | Usage::TEXTURE_BINDING | Usage::COPY_SRC;
        let texture = texture(device, "picture", extent(size, 1), format, usage);
        Self { view: texture.create_view(&Default::default()) }
    }
}
