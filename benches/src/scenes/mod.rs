//! Draws each benchmark scene with Sprightly, through its ordinary public API.

mod maps;
mod shapes;
mod sprites;
mod text;
mod tiles;

use std::time::Duration;

use sprightly::prelude::*;

use crate::shared::scene::{self, HEIGHT, SPRITE_SIDE, Scene, WIDTH};

const FRAME: Duration = Duration::from_micros(16_667);
/// The logical screen of the scenes that are enlarged, as pixel art is.
const ART_SIZE: UVec2 = uvec2(640, 360);

trait Content {
    /// Stands for game logic, so it is not timed.
    fn simulate(&mut self, _frame: u32) {}

    fn draw(&mut self, list: &mut DrawList, frame: u32);
}

pub struct EngineScene {
    content: Box<dyn Content>,
    frame: u32,
}

impl EngineScene {
    pub fn new(scene: Scene, count: u32, assets: &mut Assets) -> Result<Self, Error> {
        let images = load_images(scene, assets)?;
        let content: Box<dyn Content> = match scene {
            Scene::Sprites | Scene::SpritesThreaded | Scene::ManyImages => {
                Box::new(sprites::Sprites::new(scene, count, images))
            }
            Scene::Swarm | Scene::SwarmEdited => {
                Box::new(sprites::Flock::new(scene, count, &images))
            }
            Scene::Shapes => Box::new(shapes::Shapes::new(count, images)),
            Scene::Tilemap | Scene::TilemapEdited | Scene::TilemapEditedWhole => {
                Box::new(tiles::Map::new(scene, count, &images)?)
            }
            Scene::Bodies => Box::new(tiles::Bodies::new(count, &images)?),
            Scene::Lights => Box::new(maps::LitRoom::new(count, &images)),
            Scene::WorldFull | Scene::WorldArt => Box::new(maps::World::new(scene, count, images)),
            Scene::TextStatic | Scene::TextChanging | Scene::TextOneChanging => {
                Box::new(text::Labels { scene, count })
            }
            Scene::TextDrifting | Scene::TextPopping | Scene::TextZooming => {
                Box::new(text::Numbers { scene, count })
            }
            Scene::Mixed => Box::new(text::Panels::new(count, images, assets)?),
        };
        Ok(Self { content, frame: 0 })
    }

    /// Moves the sprites and lights. This stands for game logic, so it is not timed.
    pub fn simulate(&mut self, frame: u32) {
        self.frame = frame;
        self.content.simulate(frame);
    }

    pub fn draw(&mut self, list: &mut DrawList) {
        list.set_background(background());
        list.set_time(FRAME * self.frame);
        self.content.draw(list, self.frame);
    }
}

/// The size of a scene's window in real pixels, and then in logical ones.
pub fn sizes(scene: Scene) -> [UVec2; 2] {
    match scene {
        Scene::WorldFull | Scene::WorldArt => [3 * ART_SIZE, ART_SIZE],
        Scene::TextDrifting | Scene::TextPopping | Scene::TextZooming => [2 * ART_SIZE, ART_SIZE],
        _ => [uvec2(WIDTH, HEIGHT); 2],
    }
}

fn background() -> Color {
    let [r, g, b] = scene::BACKGROUND;
    Color::rgb(r, g, b)
}

fn load_images(scene: Scene, assets: &mut Assets) -> Result<Vec<Image>, Error> {
    let mut images = Vec::new();
    for (side, bytes) in scene::images(scene) {
        let pixel = |x, y| {
            let [r, g, b, a] = bytes.as_chunks().0[(y * side + x) as usize];
            Color::rgba(r, g, b, a)
        };
        let image = assets.image_from_pixels("scene", &Pixels::from_fn(side, side, pixel))?;
        images.extend(assets.grid(image, Grid::new(SPRITE_SIDE, SPRITE_SIDE))?.frames());
    }
    Ok(images)
}
