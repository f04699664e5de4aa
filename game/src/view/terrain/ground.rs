//! Draws the ground in its light. Most of it is evenly dark, which takes only a tint, and that
//! costs a tenth of what a light map does on a software driver.

use sprightly::prelude::*;

use crate::rules::Tile;
use crate::view::lighting::board_lighting::BoardLighting;
use crate::view::materials::{GROUND_GAIN, WALL_GAIN};
use crate::view::{Art, tile_area};

/// A sprite that light falls on.
#[derive(Clone, Copy)]
pub struct GroundSprite {
    pub sprite: Sprite,
    /// The tile that it lies in, or the quarter of one.
    pub area: Rect,
    /// This takes the place of the sprite's own tint.
    pub shade: Color,
    /// The front of a wall has a normal map.
    pub is_face: bool,
}

impl GroundSprite {
    pub fn new(sprite: Sprite, tile: Tile) -> Self {
        Self { sprite, area: tile_area(tile), shade: Color::WHITE, is_face: false }
    }

    pub fn shaded(self, shade: Color) -> Self {
        Self { shade, ..self }
    }

    fn in_even_light(&self, light: Color) -> Sprite {
        let gain = if self.is_face { WALL_GAIN } else { GROUND_GAIN } / 255.0;
        let lit = |shade: u8, light: u8| (f32::from(shade) * f32::from(light) * gain + 0.5) as u8;
        let Color { r, g, b, a } = self.shade;
        self.sprite.tint(Color::rgba(lit(r, light.r), lit(g, light.g), lit(b, light.b), a))
    }
}

/// The sprites that need the light map. They are kept between frames, to avoid allocating.
#[derive(Default)]
pub struct Ground {
    faces: Vec<Sprite>,
    others: Vec<Sprite>,
}

impl Ground {
    /// Draws a sprite now if its light is even, and otherwise keeps it for `draw_lit`.
    pub fn add(&mut self, list: &mut DrawList, lighting: &BoardLighting, piece: &GroundSprite) {
        match lighting.even_light(piece.area) {
            Some(light) => list.draw(piece.in_even_light(light)),
            None if piece.is_face => self.faces.push(piece.sprite.tint(piece.shade)),
            None => self.others.push(piece.sprite.tint(piece.shade)),
        }
    }

    /// The caller must have set the lighting. The faces have a draw call to themselves, so nothing
    /// else runs their slower shader.
    pub fn draw_lit(&mut self, list: &mut DrawList, art: &Art) {
        list.set_material(&art.materials.wall);
        self.faces.drain(..).for_each(|sprite| list.draw(sprite));
        list.set_material(&art.materials.ground);
        self.others.drain(..).for_each(|sprite| list.draw(sprite));
        list.clear_material();
    }
}
