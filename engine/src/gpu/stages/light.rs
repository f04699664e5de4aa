//! The light stage: two small passes turn each lighting into a map that lit sprites sample.

use glam::{UVec2, uvec2};
use wgpu::BindingResource::TextureView;
use wgpu::{BufferUsages, ShaderStages, TextureFormat};

use crate::draw::light::plan::{LightMapUniform, LightPlan, Quadrant};
use crate::error::Error;
use crate::gpu::atlas_texture::{TABLE_WIDTH, table_texture};
use crate::gpu::encoder::FrameEncoder;
use crate::gpu::pipeline::{
    self, PipelineSpec, bind_group, bind_group_layout, shader_module, uniform_binding,
};
use crate::gpu::resources::{RGBA, RenderTexture, buffer, grow, write_texels};
use crate::math::Rect;

/// Lights add in linear colour. Eight bits would round a faint one away.
const SUM_FORMAT: TextureFormat = TextureFormat::Rgba16Float;

/// How many textures rich light takes: the light, and how it leans along each axis.
const RICH_TEXTURES: usize = 3;

pub(crate) struct LightStage {
    module: wgpu::ShaderModule,
    inputs: wgpu::BindGroupLayout,
    plain: LightPipelines,
    /// Built on first use.
    rich: Option<LightPipelines>,
}

struct LightPipelines {
    sums: wgpu::BindGroupLayout,
    /// One for each of the classes of walls. The last serves any that are left over.
    gather: Vec<wgpu::RenderPipeline>,
    /// For a map that needs less work, and then for any. A plain one needs less with no bands and no
    /// mask, and a rich one with no light past white.
    finish: Vec<wgpu::RenderPipeline>,
}

/// One light map, and all that goes into it.
pub(crate) struct LightBuffers {
    pub plan: LightPlan,
    uniform: wgpu::Buffer,
    quadrants: wgpu::Buffer,
    patches: wgpu::Buffer,
    /// The lookup table of mask cells and walls, and its bind group. Made on first use.
    table: Option<(wgpu::Texture, wgpu::BindGroup)>,
    sums: Vec<RenderTexture>,
    sums_group: Option<wgpu::BindGroup>,
    /// One texture, or three for rich light.
    pub maps: Vec<RenderTexture>,
}

impl LightBuffers {
    pub fn new(device: &wgpu::Device) -> Self {
        let buffer = |size, usage| buffer(device, "lights", size, usage | BufferUsages::COPY_DST);
        Self {
            plan: LightPlan::default(),
            uniform: buffer(size_of::<LightMapUniform>(), BufferUsages::UNIFORM),
            quadrants: buffer(size_of::<Quadrant>(), BufferUsages::VERTEX),
            patches: buffer(size_of::<Rect>(), BufferUsages::VERTEX),
            table: None,
            sums: Vec::new(),
            sums_group: None,
            maps: Vec::new(),
        }
    }

    /// Makes the textures that the plan needs. Returns the bind group of the sums.
    fn fit_textures(
        &mut self,
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
    ) -> wgpu::BindGroup {
        let size = self.plan.size.min(UVec2::splat(device.limits().max_texture_dimension_2d));
        let (count, format) =
            if self.plan.is_rich { (RICH_TEXTURES, SUM_FORMAT) } else { (1, RGBA) };
        if self.maps.len() != count || self.maps[0].size() != size {
            let textures = |format| {
                (0..count).map(|_| RenderTexture::with_size(device, format, size)).collect()
            };
            (self.sums, self.maps, self.sums_group) =
                (textures(SUM_FORMAT), textures(format), None);
        }
        let bind = || match self.sums.as_array::<RICH_TEXTURES>() {
            Some(sums) => {
                bind_group(device, layout, sums.each_ref().map(|it| TextureView(&it.view)))
            }
            None => bind_group(device, layout, [TextureView(&self.sums[0].view)]),
        };
        self.sums_group.get_or_insert_with(bind).clone()
    }
}

impl LightPipelines {
    fn new(
        device: &wgpu::Device,
        module: &wgpu::ShaderModule,
        inputs: &wgpu::BindGroupLayout,
        is_rich: bool,
    ) -> Self {
        let sum = (ShaderStages::FRAGMENT, pipeline::COLORS);
        let (sums, outputs, format) = if is_rich {
            (bind_group_layout(device, "light", [sum; RICH_TEXTURES]), RICH_TEXTURES, SUM_FORMAT)
        } else {
            (bind_group_layout(device, "light", [sum]), 1, RGBA)
        };
        let (gather, finish): (&[&str], &[&str]) = if is_rich {
            (&["gather_rich_0", "gather_rich_any"], &["finish_rich", "finish_bright"])
        } else {
            (
                &["gather_0", "gather_2", "gather_4", "gather_8", "gather_any"],
                &["finish_plain", "finish_with_bands_and_mask"],
            )
        };
        let add = wgpu::BlendComponent { dst_factor: wgpu::BlendFactor::One, ..Default::default() };
        let quadrants = wgpu::VertexBufferLayout {
            array_stride: size_of::<Quadrant>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![
                0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Float32x4, 4 => Uint32x4,
                5 => Float32, 6 => Float32
            ],
        };
        let patches = wgpu::VertexBufferLayout {
            array_stride: size_of::<Rect>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Float32x4],
        };
        let gather = gather.iter().map(|entry| {
            PipelineSpec {
                groups: &[Some(inputs)],
                instances: Some(quadrants.clone()),
                vertex: (module, "vertex"),
                fragment: (module, entry),
                format: SUM_FORMAT,
                blend: Some(wgpu::BlendState { color: add, alpha: add }),
            }
            .build_with_outputs(device, outputs)
        });
        let finish = finish.iter().map(|entry| {
            PipelineSpec {
                groups: &[Some(inputs), Some(&sums)],
                instances: Some(patches.clone()),
                vertex: (module, "cover"),
                fragment: (module, entry),
                format,
                blend: None,
            }
            .build_with_outputs(device, outputs)
        });
        Self { gather: gather.collect(), finish: finish.collect(), sums }
    }
}

impl LightStage {
    pub fn new(device: &wgpu::Device) -> Self {
        let bindings = [pipeline::uniform(size_of::<LightMapUniform>()), pipeline::TABLE];
        let inputs = bind_group_layout(
            device,
            "lights",
            bindings.map(|it| (ShaderStages::VERTEX_FRAGMENT, it)),
        );
        let module = shader_module(device, "light", sprightly_shaders::LIGHT);
        Self {
            plain: LightPipelines::new(device, &module, &inputs, false),
            rich: None,
            module,
            inputs,
        }
    }

    /// Draws the light map that has just been planned.
    pub fn draw(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        buffers: &mut LightBuffers,
    ) -> Result<(), Error> {
        let FrameEncoder { device, queue, .. } = *encoder;
        let inputs = self.upload_table(device, queue, buffers)?;
        let pipelines = if buffers.plan.is_rich {
            self.rich.get_or_insert_with(|| {
                LightPipelines::new(device, &self.module, &self.inputs, true)
            })
        } else {
            &self.plain
        };
        let sums = buffers.fit_textures(device, &pipelines.sums);
        let LightPlan { map, quadrants, patches, table, .. } = &buffers.plan;
        let quadrant_bytes = quadrants.iter().map(|it| size_of_val(it.as_slice())).sum();
        grow(device, "lights", &mut buffers.quadrants, quadrant_bytes);
        if let Some(size) = wgpu::BufferSize::new(quadrant_bytes as u64)
            && let Some(mut staging) = queue.write_buffer_with(&buffers.quadrants, 0, size)
        {
            let (slots, _) = staging.slice(..).into_chunks::<{ size_of::<Quadrant>() }>();
            slots.write_iter(quadrants.iter().flatten().map(|it| bytemuck::cast(*it)));
        }
        let patch_bytes: &[u8] = bytemuck::cast_slice(patches);
        grow(device, "lights", &mut buffers.patches, patch_bytes.len());
        queue.write_buffer(&buffers.patches, 0, patch_bytes);
        queue.write_buffer(&buffers.uniform, 0, bytemuck::bytes_of(map));

        let clear = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);
        let mut pass = begin_pass(encoder, "lights", &buffers.sums, clear);
        pass.set_bind_group(0, &inputs, &[0]);
        pass.set_vertex_buffer(0, buffers.quadrants.slice(..));
        let (mut first, mut calls) = (0, 0);
        for (class, members) in quadrants.iter().enumerate().filter(|it| !it.1.is_empty()) {
            pass.set_pipeline(&pipelines.gather[class.min(pipelines.gather.len() - 1)]);
            pass.draw(0..4, first..first + members.len() as u32);
            (first, calls) = (first + members.len() as u32, calls + 1);
        }
        drop(pass);
        let mut pass = begin_pass(encoder, "light map", &buffers.maps, wgpu::LoadOp::Load);
        let has_extras = if buffers.plan.is_rich {
            buffers.plan.max_brightness > 1.0
        } else {
            map.bands > 0.0 || map.mask_size != UVec2::ZERO
        };
        pass.set_pipeline(&pipelines.finish[usize::from(has_extras)]);
        pass.set_bind_group(0, &inputs, &[0]);
        pass.set_bind_group(1, &sums, &[]);
        pass.set_vertex_buffer(0, buffers.patches.slice(..));
        pass.draw(0..4, 0..patches.len() as u32);
        drop(pass);
        encoder.stats.draw_calls += calls + 1;
        encoder.stats.upload_bytes +=
            size_of_val(map) + quadrant_bytes + patch_bytes.len() + size_of_val(table.as_slice());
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
            let table = table_texture(device, "shadows", TABLE_WIDTH, rows);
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

fn begin_pass<'a>(
    encoder: &'a mut FrameEncoder<'_>,
    label: &str,
    outputs: &[RenderTexture],
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    match outputs.as_array::<RICH_TEXTURES>() {
        Some(all) => encoder.begin_pass_with(label, all.each_ref().map(|it| &it.view), load, false),
        None => encoder.begin_pass_with(label, [&outputs[0].view], load, false),
    }
}
