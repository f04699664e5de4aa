//! Draws the board, and animates each turn's events. It never changes the run.
//!
//! Start at `board.rs`, which owns the parts in the subfolders and draws them in order.

mod animation;
mod art;
mod board;
mod camera;
mod lighting;
mod materials;
mod overlays;
pub mod palette;
mod terrain;
#[cfg(test)]
mod tests;
mod title;
mod visible;

use std::fmt::Display;
use std::time::Duration;

use sprightly::prelude::*;

pub use self::art::{Art, Icons};
pub use self::board::Board;
pub use self::camera::{BoardCamera, Framing, View};
#[cfg(test)]
pub use self::overlays::order::Stake;
pub use self::overlays::outline::draw_dotted;
pub use self::overlays::preview::Preview;
use self::palette::SignalColors;
pub use self::title::TitleScene;
pub use self::visible::Visible;
use crate::rules::{Direction, HEIGHT, Offset, Tile, WIDTH};
use crate::settings::Settings;

pub const TILE_PX: f32 = 16.0;
pub const BOARD_AREA: Rect = Rect::new(0.0, 0.0, WIDTH as f32 * TILE_PX, HEIGHT as f32 * TILE_PX);

const GROUND: Layer = Layer::new(0);
const STANDING: Layer = Layer::y_sorted(1);
/// Creatures that are no taller than a tile, which nothing else that stands may hide.
const CREATURES: Layer = Layer::y_sorted(2);
/// The chains and frames of attacks go over the creatures, and under the thief whom they surround.
const ATTACKS: Layer = Layer::new(3);
const THIEF: Layer = Layer::new(4);
pub const ABOVE: Layer = Layer::new(5);
/// No preview's arrow may hide the acting order.
const ORDER: Layer = Layer::new(6);

/// The style of the small numbers on the board, such as countdowns and damage.
const NUMBER_STYLE: Text<'_> =
    Text::new("").size(7.0).bold().outline(palette::INK, 0.8).pivot(0.5, 0.5);

/// What drawing needs besides the thing that is drawn. It is the same for a whole frame.
#[derive(Clone, Copy)]
pub struct DrawContext<'a> {
    pub art: &'a Art,
    pub settings: &'a Settings,
    /// The time since the game started, which drives looping animations.
    pub clock: Duration,
    /// The tile that the player is pointing at.
    pub cursor: Option<Tile>,
    /// The part of the board that is in view, in its own pixels.
    pub shown: Rect,
}

impl DrawContext<'_> {
    pub fn colors(self) -> SignalColors {
        SignalColors::new(self.settings.color_blind)
    }

    /// Calls `draw`, and recolours its sprites if the player has chosen the colour-blind palette.
    pub fn with_signal_colors(self, list: &mut DrawList, draw: impl FnOnce(&mut DrawList)) {
        if self.settings.color_blind {
            list.set_material(&self.art.materials.color_blind);
        }
        draw(list);
        list.clear_material();
    }
}

/// Returns a tile's square, in pixels from the board's top left.
pub fn tile_area(tile: Tile) -> Rect {
    Rect::new(tile.x as f32 * TILE_PX, tile.y as f32 * TILE_PX, TILE_PX, TILE_PX)
}

fn tile_under(position: Vec2) -> Tile {
    let tile = (position / TILE_PX).floor().as_ivec2();
    Tile { x: tile.x, y: tile.y }
}

pub fn center(tile: Tile) -> Vec2 {
    tile_area(tile).center()
}

fn draw_count(list: &mut DrawList, count: impl Display, color: Color, position: Vec2) {
    let style = NUMBER_STYLE.color(color).at(position.x, position.y);
    list.draw(Text::format(format_args!("{count}")).like(style));
}

fn draw_damage(list: &mut DrawList, damage: u8, color: Color, opacity: f32, position: Vec2) {
    let style = NUMBER_STYLE.size(7.5).color(color).opacity(opacity).at(position.x, position.y);
    list.draw(Text::format(format_args!("\u{2212}{damage}")).like(style));
}

/// Returns one step in a direction, in tiles.
fn direction_vector(direction: Direction) -> Vec2 {
    let Offset(x, y) = direction.offset();
    vec2(x as f32, y as f32)
}

/// Returns pseudo-random bits that depend only on the tile, to vary its appearance.
fn tile_hash(tile: Tile) -> usize {
    let mixed = tile.x.cast_unsigned().wrapping_mul(0x9e37_79b1)
        ^ tile.y.cast_unsigned().wrapping_mul(0x85eb_ca6b);
    ((mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d) >> 12) as usize
}
