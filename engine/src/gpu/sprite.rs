//! The sprite stage: its pipelines, and the buffers of instances and cameras that feed them.

use std::ops::Range;
use std::sync::{Arc, Weak};

use glam::{Vec2, vec2};

use super::atlas_texture::AtlasTexture;
use super::buffers::{buffer, grow};
use crate::basics::atlas::Atlas;
use crate::basics::viewport::Projection;
use crate::draw::instance::Instance;
use crate::draw::plan::{Lens, Plan, Source, Step, Stretch};
use crate::draw::retained::Chunked;
use crate::{DrawList, Error, Viewport};

const INSTANCE_BYTES: usize = size_of::<Instance>();
/// The alignment that every backend accepts for a dynamic uniform offset.
const LENS_STRIDE: usize = 256;
const VERTICES: wgpu::BufferUsages = wgpu::BufferUsages::VERTEX.union(wgpu::BufferUsages::COPY_DST);

#[derive(Clone, Copy, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct LensUniform {
    offset_px: Vec2,
    clip_from_px: Vec2,
    scale: f32,
    snapping: u32,
    sharp_filtering: u32,
    padding: u32,
}

pub(super) struct SpriteStage {
    nearest: wgpu::RenderPipeline,
    filtered: wgpu::RenderPipeline,
    atlas: AtlasTexture,
    stream: wgpu::Buffer,
    retained: Vec<(Weak<Chunked>, wgpu::Buffer)>,
    lens_layout: wgpu::BindGroupLayout,
    lens_buffer: wgpu::Buffer,
    lens_group: wgpu::BindGroup,
    /// This frame's, each at its place in `lens_buffer`.
    lens_bytes: Vec<u8>,
}

/// What a pass has bound, so that neighbouring draws set only what differs.
#[derive(Default)]
pub(super) struct Bound {
    pipeline_is_filtered: Option<bool>,
    source: Option<Source>,
    lens: Option<Lens>,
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
            if last == projection { offset } else { offset + LENS_STRIDE as u32 }
        });
        self.slot = Some((projection, offset));
        offset
    }
}

impl SpriteStage {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let atlas = AtlasTexture::new(device);
        let lens_layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some("lens"),
            entries: &[wgpu::BindGroupLayoutEntry {
                binding: 0,
                visibility: wgpu::ShaderStages::VERTEX,
                ty: wgpu::BindingType::Buffer {
                    ty: wgpu::BufferBindingType::Uniform,
                    has_dynamic_offset: true,
                    min_binding_size: lens_size(),
                },
                count: None,
            }],
        });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some("sprite"),
            bind_group_layouts: &[Some(&lens_layout), Some(&atlas.layout)],
            immediate_size: 0,
        });
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some("sprite"),
            source: wgpu::ShaderSource::Wgsl(sprightly_shaders::SPRITE.into()),
        });
        let [nearest, filtered] = ["nearest", "filtered"]
            .map(|fragment| pipeline(device, &layout, &module, fragment, format));
        let lens_buffer = buffer(
            device,
            "lenses",
            LENS_STRIDE,
            wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
        );
        Self {
            nearest,
            filtered,
            atlas,
            stream: buffer(device, "instances", INSTANCE_BYTES, VERTICES),
            retained: Vec::new(),
            lens_group: bind_lenses(device, &lens_layout, &lens_buffer),
            lens_layout,
            lens_buffer,
            lens_bytes: Vec::new(),
        }
    }

    /// Uploads what the plan's sprite steps need, and returns how many bytes that was.
    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        atlas: &Atlas,
        list: &DrawList,
        plan: &Plan,
        viewport: &Viewport,
    ) -> Result<usize, Error> {
        let longest = list
            .retained
            .iter()
            .map(|retained| retained.0.instances.len())
            .fold(plan.stream_length(), usize::max);
        let most = device.limits().max_buffer_size as usize / INSTANCE_BYTES;
        if longest > most {
            return Err(Error::Gpu(format!(
                "{longest} sprites are more than the {most} that fit in a buffer"
            )));
        }
        Ok(self.atlas.update(device, queue, atlas)
            + self.upload_stream(device, queue, list, plan)
            + self.upload_retained(device, queue, list)
            + self.upload_lenses(device, queue, plan, viewport))
    }

    pub fn held_bytes(&self) -> usize {
        self.stream.size() as usize
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        bound: &mut Bound,
        list: &DrawList,
        source: Source,
        instances: Range<usize>,
        lens: Lens,
    ) {
        let is_filtered = list.has_linear_sprite || needs_sharp_filtering(lens.projection);
        if bound.pipeline_is_filtered.replace(is_filtered) != Some(is_filtered) {
            pass.set_pipeline(if is_filtered { &self.filtered } else { &self.nearest });
            pass.set_bind_group(1, &self.atlas.bind_group, &[]);
        }
        if bound.lens.replace(lens) != Some(lens) {
            pass.set_bind_group(0, &self.lens_group, &[bound.offset_of(lens.projection)]);
            let (corner, size) =
                (lens.scissor_px.min.as_uvec2(), lens.scissor_px.size().as_uvec2());
            pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
        }
        if bound.source.replace(source) != Some(source) {
            let buffer = match source {
                Source::Stream => &self.stream,
                Source::Retained(index) => self
                    .retained_buffer(&list.retained[index].0)
                    .expect("prepare uploads every retained buffer"),
            };
            pass.set_vertex_buffer(0, buffer.slice(..));
        }
        pass.draw(0..4, instances.start as u32..instances.end as u32);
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
                Stretch::InOrder(instances) => {
                    (head, rest) = rest.split_at(size_of_val(instances));
                    head.copy_from_slice(bytemuck::cast_slice(instances));
                }
                // Gathered straight into the staging memory: sorting never moves an instance.
                Stretch::Sorted(sorted) => {
                    (head, rest) = rest.split_at(sorted.iter().len() * INSTANCE_BYTES);
                    head.into_chunks::<INSTANCE_BYTES>()
                        .0
                        .write_iter(sorted.iter().map(|instance| bytemuck::cast(*instance)));
                }
            }
        }
        bytes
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

    fn retained_buffer(&self, owner: &Arc<Chunked>) -> Option<&wgpu::Buffer> {
        self.retained
            .iter()
            .find(|(other, _)| other.as_ptr() == Arc::as_ptr(owner))
            .map(|(_, buffer)| buffer)
    }

    fn upload_lenses(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        plan: &Plan,
        viewport: &Viewport,
    ) -> usize {
        self.lens_bytes.clear();
        let mut slots = Bound::default();
        for step in plan.steps() {
            let Step::Sprites { lens: Lens { projection, .. }, .. } = *step else { continue };
            self.lens_bytes.resize(slots.offset_of(projection) as usize, 0);
            self.lens_bytes.extend(bytemuck::bytes_of(&LensUniform {
                offset_px: projection.offset_px,
                clip_from_px: vec2(2.0, -2.0) / viewport.window_size().as_vec2(),
                scale: projection.scale,
                snapping: projection.snapping.into(),
                sharp_filtering: needs_sharp_filtering(projection).into(),
                padding: 0,
            }));
        }
        if grow(device, "lenses", &mut self.lens_buffer, self.lens_bytes.len()) {
            self.lens_group = bind_lenses(device, &self.lens_layout, &self.lens_buffer);
        }
        queue.write_buffer(&self.lens_buffer, 0, &self.lens_bytes);
        self.lens_bytes.len()
    }
}

fn needs_sharp_filtering(projection: Projection) -> bool {
    projection.scale.fract() != 0.0
}

fn lens_size() -> Option<wgpu::BufferSize> {
    wgpu::BufferSize::new(size_of::<LensUniform>() as u64)
}

fn bind_lenses(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    buffer: &wgpu::Buffer,
) -> wgpu::BindGroup {
    let resource =
        wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size: lens_size() });
    device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: Some("lens"),
        layout,
        entries: &[wgpu::BindGroupEntry { binding: 0, resource }],
    })
}

fn pipeline(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    fragment: &str,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let instances = wgpu::VertexBufferLayout {
        array_stride: INSTANCE_BYTES as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Uint32x4, 1 => Uint32x4],
    };
    let target = wgpu::ColorTargetState {
        format,
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        write_mask: wgpu::ColorWrites::ALL,
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vertex"),
            compilation_options: Default::default(),
            buffers: &[Some(instances)],
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}

#[cfg(test)]
mod tests;
