//! The lit scenes: a room of pillars, and a whole game's world.

use sprightly::prelude::*;

use super::sprites::posed;
use super::{ART_SIZE, Content, background};
use crate::shared::scene::{self, Pose, SPRITE_SIDE, Scene, noise};

/// In tiles.
const GROUND_SIDE: u32 = 64;
const MAP_ZOOM: f32 = 2.0;
/// The columns and rows of the `lights` scene's map, which fills the screen at `MAP_ZOOM`.
const ROOM: (u32, u32) = (40, 23);
const ROOM_AREA: Rect =
    Rect::new(0.0, 0.0, (ROOM.0 * SPRITE_SIDE) as f32, (ROOM.1 * SPRITE_SIDE) as f32);
const LIGHT_RADIUS: f32 = 48.0;
const WORLD_LIGHTS: usize = 16;
const WORLD_LABELS: usize = 20;

fn ground(images: &[Image]) -> Retained {
    let tile = |index: u32| {
        let (column, row) = (index % GROUND_SIDE, index / GROUND_SIDE);
        let image = images[noise(column, row) as usize % images.len()];
        image.at((column * SPRITE_SIDE) as f32, (row * SPRITE_SIDE) as f32).pivot(0.0, 0.0)
    };
    (0..GROUND_SIDE * GROUND_SIDE).map(tile).collect()
}

fn is_pillar(column: u32, row: u32) -> bool {
    noise(column, row + 100).is_multiple_of(8)
}

fn light_color(pose: &Pose) -> Color {
    Color::hex(noise(pose.image, 9) | 0x40_4040)
}

pub struct LitRoom {
    count: u32,
    room: Retained,
    pillars: Shadows,
    poses: Vec<Pose>,
    lights: Vec<Light>,
}

impl LitRoom {
    pub fn new(count: u32, images: &[Image]) -> Self {
        let pillar = |index: u32| {
            let (column, row) = (index % ROOM.0, index / ROOM.0);
            let [x, y] = [column, row].map(|it| ((2 * it + 1) * SPRITE_SIDE / 2) as f32);
            is_pillar(column, row).then(|| images[index as usize % images.len()].at(x, y))
        };
        let floor = ROOM_AREA.filled(Color::hex(0xc9b08c));
        Self {
            count,
            room: [floor].into_iter().chain((0..ROOM.0 * ROOM.1).filter_map(pillar)).collect(),
            pillars: Shadows::new().grid(ROOM_AREA, ROOM.0, ROOM.1, is_pillar),
            poses: Vec::new(),
            lights: Vec::new(),
        }
    }
}

impl Content for LitRoom {
    fn simulate(&mut self, frame: u32) {
        scene::pose_sprites(Scene::Lights, self.count, frame, &mut self.poses);
        self.lights.clear();
        self.lights.extend(self.poses.iter().map(|pose| {
            let light =
                Light::new(vec2(pose.x, pose.y) / MAP_ZOOM, LIGHT_RADIUS).color(light_color(pose));
            if pose.image % 4 == 0 { light.cone(pose.radians, 1.5) } else { light }
        }));
    }

    fn draw(&mut self, list: &mut DrawList, _: u32) {
        list.set_camera(Camera::SCREEN.zoom(MAP_ZOOM));
        list.set_lighting(Lighting::new(background()).lights(&self.lights).shadows(&self.pillars));
        list.draw(&self.room);
        list.clear_lighting();
    }
}

pub struct World {
    is_art: bool,
    count: u32,
    images: Vec<Image>,
    ground: Retained,
    pillars: Shadows,
    poses: Vec<Pose>,
    lights: Vec<Light>,
}

impl World {
    pub fn new(scene: Scene, count: u32, images: Vec<Image>) -> Self {
        Self {
            is_art: scene == Scene::WorldArt,
            count,
            ground: ground(&images),
            images,
            pillars: Shadows::new().grid(ROOM_AREA, ROOM.0, ROOM.1, is_pillar),
            poses: Vec::new(),
            lights: Vec::new(),
        }
    }
}

impl Content for World {
    fn simulate(&mut self, frame: u32) {
        scene::pose_sprites(Scene::Sprites, self.count, frame, &mut self.poses);
        let shrink = ART_SIZE.x as f32 / scene::WIDTH as f32;
        for pose in &mut self.poses {
            (pose.x, pose.y) = (pose.x * shrink, pose.y * shrink);
        }
        self.lights.clear();
        let light = |pose: &Pose| Light::new(vec2(pose.x, pose.y), 120.0).color(light_color(pose));
        self.lights.extend(self.poses.iter().take(WORLD_LIGHTS).map(light));
    }

    fn draw(&mut self, list: &mut DrawList, frame: u32) {
        let corner = Vec2::from_angle(frame as f32 / 40.0) * 8.0 + 8.0;
        list.set_camera(Camera::with_top_left(corner).art_resolution(self.is_art));
        let dusk = Lighting::new(Color::hex(0x50506c));
        list.set_lighting(dusk.lights(&self.lights).shadows(&self.pillars));
        list.draw(&self.ground);
        for pose in &self.poses {
            list.draw(posed(&self.images, pose));
        }
        list.clear_lighting();
        let name = Text::new("").size(8.0).outline(Color::BLACK, 1.0).pivot(0.5, 1.0);
        for (number, pose) in self.poses.iter().take(WORLD_LABELS).enumerate() {
            list.draw(
                Text::format(format_args!("Guard {number}")).like(name).at(pose.x, pose.y - 8.0),
            );
        }
        list.set_camera(Camera::SCREEN);
        list.draw(Text::format(format_args!("Floor 3, turn {frame}")).bold().at(6.0, 4.0));
    }
}
