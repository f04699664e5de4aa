//! Draws the sprite scenes with SDL3's Vulkan renderer, into a target texture.
//!
//! `cpu_ms` is the calling thread's processor time for the draw calls and the flush that records
//! them. Vulkan drivers rasterise elsewhere.

use std::time::Instant;

use cpu_time::ThreadTime;
use peer_common::scene::{self, HEIGHT, SPRITE_SIDE, Scene, WIDTH};
use peer_common::{Failure, Sample};
use sdl3::pixels::{Color, PixelFormat};
use sdl3::rect::Rect;
use sdl3::render::{BlendMode, FRect, ScaleMode};

fn main() -> Result<(), Failure> {
    let job = peer_common::job(&[Scene::Sprites, Scene::ManyImages])?;
    let window = sdl3::init()?.video()?.window("peer", 64, 64).hidden().build()?;
    let mut canvas = sdl3::render::create_renderer(window, Some(c"vulkan"))?;
    let creator = canvas.texture_creator();
    let mut textures = Vec::new();
    for (side, rgba) in scene::images(job.scene) {
        let mut texture = creator.create_texture_static(PixelFormat::RGBA32, side, side)?;
        texture.update(None, &rgba, side as usize * 4)?;
        texture.set_blend_mode(BlendMode::Blend);
        texture.set_scale_mode(ScaleMode::Nearest);
        textures.push(texture);
    }
    let mut target = creator.create_texture_target(PixelFormat::RGBA32, WIDTH, HEIGHT)?;
    let ([r, g, b], side) = (scene::BACKGROUND, SPRITE_SIDE as f32);

    let (mut poses, mut keys, mut samples, mut outcome) =
        (Vec::new(), Vec::new(), Vec::new(), Ok(()));
    for number in job.frame_numbers() {
        scene::pose_sprites(job.scene, job.count(), number, &mut poses);
        canvas.with_texture_canvas(&mut target, |canvas| {
            let (started, thread) = (Instant::now(), ThreadTime::now());
            canvas.set_draw_color(Color::RGB(r, g, b));
            canvas.clear();
            peer_common::in_order(job.scene, &poses, &mut keys, |pose| {
                let (index, [x, y]) = peer_common::source(job.scene, pose.image);
                let source = FRect::new(x as f32, y as f32, side, side);
                let place = FRect::new(pose.x - side / 2.0, pose.y - side / 2.0, side, side);
                textures[index].set_alpha_mod((pose.opacity * 255.0 + 0.5) as u8);
                if let Err(failure) = canvas.copy_ex(
                    &textures[index],
                    source,
                    place,
                    pose.radians.to_degrees().into(),
                    None,
                    false,
                    false,
                ) {
                    outcome = Err(failure);
                }
            });
            // SAFETY: the renderer is alive and belongs to this thread.
            unsafe { sdl3::sys::render::SDL_FlushRenderer(canvas.raw()) };
            let cpu = thread.elapsed();
            // Reading one pixel is SDL's only way to wait for the GPU.
            if let Err(failure) = canvas.read_pixels(Rect::new(0, 0, 1, 1)) {
                outcome = Err(failure);
            }
            samples.push(Sample { cpu, frame: started.elapsed(), ..Sample::default() });
        })?;
        // SDL recycles its vertex buffers when a frame is presented.
        canvas.present();
    }
    outcome?;

    let row = job.row(
        "sdl3",
        &format!("SDL {}, {} renderer", sdl3::version::version(), canvas.renderer_name),
        &samples,
    );
    let mut picture = None;
    canvas.with_texture_canvas(&mut target, |canvas| picture = Some(canvas.read_pixels(None)))?;
    let picture =
        picture.ok_or("SDL did not bind the target")??.convert_format(PixelFormat::RGBA32)?;
    picture.with_lock(|rgba| peer_common::finish(&job, &row, rgba))
}
