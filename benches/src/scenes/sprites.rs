//! The scenes of many moving sprites: drawn in every frame, or kept on the GPU.

use std::f32::consts::TAU;
use std::time::Duration;

use sprightly::prelude::*;

use super::{Content, FRAME};
use crate::shared::scene::{self, HEIGHT, Pose, Scene, WIDTH, fraction, noise};

/// The other renderers do not snap to pixels, and the pictures must match.
pub const UNSNAPPED: Camera = Camera::SCREEN.snapping(false);
const FRAMES_PER_CLIP: usize = 4;

pub struct Sprites {
    scene: Scene,
    count: u32,
    images: Vec<Image>,
    poses: Vec<Pose>,
}

impl Sprites {
    pub fn new(scene: Scene, count: u32, images: Vec<Image>) -> Self {
        Self { scene, count, images, poses: Vec::new() }
    }
}

#[inline]
pub fn posed(images: &[Image], pose: &Pose) -> Sprite {
    images[pose.image as usize].at(pose.x, pose.y).rotated(pose.radians).opacity(pose.opacity)
}

impl Content for Sprites {
    fn simulate(&mut self, frame: u32) {
        scene::pose_sprites(self.scene, self.count, frame, &mut self.poses);
    }

    fn draw(&mut self, list: &mut DrawList, _: u32) {
        let images = self.images.as_slice();
        list.set_camera(UNSNAPPED);
        if self.scene == Scene::ManyImages {
            list.set_layer(Layer::y_sorted(0));
        }
        if self.scene == Scene::SpritesThreaded {
            list.draw_parallel(&self.poses, |pose| posed(images, pose));
        } else {
            for pose in &self.poses {
                list.draw(posed(images, pose));
            }
        }
    }
}

pub struct Flock {
    swarm: Swarm,
    ids: Vec<SwarmId>,
    edits: u32,
}

impl Flock {
    pub fn new(scene: Scene, count: u32, images: &[Image]) -> Self {
        let each = Duration::from_millis(120);
        let clips: Vec<Clip> =
            images.chunks(FRAMES_PER_CLIP).map(|it| Clip::even(it.iter().copied(), each)).collect();
        let mut swarm = Swarm::new();
        let add = |item: u32| {
            let clip = &clips[noise(item, 8) as usize % clips.len()];
            let (x, y) = (fraction(item, 0) * WIDTH as f32, fraction(item, 2) * HEIGHT as f32);
            let sprite = SwarmSprite::new(clip.frame_at(Duration::ZERO).at(x, y)).playing(clip);
            let sprite = sprite.moving(velocity(item, 0)).spinning((fraction(item, 5) - 0.5) * TAU);
            swarm.add(sprite.fading_to(0.2).ping_pong().aged(FRAME * (noise(item, 6) % 120)))
        };
        let ids = (0..count).map(add).collect();
        Self { swarm, ids, edits: if scene == Scene::SwarmEdited { count / 100 } else { 0 } }
    }
}

/// Slow enough that nearly all stay on screen while they are timed.
fn velocity(item: u32, frame: u32) -> Vec2 {
    Vec2::from_angle(fraction(item, 100 + frame) * TAU) * 10.0
}

impl Content for Flock {
    /// The edits are timed, since they are the library's work.
    fn draw(&mut self, list: &mut DrawList, frame: u32) {
        self.swarm.advance(FRAME);
        for edit in 0..self.edits {
            let id = self.ids[noise(edit, 1000 + frame) as usize % self.ids.len()];
            if let Some(sprite) = self.swarm.get(id) {
                self.swarm.set(id, sprite.moving(velocity(edit, frame)));
            }
        }
        list.set_camera(UNSNAPPED);
        let lamp = [Light::new(vec2(WIDTH as f32, HEIGHT as f32) / 2.0, 600.0)];
        list.set_lighting(Lighting::new(Color::hex(0x606078)).lights(&lamp));
        list.draw(&self.swarm);
        list.clear_lighting();
    }
}
