//! Shorthand for making pipelines and bind groups.

use wgpu::{BindingType, TextureSampleType, TextureViewDimension};

pub(super) fn shader_module(device: &wgpu::Device, label: &str, wgsl: &str) -> wgpu::ShaderModule {
    // A browser's WebGPU refuses a derivative inside a branch, which every other backend takes.
    let wgsl = format!("diagnostic(off, derivative_uniformity); {wgsl}");
    let source = wgpu::ShaderSource::Wgsl(wgsl.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
}

/// Describes a render pipeline, which by default draws triangle strips.
pub(super) struct PipelineSpec<'a> {
    pub groups: &'a [Option<&'a wgpu::BindGroupLayout>],
    pub instances: Option<wgpu::VertexBufferLayout<'a>>,
    pub vertex: (&'a wgpu::ShaderModule, &'a str),
    pub fragment: (&'a wgpu::ShaderModule, &'a str),
    pub format: wgpu::TextureFormat,
    pub blend: Option<wgpu::BlendState>,
}

impl PipelineSpec<'_> {
    pub fn build(self, device: &wgpu::Device) -> wgpu::RenderPipeline {
        self.build_with_outputs(device, 1)
    }

    /// For a pass that draws on `outputs` textures at once, which all have its format and blend.
    pub fn build_with_outputs(self, device: &wgpu::Device, outputs: usize) -> wgpu::RenderPipeline {
        self.build_any(device, wgpu::PrimitiveTopology::TriangleStrip, None, 1, outputs)
    }

    pub fn build_for_pass(
        self,
        device: &wgpu::Device,
        topology: wgpu::PrimitiveTopology,
        depth_stencil: Option<wgpu::DepthStencilState>,
        samples: u32,
    ) -> wgpu::RenderPipeline {
        self.build_any(device, topology, depth_stencil, samples, 1)
    }

    fn build_any(
        self,
        device: &wgpu::Device,
        topology: wgpu::PrimitiveTopology,
        depth_stencil: Option<wgpu::DepthStencilState>,
        samples: u32,
        outputs: usize,
    ) -> wgpu::RenderPipeline {
        let label = Some(self.fragment.1);
        let target = wgpu::ColorTargetState { blend: self.blend, ..self.format.into() };
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts: self.groups,
            immediate_size: 0,
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.vertex.0,
                entry_point: Some(self.vertex.1),
                compilation_options: Default::default(),
                buffers: self.instances.map(Some).as_slice(),
            },
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil,
            multisample: wgpu::MultisampleState { count: samples, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: self.fragment.0,
                entry_point: Some(self.fragment.1),
                compilation_options: Default::default(),
                targets: &vec![Some(target); outputs],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

pub(super) const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub(super) const COLORS: BindingType = texture_binding(FLOATS, TextureViewDimension::D2);
pub(super) const PAGES: BindingType = texture_binding(FLOATS, TextureViewDimension::D2Array);
pub(super) const TABLE: BindingType =
    texture_binding(TextureSampleType::Uint, TextureViewDimension::D2);
const FLOATS: TextureSampleType = TextureSampleType::Float { filterable: true };

const fn texture_binding(
    sample_type: TextureSampleType,
    view_dimension: TextureViewDimension,
) -> BindingType {
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// The binding type of a uniform of this size, with a dynamic offset.
pub(super) const fn uniform(bytes: usize) -> BindingType {
    BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: true,
        min_binding_size: wgpu::BufferSize::new(bytes as u64),
    }
}

pub(super) fn uniform_binding(buffer: &wgpu::Buffer, bytes: usize) -> wgpu::BindingResource<'_> {
    let size = wgpu::BufferSize::new(bytes as u64);
    wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size })
}

pub(super) fn sampler(device: &wgpu::Device, filter: wgpu::FilterMode) -> wgpu::Sampler {
    let (mag_filter, min_filter) = (filter, filter);
    device.create_sampler(&wgpu::SamplerDescriptor { mag_filter, min_filter, ..Default::default() })
}

/// Makes a layout whose bindings are numbered from zero, in the order given.
pub(super) fn bind_group_layout<const N: usize>(
    device: &wgpu::Device,
    label: &str,
    bindings: [(wgpu::ShaderStages, BindingType); N],
) -> wgpu::BindGroupLayout {
    let entries: [_; N] = std::array::from_fn(|index| {
        let (visibility, ty) = bindings[index];
        wgpu::BindGroupLayoutEntry { binding: index as u32, visibility, ty, count: None }
    });
    let label = Some(label);
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &entries })
}

pub(super) fn bind_group<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource<'_>; N],
) -> wgpu::BindGroup {
    let entries: [_; N] = std::array::from_fn(|index| wgpu::BindGroupEntry {
        binding: index as u32,
        resource: resources[index].clone(),
    });
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
