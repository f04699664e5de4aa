//! The scenes with a `TileMap`: still, edited in every frame, and with bodies sliding on it.

use sprightly::prelude::*;
use sprightly::{CellShape, Tile, Tileset};

use super::{Content, FRAME};
use crate::shared::scene::{HEIGHT, SPRITE_SIDE, Scene, fraction, noise};

/// The largest map, in tiles a side. Its instances take 128 MiB.
const MAX_MAP_SIDE: u32 = 2048;
const TILE_SIZE: Vec2 = Vec2::splat(SPRITE_SIDE as f32);
const EDITS: u32 = 100;
/// The side of the map that bodies move on, in tiles.
const LEVEL_SIDE: u32 = 256;
const LAYER: &str = "ground";

pub struct Map {
    scene: Scene,
    map: TileMap,
    tiles: Vec<Tile>,
}

impl Map {
    pub fn new(scene: Scene, side: u32, images: &[Image]) -> Result<Self, Error> {
        if side > MAX_MAP_SIDE {
            let cause = format!("a map has at most {MAX_MAP_SIDE} tiles a side");
            return Err(Error::bad_asset("--count", cause));
        }
        let tileset = Tileset::new("sheet", images);
        let tiles = (0..images.len() as u32).map(|id| tileset.tile(id));
        let tiles: Vec<_> = tiles.collect::<Result<_, _>>()?;
        let map = filled(side, |x, y| Some(&tiles[noise(x, y) as usize % tiles.len()]))?;
        Ok(Self { scene, map, tiles })
    }

    fn edit(&mut self, frame: u32) -> Result<(), Error> {
        let mut layer = self.map.layer_mut(LAYER)?;
        for edit in 0..EDITS.min(layer.size().x) {
            let cell =
                UVec2::new(noise(frame, 2 * edit), noise(frame, 2 * edit + 1)) % layer.size();
            let old = layer.tile(cell.as_ivec2()).map_or(0, |tile| tile.id() as usize);
            layer.set_tile(cell.as_ivec2(), &self.tiles[(old + 1) % self.tiles.len()])?;
        }
        Ok(())
    }
}

impl Content for Map {
    fn draw(&mut self, list: &mut DrawList, frame: u32) {
        if self.scene != Scene::Tilemap {
            self.edit(frame).expect("every edit is within the map");
        }
        let bounds = self.map.bounds();
        list.set_camera(if self.scene == Scene::TilemapEditedWhole {
            Camera::centered_on(bounds.center()).zoom(HEIGHT as f32 / bounds.size().y)
        } else {
            // This sees only the first 64x64 tiles, so larger maps give the same picture.
            Camera::centered_on(Vec2::from_angle(frame as f32 / 15.0) * 180.0 + 512.0).zoom(2.0)
        });
        list.draw(&self.map);
    }
}

/// Bodies that run, jump and fall among floors, walls, slopes and one-way platforms.
pub struct Bodies {
    map: TileMap,
    bodies: Vec<Body>,
}

impl Bodies {
    pub fn new(count: u32, images: &[Image]) -> Result<Self, Error> {
        let tileset = Tileset::new("sheet", images)
            .with_shape(1, CellShape::OneWay)?
            .with_shape(2, CellShape::Slope { left: 0.0, right: 1.0 })?;
        let [wall, plank, slope] = [tileset.tile(0)?, tileset.tile(1)?, tileset.tile(2)?];
        let (down_slope, last) = (slope.clone().flip_x(true), LEVEL_SIDE - 1);
        // Storeys of four rows, with a hill or a wall in about one column in five.
        let map = filled(LEVEL_SIDE, |x, y| match (y % 4, x % 4, noise(x / 4, y / 4) % 4) {
            _ if x == 0 || x == last || y == 0 || y == last => Some(&wall),
            (3, _, 0) => Some(&plank),
            (3, ..) | (2, 1, 1) => Some(&wall),
            (2, 1, 2) => Some(&slope),
            (2, 2, 2) => Some(&down_slope),
            _ => None,
        })?;
        let body = |item| {
            let cell = vec2(
                2.0 + fraction(item, 0) * (last - 4) as f32,
                (noise(item, 1) % 64 * 4) as f32 + 1.5,
            );
            Body::platformer(Rect::from_center(cell * TILE_SIZE, vec2(10.0, 14.0)))
        };
        Ok(Self { map, bodies: (0..count).map(body).collect() })
    }
}

impl Content for Bodies {
    fn simulate(&mut self, frame: u32) {
        for (item, body) in (0..).zip(&mut self.bodies) {
            if body.velocity.x == 0.0 {
                body.velocity.x = (fraction(item, frame) - 0.5) * 240.0;
            }
            let jumps = body.is_on_floor() && noise(item, frame).is_multiple_of(60);
            // They start with a push, so that they have landed by the end of the warm-up.
            body.velocity.y += if jumps {
                -260.0
            } else if frame == 0 {
                200.0
            } else {
                15.0
            };
        }
    }

    fn draw(&mut self, list: &mut DrawList, _: u32) {
        let (solids, view) =
            (Solids::new().layer(&self.map[LAYER]), Rect::new(0.0, 0.0, 640.0, 360.0));
        list.set_camera(Camera::SCREEN.zoom(2.0));
        list.draw(&self.map);
        for body in &mut self.bodies {
            body.move_and_slide(&solids, FRAME);
            if view.contains(body.position) {
                list.draw(body.bounds().filled(Color::WHITE));
            }
        }
    }
}

fn filled<'a>(side: u32, tile: impl Fn(u32, u32) -> Option<&'a Tile>) -> Result<TileMap, Error> {
    let mut map = TileMap::new(UVec2::splat(side), TILE_SIZE);
    let mut layer = map.add_layer(LAYER);
    for (x, y) in (0..side * side).map(|index| (index % side, index / side)) {
        if let Some(tile) = tile(x, y) {
            layer.set_tile(uvec2(x, y).as_ivec2(), tile)?;
        }
    }
    Ok(map)
}
