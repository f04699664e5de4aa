//! The sprite stage: its pipelines, and the buffers of instances and cameras that they read.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use glam::{Affine2, UVec2, Vec2, vec2};

use super::scene::split;
use super::shape::{ShapeStage, TableTexture};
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
use crate::math::Blend;
use crate::math::projection::Projection;

const INSTANCE_BYTES: usize = size_of::<Instance>();

#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(in crate::gpu) struct ViewUniform {
    pub clip_from_px: [Vec2; 2],
    pub clip_offset: Vec2,
    pub offset_px: Vec2,
    pub scale: f32,
    pub flags: u32,
    /// A swarm's time, as its low and high words.
    pub now_us: [u32; 2],
    pub margin: f32,
    /// Multiplies every sprite. Red is in the low byte.
    pub tint: u32,
    padding: [u32; 2],
}

impl ViewUniform {
    pub const SNAPPING: u32 = 1;
    pub const SHARP_FILTERING: u32 = 2;
    pub const NEVER_ADDS: u32 = 4;

    /// For drawing on a texture of this size.
    pub fn new(projection: Projection, size: UVec2) -> Self {
        let clip_from_window = Affine2::from_translation(vec2(-1.0, 1.0))
            * Affine2::from_scale(vec2(2.0, -2.0) / size.as_vec2());
        let (clip_from_px, clip_offset) =
            split(projection.warp.map_or(clip_from_window, |warp| clip_from_window * warp));
        let snapping = if projection.snapping { Self::SNAPPING } else { 0 };
        Self {
            offset_px: projection.offset_px,
            clip_from_px,
            clip_offset,
            scale: projection.scale,
            flags: snapping | if projection.is_fractional() { Self::SHARP_FILTERING } else { 0 },
            tint: u32::MAX,
            ..bytemuck::Zeroable::zeroed()
        }
    }
}

/// What a pipeline's vertex shader reads.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Geometry {
    Sprites,
    /// Instances, and the table that those of shapes point into.
    Shapes,
    Swarm,
}

/// What a sprite pipeline draws from, and on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub geometry: Geometry,
    pub format: wgpu::TextureFormat,
    pub blend: Blend,
    /// Whether `Multiply` multiplies alpha too, which is how one mask is put within another.
    pub multiplies_alpha: bool,
}

impl Variant {
    pub fn plain(format: wgpu::TextureFormat) -> Self {
        Self { geometry: Geometry::Sprites, format, blend: Blend::Over, multiplies_alpha: false }
    }
}

struct RetainedCopy {
    /// It keeps the address that this is found by from being reused.
    owner: Weak<ChunkedSprites>,
    instances: wgpu::Buffer,
    table: Option<TableTexture>,
}

pub(crate) struct SpriteStage {
    module: wgpu::ShaderModule,
    /// The unshaded pipelines, by whether they filter.
    pipelines: HashMap<(Variant, bool), wgpu::RenderPipeline>,
    pub atlas: AtlasTexture,
    /// By the address of their owner.
    retained: HashMap<usize, RetainedCopy>,
    swarms: Option<SwarmStage>,
    shapes: Option<ShapeStage>,
    pub view_layout: wgpu::BindGroupLayout,
}

/// The instances and cameras of one draw list.
pub(crate) struct SpriteBuffers {
    stream: StreamBuffer,
    table: Option<TableTexture>,
    views: UniformBuffer,
    pub view_group: wgpu::BindGroup,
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
            shapes: None,
            view_layout: bind_group_layout(device, "view", [view]),
        }
    }

    /// Lets go of the memory that is no longer needed.
    pub fn begin_frame(&mut self, device: &wgpu::Device, atlas: &Atlas) {
        self.retained.retain(|_, copy| copy.owner.strong_count() > 0);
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
            self.unshaded(device, Variant::plain(format), is_filtered);
        }
        let views = UniformBuffer::new(device);
        SpriteBuffers {
            stream: StreamBuffer::new(device),
            table: None,
            view_group: self.bind_views(device, &views),
            views,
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
        Variant { geometry, format, blend, multiplies_alpha }: Variant,
    ) -> wgpu::RenderPipeline {
        let (module, prefix, tables) = match (geometry, &self.swarms, &self.shapes) {
            (Geometry::Sprites, ..) => (&self.module, "", None),
            (Geometry::Swarm, Some(stage), _) => (&stage.module, "swarm_", Some(&stage.layout)),
            (Geometry::Shapes, _, Some(stage)) => (&stage.module, "shape_", Some(&stage.layout)),
            _ => unreachable!("a table is uploaded before it is drawn"),
        };
        let instances = wgpu::VertexBufferLayout {
            array_stride: INSTANCE_BYTES as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: &wgpu::vertex_attr_array![0 => Uint32x4, 1 => Uint32x4],
        };
        PipelineSpec {
            groups: &[Some(&self.view_layout), Some(&self.atlas.layout), shading, tables],
            instances: (geometry != Geometry::Swarm).then_some(instances),
            vertex: (module, &format!("{prefix}{vertex}")),
            fragment,
            format,
            blend: Some(blend_state(blend, multiplies_alpha)),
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
        let retained_counts = list.retained.iter().map(|retained| retained.sprites.instances.len());
        let longest = retained_counts.fold(plan.stream_length(), usize::max);
        let max = encoder.device.limits().max_buffer_size as usize / INSTANCE_BYTES;
        if longest > max {
            let cause = format!("{longest} sprites are more than the {max} that fit in a buffer");
            return Err(Error::Gpu { cause });
        }
        buffers.stream.upload(encoder, list, plan);
        let parts = [list.shapes.texels.as_slice(), &plan.text_layout().shapes.texels];
        if parts.iter().any(|part| !part.is_empty()) {
            let stage = self.shapes.get_or_insert_with(|| ShapeStage::new(encoder.device));
            stage.upload(encoder, &mut buffers.table, &parts)?;
        }
        for retained in &list.retained {
            self.upload_retained(encoder, &retained.sprites)?;
        }
        for swarm in &list.swarms {
            let stage = self.swarms.get_or_insert_with(|| SwarmStage::new(encoder.device));
            stage.upload(encoder, &swarm.data)?;
        }
        Ok(())
    }

    /// Prepares a draw call on a texture of `size`. The list's instances must have been uploaded.
    pub(in crate::gpu) fn call(
        &self,
        buffers: &mut SpriteBuffers,
        list: &DrawList,
        mut uniform: ViewUniform,
        SpriteBatch { source, instances, view, has_shapes, .. }: &SpriteBatch,
        pipeline: wgpu::RenderPipeline,
    ) -> SpriteCall {
        let (source, table, now_us) = match *source {
            Source::Stream => {
                (Instances::Buffer(buffers.stream.buffer.clone()), buffers.table.as_ref(), 0)
            }
            Source::Retained(index) => {
                let copy = &self.retained[&Arc::as_ptr(&list.retained[index].sprites).addr()];
                uniform.tint = list.retained[index].tint.to_bits();
                (Instances::Buffer(copy.instances.clone()), copy.table.as_ref(), 0)
            }
            Source::Swarm(index) => {
                let stage = self.swarms.as_ref().expect("a swarm is uploaded before it is drawn");
                let swarm = &list.swarms[index];
                (Instances::Swarm(stage.bind_group(&swarm.data).clone()), None, swarm.now_us)
            }
        };
        SpriteCall {
            pipeline,
            source,
            table: table.filter(|_| *has_shapes).map(|table| table.bind_group.clone()),
            instances: instances.start as u32..instances.end as u32,
            view_offset: buffers.push_view(ViewUniform {
                now_us: [now_us as u32, (now_us >> 32) as u32],
                margin: list.materials.margin(view.shading.material),
                ..uniform
            }),
            scissor_px: view.scissor_px,
            shading: None,
        }
    }

    pub fn swarm_bytes(&self) -> usize {
        self.swarms.as_ref().map_or(0, SwarmStage::bytes)
    }

    /// Uploads the cameras of the calls that were prepared.
    pub fn upload_views(&self, encoder: &mut FrameEncoder<'_>, buffers: &mut SpriteBuffers) {
        if buffers.views.upload(encoder) {
            buffers.view_group = self.bind_views(encoder.device, &buffers.views);
        }
    }

    fn bind_views(&self, device: &wgpu::Device, views: &UniformBuffer) -> wgpu::BindGroup {
        let view = uniform_binding(&views.buffer, size_of::<ViewUniform>());
        bind_group(device, &self.view_layout, [view])
    }

    fn upload_retained(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        retained: &Arc<ChunkedSprites>,
    ) -> Result<(), Error> {
        let address = Arc::as_ptr(retained).addr();
        if retained.instances.is_empty() || self.retained.contains_key(&address) {
            return Ok(());
        }
        let mut table = None;
        if !retained.table.is_empty() {
            let stage = self.shapes.get_or_insert_with(|| ShapeStage::new(encoder.device));
            stage.upload(encoder, &mut table, &[&retained.table])?;
        }
        let bytes: &[u8] = bytemuck::cast_slice(&retained.instances);
        let instances = buffer(encoder.device, "retained instances", bytes.len(), VERTICES);
        encoder.queue.write_buffer(&instances, 0, bytes);
        encoder.stats.upload_bytes += bytes.len();
        self.retained
            .insert(address, RetainedCopy { owner: Arc::downgrade(retained), instances, table });
        Ok(())
    }
}

/// For premultiplied colour.
fn blend_state(blend: Blend, multiplies_alpha: bool) -> wgpu::BlendState {
    use wgpu::BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, SrcAlpha, Zero};
    let (over, erase) = ((One, OneMinusSrcAlpha), (Zero, OneMinusSrcAlpha));
    let factors = match blend {
        Blend::Over | Blend::Add => [over, over],
        Blend::Multiply if multiplies_alpha => [(Zero, SrcAlpha); 2],
        // It darkens what is there, and leaves transparent pixels as they are.
        Blend::Multiply => [(Dst, OneMinusSrcAlpha), (Zero, One)],
        Blend::Screen => [(One, OneMinusSrc), over],
        Blend::Erase => [erase, erase],
    };
    let [color, alpha] = factors.map(|(src_factor, dst_factor)| wgpu::BlendComponent {
        src_factor,
        dst_factor,
        ..Default::default()
    });
    wgpu::BlendState { color, alpha }
}

impl SpriteBuffers {
    pub fn held_bytes(&self) -> usize {
        self.stream.buffer.size() as usize + self.table.as_ref().map_or(0, TableTexture::bytes)
    }

    pub(in crate::gpu) fn push_view(&mut self, view: ViewUniform) -> u32 {
        self.views.push(bytemuck::bytes_of(&view))
    }
}
