//! The light stage: two small passes turn each lighting into a map that lit sprites sample.

use glam::{UVec2, uvec2};
use wgpu::BindingResource::TextureView;
use wgpu::{BufferUsages, ShaderStages, TextureFormat};

use crate::draw::Light;
use crate::draw::light::lighting::StoredLighting;
use crate::draw::light::plan::{LightMapUniform, LightPlan, Quadrant, WALL_CLASSES};
use crate::error::Error;
use crate::gpu::atlas_texture::{TABLE_WIDTH, table_texture};
use crate::gpu::encoder::FrameEncoder;
use crate::gpu::pipeline::{
    self, PipelineSpec, bind_group, bind_group_layout, shader_module, uniform_binding,
};
use crate::gpu::resources::{RGBA, RenderTexture, buffer, grow, write_texels};
use crate::math::{Color, Viewport};

/// Lights add in linear colour. Eight bits would round a faint one away.
const SUM_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

pub(crate) struct LightStage {
    inputs: wgpu::BindGroupLayout,
    sum: wgpu::BindGroupLayout,
    gather: [wgpu::RenderPipeline; WALL_CLASSES.len()],
    /// For a map with no bands and no mask, and then for any.
    finish: [wgpu::RenderPipeline; 2],
}

/// One light map, and all that goes into it.
pub(crate) struct LightBuffers {
    pub plan: LightPlan,
    uniform: wgpu::Buffer,
    quadrants: wgpu::Buffer,
    /// The lookup table of mask cells and walls, and its bind group. Made on first use.
    table: Option<(wgpu::Texture, wgpu::BindGroup)>,
    sum: RenderTexture,
    sum_group: Option<wgpu::BindGroup>,
    pub light_map: RenderTexture,
}

impl LightBuffers {
    pub fn new(device: &wgpu::Device) -> Self {
        let buffer = |size, usage| buffer(device, "lights", size, usage | BufferUsages::COPY_DST);
        Self {
            plan: LightPlan::default(),
            uniform: buffer(size_of::<LightMapUniform>(), BufferUsages::UNIFORM),
            quadrants: buffer(size_of::<Quadrant>(), BufferUsages::VERTEX),
            table: None,
            sum: RenderTexture::new(device, SUM_FORMAT),
            sum_group: None,
            light_map: RenderTexture::new(device, RGBA),
        }
    }
}

impl LightStage {
    pub fn new(device: &wgpu::Device) -> Self {
        let map = (ShaderStages::VERTEX_FRAGMENT, pipeline::uniform(size_of::<LightMapUniform>()));
        let inputs = bind_group_layout(
            device,
            "lights",
            [map, (ShaderStages::VERTEX_FRAGMENT, pipeline::TABLE)],
        );
        let sum = bind_group_layout(device, "light", [(ShaderStages::FRAGMENT, pipeline::COLORS)]);
        let module = shader_module(device, "light", sprightly_shaders::LIGHT);
        let add = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..Default::default() };
        let quadrants = wgpu::VertexBufferLayout {
            array_stride: size_of::<Quadrant>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Uint32x2,
                5 => Float32
            ],
        };
        let gather = ["gather_0", "gather_2", "gather_4", "gather_8", "gather_any"].map(|entry| {
            PipelineSpec {
                groups: &[Some(&inputs)],
                instances: Some(quadrants.clone()),
                vertex: (&module, "vertex"),
                fragment: (&module, entry),
                format: SUM_FORMAT,
                blend: Some(wgpu::BlendState { color: add, alpha: add }),
            }
            .build(device)
        });
        let finish = ["finish_plain", "finish_with_bands_and_mask"].map(|entry| {
            PipelineSpec {
                groups: &[Some(&inputs), Some(&sum)],
                instances: None,
                vertex: (&module, "cover"),
                fragment: (&module, entry),
                format: RGBA,
                blend: None,
            }
            .build(device)
        });
        Self { inputs, sum, gather, finish }
    }

    pub fn draw(
        &self,
        encoder: &mut FrameEncoder<'_>,
        buffers: &mut LightBuffers,
        lighting: &StoredLighting,
        lights: &[Light],
        viewport: &Viewport,
    ) -> Result<(), Error> {
        let FrameEncoder { device, queue, .. } = *encoder;
        buffers.plan.rebuild(lighting, lights, viewport);
        let inputs = self.upload_table(device, queue, buffers)?;
        let LightPlan { map, size, quadrants, table, .. } = &buffers.plan;
        let size = size.min(UVec2::splat(device.limits().max_texture_dimension_2d));
        let quadrant_bytes = quadrants.iter().map(|it| size_of_val(it.as_slice())).sum();
        grow(device, "lights", &mut buffers.quadrants, quadrant_bytes);
        if let Some(size) = wgpu::BufferSize::new(quadrant_bytes as u64)
            && let Some(mut staging) = queue.write_buffer_with(&buffers.quadrants, 0, size)
        {
            let (slots, _) = staging.slice(..).into_chunks::<{ size_of::<Quadrant>() }>();
            slots.write_iter(quadrants.iter().flatten().map(|it| bytemuck::cast(*it)));
        }
        queue.write_buffer(&buffers.uniform, 0, bytemuck::bytes_of(map));
        buffers.light_map.resize(device, size);
        if buffers.sum.resize(device, size) {
            buffers.sum_group = None;
        }
        let bind_sum = || bind_group(device, &self.sum, [TextureView(&buffers.sum.view)]);
        let sum = buffers.sum_group.get_or_insert_with(bind_sum);

        let mut pass = encoder.begin_pass("lights", &buffers.sum.view, Color::TRANSPARENT, false);
        pass.set_bind_group(0, &inputs, &[0]);
        pass.set_vertex_buffer(0, buffers.quadrants.slice(..));
        let (mut first, mut calls) = (0, 0);
        for (class, pipeline) in quadrants.iter().zip(&self.gather).filter(|it| !it.0.is_empty()) {
            pass.set_pipeline(pipeline);
            pass.draw(0..4, first..first + class.len() as u32);
            (first, calls) = (first + class.len() as u32, calls + 1);
        }
        drop(pass);
        let mut pass =
            encoder.begin_pass("light map", &buffers.light_map.view, Color::BLACK, false);
        pass.set_pipeline(
            &self.finish[usize::from(map.bands > 0.0 || map.mask_size != UVec2::ZERO)],
        );
        pass.set_bind_group(0, &inputs, &[0]);
        pass.set_bind_group(1, &*sum, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        encoder.stats.draw_calls += calls + 1;
        encoder.stats.upload_bytes +=
            size_of_val(map) + quadrant_bytes + size_of_val(table.as_slice());
        Ok(())
    }

    fn upload_table(
        &self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        buffers: &mut LightBuffers,
    ) -> Result<wgpu::BindGroup, Error> {
        let entries = &mut buffers.plan.table;
        let rows = entries.len().div_ceil(TABLE_WIDTH as usize).max(1) as u32;
        if rows.next_power_of_two() > device.limits().max_texture_dimension_2d {
            let cause = format!("{} shadows and mask cells are too many", entries.len());
            return Err(Error::Gpu { cause });
        }
        let width = if rows == 1 { entries.len() as u32 } else { TABLE_WIDTH };
        entries.resize((rows * width) as usize, [0; 4]);
        if buffers.table.as_ref().is_some_and(|(table, _)| table.height() < rows) {
            buffers.table = None;
        }
        let (table, inputs) = buffers.table.get_or_insert_with(|| {
            let table = table_texture(device, "shadows", rows);
            let view = table.create_view(&Default::default());
            let map = uniform_binding(&buffers.uniform, size_of::<LightMapUniform>());
            (table, bind_group(device, &self.inputs, [map, TextureView(&view)]))
        });
        if width > 0 {
            write_texels(queue, table.as_image_copy(), uvec2(width, rows), entries);
        }
        Ok(inputs.clone())
    }
}
