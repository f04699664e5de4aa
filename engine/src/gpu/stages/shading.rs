//! The shading stage: pipelines and uniforms for lit sprites, custom shaders and screen passes.

use std::sync::{Arc, Weak};

use foldhash::HashMap;
use glam::UVec2;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::ShaderStages;

use super::Stages;
use super::scene::Scene;
use super::sprite::{SpriteStage, Variant};
use crate::draw::DrawList;
use crate::draw::batch::Filter;
use crate::draw::shader::program::{MAX_UNIFORM_BYTES, Program};
use crate::draw::shader::source::ShaderKind;
use crate::gpu::device::try_on;
use crate::gpu::encoder::FrameEncoder;
use crate::gpu::pipeline::{
    self, COLORS, PipelineSpec, bind_group, bind_group_layout, shader_module, uniform_binding,
};
use crate::gpu::resources::{RGBA, UniformBuffer, extent, sampled_texture, write_texels};

/// What a draw call with lighting, a mask, shapes or a custom shader needs.
pub(crate) struct ShadedCall {
    pub kind: ShaderKind,
    pub variant: Variant,
    pub material: Option<u32>,
    pub scene: Scene,
    pub inputs: Inputs,
}

/// The textures that a shader samples, as `prelude.wgsl` lists them. A missing one is white.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Inputs {
    pub pictures: [Option<wgpu::TextureView>; 3],
    pub mask: Option<wgpu::TextureView>,
    /// Whether nearest sampling is enough.
    pub is_nearest: bool,
}

impl Stages {
    pub(in crate::gpu) fn shade(
        &mut self,
        &mut FrameEncoder { device, queue, .. }: &mut FrameEncoder<'_>,
        buffers: &mut ShadingBuffers,
        list: &DrawList,
        ShadedCall { kind, variant, material, scene, inputs }: ShadedCall,
    ) -> (wgpu::RenderPipeline, ShadingBinding) {
        let stage = self.shading.get_or_insert_with(|| ShadingStage::new(device, queue));
        let (program, uniforms) = material.map(|index| list.materials.get(index)).unzip();
        let pipeline = stage.pipeline(device, &self.sprites, program, kind, variant);
        (pipeline, buffers.push(inputs, &scene, uniforms.unwrap_or_default()))
    }
}

/// A program's address, which the weak pointer beside it keeps from being reused.
type PipelineKey = (usize, ShaderKind, Variant);

pub(crate) struct ShadingStage {
    layout: wgpu::BindGroupLayout,
    /// The linear sampler, and then the nearest-neighbour one.
    samplers: [wgpu::Sampler; 2],
    cover: wgpu::ShaderModule,
    white: wgpu::TextureView,
    plain: Arc<Program>,
    cached: HashMap<PipelineKey, (Weak<Program>, wgpu::RenderPipeline)>,
}

/// The uniforms and input textures of one list's shaded draw calls.
pub(crate) struct ShadingBuffers {
    uniforms: UniformBuffer,
    /// The inputs of each prepared call, once, and its index among them.
    inputs: Vec<Inputs>,
    input_indices: HashMap<Inputs, usize>,
    /// After an upload, the bind group of each of those, in the same order.
    groups: Vec<(Inputs, wgpu::BindGroup)>,
    /// Scratch space for the previous frame's `groups`.
    old_groups: HashMap<Inputs, wgpu::BindGroup>,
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
        let bindings = [scene, uniforms, pipeline::SAMPLER, COLORS, COLORS, COLORS, COLORS];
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
    fn pipeline(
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
            match kind {
                ShaderKind::Sprites { filter, has_shapes, .. } => {
                    let entry =
                        if has_shapes { "sprightly_shape_fragment" } else { "sprightly_fragment" };
                    let is_averaged = filter == Filter::Averaged;
                    let vertex = if is_averaged { "averaged_vertex" } else { "shaded_vertex" };
                    sprites.build(device, vertex, Some(&self.layout), (&module, entry), variant)
                }
                ShaderKind::Screen { .. } => PipelineSpec {
                    groups: &[None, Some(&sprites.atlas.layout), Some(&self.layout)],
                    instances: None,
                    vertex: (&self.cover, "cover"),
                    fragment: (&module, "sprightly_fragment"),
                    format: variant.format,
                    blend: None,
                }
                .build(device),
            }
        };
        let pipeline = try_on(device, || build(program)).unwrap_or_else(|cause| {
            log::error!("{}", program.error(None, format!("the driver refused it: {cause}")));
            build(&self.plain)
        });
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
                    let [first, second, third] = &input.pictures;
                    let [first, second, third, mask] = [first, second, third, &input.mask]
                        .map(|it| TextureView(it.as_ref().unwrap_or(&self.white)));
                    let resources = [
                        uniform_binding(&uniforms.buffer, size_of::<Scene>()),
                        uniform_binding(&uniforms.buffer, MAX_UNIFORM_BYTES),
                        Sampler(&self.samplers[usize::from(input.is_nearest)]),
                        first,
                        second,
                        third,
                        mask,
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

    fn push(&mut self, input: Inputs, scene: &Scene, uniforms: &[u8]) -> ShadingBinding {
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
