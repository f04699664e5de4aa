//! Draws the sprite and shape scenes with macroquad, into a render target.
//!
//! `cpu_ms` covers the draw calls and leaves out the flush, in which GL uploads and may rasterise
//! on this thread. That favours macroquad.

mod shapes;

use std::ffi::CStr;
use std::time::Instant;

use macroquad::miniquad::gl;
use macroquad::prelude::*;
use peer_common::scene::{self, HEIGHT, Pose, SPRITE_SIDE, Scene, WIDTH};
use peer_common::{Failure, Job, Sample, figures};

const GL_RENDERER: u32 = 0x1f01;

fn main() -> Result<(), Failure> {
    let job = peer_common::job(&[Scene::Sprites, Scene::ManyImages, Scene::Shapes])?;
    // A sprite among shapes ends a draw call, and each call has buffers of the full capacity.
    let vertices = if job.scene == Scene::Shapes { 256 } else { 64_000 };
    let config = macroquad::conf::Conf {
        // The window only provides a GL context, so it is small.
        miniquad_conf: Conf { window_width: 64, window_height: 64, ..Conf::default() },
        // macroquad's docs advise raising these for many sprites. Its 16-bit indices limit them.
        draw_call_vertex_capacity: vertices,
        draw_call_index_capacity: vertices * 3 / 2,
        default_filter_mode: FilterMode::Nearest,
        ..Default::default()
    };
    macroquad::Window::from_config(config, async move {
        if let Err(failure) = run(&job).await {
            eprintln!("{failure}");
            std::process::exit(1);
        }
    });
    Ok(())
}

async fn run(job: &Job) -> Result<(), Failure> {
    let load =
        |(side, rgba): &(u32, Vec<u8>)| Texture2D::from_rgba8(*side as u16, *side as u16, rgba);
    let textures: Vec<Texture2D> = scene::images(job.scene).iter().map(load).collect();
    if job.scene == Scene::ManyImages {
        // macroquad's docs advise this, so that separate textures can share a batch.
        build_textures_atlas();
    }
    let target =
        render_target_ex(WIDTH, HEIGHT, RenderTargetParams { sample_count: 0, depth: false });
    let screen = Rect::new(0.0, 0.0, WIDTH as f32, HEIGHT as f32);
    let camera =
        Camera2D { render_target: Some(target.clone()), ..Camera2D::from_display_rect(screen) };
    let ([r, g, b], side) = (scene::BACKGROUND, SPRITE_SIDE as f32);

    let (mut poses, mut keys, mut samples) = (Vec::new(), Vec::new(), Vec::new());
    let mut figures = Vec::new();
    for number in job.frame_numbers() {
        scene::pose_sprites(job.scene, job.count(), number, &mut poses);
        if job.scene == Scene::Shapes {
            figures::place_figures(&poses, &mut figures);
        }
        set_camera(&camera);
        let started = Instant::now();
        clear_background(Color::from_rgba(r, g, b, 255));
        let draw_sprite = |pose: &Pose| {
            let (texture, [x, y]) = peer_common::source(job.scene, pose.image);
            let source = Some(Rect::new(x as f32, y as f32, side, side));
            let params = DrawTextureParams { source, rotation: pose.radians, ..Default::default() };
            draw_texture_ex(
                &textures[texture],
                pose.x - side / 2.0,
                pose.y - side / 2.0,
                WHITE.with_alpha(pose.opacity),
                params,
            );
        };
        if job.scene == Scene::Shapes {
            for run in figures.chunks(figures::SHAPES_PER_SPRITE) {
                run.iter().for_each(shapes::draw);
                draw_sprite(&run[run.len() - 1].pose);
            }
        } else {
            peer_common::in_order(job.scene, &poses, &mut keys, draw_sprite);
        }
        let cpu = started.elapsed();
        // Changing the camera makes macroquad flush its batch.
        set_default_camera();
        // SAFETY: macroquad's context is current on this thread.
        unsafe { gl::glFinish() };
        samples.push(Sample { cpu, frame: started.elapsed(), ..Sample::default() });
        next_frame().await;
    }

    // SAFETY: the context is current on this thread, and GL returns a static C string here.
    let renderer = unsafe { CStr::from_ptr(gl::glGetString(GL_RENDERER).cast()) }.to_string_lossy();
    let row = job.row("macroquad", &format!("{renderer}, GL, macroquad 0.4.16"), &samples);
    let bottom_up = target.texture.get_texture_data().bytes;
    let rgba: Vec<u8> = bottom_up.chunks(WIDTH as usize * 4).rev().flatten().copied().collect();
    peer_common::finish(job, &row, &rgba)
}
