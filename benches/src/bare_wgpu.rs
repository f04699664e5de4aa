//! The `floor` renderer: a baseline for the `sprites` scene in bare wgpu. It writes 32-byte instances
//! straight into reused mapped memory, and makes one draw call. It shares no code with the engine.

use std::time::{Duration, Instant};

use sprightly::{Color, Pixels};
use wgpu::BufferUsages as Usage;
use wgpu::util::DeviceExt;

use crate::Failure;
use crate::shared::report::Sample;
use crate::shared::scene::{self, HEIGHT, Pose, SHEET_CELLS, SPRITE_SIDE, Scene, WIDTH};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

type Instance = [f32; 8];

pub struct BareWgpu {
    pub adapter_name: String,
    device: wgpu::Device,
    queue: wgpu::Queue,
    target: wgpu::TextureView,
    pipeline: wgpu::RenderPipeline,
    sheet: wgpu::BindGroup,
    /// Mapped between frames.
    staging: wgpu::Buffer,
    buffer: wgpu::Buffer,
    timestamps: Option<wgpu::QuerySet>,
    poses: Vec<Pose>,
    count: u32,
}

impl BareWgpu {
    pub fn new(count: u32) -> Result<Self, Failure> {
        let adapter = adapter()?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
        let (device, queue) =
            pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
                required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
                required_limits,
                ..Default::default()
            }))?;
        let pipeline = pipeline(&device);

        let (side, pixels) = scene::images(Scene::Sprites).remove(0);
        let sheet = device.create_texture_with_data(
            &queue,
            &texture(side, side, wgpu::TextureUsages::TEXTURE_BINDING),
            Default::default(),
            &pixels,
        );
        let sheet = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry {
                    binding: 0,
                    resource: wgpu::BindingResource::TextureView(
                        &sheet.create_view(&Default::default()),
                    ),
                },
                wgpu::BindGroupEntry {
                    binding: 1,
                    resource: wgpu::BindingResource::Sampler(
                        &device.create_sampler(&Default::default()),
                    ),
                },
            ],
        });
        let target = device.create_texture(&texture(
            WIDTH,
            HEIGHT,
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        ));
        let info = adapter.get_info();
        let bytes = u64::from(count.max(1)) * size_of::<Instance>() as u64;
        let staging = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes,
            usage: Usage::MAP_WRITE | Usage::COPY_SRC,
            mapped_at_creation: true,
        });
        let queries =
            wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
        let has_timestamps = device.features().contains(wgpu::Features::TIMESTAMP_QUERY);
        Ok(Self {
            adapter_name: format!("{}, {:?}", info.name, info.backend),
            target: target.create_view(&Default::default()),
            staging,
            buffer: buffer(&device, bytes, Usage::VERTEX | Usage::COPY_DST),
            timestamps: has_timestamps.then(|| device.create_query_set(&queries)),
            device,
            queue,
            pipeline,
            sheet,
            poses: Vec::new(),
            count,
        })
    }

    pub fn frame(&mut self, number: u32) -> Result<Sample, Failure> {
        scene::pose_sprites(Scene::Sprites, self.count, number, &mut self.poses);
        let started = Instant::now();
        let bytes = self.poses.len() * size_of::<Instance>();
        let mut mapped = self.staging.get_mapped_range_mut(..)?;
        let (slots, _) = mapped.slice(..bytes).into_chunks::<{ size_of::<Instance>() }>();
        slots.write_iter(self.poses.iter().map(|pose| {
            let [u, v] = [pose.image % SHEET_CELLS, pose.image / SHEET_CELLS]
                .map(|cell| cell as f32 / SHEET_CELLS as f32);
            bytemuck::cast::<Instance, _>([
                pose.x,
                pose.y,
                SPRITE_SIDE as f32,
                SPRITE_SIDE as f32,
                u,
                v,
                pose.radians,
                pose.opacity,
            ])
        }));
        drop(mapped);
        self.staging.unmap();

        let [r, g, b] = scene::BACKGROUND.map(|level| f64::from(level) / 255.0);
        let ops = wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }),
            store: wgpu::StoreOp::Store,
        };
        let attachment = wgpu::RenderPassColorAttachment {
            view: &self.target,
            depth_slice: None,
            resolve_target: None,
            ops,
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_buffer_to_buffer(&self.staging, 0, &self.buffer, 0, None);
        encoder.map_buffer_on_submit(&self.staging, wgpu::MapMode::Write, .., |_| {});
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            timestamp_writes: self.timestamps.as_ref().map(|query_set| {
                wgpu::RenderPassTimestampWrites {
                    query_set,
                    beginning_of_pass_write_index: Some(0),
                    end_of_pass_write_index: Some(1),
                }
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.sheet, &[]);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.draw(0..4, 0..self.count);
        drop(pass);
        let commands = encoder.finish();
        let cpu = started.elapsed();
        self.queue.submit([commands]);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(Sample {
            cpu,
            frame: started.elapsed(),
            gpu: self.gpu_time()?,
            draw_calls: Some(1),
            upload_bytes: Some(bytes),
            held_bytes: Some(self.buffer.size() as usize),
        })
    }

    /// How long the latest pass took, if the adapter has timestamps.
    fn gpu_time(&self) -> Result<Option<Duration>, Failure> {
        let Some(queries) = &self.timestamps else { return Ok(None) };
        let resolved = buffer(&self.device, 16, Usage::QUERY_RESOLVE | Usage::COPY_SRC);
        let bytes = self.read(16, |encoder, readable| {
            encoder.resolve_query_set(queries, 0..2, &resolved, 0);
            encoder.copy_buffer_to_buffer(&resolved, 0, readable, 0, None);
        })?;
        let [start, end] = bytemuck::pod_read_unaligned::<[u64; 2]>(&bytes);
        let ticks = end.saturating_sub(start) as f64;
        Ok(Some(Duration::from_nanos(
            (ticks * f64::from(self.queue.get_timestamp_period())) as u64,
        )))
    }

    /// Waits for the bytes that `copy` puts in a buffer.
    fn read(
        &self,
        size: u32,
        copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer),
    ) -> Result<Vec<u8>, Failure> {
        let readable = buffer(&self.device, size.into(), Usage::MAP_READ | Usage::COPY_DST);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        copy(&mut encoder, &readable);
        encoder.map_buffer_on_submit(&readable, wgpu::MapMode::Read, .., |_| {});
        self.queue.submit([encoder.finish()]);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(readable.get_mapped_range(..)?.to_vec())
    }

    pub fn pixels(&self) -> Result<Pixels, Failure> {
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(WIDTH * 4),
            rows_per_image: None,
        };
        let texture = self.target.texture();
        let bytes = self.read(WIDTH * HEIGHT * 4, |encoder, buffer| {
            let to = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), to, texture.size());
        })?;
        Ok(Pixels::from_fn(WIDTH, HEIGHT, |x, y| {
            let [r, g, b, a] = bytes.as_chunks().0[(y * WIDTH + x) as usize];
            Color::rgba(r, g, b, a)
        }))
    }
}

/// The adapter that the engine would try first.
pub fn adapter() -> Result<wgpu::Adapter, Failure> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let power_preference =
        wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
    Ok(pollster::block_on(instance.request_adapter(&options))?)
}

fn buffer(device: &wgpu::Device, size: u64, usage: Usage) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size,
        usage,
        mapped_at_creation: false,
    })
}

fn texture(
    width: u32,
    height: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
    wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
    }
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("bare_wgpu.wgsl"));
    let instances = wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4],
    };
    let target = wgpu::ColorTargetState {
        blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        ..FORMAT.into()
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(instances)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
