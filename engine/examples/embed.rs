//! A bare wgpu program, with an sRGB target and a triangle of its own, that draws sprites and text
//! in the same pass. It writes `embed.png`, or the path that it is given.

use std::error::Error;

use sprightly::embed::{Embedded, HostPass, wgpu};
use sprightly::{Assets, Color, DrawList, Image, Pixels, Rect, Text, Viewport};

const WIDTH: u32 = 640;
const HEIGHT: u32 = 360;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
const TRIANGLE: &str = "
struct Corner { @builtin(position) position: vec4f, @location(0) color: vec3f }

@vertex fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let angle = f32(index) * 2.094;
    let color = vec3f(vec3u(index) == vec3u(0, 1, 2));
    return Corner(vec4f(sin(angle) * 0.6, cos(angle) * 1.05 - 0.2, 0.0, 1.0), color);
}

@fragment fn fragment(in: Corner) -> @location(0) vec4f { return vec4f(in.color, 1.0); }";

fn main() -> Result<(), Box<dyn Error>> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let (target, triangle) = (target(&device), triangle(&device));

    // Once: make the engine's renderer on your device.
    let (mut sprightly, mut assets) =
        (Embedded::new(&device, &queue, HostPass::new(FORMAT)), Assets::new());

    // Each frame: fill a list, prepare it on your encoder, and render it in your pass.
    let mut list = DrawList::new();
    list.set_background(Color::TRANSPARENT);
    list.draw(Rect::new(40.0, 124.0, 240.0, 36.0).filled(Color::BLACK.faded(0.8)));
    list.draw(Image::WHITE.at(62.0, 142.0).scaled(14.0).rotated(0.6).tint(Color::hex(0xffc857)));
    list.draw(Text::new("Drawn in the host's pass").size(14.0).at(84.0, 133.0));
    let mut encoder = device.create_command_encoder(&Default::default());
    sprightly.prepare(
        &mut encoder,
        &list,
        &mut assets,
        &Viewport::filling((WIDTH, HEIGHT).into(), 2.0),
    )?;
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color { r: 0.02, g: 0.02, b: 0.05, a: 1.0 }),
                store: wgpu::StoreOp::Store,
            },
        })],
        ..Default::default()
    });
    pass.set_pipeline(&triangle);
    pass.draw(0..3, 0..1);
    sprightly.render(&mut pass);
    drop(pass);

    let path = std::env::args_os().nth(1).unwrap_or("embed.png".into());
    Ok(read_back(&device, &queue, encoder, &target)?.save(path)?)
}

fn target(device: &wgpu::Device) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: WIDTH, height: HEIGHT, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    })
}

fn triangle(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(TRIANGLE.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

fn read_back(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    mut encoder: wgpu::CommandEncoder,
    target: &wgpu::Texture,
) -> Result<Pixels, Box<dyn Error>> {
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (WIDTH * HEIGHT * 4).into(),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(WIDTH * 4), ..Default::default() };
    encoder.copy_texture_to_buffer(
        target.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
        target.size(),
    );
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let bytes = buffer.get_mapped_range(..)?;
    Ok(Pixels::from_fn(WIDTH, HEIGHT, |x, y| {
        let [r, g, b, a] = bytes.as_chunks().0[(y * WIDTH + x) as usize];
        Color { r, g, b, a }
    }))
}
