//! The sprite stage: its pipelines, and the buffers of instances and cameras that they read.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use glam::{Vec2, vec2};

use crate::draw::DrawList;
use crate::draw::batcher::{Filter, ResolvedView, Source, SpriteBatch};
use crate::draw::instance::Instance;
use crate::draw::plan::Plan;
use crate::draw::retained::ChunkedSprites;
use crate::draw::stream::StreamSlice;
use crate::error::Error;
use crate::gpu::atlas_texture::AtlasTexture;
use crate::gpu::draw_call::SpriteCall;
use crate::gpu::encoder::FrameEncoder;
use crate::gpu::pipeline::{
    self, PipelineSpec, bind_group, bind_group_layout, shader_module, uniform_binding,
};
use crate::gpu::resources::{UniformBuffer, buffer, grow};
use crate::image::atlas::Atlas;
use crate::math::Viewport;

const INSTANCE_BYTES: usize = size_of::<Instance>();
const VERTICES: wgpu::BufferUsages = wgpu::BufferUsages::VERTEX.union(wgpu::BufferUsages::COPY_DST);

#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct ViewUniform {
    pub offset_px: Vec2,
    pub clip_from_px: Vec2,
    pub scale: f32,
    pub snapping: u32,
    pub sharp_filtering: u32,
    pub padding: u32,
}

pub(crate) struct SpriteStage {
    module: wgpu::ShaderModule,
    /// For each format in use, the nearest pipeline and the filtered one.
    pipelines: HashMap<wgpu::TextureFormat, [wgpu::RenderPipeline; 2]>,
    pub atlas: AtlasTexture,
    /// By the address of their owner, which the weak pointer keeps from being reused.
    retained: HashMap<usize, (Weak<ChunkedSprites>, wgpu::Buffer)>,
    view_layout: wgpu::BindGroupLayout,
}

/// The instances and cameras of one draw list.
pub(crate) struct SpriteBuffers {
    pipelines: [wgpu::RenderPipeline; 2],
    stream: wgpu::Buffer,
    views: UniformBuffer,
    pub view_group: wgpu::BindGroup,
    /// The latest uniform in `views` and its offset, which the next call may be able to reuse.
    last_view: Option<(ViewUniform, u32)>,
}

impl SpriteStage {
    pub fn new(device: &wgpu::Device) -> Self {
        let view = (wgpu::ShaderStages::VERTEX, pipeline::uniform(size_of::<ViewUniform>()));
        Self {
            module: shader_module(device, "sprite", sprightly_shaders::SPRITE),
            pipelines: HashMap::default(),
            atlas: AtlasTexture::new(device),
            retained: HashMap::default(),
            view_layout: bind_group_layout(device, "view", [view]),
        }
    }

    /// Lets go of the memory that is no longer needed.
    pub fn begin_frame(&mut self, device: &wgpu::Device, atlas: &Atlas) {
        self.retained.retain(|_, (owner, _)| owner.strong_count() > 0);
        self.atlas.shrink_if_unused(device, atlas);
    }

    pub fn new_buffers(
        &mut self,
        device: &wgpu::Device,
        format: wgpu::TextureFormat,
    ) -> SpriteBuffers {
        if !self.pipelines.contains_key(&format) {
            let build = |name| self.pipeline(device, "vertex", None, (&self.module, name), format);
            self.pipelines.insert(format, ["nearest", "filtered"].map(build));
        }
        let views = UniformBuffer::new(device);
        SpriteBuffers {
            pipelines: self.pipelines[&format].clone(),
            stream: buffer(device, "instances", INSTANCE_BYTES, VERTICES),
            view_group: self.bind_views(device, &views),
            views,
            last_view: None,
        }
    }

    /// Builds a sprite pipeline. Passing the `shading` layout makes it one for shaded sprites.
    pub fn pipeline(
        &self,
        device: &wgpu::Device,
        vertex: &str,
        shading: Option<&wgpu::BindGroupLayout>,
        fragment: (&wgpu::ShaderModule, &str),
        format: wgpu::TextureFormat,
    ) -> wgpu::RenderPipeline {
        PipelineSpec {
            groups: &[Some(&self.view_layout), Some(&self.atlas.layout), shading],
            instances: Some(wgpu::VertexBufferLayout {
                array_stride: INSTANCE_BYTES as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &wgpu::vertex_attr_array![0 => Uint32x4, 1 => Uint32x4],
            }),
            vertex: (&self.module, vertex),
            fragment,
            format,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        }
        .build(device)
    }

    /// Uploads the frame's own instances, and any retained ones that are new.
    pub fn upload_instances(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        buffers: &mut SpriteBuffers,
        list: &DrawList,
        plan: &Plan,
    ) -> Result<(), Error> {
        let retained_counts = list.retained.iter().map(|retained| retained.0.instances.len());
        let longest = retained_counts.fold(plan.stream_length(), usize::max);
        let max = encoder.device.limits().max_buffer_size as usize / INSTANCE_BYTES;
        if longest > max {
            let cause = format!("{longest} sprites are more than the {max} that fit in a buffer");
            return Err(Error::Gpu { cause });
        }
        buffers.upload_stream(encoder, list, plan);
        self.upload_retained(encoder, list);
        Ok(())
    }

    /// Prepares an unshaded draw call. The list's instances must have been uploaded.
    pub fn call(
        &self,
        buffers: &mut SpriteBuffers,
        list: &DrawList,
        viewport: &Viewport,
        SpriteBatch { source, instances, view, filter }: &SpriteBatch,
    ) -> SpriteCall {
        let ResolvedView { projection, scissor_px, .. } = view;
        let view_offset = buffers.push_view(ViewUniform {
            offset_px: projection.offset_px,
            clip_from_px: vec2(2.0, -2.0) / viewport.window_size().as_vec2(),
            scale: projection.scale,
            snapping: projection.snapping.into(),
            sharp_filtering: projection.is_fractional().into(),
            padding: 0,
        });
        let buffer = match *source {
            Source::Stream => &buffers.stream,
            Source::Retained(index) => self
                .retained_buffer(&list.retained[index].0)
                .expect("upload_instances gives every retained list a buffer"),
        };
        SpriteCall {
            pipeline: buffers.pipelines[usize::from(*filter != Filter::Nearest)].clone(),
            buffer: buffer.clone(),
            instances: instances.start as u32..instances.end as u32,
            view_offset,
            scissor_px: *scissor_px,
            shading: None,
        }
    }

    /// Uploads the cameras of the calls that were prepared.
    pub fn upload_views(&self, encoder: &mut FrameEncoder<'_>, buffers: &mut SpriteBuffers) {
        buffers.last_view = None;
        if buffers.views.upload(encoder) {
            buffers.view_group = self.bind_views(encoder.device, &buffers.views);
        }
    }

    fn bind_views(&self, device: &wgpu::Device, views: &UniformBuffer) -> wgpu::BindGroup {
        let view = uniform_binding(&views.buffer, size_of::<ViewUniform>());
        bind_group(device, &self.view_layout, [view])
    }

    fn upload_retained(&mut self, encoder: &mut FrameEncoder<'_>, list: &DrawList) {
        for retained in &list.retained {
            let bytes: &[u8] = bytemuck::cast_slice(&retained.0.instances);
            if !bytes.is_empty() && self.retained_buffer(&retained.0).is_none() {
                let buffer = buffer(encoder.device, "retained instances", bytes.len(), VERTICES);
                encoder.queue.write_buffer(&buffer, 0, bytes);
                encoder.stats.upload_bytes += bytes.len();
                let address = Arc::as_ptr(&retained.0).addr();
                self.retained.insert(address, (Arc::downgrade(&retained.0), buffer));
            }
        }
    }

    fn retained_buffer(&self, owner: &Arc<ChunkedSprites>) -> Option<&wgpu::Buffer> {
        self.retained.get(&Arc::as_ptr(owner).addr()).map(|(_, buffer)| buffer)
    }
}

impl SpriteBuffers {
    pub fn held_bytes(&self) -> usize {
        self.stream.size() as usize
    }

    fn push_view(&mut self, view: ViewUniform) -> u32 {
        let offset = match self.last_view {
            Some((last, offset)) if last == view => offset,
            _ => self.views.push(bytemuck::bytes_of(&view)),
        };
        self.last_view = Some((view, offset));
        offset
    }

    fn upload_stream(&mut self, encoder: &mut FrameEncoder<'_>, list: &DrawList, plan: &Plan) {
        let bytes = plan.stream_length() * INSTANCE_BYTES;
        grow(encoder.device, "instances", &mut self.stream, bytes);
        let Some(size) = wgpu::BufferSize::new(bytes as u64) else { return };
        let Some(mut staging) = encoder.queue.write_buffer_with(&self.stream, 0, size) else {
            return;
        };
        encoder.stats.upload_bytes += bytes;
        let mut rest = staging.slice(..);
        for slice in plan.stream(list) {
            let mut head;
            match slice {
                StreamSlice::InOrder(instances) => {
                    (head, rest) = rest.split_at(size_of_val(instances));
                    head.copy_from_slice(bytemuck::cast_slice(instances));
                }
                // Only the keys were sorted, so copy the instances to staging memory in key order.
                StreamSlice::Sorted(sorted) => {
                    (head, rest) = rest.split_at(sorted.iter().len() * INSTANCE_BYTES);
                    let (chunks, _) = head.into_chunks::<INSTANCE_BYTES>();
                    chunks.write_iter(sorted.iter().map(|instance| bytemuck::cast(*instance)));
                }
            }
        }
    }
}
