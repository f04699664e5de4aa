//! The GPU's copy of the atlas: the pages, and a table of where each image is in them.

use glam::{UVec2, uvec2};

use super::pipeline;
use super::pipeline::{bind_group, bind_group_layout};
use super::resources::{RGBA, extent, sampled_texture, texel_at, write_texels};
use crate::image::atlas::{Atlas, MAX_PAGES, PAGE_SIDE, Region, SLOTS_PER_ROW, Sharpness, Slot};

pub(super) const TABLE_WIDTH: u32 = SLOTS_PER_ROW as u32;
/// Flags in a slot's texel, for whether the slots beside it hold other pieces of its image.
pub(super) const HAS_PREVIOUS: u32 = 1 << 15;
pub(super) const HAS_NEXT: u32 = 1 << 31;
/// Flags in another word of that texel, for a slot's [`Sharpness`].
pub(super) const SHARP_TARGET: u32 = 1 << 11;
pub(super) const OVERSIZED: u32 = 1 << 23;
/// The texture shrinks after it has been at least half empty for this many frames.
const FRAMES_BEFORE_SHRINKING: u32 = 300;

pub(super) struct AtlasTexture {
    pub layout: wgpu::BindGroupLayout,
    /// The nearest-neighbour sampler, and then the linear one.
    samplers: [wgpu::Sampler; 2],
    pages: AtlasCopy,
    table: AtlasCopy,
    half_empty_frames: u32,
    pub bind_group: wgpu::BindGroup,
}

/// A texture, and the revision of the atlas that it holds.
struct AtlasCopy {
    texture: wgpu::Texture,
    revision: u64,
}

impl AtlasCopy {
    fn pages(device: &wgpu::Device, count: usize) -> Self {
        // wgpu's GL backend treats 1 layer as a plain texture, and a multiple of 6 as a cube map.
        let layers = (count.max(2)..MAX_PAGES).find(|layers| layers % 6 != 0).unwrap_or(MAX_PAGES);
        let size = extent(UVec2::splat(PAGE_SIDE), layers as u32);
        Self { texture: sampled_texture(device, "atlas pages", size, RGBA), revision: 0 }
    }

    fn table(device: &wgpu::Device, rows: u32) -> Self {
        Self { texture: table_texture(device, "atlas regions", 2 * TABLE_WIDTH, rows), revision: 0 }
    }
}

impl AtlasTexture {
    pub fn new(device: &wgpu::Device) -> Self {
        use wgpu::ShaderStages as Stage;
        let [pages, sampler] = [pipeline::PAGES, pipeline::SAMPLER].map(|ty| (Stage::FRAGMENT, ty));
        let table = (Stage::VERTEX_FRAGMENT, pipeline::TABLE);
        let layout = bind_group_layout(device, "atlas", [table, pages, sampler, sampler]);
        let samplers = [wgpu::FilterMode::Nearest, wgpu::FilterMode::Linear]
            .map(|filter| pipeline::sampler(device, filter));
        let (pages, table) = (AtlasCopy::pages(device, 1), AtlasCopy::table(device, 1));
        let bind_group = bind(device, &layout, &table, &pages, &samplers);
        Self { layout, samplers, pages, table, half_empty_frames: 0, bind_group }
    }

    pub fn pages(&self) -> &wgpu::Texture {
        &self.pages.texture
    }

    /// Call it once a frame, before [`update`](Self::update).
    pub fn shrink_if_unused(&mut self, device: &wgpu::Device, atlas: &Atlas) {
        let is_half_empty = 2 * atlas.page_count().max(2) <= self.page_count();
        self.half_empty_frames = if is_half_empty { self.half_empty_frames + 1 } else { 0 };
        if self.half_empty_frames > FRAMES_BEFORE_SHRINKING {
            self.pages = AtlasCopy::pages(device, atlas.page_count());
        }
    }

    /// Uploads what has changed, and returns how many bytes that was. It may replace the texture,
    /// which loses the pixels of the render targets.
    pub fn update(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, atlas: &Atlas) -> usize {
        let slots = atlas.slots();
        if self.pages.revision == slots.revision() {
            return 0;
        }
        // A larger texture is filled from main memory, since GL cannot copy arrays reliably.
        // Growing by at least a quarter keeps the total cost of that linear.
        if atlas.page_count() > self.page_count() {
            let count = atlas.page_count().max(self.page_count() * 5 / 4);
            self.pages = AtlasCopy::pages(device, count);
        }
        let rows = slots.len().div_ceil(SLOTS_PER_ROW) as u32;
        if rows > self.table.texture.height() {
            self.table = AtlasCopy::table(device, rows);
        }
        if self.pages.revision == 0 || self.table.revision == 0 {
            self.bind_group = bind(device, &self.layout, &self.table, &self.pages, &self.samplers);
        }

        let mut bytes = 0;
        let changed = slots.rows_since(self.pages.revision).flat_map(|(row, _)| row);
        for entry in changed.filter_map(|it| it.entry.as_ref()).filter(|it| !it.texels.is_empty()) {
            let uploaded = entry.edits.partition_point(|it| it.revision <= self.pages.revision);
            let edits = &entry.edits[uploaded..];
            let edited: usize =
                edits.iter().map(|it| (it.max - it.min).element_product() as usize).sum();
            if entry.revision > self.pages.revision || edited > entry.texels.len() {
                bytes += self.write(queue, entry.region, &entry.texels);
                continue;
            }
            for edit in edits {
                bytes += self.write_part(
                    queue,
                    entry.region,
                    &entry.texels,
                    edit.min,
                    edit.max - edit.min,
                );
            }
        }
        for (row, y) in slots.rows_since(self.table.revision) {
            let is_changed = |slot: &Slot| slot.revision > self.table.revision;
            let first = row.iter().position(is_changed).unwrap_or(0);
            let last = row.iter().rposition(is_changed).unwrap_or(0);
            let texels: Vec<_> =
                row[first..=last].iter().map(|it| table_texel(it, false)).collect();
            let at = texel_at(&self.table.texture, uvec2(first as u32, y), 0);
            bytes += write_texels(queue, at, uvec2(texels.len() as u32, 1), &texels);
            if atlas.has_normals {
                let links: Vec<_> = row[first..=last].iter().map(normals_texel).collect();
                let at = texel_at(&self.table.texture, uvec2(TABLE_WIDTH + first as u32, y), 0);
                bytes += write_texels(queue, at, uvec2(links.len() as u32, 1), &links);
            }
        }
        (self.pages.revision, self.table.revision) = (slots.revision(), slots.revision());
        bytes
    }

    /// Replaces all that a region stores, from the next submission on. Returns how many bytes that is.
    pub fn write(&self, queue: &wgpu::Queue, region: Region, texels: &[[u8; 4]]) -> usize {
        self.write_part(queue, region, texels, UVec2::ZERO, region.stored_size)
    }

    fn write_part(
        &self,
        queue: &wgpu::Queue,
        region: Region,
        texels: &[[u8; 4]],
        corner: UVec2,
        size: UVec2,
    ) -> usize {
        let at = texel_at(&self.pages.texture, region.corner_in_page + corner, region.page);
        let width = region.stored_size.x;
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * width), ..Default::default() };
        let from_corner = texels[(corner.y * width + corner.x) as usize..].as_flattened();
        queue.write_texture(at, from_corner, layout, extent(size, 1));
        4 * size.element_product() as usize
    }

    /// Shows or hides again those of `slots` that the game has freed, from the next submission on.
    pub fn show_freed(&self, queue: &wgpu::Queue, atlas: &Atlas, slots: &[usize], is_shown: bool) {
        for &index in slots.iter().filter(|&&index| atlas.slots()[index].is_freed) {
            let place = uvec2(index as u32 % TABLE_WIDTH, index as u32 / TABLE_WIDTH);
            let texel = table_texel(&atlas.slots()[index], is_shown);
            write_texels(queue, texel_at(&self.table.texture, place, 0), UVec2::ONE, &[texel]);
        }
    }

    fn page_count(&self) -> usize {
        self.pages.texture.depth_or_array_layers() as usize
    }
}

/// A lookup table of at least `rows` rows. WebGL2 has no storage buffers, so it is a texture.
pub(super) fn table_texture(
    device: &wgpu::Device,
    label: &str,
    width: u32,
    rows: u32,
) -> wgpu::Texture {
    let size = extent(uvec2(width, rows.next_power_of_two()), 1);
    sampled_texture(device, label, size, wgpu::TextureFormat::Rgba32Uint)
}

/// Packs a slot's region into one texel. `regions` in `sprite.wgsl` describes the layout.
fn table_texel(slot: &Slot, shows_freed: bool) -> [u32; 4] {
    let Some(entry) = slot.entry.as_ref().filter(|_| shows_freed || !slot.is_freed) else {
        return [0; 4];
    };
    let region = entry.region;
    let pair = |value: UVec2, bits: u32| value.x | value.y << bits;
    let flags = match slot.sharpness {
        Sharpness::Plain => 0,
        Sharpness::Sharp => SHARP_TARGET,
        Sharpness::Oversized => SHARP_TARGET | OVERSIZED,
    };
    // A piece that stores nothing can have corners that are too large.
    [
        pair(region.corner_in_page.min(UVec2::splat(PAGE_SIDE - 1)), 12)
            | flags
            | region.page << 24,
        pair(region.stored_size, 12) | u32::from(slot.generation) << 24,
        pair(region.corner_in_image.min(UVec2::splat(0x7fff)), 16)
            | if entry.has_previous { HAS_PREVIOUS } else { 0 }
            | if entry.has_next { HAS_NEXT } else { 0 },
        pair(region.full_size, 16),
    ]
}

fn normals_texel(slot: &Slot) -> [u32; 4] {
    slot.normals
        .map_or([0; 4], |(map, corner)| [map.first_piece().0, corner.x | corner.y << 16, 0, 0])
}

fn bind(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    table: &AtlasCopy,
    pages: &AtlasCopy,
    [nearest, linear]: &[wgpu::Sampler; 2],
) -> wgpu::BindGroup {
    let [table, pages] = [table, pages].map(|copy| copy.texture.create_view(&Default::default()));
    use wgpu::BindingResource::{Sampler, TextureView};
    let resources = [TextureView(&table), TextureView(&pages), Sampler(nearest), Sampler(linear)];
    bind_group(device, layout, resources)
}
