//! The art stage: pictures that are drawn at the logical size, and enlarging them into the window.

use foldhash::HashMap;
use glam::UVec2;
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{FilterMode, ShaderStages, TextureFormat};

use crate::gpu::pipeline::{self, PipelineSpec, bind_group, bind_group_layout, shader_module};
use crate::gpu::resources::{RGBA, RenderTexture};

pub(crate) struct ArtStage {
    module: wgpu::ShaderModule,
    layout: wgpu::BindGroupLayout,
    /// The nearest-neighbour sampler, and then the linear one.
    samplers: [wgpu::Sampler; 2],
    /// By format, by whether they filter, and by whether they blend.
    pipelines: HashMap<(TextureFormat, bool, bool), wgpu::RenderPipeline>,
}

pub(crate) struct ArtPicture {
    pub(in crate::gpu) texture: RenderTexture,
    /// For a whole scale, and then for sharp filtering.
    pub bind_groups: [wgpu::BindGroup; 2],
}

impl ArtStage {
    pub fn new(device: &wgpu::Device) -> Self {
        let bindings = [
            (ShaderStages::VERTEX_FRAGMENT, pipeline::COLORS),
            (ShaderStages::FRAGMENT, pipeline::SAMPLER),
        ];
        Self {
            module: shader_module(device, "art", sprightly_shaders::ART),
            layout: bind_group_layout(device, "art", bindings),
            samplers: [FilterMode::Nearest, FilterMode::Linear]
                .map(|it| pipeline::sampler(device, it)),
            pipelines: HashMap::default(),
        }
    }

    pub fn picture(&self, device: &wgpu::Device, size: UVec2) -> ArtPicture {
        let texture = RenderTexture::with_size(device, RGBA, size);
        let bind = |sampler| {
            bind_group(device, &self.layout, [TextureView(&texture.view), Sampler(sampler)])
        };
        ArtPicture { bind_groups: self.samplers.each_ref().map(bind), texture }
    }

    pub fn pipeline(
        &mut self,
        device: &wgpu::Device,
        view_layout: &wgpu::BindGroupLayout,
        format: TextureFormat,
        is_sharp: bool,
        is_blended: bool,
    ) -> wgpu::RenderPipeline {
        let build = || {
            PipelineSpec {
                groups: &[Some(view_layout), Some(&self.layout)],
                instances: None,
                vertex: (&self.module, "vertex"),
                fragment: (&self.module, if is_sharp { "sharp" } else { "nearest" }),
                format,
                blend: is_blended.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            }
            .build(device)
        };
        self.pipelines.entry((format, is_sharp, is_blended)).or_insert_with(build).clone()
    }
}
