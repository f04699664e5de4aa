use sprightly::embed::wgpu::{self, TextureFormat, TextureUsages};
use sprightly::embed::{Embedded, HostPass};
use sprightly::prelude::*;

use crate::support::*;

const SIDE: u32 = 64;

/// Draws `list` over `backdrop` as another program would, with WebGL2's limits.
fn hosted(
    format: TextureFormat,
    samples: u32,
    backdrop: f64,
    list: &DrawList,
    assets: &mut Assets,
) -> Pixels {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
    let request = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&request)).unwrap();
    let size = wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 };
    let view = |format, sample_count, usage| {
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::RENDER_ATTACHMENT,
            view_formats: &[],
        };
        device.create_texture(&descriptor).create_view(&Default::default())
    };
    let depth_format = TextureFormat::Depth24Plus;
    let resolved = view(format, 1, TextureUsages::COPY_SRC);
    let [sampled, depth] =
        [format, depth_format].map(|it| view(it, samples, TextureUsages::empty()));

    let mut engine =
        Embedded::new(&device, &queue, HostPass::new(format).samples(samples).depth(depth_format));
    let mut encoder = device.create_command_encoder(&Default::default());
    engine.prepare(&mut encoder, list, assets, &Viewport::unscaled(SIDE, SIDE)).unwrap();
    let clear = wgpu::LoadOp::Clear(wgpu::Color { r: backdrop, g: backdrop, b: backdrop, a: 1.0 });
    engine.render(&mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: if samples > 1 { &sampled } else { &resolved },
            depth_slice: None,
            resolve_target: (samples > 1).then_some(&resolved),
            ops: wgpu::Operations { load: clear, store: wgpu::StoreOp::Store },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: &depth,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        }),
        ..Default::default()
    }));
    let buffer = &device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: (SIDE * SIDE * 4).into(),
        usage: wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(SIDE * 4), ..Default::default() };
    encoder.copy_texture_to_buffer(
        resolved.texture().as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer, layout },
        size,
    );
    queue.submit([encoder.finish()]);
    buffer.map_async(wgpu::MapMode::Read, .., |_| {});
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    let bytes = buffer.get_mapped_range(..).unwrap();
    Pixels::from_fn(SIDE, SIDE, |x, y| {
        let [r, g, b, a] = bytes.as_chunks().0[(y * SIDE + x) as usize];
        Color { r, g, b, a }
    })
}

#[test]
fn a_host_gets_the_engines_own_picture_on_plain_and_srgb_targets() {
    let mut easel = Easel::new(SIDE, SIDE);
    let greys = easel.add(&Pixels::from_fn(16, 16, |x, y| Color::hex(0x01_0101 * (16 * y + x))));
    let sign = easel.assets().target(40, 16).unwrap();
    easel.assets().paint(sign, |list| list.draw(Text::new("Sign").color(Color::rgb(128, 90, 200))));
    let expected = easel.paint(|list| {
        list.draw(greys.at(8.0, 8.0));
        list.draw(Rect::new(20.0, 0.0, 9.0, 9.0).filled(WHITE.faded(0.5)));
        list.draw(sign.at(30.0, 30.0).rotated(0.3));
        list.set_lighting(Lighting::new(BLACK).lights(&[Light::new(vec2(32.0, 56.0), 20.0)]));
        list.draw(Rect::new(0.0, 48.0, 64.0, 16.0).filled(WHITE));
    });
    for (format, samples) in [
        (TextureFormat::Rgba8Unorm, 1),
        (TextureFormat::Rgba8UnormSrgb, 1),
        (TextureFormat::Rgba8UnormSrgb, 4),
    ] {
        let picture = hosted(format, samples, 1.0, &easel.list, easel.canvas.assets());
        assert!(largest_difference(&picture, &expected) <= 1, "{format:?} x{samples}");
    }
}

#[test]
fn the_hosts_picture_shows_through_a_clear_list_with_no_fringe() {
    let mut list = DrawList::new();
    list.set_background(Color::TRANSPARENT);
    list.draw(Text::new("White on white"));
    list.draw(Rect::new(0.0, 40.0, 9.0, 9.0).filled(RED));
    for format in [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb] {
        let picture = hosted(format, 1, 1.0, &list, &mut Assets::new());
        assert_eq!(extent_of(&picture, |color| color.g < 254), Some([0, 40, 9, 9]));
    }
}
