//! The GPU's copy of a table that changes. It is a texture, since WebGL2 has no storage buffers.
//!
//! Changes are drawn into it as points, in one call. A copy command for each would cost a barrier.

use bytemuck::Pod;
use glam::{UVec2, uvec2};
use wgpu::{TextureFormat, TextureUsages};

use super::encoder::FrameEncoder;
use super::pipeline::{PipelineSpec, shader_module};
use super::resources::{buffer, extent, grow, texture, write_rows};
use super::stream_buffer::VERTICES;
use crate::draw::shape::table::Texel;
use crate::draw::swarm_data::LoggedTable;

/// In texels. Every device allows this.
pub(super) const WIDTH: u32 = 2048;
const FORMAT: TextureFormat = TextureFormat::Rgba32Uint;

/// One texel to write, and its centre in clip space.
#[derive(Clone, Copy, Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Point {
    position: [f32; 2],
    texel: Texel,
}

pub(super) fn scatter_pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = shader_module(device, "scatter", sprightly_shaders::SCATTER);
    PipelineSpec {
        groups: &[],
        instances: Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Point>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Uint32x4],
        }),
        vertex: (&module, "vertex"),
        fragment: (&module, "fragment"),
        format: FORMAT,
        blend: None,
    }
    .build_for_pass(device, wgpu::PrimitiveTopology::PointList, None, 1)
}

pub(super) struct TableCopy {
    pub view: wgpu::TextureView,
    /// `None` until the first upload.
    version: Option<u64>,
    points: wgpu::Buffer,
}

impl TableCopy {
    pub fn new(device: &wgpu::Device) -> Self {
        let points = buffer(device, "table changes", size_of::<Point>(), VERTICES);
        Self { view: new_view(device, 1), version: None, points }
    }

    pub fn bytes(&self) -> usize {
        (WIDTH * self.view.texture().height()) as usize * size_of::<Texel>()
    }

    /// Uploads what has changed. The table must fit in a texture. Returns whether `view` is new.
    pub fn update<Row: Pod>(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        scatter: &wgpu::RenderPipeline,
        table: &LoggedTable<Row>,
    ) -> bool {
        let texels: &[Texel] = bytemuck::cast_slice(table.rows());
        let needed = (texels.len() as u32).div_ceil(WIDTH).max(1);
        let (old, height) = (self.view.clone(), self.view.texture().height());
        match self.version.replace(table.version()).and_then(|it| table.changed_since(it)) {
            Some([]) => {}
            Some(changed) => {
                if needed > height {
                    let max = encoder.device.limits().max_texture_dimension_2d;
                    self.view = new_view(encoder.device, (needed + needed / 16).min(max));
                    let [from, to] = [&old, &self.view].map(|it| it.texture().as_image_copy());
                    encoder.commands.copy_texture_to_texture(from, to, old.texture().size());
                }
                self.write_changed(
                    encoder,
                    scatter,
                    texels,
                    size_of::<Row>() / size_of::<Texel>(),
                    changed,
                );
            }
            None => {
                if needed > height || 2 * needed < height {
                    self.view = new_view(encoder.device, needed);
                }
                self.write_all(encoder, texels);
            }
        }
        self.view != old
    }

    fn write_all(&self, encoder: &mut FrameEncoder<'_>, texels: &[Texel]) {
        encoder.stats.upload_bytes += write_rows(encoder.queue, self.view.texture(), 0, texels);
    }

    fn write_changed(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        scatter: &wgpu::RenderPipeline,
        texels: &[Texel],
        texels_per_row: usize,
        changed: &[u32],
    ) {
        let count = changed.len() * texels_per_row;
        let bytes = count * size_of::<Point>();
        if bytes as u64 > encoder.device.limits().max_buffer_size {
            // The queue writes before any pass, so a copy from the old texture would undo it.
            self.view = new_view(encoder.device, self.view.texture().height());
            return self.write_all(encoder, texels);
        }
        grow(encoder.device, "table changes", &mut self.points, bytes);
        let size = wgpu::BufferSize::new(bytes as u64);
        let staging = size.and_then(|it| encoder.queue.write_buffer_with(&self.points, 0, it));
        let Some(mut staging) = staging else { return };
        let clip_from_texel = 2.0 / uvec2(WIDTH, self.view.texture().height()).as_vec2();
        let points = (0..count).map(|number| {
            let index = changed[number / texels_per_row] as usize * texels_per_row
                + number % texels_per_row;
            let place = UVec2::new(index as u32 % WIDTH, index as u32 / WIDTH).as_vec2() + 0.5;
            let clip = place * clip_from_texel - 1.0;
            bytemuck::cast(Point { position: [clip.x, -clip.y], texel: texels[index] })
        });
        staging.slice(..).into_chunks::<{ size_of::<Point>() }>().0.write_iter(points);
        encoder.stats.upload_bytes += bytes;
        encoder.stats.draw_calls += 1;

        let mut pass = encoder.begin_pass_with("table", [&self.view], wgpu::LoadOp::Load, false);
        pass.set_pipeline(scatter);
        pass.set_vertex_buffer(0, self.points.slice(..));
        pass.draw(0..count as u32, 0..1);
    }
}

fn new_view(device: &wgpu::Device, height: u32) -> wgpu::TextureView {
    use TextureUsages as Usage;
    let usage =
        Usage::TEXTURE_BINDING | Usage::RENDER_ATTACHMENT | Usage::COPY_SRC | Usage::COPY_DST;
    texture(device, "table", extent(uvec2(WIDTH, height), 1), FORMAT, usage)
        .create_view(&Default::default())
}
