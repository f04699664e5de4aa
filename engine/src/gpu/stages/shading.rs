//! The shading stage: pipelines and uniforms for lit sprites, custom shaders and screen passes.

use std::mem;
use std::sync::{Arc, Weak};

use glam::{UVec2, Vec2, uvec2};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{BufferUsages, ShaderStages, TextureFormat};

use super::sprite::SpriteStage;
use crate::draw::shader::program::{MAX_UNIFORM_BYTES, Program, ShaderKind};
use crate::gpu::pipeline;
use crate::gpu::pipeline::{
    PipelineSpec, bind_group, bind_group_layout, shader_module, uniform_binding,
};
use crate::gpu::resources::{RGBA, UNIFORM_ALIGNMENT, buffer, extent, grow, texture, write_texels};

/// As the prelude reads it.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Scene {
    pub logical_from_px: [Vec2; 2],
    pub picture_from_px: [Vec2; 2],
    pub screen_size: Vec2,
    pub seconds: f32,
    pub has_hard_light: u32,
}

struct Built {
    program: Weak<Program>,
    kind: ShaderKind,
    format: TextureFormat,
    pipeline: wgpu::RenderPipeline,
}

pub(crate) struct ShadingStage {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pub cover: wgpu::ShaderModule,
    /// The light map of sprites that have none.
    pub white: wgpu::TextureView,
    plain: Arc<Program>,
    built: Vec<Built>,
}

/// What each shaded draw of one list needs, in the order of the draws.
pub(crate) struct ShadingBuffers {
    buffer: wgpu::Buffer,
    bytes: Vec<u8>,
    draws: Vec<Draw>,
    groups: Vec<(wgpu::TextureView, wgpu::BindGroup)>,
    old_groups: Vec<(wgpu::TextureView, wgpu::BindGroup)>,
}

struct Draw {
    pipeline: wgpu::RenderPipeline,
    picture: wgpu::TextureView,
    offsets: [u32; 2],
}

impl ShadingStage {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let bindings = [
            pipeline::uniform(size_of::<Scene>()),
            pipeline::uniform(MAX_UNIFORM_BYTES),
            pipeline::COLORS,
            pipeline::SAMPLER,
        ];
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let white = texture(device, "white", extent(uvec2(1, 1), 1), RGBA, usage);
        write_texels(queue, &white, UVec2::ZERO, 0, UVec2::ONE, &[u32::MAX]);
        Self {
            layout: bind_group_layout(
                device,
                "shading",
                bindings.map(|ty| (ShaderStages::FRAGMENT, ty)),
            ),
            sampler: pipeline::sampler(device, wgpu::FilterMode::Linear),
            cover: shader_module(device, "cover", sprightly_shaders::COVER),
            white: white.create_view(&Default::default()),
            plain: Arc::new(Program::plain()),
            built: Vec::new(),
        }
    }

    /// Compiles it on first use. One that this driver refuses draws as if it changed nothing.
    pub fn pipeline(
        &mut self,
        device: &wgpu::Device,
        sprites: &SpriteStage,
        program: Option<&Arc<Program>>,
        kind: ShaderKind,
        format: TextureFormat,
    ) -> wgpu::RenderPipeline {
        let program = program.unwrap_or(&self.plain);
        let key = (Arc::as_ptr(program), kind, format);
        if let Some(built) =
            self.built.iter().find(|it| (it.program.as_ptr(), it.kind, it.format) == key)
        {
            return built.pipeline.clone();
        }
        let build = |program: &Program| {
            let module = shader_module(device, &program.name, &program.wgsl(kind));
            let fragment = (&module, "sprightly_fragment");
            match kind {
                ShaderKind::Sprites => {
                    sprites.pipeline(device, Some(&self.layout), fragment, format)
                }
                ShaderKind::Screen => PipelineSpec {
                    groups: &[None, None, Some(&self.layout)],
                    instances: None,
                    vertex: (&self.cover, "cover"),
                    fragment,
                    format,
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
        self.built.retain(|built| built.program.strong_count() > 0);
        let program = Arc::downgrade(program);
        self.built.push(Built { program, kind, format, pipeline: pipeline.clone() });
        pipeline
    }
}

impl ShadingBuffers {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            buffer: buffer(device, "uniforms", 0, BufferUsages::UNIFORM | BufferUsages::COPY_DST),
            bytes: Vec::new(),
            draws: Vec::new(),
            groups: Vec::new(),
            old_groups: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.draws.clear();
    }

    pub fn push(
        &mut self,
        pipeline: wgpu::RenderPipeline,
        picture: &wgpu::TextureView,
        scene: &Scene,
        uniforms: &[u8],
    ) {
        let offsets = [bytemuck::bytes_of(scene), uniforms].map(|bytes| {
            let offset = self.bytes.len().next_multiple_of(UNIFORM_ALIGNMENT);
            self.bytes.resize(offset, 0);
            self.bytes.extend(bytes);
            offset as u32
        });
        self.draws.push(Draw { pipeline, picture: picture.clone(), offsets });
    }

    /// Returns how many bytes it uploaded.
    pub fn upload(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        stage: &ShadingStage,
    ) -> usize {
        if grow(device, "uniforms", &mut self.buffer, self.bytes.len() + MAX_UNIFORM_BYTES) {
            self.groups.clear();
        }
        queue.write_buffer(&self.buffer, 0, &self.bytes);
        // A group that this frame does not use goes, and lets go of its texture.
        mem::swap(&mut self.groups, &mut self.old_groups);
        for Draw { picture, .. } in &self.draws {
            if find(&self.groups, picture).is_none() {
                let bound = find(&self.old_groups, picture).cloned().unwrap_or_else(|| {
                    let resources = [
                        uniform_binding(&self.buffer, size_of::<Scene>()),
                        uniform_binding(&self.buffer, MAX_UNIFORM_BYTES),
                        TextureView(picture),
                        Sampler(&stage.sampler),
                    ];
                    bind_group(device, &stage.layout, resources)
                });
                self.groups.push((picture.clone(), bound));
            }
        }
        self.old_groups.clear();
        self.bytes.len()
    }

    /// Sets up the shaded draw with this number.
    pub fn bind(&self, pass: &mut wgpu::RenderPass<'_>, number: usize) {
        let draw = &self.draws[number];
        pass.set_pipeline(&draw.pipeline);
        pass.set_bind_group(2, find(&self.groups, &draw.picture), &draw.offsets);
    }
}

fn find<'a>(
    groups: &'a [(wgpu::TextureView, wgpu::BindGroup)],
    picture: &wgpu::TextureView,
) -> Option<&'a wgpu::BindGroup> {
    groups.iter().find(|(other, _)| other == picture).map(|(_, group)| group)
}
