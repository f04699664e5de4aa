//! The shading stage: pipelines and uniforms for lit sprites, custom shaders and screen passes.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use glam::{UVec2, Vec2};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::ShaderStages;

use super::sprite::{SpriteStage, Variant};
use crate::draw::DrawList;
use crate::draw::batch::Filter;
use crate::draw::light::plan::LightPlan;
use crate::draw::shader::program::{MAX_UNIFORM_BYTES, Program, ShaderKind};
use crate::gpu::encoder::FrameEncoder;
use crate::gpu::pipeline::{
    self, PipelineSpec, bind_group, bind_group_layout, shader_module, uniform_binding,
};
use crate::gpu::resources::{RGBA, UniformBuffer, extent, sampled_texture, write_texels};
use crate::math::Viewport;
use crate::math::viewport::Projection;

/// A shaded draw call's uniform. It must match `SprightlyScene` in `prelude.wgsl`.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Scene {
    pub logical_from_px: [Vec2; 2],
    pub texel_from_px: [Vec2; 2],
    pub screen_size: Vec2,
    pub seconds: f32,
    pub has_hard_light: u32,
}

impl Scene {
    pub fn new(list: &DrawList, viewport: &Viewport, light: Option<&LightPlan>) -> Self {
        let scale = viewport.scale();
        Self {
            logical_from_px: [Vec2::ONE / scale, -viewport.area_px().min / scale],
            texel_from_px: light.map_or([Vec2::ZERO; 2], |light| light.texel_from_px),
            screen_size: viewport.screen().size(),
            seconds: list.time.as_secs_f32(),
            has_hard_light: light.is_some_and(|light| light.map.bands > 0.0).into(),
        }
    }

    /// Whether the light map is read only at the centres of its texels, which needs no filtering.
    pub fn reads_whole_texels(&self) -> bool {
        let [scale, offset] = self.texel_from_px;
        self.has_hard_light != 0
            || (scale.abs_diff_eq(Vec2::ONE, 1e-6) && offset.abs_diff_eq(offset.round(), 1e-3))
    }

    /// The same scene, for drawing on a texture that `to_window` lays in the window.
    pub fn seen_through(self, to_window: Projection) -> Self {
        let compose = |[scale, offset]: [Vec2; 2]| {
            [scale * to_window.scale, scale * to_window.offset_px + offset]
        };
        let (logical_from_px, texel_from_px) =
            (compose(self.logical_from_px), compose(self.texel_from_px));
        Self { logical_from_px, texel_from_px, ..self }
    }
}

/// A program's address, which the weak pointer beside it keeps from being reused.
type PipelineKey = (usize, ShaderKind, Variant);

pub(crate) struct ShadingStage {
    layout: wgpu::BindGroupLayout,
    /// The linear sampler, and then the nearest-neighbour one.
    samplers: [wgpu::Sampler; 2],
    cover: wgpu::ShaderModule,
    /// A white texel, bound as the light map of sprites that have a material but no lighting.
    pub white: wgpu::TextureView,
    plain: Arc<Program>,
    cached: HashMap<PipelineKey, (Weak<Program>, wgpu::RenderPipeline)>,
}

/// A texture for a shader to sample, and whether nearest sampling is enough.
pub(crate) type Input = (wgpu::TextureView, bool);

/// The uniforms and input textures of one list's shaded draw calls.
pub(crate) struct ShadingBuffers {
    uniforms: UniformBuffer,
    /// Each texture that a prepared call samples, once, and its index among them.
    inputs: Vec<Input>,
    input_indices: HashMap<Input, usize>,
    /// After an upload, the bind group of each of those textures, in the same order.
    groups: Vec<(Input, wgpu::BindGroup)>,
    /// Scratch space for the previous frame's `groups`.
    old_groups: HashMap<Input, wgpu::BindGroup>,
}

/// Where one draw call's data is in its [`ShadingBuffers`].
#[derive(Clone, Copy)]
pub(crate) struct ShadingBinding {
    group: usize,
    /// The offsets of its [`Scene`] and of its material's uniforms, in bytes.
    offsets: [u32; 2],
}

impl ShadingStage {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let (scene, uniforms) =
            (pipeline::uniform(size_of::<Scene>()), pipeline::uniform(MAX_UNIFORM_BYTES));
        let bindings = [scene, uniforms, pipeline::COLORS, pipeline::SAMPLER];
        let bindings = bindings.map(|ty| (ShaderStages::FRAGMENT, ty));
        let white = sampled_texture(device, "white", extent(UVec2::ONE, 1), RGBA);
        write_texels(queue, white.as_image_copy(), UVec2::ONE, &[u32::MAX]);
        Self {
            layout: bind_group_layout(device, "shading", bindings),
            samplers: [wgpu::FilterMode::Linear, wgpu::FilterMode::Nearest]
                .map(|it| pipeline::sampler(device, it)),
            cover: shader_module(device, "cover", sprightly_shaders::COVER),
            white: white.create_view(&Default::default()),
            plain: Arc::new(Program::plain()),
            cached: HashMap::default(),
        }
    }

    /// Compiles a shader on first use. If the driver refuses it, a pass-through shader is used.
    pub fn pipeline(
        &mut self,
        device: &wgpu::Device,
        sprites: &SpriteStage,
        program: Option<&Arc<Program>>,
        kind: ShaderKind,
        variant: Variant,
    ) -> wgpu::RenderPipeline {
        let program = program.unwrap_or(&self.plain);
        let key = (Arc::as_ptr(program).addr(), kind, variant);
        if let Some((_, pipeline)) = self.cached.get(&key) {
            return pipeline.clone();
        }
        let build = |program: &Program| {
            let module = shader_module(device, &program.name, &program.wgsl(kind));
            let fragment = (&module, "sprightly_fragment");
            match kind {
                ShaderKind::Sprites(filter) => {
                    let is_averaged = filter == Filter::Averaged;
                    let vertex = if is_averaged { "averaged_vertex" } else { "shaded_vertex" };
                    sprites.build(device, vertex, Some(&self.layout), fragment, variant)
                }
                ShaderKind::Screen => PipelineSpec {
                    groups: &[None, None, Some(&self.layout)],
                    instances: None,
                    vertex: (&self.cover, "cover"),
                    fragment,
                    format: variant.format,
                    blend: None,
                }
                .build(device),
            }
        };
        let outer = device.push_error_scope(wgpu::ErrorFilter::Validation);
        let inner = device.push_error_scope(wgpu::ErrorFilter::Internal);
        let mut pipeline = build(program);
        if let Some(cause) = pollster::block_on(inner.pop()).or(pollster::block_on(outer.pop())) {
            log::error!("{}", program.error(None, format!("the driver refused it: {cause}")));
            pipeline = build(&self.plain);
        }
        self.cached.retain(|_, (program, _)| program.strong_count() > 0);
        self.cached.insert(key, (Arc::downgrade(program), pipeline.clone()));
        pipeline
    }

    /// Uploads the uniforms that were pushed, and makes the bind groups for them.
    pub fn upload(&self, encoder: &mut FrameEncoder<'_>, buffers: &mut ShadingBuffers) {
        let ShadingBuffers { uniforms, inputs, input_indices, groups, old_groups } = buffers;
        if uniforms.upload(encoder) {
            groups.clear();
        }
        old_groups.extend(groups.drain(..));
        input_indices.clear();
        for input in inputs.drain(..) {
            let group = match old_groups.remove(&input) {
                Some(group) => group,
                None => {
                    let resources = [
                        uniform_binding(&uniforms.buffer, size_of::<Scene>()),
                        uniform_binding(&uniforms.buffer, MAX_UNIFORM_BYTES),
                        TextureView(&input.0),
                        Sampler(&self.samplers[usize::from(input.1)]),
                    ];
                    bind_group(encoder.device, &self.layout, resources)
                }
            };
            groups.push((input, group));
        }
        // Dropping the groups that this frame did not use releases their textures.
        old_groups.clear();
    }
}

impl ShadingBuffers {
    pub fn new(device: &wgpu::Device) -> Self {
        let uniforms = UniformBuffer::new(device);
        let (inputs, input_indices, groups, old_groups) = Default::default();
        Self { uniforms, inputs, input_indices, groups, old_groups }
    }

    pub fn push(&mut self, input: Input, scene: &Scene, uniforms: &[u8]) -> ShadingBinding {
        let group = *self.input_indices.entry(input.clone()).or_insert_with(|| {
            self.inputs.push(input);
            self.inputs.len() - 1
        });
        let offsets = [bytemuck::bytes_of(scene), uniforms].map(|bytes| self.uniforms.push(bytes));
        ShadingBinding { group, offsets }
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>, binding: ShadingBinding) {
        pass.set_bind_group(2, &self.groups[binding.group].1, &binding.offsets);
    }
}
