//! The sprite stage: its pipelines, and the buffers of instances and cameras that feed them.

use std::sync::{Arc, Weak};

use glam::{Vec2, vec2};

use crate::draw::DrawList;
use crate::draw::instance::Instance;
use crate::draw::list::Shading;
use crate::draw::plan::{Batch, Plan, ResolvedView, Source, StreamSlice};
use crate::draw::retained::ChunkedSprites;
use crate::error::Error;
use crate::gpu::atlas_texture::AtlasTexture;
use crate::gpu::pipeline;
use crate::gpu::pipeline::{
    PipelineSpec, bind_group, bind_group_layout, set_scissor, shader_module, uniform_binding,
};
use crate::gpu::resources::{UNIFORM_ALIGNMENT, buffer, grow};
use crate::math::Viewport;
use crate::math::viewport::Projection;

const INSTANCE_BYTES: usize = size_of::<Instance>();
const VERTICES: wgpu::BufferUsages = wgpu::BufferUsages::VERTEX.union(wgpu::BufferUsages::COPY_DST);

#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct ViewUniform {
    offset_px: Vec2,
    clip_from_px: Vec2,
    scale: f32,
    snapping: u32,
    sharp_filtering: u32,
    padding: u32,
}

pub(crate) struct SpriteStage {
    module: wgpu::ShaderModule,
    /// For each format in use, the nearest pipeline and the filtered one.
    pipelines: Vec<(wgpu::TextureFormat, [wgpu::RenderPipeline; 2])>,
    pub atlas: AtlasTexture,
    retained: Vec<(Weak<ChunkedSprites>, wgpu::Buffer)>,
    lens_layout: wgpu::BindGroupLayout,
}

/// The instances and cameras of one draw list.
pub(crate) struct SpriteBuffers {
    pipelines: [wgpu::RenderPipeline; 2],
    stream: wgpu::Buffer,
    lens_buffer: wgpu::Buffer,
    lens_group: wgpu::BindGroup,
    /// This frame's, each at its place in `lens_buffer`.
    lens_bytes: Vec<u8>,
}

/// What a pass has bound, so that neighbouring draws set only what differs.
#[derive(Default)]
pub(crate) struct Bound {
    pipeline_is_filtered: Option<bool>,
    source: Option<Source>,
    view: Option<ResolvedView>,
    /// The latest projection and its offset in the lens buffer. Text does not disturb this count.
    slot: Option<(Projection, u32)>,
}

impl Bound {
    /// To be called when something else has drawn in the pass.
    pub fn forget(&mut self) {
        *self = Self { slot: self.slot, ..Self::default() };
    }

    /// Each change of projection takes the next slot, both when uploading and when drawing.
    fn offset_of(&mut self, projection: Projection) -> u32 {
        let offset = self.slot.map_or(0, |(last, offset)| {
            if last == projection { offset } else { offset + UNIFORM_ALIGNMENT as u32 }
        });
        self.slot = Some((projection, offset));
        offset
    }
}

impl SpriteStage {
    pub fn new(device: &wgpu::Device) -> Self {
        let view = (wgpu::ShaderStages::VERTEX, pipeline::uniform(size_of::<ViewUniform>()));
        Self {
            module: shader_module(device, "sprite", sprightly_shaders::SPRITE),
            pipelines: Vec::new(),
            atlas: AtlasTexture::new(device),
            retained: Vec::new(),
            lens_layout: bind_group_layout(device, "lens", [view]),
        }
    }

    pub fn new_feed(
        &mut self,
        device: &wgpu::Device,
        format: wgpu::TextureFormat,
    ) -> SpriteBuffers {
        let known = self.pipelines.iter().position(|(other, _)| *other == format);
        if known.is_none() {
            let build = |name| self.pipeline(device, None, (&self.module, name), format);
            self.pipelines.push((format, ["nearest", "filtered"].map(build)));
        }
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let lens_buffer = buffer(device, "lenses", UNIFORM_ALIGNMENT, usage);
        SpriteBuffers {
            pipelines: self.pipelines[known.unwrap_or(self.pipelines.len() - 1)].1.clone(),
            stream: buffer(device, "instances", INSTANCE_BYTES, VERTICES),
            lens_group: bind_lenses(device, &self.lens_layout, &lens_buffer),
            lens_buffer,
            lens_bytes: Vec::new(),
        }
    }

    /// With the layout of the shading stage's group, it is a pipeline for shaded sprites.
    pub fn pipeline(
        &self,
        device: &wgpu::Device,
        shading: Option<&wgpu::BindGroupLayout>,
        fragment: (&wgpu::ShaderModule, &str),
        format: wgpu::TextureFormat,
    ) -> wgpu::RenderPipeline {
        PipelineSpec {
            groups: &[Some(&self.lens_layout), Some(&self.atlas.layout), shading],
            instances: Some(wgpu::VertexBufferLayout {
                array_stride: INSTANCE_BYTES as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Uint32x4, 1 => Uint32x4],
            }),
            vertex: (&self.module, if shading.is_some() { "shaded_vertex" } else { "vertex" }),
            fragment,
            format,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        }
        .build(device)
    }

    /// Uploads what the plan's sprite steps need, and returns how many bytes that was.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        buffers: &mut SpriteBuffers,
        list: &DrawList,
        plan: &Plan,
        viewport: &Viewport,
    ) -> Result<usize, Error> {
        let longest = list
            .retained
            .iter()
            .map(|retained| retained.0.instances.len())
            .fold(plan.stream_length(), usize::max);
        let max = device.limits().max_buffer_size as usize / INSTANCE_BYTES;
        if longest > max {
            return Err(Error::Gpu {
                cause: format!("{longest} sprites are more than the {max} that fit in a buffer"),
            });
        }
        Ok(buffers.upload_stream(device, queue, list, plan)
            + self.upload_retained(device, queue, list)
            + buffers.upload_lenses(device, queue, &self.lens_layout, plan, viewport))
    }

    /// Sets up a draw. The pipeline of a shaded one is the shading stage's to set.
    pub fn bind(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        bound: &mut Bound,
        list: &DrawList,
        (buffers, source): (&SpriteBuffers, Source),
        view: ResolvedView,
    ) {
        let is_filtered = list.has_linear_sprite || needs_sharp_filtering(view.projection);
        if view.shading != Shading::PLAIN {
            bound.pipeline_is_filtered = None;
        } else if bound.pipeline_is_filtered.replace(is_filtered) != Some(is_filtered) {
            pass.set_pipeline(&buffers.pipelines[usize::from(is_filtered)]);
        }
        if bound.view.is_none() {
            pass.set_bind_group(1, &self.atlas.bind_group, &[]);
        }
        if bound.view.replace(view) != Some(view) {
            pass.set_bind_group(0, &buffers.lens_group, &[bound.offset_of(view.projection)]);
            set_scissor(pass, view.scissor_px);
        }
        if bound.source.replace(source) != Some(source) {
            let buffer = match source {
                Source::Stream => &buffers.stream,
                Source::Retained(index) => self
                    .retained_buffer(&list.retained[index].0)
                    .expect("prepare uploads every retained buffer"),
            };
            pass.set_vertex_buffer(0, buffer.slice(..));
        }
    }

    fn upload_retained(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        list: &DrawList,
    ) -> usize {
        self.retained.retain(|(owner, _)| owner.strong_count() > 0);
        let mut uploaded = 0;
        for retained in &list.retained {
            let bytes: &[u8] = bytemuck::cast_slice(&retained.0.instances);
            if !bytes.is_empty() && self.retained_buffer(&retained.0).is_none() {
                let buffer = buffer(device, "retained instances", bytes.len(), VERTICES);
                queue.write_buffer(&buffer, 0, bytes);
                self.retained.push((Arc::downgrade(&retained.0), buffer));
                uploaded += bytes.len();
            }
        }
        uploaded
    }

    fn retained_buffer(&self, owner: &Arc<ChunkedSprites>) -> Option<&wgpu::Buffer> {
        self.retained
            .iter()
            .find(|(other, _)| other.as_ptr() == Arc::as_ptr(owner))
            .map(|(_, buffer)| buffer)
    }
}

impl SpriteBuffers {
    pub fn held_bytes(&self) -> usize {
        self.stream.size() as usize
    }

    fn upload_stream(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        list: &DrawList,
        plan: &Plan,
    ) -> usize {
        let bytes = plan.stream_length() * INSTANCE_BYTES;
        grow(device, "instances", &mut self.stream, bytes);
        let Some(mut staging) = wgpu::BufferSize::new(bytes as u64)
            .and_then(|size| queue.write_buffer_with(&self.stream, 0, size))
        else {
            return 0;
        };
        let mut rest = staging.slice(..);
        for stretch in plan.stream(list) {
            let mut head;
            match stretch {
                StreamSlice::InOrder(instances) => {
                    (head, rest) = rest.split_at(size_of_val(instances));
                    head.copy_from_slice(bytemuck::cast_slice(instances));
                }
                // Gathered straight into the staging memory: sorting never moves an instance.
                StreamSlice::Sorted(sorted) => {
                    (head, rest) = rest.split_at(sorted.iter().len() * INSTANCE_BYTES);
                    head.into_chunks::<INSTANCE_BYTES>()
                        .0
                        .write_iter(sorted.iter().map(|instance| bytemuck::cast(*instance)));
                }
            }
        }
        bytes
    }

    fn upload_lenses(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        layout: &wgpu::BindGroupLayout,
        plan: &Plan,
        viewport: &Viewport,
    ) -> usize {
        self.lens_bytes.clear();
        let mut slots = Bound::default();
        for step in plan.batches() {
            let Batch::Sprites { view: ResolvedView { projection, .. }, .. } = *step else {
                continue;
            };
            self.lens_bytes.resize(slots.offset_of(projection) as usize, 0);
            self.lens_bytes.extend(bytemuck::bytes_of(&ViewUniform {
                offset_px: projection.offset_px,
                clip_from_px: vec2(2.0, -2.0) / viewport.window_size().as_vec2(),
                scale: projection.scale,
                snapping: projection.snapping.into(),
                sharp_filtering: needs_sharp_filtering(projection).into(),
                padding: 0,
            }));
        }
        if grow(device, "lenses", &mut self.lens_buffer, self.lens_bytes.len()) {
            self.lens_group = bind_lenses(device, layout, &self.lens_buffer);
        }
        queue.write_buffer(&self.lens_buffer, 0, &self.lens_bytes);
        self.lens_bytes.len()
    }
}

fn needs_sharp_filtering(projection: Projection) -> bool {
    projection.scale.fract() != 0.0
}

fn bind_lenses(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    buffer: &wgpu::Buffer,
) -> wgpu::BindGroup {
    bind_group(device, layout, [uniform_binding(buffer, size_of::<ViewUniform>())])
}

#[cfg(test)]
mod tests;
