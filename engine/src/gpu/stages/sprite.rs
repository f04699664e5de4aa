//! The sprite stage: its pipelines, and the buffers of instances and cameras that they read.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use glam::{UVec2, Vec2, vec2};

use super::swarm::SwarmStage;
use crate::draw::DrawList;
use crate::draw::batch::{Source, SpriteBatch};
use crate::draw::instance::Instance;
use crate::draw::plan::Plan;
use crate::draw::retained::ChunkedSprites;
use crate::error::Error;
use crate::gpu::atlas_texture::AtlasTexture;
use crate::gpu::draw_call::{Instances, SpriteCall};
use crate::gpu::encoder::FrameEncoder;
use crate::gpu::pipeline::{
    self, PipelineSpec, bind_group, bind_group_layout, shader_module, uniform_binding,
};
use crate::gpu::resources::{UniformBuffer, buffer};
use crate::gpu::stream_buffer::{StreamBuffer, VERTICES};
use crate::image::atlas::Atlas;
use crate::math::viewport::Projection;

const INSTANCE_BYTES: usize = size_of::<Instance>();

#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(in crate::gpu) struct ViewUniform {
    pub offset_px: Vec2,
    pub clip_from_px: Vec2,
    pub scale: f32,
    pub flags: u32,
    /// A swarm's time, as its low and high words.
    pub now_us: [u32; 2],
}

impl ViewUniform {
    pub const SNAPPING: u32 = 1;
    pub const SHARP_FILTERING: u32 = 2;

    /// For drawing on a texture of this size.
    pub fn new(projection: Projection, size: UVec2, now_us: u64) -> Self {
        let snapping = if projection.snapping { Self::SNAPPING } else { 0 };
        Self {
            offset_px: projection.offset_px,
            clip_from_px: vec2(2.0, -2.0) / size.as_vec2(),
            scale: projection.scale,
            flags: snapping | if projection.is_fractional() { Self::SHARP_FILTERING } else { 0 },
            now_us: [now_us as u32, (now_us >> 32) as u32],
        }
    }
}

/// What a sprite pipeline draws from, and on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub is_swarm: bool,
    pub format: wgpu::TextureFormat,
}

pub(crate) struct SpriteStage {
    module: wgpu::ShaderModule,
    /// The unshaded pipelines, by whether they filter.
    pipelines: HashMap<(Variant, bool), wgpu::RenderPipeline>,
    pub atlas: AtlasTexture,
    /// By the address of their owner, which the weak pointer keeps from being reused.
    retained: HashMap<usize, (Weak<ChunkedSprites>, wgpu::Buffer)>,
    swarms: Option<SwarmStage>,
    pub view_layout: wgpu::BindGroupLayout,
}

/// The instances and cameras of one draw list.
pub(crate) struct SpriteBuffers {
    stream: StreamBuffer,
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
            swarms: None,
            view_layout: bind_group_layout(device, "view", [view]),
        }
    }

    /// Lets go of the memory that is no longer needed.
    pub fn begin_frame(&mut self, device: &wgpu::Device, atlas: &Atlas) {
        self.retained.retain(|_, (owner, _)| owner.strong_count() > 0);
        if let Some(swarms) = &mut self.swarms {
            swarms.drop_unused();
        }
        self.atlas.shrink_if_unused(device, atlas);
    }

    pub fn new_buffers(
        &mut self,
        device: &wgpu::Device,
        format: wgpu::TextureFormat,
    ) -> SpriteBuffers {
        // Built now, so that a first zoom causes no hitch.
        for is_filtered in [false, true] {
            self.unshaded(device, Variant { is_swarm: false, format }, is_filtered);
        }
        let views = UniformBuffer::new(device);
        SpriteBuffers {
            stream: StreamBuffer::new(device),
            view_group: self.bind_views(device, &views),
            views,
            last_view: None,
        }
    }

    /// The pipeline for sprites with no lighting and no custom shader. It is built on first use.
    pub fn unshaded(
        &mut self,
        device: &wgpu::Device,
        variant: Variant,
        is_filtered: bool,
    ) -> wgpu::RenderPipeline {
        if let Some(pipeline) = self.pipelines.get(&(variant, is_filtered)) {
            return pipeline.clone();
        }
        let fragment = (&self.module, if is_filtered { "filtered" } else { "nearest" });
        let pipeline = self.build(device, "vertex", None, fragment, variant);
        self.pipelines.insert((variant, is_filtered), pipeline.clone());
        pipeline
    }

    /// Builds a sprite pipeline. Passing the `shading` layout makes it one for shaded sprites.
    pub fn build(
        &self,
        device: &wgpu::Device,
        vertex: &str,
        shading: Option<&wgpu::BindGroupLayout>,
        fragment: (&wgpu::ShaderModule, &str),
        Variant { is_swarm, format }: Variant,
    ) -> wgpu::RenderPipeline {
        let swarms = is_swarm.then(|| self.swarms());
        let swarm_vertex = format!("swarm_{vertex}");
        let layouts = [Some(&self.view_layout), Some(&self.atlas.layout), shading];
        let groups: Vec<_> = layouts.into_iter().chain(swarms.map(|it| Some(&it.layout))).collect();
        let instances = wgpu::VertexBufferLayout {
            array_stride: INSTANCE_BYTES as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Uint32x4, 1 => Uint32x4],
        };
        PipelineSpec {
            groups: &groups,
            instances: (!is_swarm).then_some(instances),
            vertex: swarms.map_or((&self.module, vertex), |it| (&it.module, &swarm_vertex)),
            fragment,
            format,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        }
        .build(device)
    }

    /// Uploads the frame's own instances, any retained ones that are new, and swarms' changes.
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
        buffers.stream.upload(encoder, list, plan);
        self.upload_retained(encoder, list);
        for swarm in &list.swarms {
            let stage = self.swarms.get_or_insert_with(|| SwarmStage::new(encoder.device));
            stage.upload(encoder, &swarm.data)?;
        }
        Ok(())
    }

    /// Prepares a draw call on a texture of `size`. The list's instances must have been uploaded.
    pub fn call(
        &self,
        buffers: &mut SpriteBuffers,
        list: &DrawList,
        size: UVec2,
        SpriteBatch { source, instances, view, .. }: &SpriteBatch,
        pipeline: wgpu::RenderPipeline,
    ) -> SpriteCall {
        let (source, now_us) = match *source {
            Source::Stream => (Instances::Buffer(buffers.stream.buffer.clone()), 0),
            Source::Retained(index) => {
                let buffer = self.retained_buffer(&list.retained[index].0).cloned();
                (Instances::Buffer(buffer.expect("each retained list has been uploaded")), 0)
            }
            Source::Swarm(index) => {
                let swarm = &list.swarms[index];
                (Instances::Swarm(self.swarms().bind_group(&swarm.data).clone()), swarm.now_us)
            }
        };
        SpriteCall {
            pipeline,
            source,
            instances: instances.start as u32..instances.end as u32,
            view_offset: buffers.push_view(ViewUniform::new(view.projection, size, now_us)),
            scissor_px: view.scissor_px,
            shading: None,
        }
    }

    fn swarms(&self) -> &SwarmStage {
        self.swarms.as_ref().expect("a swarm is uploaded before it is drawn")
    }

    pub fn swarm_bytes(&self) -> usize {
        self.swarms.as_ref().map_or(0, SwarmStage::bytes)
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
        self.stream.buffer.size() as usize
    }

    pub(in crate::gpu) fn push_view(&mut self, view: ViewUniform) -> u32 {
        let offset = match self.last_view {
            Some((last, offset)) if last == view => offset,
            _ => self.views.push(bytemuck::bytes_of(&view)),
        };
        self.last_view = Some((view, offset));
        offset
    }
}
