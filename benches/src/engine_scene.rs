//! Draws each benchmark scene with Sprightly, through its ordinary public API.

use sprightly::prelude::*;

use crate::shared::scene::{self, LABEL_SIZE, Pose, SPRITE_SIDE, Scene};

const LABEL: Text<'_> = Text::new("").size(LABEL_SIZE);
/// The largest map, in tiles a side. Its instances take 128 MiB.
const MAX_MAP_SIDE: u32 = 2048;
/// At this zoom the camera sees only the first 64x64 tiles, so larger maps give the same picture.
const MAP_ZOOM: f32 = 2.0;
/// The columns and rows of the `lights` scene's map, which fills the screen at `MAP_ZOOM`.
const ROOM: (u32, u32) = (40, 23);
const LIGHT_RADIUS: f32 = 48.0;

fn is_pillar(column: u32, row: u32) -> bool {
    scene::noise(column, row + 100).is_multiple_of(8)
}

pub struct EngineScene {
    scene: Scene,
    count: u32,
    frame: u32,
    images: Vec<Image>,
    poses: Vec<Pose>,
    map: Retained,
    panel: NineSlice,
    lights: Vec<Light>,
    pillars: Shadows,
}

impl EngineScene {
    pub fn new(scene: Scene, count: u32, assets: &mut Assets) -> Result<Self, Error> {
        let mut images = Vec::new();
        for (side, bytes) in scene::images(scene) {
            let pixel = |x, y| {
                let [r, g, b, a] = bytes.as_chunks().0[(y * side + x) as usize];
                Color::rgba(r, g, b, a)
            };
            let image = assets.image_from_pixels("scene", &Pixels::from_fn(side, side, pixel))?;
            images.extend(assets.grid(image, Grid::new(SPRITE_SIDE, SPRITE_SIDE))?.frames());
        }
        let side = if scene == Scene::Tilemap { count } else { 0 };
        if side > MAX_MAP_SIDE {
            let cause = format!("a map has at most {MAX_MAP_SIDE} tiles a side");
            return Err(Error::bad_asset("--count", cause));
        }
        let tile = |index: u32| {
            let (column, row) = (index % side, index / side);
            let image: Image = images[scene::noise(column, row) as usize % images.len()];
            image.at((column * SPRITE_SIDE) as f32, (row * SPRITE_SIDE) as f32).pivot(0.0, 0.0)
        };
        let room =
            Rect::new(0.0, 0.0, (ROOM.0 * SPRITE_SIDE) as f32, (ROOM.1 * SPRITE_SIDE) as f32);
        let pillar = |index: u32| {
            let (column, row) = (index % ROOM.0, index / ROOM.0);
            let [x, y] = [column, row].map(|it| ((2 * it + 1) * SPRITE_SIDE / 2) as f32);
            is_pillar(column, row).then(|| images[index as usize % images.len()].at(x, y))
        };
        let map = if scene == Scene::Lights {
            let floor = room.filled(Color::hex(0xc9b08c));
            [floor].into_iter().chain((0..ROOM.0 * ROOM.1).filter_map(pillar)).collect()
        } else {
            (0..side * side).map(tile).collect()
        };
        let shade = |x: u32, y: u32| {
            Color::hex(if x.min(y) == 0 || x.max(y) == 11 { 0xc9b08c } else { 0x1a1b2e })
        };
        let panel = assets.image_from_pixels("panel", &Pixels::from_fn(12, 12, shade))?;
        Ok(Self {
            scene,
            count,
            frame: 0,
            images,
            poses: Vec::new(),
            map,
            panel: assets.nine_slice(panel, Borders::all(4))?,
            lights: Vec::new(),
            pillars: Shadows::new().grid(room, ROOM.0, ROOM.1, is_pillar),
        })
    }

    /// Moves the sprites and lights. This stands for game logic, so it is not timed.
    pub fn simulate(&mut self, frame: u32) {
        self.frame = frame;
        if matches!(self.scene, Scene::Sprites | Scene::ManyImages | Scene::Lights) {
            scene::pose_sprites(self.scene, self.count, frame, &mut self.poses);
        }
        if self.scene == Scene::Lights {
            self.lights.clear();
            self.lights.extend(self.poses.iter().map(|pose| {
                let color = Color::hex(scene::noise(pose.image, 9) | 0x40_4040);
                let light = Light::new(vec2(pose.x, pose.y) / MAP_ZOOM, LIGHT_RADIUS).color(color);
                if pose.image % 4 == 0 { light.cone(pose.radians, 1.5) } else { light }
            }));
        }
    }

    pub fn draw(&self, list: &mut DrawList) {
        let [r, g, b] = scene::BACKGROUND;
        list.set_background(Color::rgb(r, g, b));
        match self.scene {
            Scene::Sprites => self.draw_sprites(list),
            Scene::ManyImages => {
                list.set_layer(Layer::y_sorted(0));
                self.draw_sprites(list);
            }
            Scene::Tilemap => {
                let circling = Vec2::from_angle(self.frame as f32 / 15.0) * 180.0;
                list.set_camera(Camera::centered_on(circling + 512.0).zoom(MAP_ZOOM));
                list.draw(&self.map);
            }
            Scene::TextStatic | Scene::TextChanging => {
                for item in 0..self.count {
                    let [x, y] = scene::label_corner(item);
                    let label = scene::label(self.scene, item, self.frame);
                    list.draw(Text::format(format_args!("{label}")).like(LABEL).at(x, y));
                }
            }
            Scene::Lights => {
                list.set_camera(Camera::SCREEN.zoom(MAP_ZOOM));
                let night = Lighting::new(Color::rgb(r, g, b));
                list.set_lighting(night.lights(&self.lights).shadows(&self.pillars));
                list.draw(&self.map);
                list.clear_lighting();
            }
            Scene::Mixed => {
                for item in 0..self.count {
                    self.draw_panel(list, item);
                }
            }
        }
    }

    fn draw_sprites(&self, list: &mut DrawList) {
        // The other renderers do not snap to pixels, and the pictures must match.
        list.set_camera(Camera::SCREEN.snapping(false));
        for pose in &self.poses {
            list.draw(
                self.images[pose.image as usize]
                    .at(pose.x, pose.y)
                    .rotated(pose.radians)
                    .opacity(pose.opacity),
            );
        }
    }

    /// Draws one panel of the `mixed` scene. 200 panels fill the screen.
    fn draw_panel(&self, list: &mut DrawList, item: u32) {
        let (x, y) = ((item % 20 * 64) as f32, (item / 20 % 10 * 72) as f32);
        let seconds = self.frame as f32 / 60.0;
        list.draw(self.panel.filling(Rect::new(x + 1.0, y + 1.0, 62.0, 70.0)));
        list.draw(
            Text::format(format_args!("Slot {item}")).like(LABEL).bold().at(x + 6.0, y + 3.0),
        );
        for icon in 0..2 {
            let image = self.images[scene::noise(item, icon) as usize % self.images.len()];
            list.draw(
                image.at(x + 18.0 + 28.0 * icon as f32, y + 33.0).rotated(seconds + item as f32),
            );
        }
        let label = scene::label(self.scene, item, 0);
        list.draw(Text::format(format_args!("{label}")).like(LABEL).at(x + 6.0, y + 47.0));
        list.draw(
            Rect::new(x + 6.0, y + 64.0, 52.0 * (seconds + item as f32 / 7.0).fract(), 3.0)
                .filled(Color::hex(0x9ad48a)),
        );
    }
}
