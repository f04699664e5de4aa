//! The buffer of instances that is filled in each frame, and the staging memory that fills it.

use std::ops::Range;

use wgpu::util::StagingBelt;
use wgpu::{BufferSize, BufferUsages, WriteOnly};

use super::encoder::FrameEncoder;
use super::resources::{buffer, grow};
use crate::draw::DrawList;
use crate::draw::instance::Instance;
use crate::draw::plan::Plan;
use crate::draw::stream::StreamSlice;
use crate::system::IS_WEB;

pub(super) const VERTICES: BufferUsages = BufferUsages::VERTEX.union(BufferUsages::COPY_DST);
const INSTANCE_BYTES: usize = size_of::<Instance>();
/// The size of one staging buffer, and of one thread's job.
const CHUNK_INSTANCES: usize = 16_384;
/// The staging buffers are dropped after this many frames that need under a quarter of them.
const FRAMES_BEFORE_SHRINKING: u32 = 300;

pub(super) struct StreamBuffer {
    pub buffer: wgpu::Buffer,
    /// The queue would stage each upload in new memory, which for a large one costs a page fault
    /// for every 128 sprites. The belt's buffers are mapped again once the GPU has read them.
    belt: Option<StagingBelt>,
    peak_count: usize,
    small_frames: u32,
}

impl StreamBuffer {
    pub fn new(device: &wgpu::Device) -> Self {
        let buffer = buffer(device, "instances", INSTANCE_BYTES, VERTICES);
        Self { buffer, belt: None, peak_count: 0, small_frames: 0 }
    }

    pub fn upload(&mut self, encoder: &mut FrameEncoder<'_>, list: &DrawList, plan: &Plan) {
        let count = plan.stream_length();
        grow(encoder.device, "instances", &mut self.buffer, count * INSTANCE_BYTES);
        encoder.stats.upload_bytes += count * INSTANCE_BYTES;
        self.shrink_if_unused(count);
        // A browser's mapped memory is only another copy.
        if count >= CHUNK_INSTANCES && !IS_WEB {
            self.upload_in_chunks(encoder, list, plan);
        } else if let Some(size) = size_of_instances(count)
            && let Some(mut staging) = encoder.queue.write_buffer_with(&self.buffer, 0, size)
        {
            copy(plan, list, 0..count, staging.slice(..));
        }
    }

    fn upload_in_chunks(&mut self, encoder: &mut FrameEncoder<'_>, list: &DrawList, plan: &Plan) {
        let chunk_bytes = (CHUNK_INSTANCES * INSTANCE_BYTES) as u64;
        let new_belt = || StagingBelt::new(encoder.device.clone(), chunk_bytes);
        let (belt, count) = (self.belt.get_or_insert_with(new_belt), plan.stream_length());
        // Backwards, since what was drawn last is likeliest to be in the cache still.
        let jobs = (0..count).step_by(CHUNK_INSTANCES).rev().filter_map(|start| {
            let range = start..count.min(start + CHUNK_INSTANCES);
            let size = size_of_instances(range.len())?;
            let staging = belt.allocate(size, size_of_instances(1)?);
            let (from, offset) = (staging.buffer(), (start * INSTANCE_BYTES) as u64);
            let commands = &mut encoder.commands;
            commands.copy_buffer_to_buffer(
                from,
                staging.offset(),
                &self.buffer,
                offset,
                size.get(),
            );
            // Mapping fails only on a lost device, which the frame reports.
            Some((range, staging.get_mapped_range_mut().ok()?))
        });
        let fill = |(range, mut staging): (_, wgpu::BufferViewMut)| {
            copy(plan, list, range, staging.slice(..))
        };
        #[cfg(all(feature = "parallel", not(target_family = "wasm")))]
        crate::draw::parallel::for_each_on_threads(list.threads, jobs, fill);
        #[cfg(any(not(feature = "parallel"), target_family = "wasm"))]
        jobs.for_each(fill);
        belt.finish_and_recall_on_submit(encoder.commands);
    }

    fn shrink_if_unused(&mut self, count: usize) {
        self.peak_count = self.peak_count.max(count);
        self.small_frames = if count < self.peak_count / 4 { self.small_frames + 1 } else { 0 };
        if self.small_frames > FRAMES_BEFORE_SHRINKING {
            (self.belt, self.peak_count) = (None, count);
        }
    }
}

fn size_of_instances(count: usize) -> Option<BufferSize> {
    BufferSize::new((count * INSTANCE_BYTES) as u64)
}

/// Fills `staging` with a range of the stream.
fn copy(plan: &Plan, list: &DrawList, range: Range<usize>, mut staging: WriteOnly<'_, [u8]>) {
    for slice in plan.stream(list, range) {
        let mut head;
        match slice {
            StreamSlice::InOrder(instances) => {
                (head, staging) = staging.split_at(size_of_val(instances));
                head.copy_from_slice(bytemuck::cast_slice(instances));
            }
            // Only the keys were sorted, so copy the instances to staging memory in key order.
            StreamSlice::Sorted(sorted) => {
                (head, staging) = staging.split_at(sorted.iter().len() * INSTANCE_BYTES);
                let (chunks, _) = head.into_chunks::<INSTANCE_BYTES>();
                chunks.write_iter(sorted.iter().map(|instance| bytemuck::cast(*instance)));
            }
        }
    }
}
