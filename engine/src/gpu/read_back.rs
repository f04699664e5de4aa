//! Copies the pixels of a render target or of the screen to main memory, without waiting for the GPU.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use foldhash::HashMap;

use super::encoder::FrameEncoder;
use super::resources::{buffer, extent, texel_at};
use crate::assets::FrameAssets;
use crate::draw::target::history::Snapshot;
use crate::draw::target::reading::RequestId;
use crate::image::atlas::Region;

pub(super) struct ReadBack {
    /// A buffer for each piece, since one could not hold the largest target.
    pieces: Vec<(Region, wgpu::Buffer)>,
    /// How many of the buffers have been mapped, or have failed to be.
    settled: Arc<AtomicUsize>,
}

impl ReadBack {
    /// The copy starts when `encoder` is submitted.
    pub fn start(
        encoder: &mut FrameEncoder<'_>,
        pages: &wgpu::Texture,
        regions: impl Iterator<Item = Region>,
    ) -> Self {
        let (mut pieces, settled) = (Vec::new(), Arc::new(AtomicUsize::new(0)));
        for region in regions {
            let row = padded_row(region);
            let usage = wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST;
            let bytes = (row * region.stored_size.y) as usize;
            let buffer = buffer(encoder.device, "target pixels", bytes, usage);
            let layout =
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row), ..Default::default() };
            encoder.commands.copy_texture_to_buffer(
                texel_at(pages, region.corner_in_page, region.page),
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                extent(region.stored_size, 1),
            );
            let settled = Arc::clone(&settled);
            encoder.commands.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., move |_| {
                settled.fetch_add(1, Ordering::Release);
            });
            pieces.push((region, buffer));
        }
        Self { pieces, settled }
    }

    pub fn is_settled(&self) -> bool {
        self.settled.load(Ordering::Acquire) == self.pieces.len()
    }

    /// `None` if it has not settled, or the device was lost first.
    pub fn finish(self) -> Option<Snapshot> {
        let size = self.pieces.first()?.0.full_size;
        let mut texels = vec![[0; 4]; size.x as usize * size.y as usize];
        for (region, buffer) in &self.pieces {
            let bytes = buffer.get_mapped_range(..).ok()?;
            let (corner, width) = (region.corner_in_image, region.stored_size.x as usize);
            let rows = texels.chunks_mut(size.x as usize).skip(corner.y as usize);
            for (row, read) in rows.zip(bytes.chunks(padded_row(*region) as usize)) {
                row[corner.x as usize..][..width].copy_from_slice(&read.as_chunks().0[..width]);
            }
        }
        Some(Snapshot { size, texels })
    }
}

fn padded_row(region: Region) -> u32 {
    (region.stored_size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

/// The copies that are under way for the game's own requests.
#[derive(Default)]
pub(super) struct RequestedReads(HashMap<RequestId, ReadBack>);

impl RequestedReads {
    pub fn has_started(&self, id: RequestId) -> bool {
        self.0.contains_key(&id)
    }

    pub fn push(&mut self, id: RequestId, read_back: ReadBack) {
        self.0.insert(id, read_back);
    }

    /// Hands over the pixels that have arrived.
    pub fn deliver(&mut self, assets: &mut FrameAssets<'_>) {
        for (id, read_back) in self.0.extract_if(|_, it| it.is_settled()) {
            if let Some(snapshot) = read_back.finish() {
                assets.targets.deliver(assets.atlas, id, snapshot);
            }
        }
    }
}
