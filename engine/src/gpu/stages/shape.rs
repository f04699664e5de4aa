//! The shape stage: the vertex shaders that place shapes, and the tables that they read.

use glam::uvec2;
use wgpu::BindingResource::TextureView;

use crate::draw::shape::table::{Texel, WIDTH};
use crate::error::Error;
use crate::gpu::encoder::FrameEncoder;
use crate::gpu::pipeline::{self, bind_group, bind_group_layout, shader_module};
use crate::gpu::resources::{extent, sampled_texture, write_rows};

pub(crate) struct ShapeStage {
    pub module: wgpu::ShaderModule,
    pub layout: wgpu::BindGroupLayout,
}

pub(crate) struct TableTexture {
    texture: wgpu::Texture,
    pub bind_group: wgpu::BindGroup,
}

impl TableTexture {
    pub fn bytes(&self) -> usize {
        (self.texture.width() * self.texture.height()) as usize * size_of::<Texel>()
    }
}

impl ShapeStage {
    pub fn new(device: &wgpu::Device) -> Self {
        let wgsl = [sprightly_shaders::SPRITE, sprightly_shaders::SHAPE_VERTEX].concat();
        let table = (wgpu::ShaderStages::VERTEX_FRAGMENT, pipeline::TABLE);
        let layout = bind_group_layout(device, "shapes", [table]);
        Self { module: shader_module(device, "shapes", &wgsl), layout }
    }

    /// Fills `table`, and makes it first if it is too small. Each part starts on a new row.
    pub fn upload(
        &self,
        encoder: &mut FrameEncoder<'_>,
        table: &mut Option<TableTexture>,
        parts: &[&[Texel]],
    ) -> Result<(), Error> {
        let device = encoder.device;
        let rows: usize = parts.iter().map(|part| part.len().div_ceil(WIDTH)).sum();
        let max = device.limits().max_texture_dimension_2d as usize;
        if rows > max {
            let (needed, max) = (rows * WIDTH, max * WIDTH);
            let cause = format!("shapes and meshes take room for {needed} points, and {max} fit");
            return Err(Error::Gpu { cause });
        }
        // A small kept mesh must not take a whole row.
        let texels: usize = parts.iter().map(|part| part.len()).sum();
        let width = if rows > 1 { WIDTH } else { texels.next_power_of_two() } as u32;
        table.take_if(|it| (it.texture.height() as usize) < rows || it.texture.width() < width);
        let table = table.get_or_insert_with(|| {
            let size = extent(uvec2(width, (rows + rows / 8).min(max) as u32), 1);
            let texture = sampled_texture(device, "shapes", size, wgpu::TextureFormat::Rgba32Uint);
            let view = texture.create_view(&Default::default());
            TableTexture {
                texture,
                bind_group: bind_group(device, &self.layout, [TextureView(&view)]),
            }
        });
        let mut row = 0;
        for part in parts {
            encoder.stats.upload_bytes += write_rows(encoder.queue, &table.texture, row, part);
            row += part.len().div_ceil(WIDTH) as u32;
        }
        Ok(())
    }
}
