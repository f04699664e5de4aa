//! Autotiling: chooses each floor and wall sprite from the tile's neighbours.

use sprightly::prelude::*;

use super::ground::GroundSprite;
use crate::rules::{Biome, Direction, Map, Terrain, Tile, Tiles};
use crate::view::art::in_biome;
use crate::view::palette::INK;
use crate::view::{TILE_PX, center, tile_area, tile_hash};

/// This takes the ground's gain down to a wall's.
pub const WALL_SHADE: Color = Color::hex(0xcccccc);
const CONTACT_SHADOW: f32 = 0.35;
/// A wall's top is drawn in four quarters. Each has a sprite name, and a corner that it faces.
const QUARTERS: [(&str, Direction); 4] = [
    ("nw", Direction::NorthWest),
    ("ne", Direction::NorthEast),
    ("sw", Direction::SouthWest),
    ("se", Direction::SouthEast),
];

pub struct Autotiles {
    floors: Vec<Image>,
    cracks: Vec<Image>,
    decor: Vec<Image>,
    /// The front of a wall, in the order: middle, left end, right end, lone, worn.
    faces: Vec<Image>,
    /// Each quarter's shapes, in the order: fill, horizontal, vertical, outer, inner.
    tops: Vec<Vec<Image>>,
    /// Four fills in one sprite, since most walls are nothing else.
    whole_top: Image,
}

impl Autotiles {
    pub fn load(sheet: &Sheet, biome: &Biome) -> Result<Self, Error> {
        let frames = |prefix: &str, names: &str| {
            let frame = |name| in_biome(sheet, biome, &format!("{prefix}.{name}"), Sheet::frame);
            names.split(' ').map(frame).collect::<Result<Vec<_>, _>>()
        };
        let top = |(quarter, _): &(&str, _)| {
            frames(&format!("wall.top.{quarter}"), "fill horizontal vertical outer inner")
        };
        Ok(Self {
            floors: frames("floor", "0 1 2 3")?,
            cracks: frames("floor.crack", "0 1")?,
            // `decor.2` is left out, as it is the hunters' grate.
            decor: frames("decor", "0 1 3")?,
            faces: frames("wall.face", "middle left right lone worn")?,
            whole_top: in_biome(sheet, biome, "wall.top.fill", Sheet::frame)?,
            tops: QUARTERS.iter().map(top).collect::<Result<_, _>>()?,
        })
    }

    pub fn push_sprites(&self, map: &Map, tile: Tile, sprites: &mut Vec<GroundSprite>) {
        if !map.is_wall(tile) {
            self.push_floor(map, tile, sprites);
        } else if has_face(map, tile) {
            let face = Sprite::new(self.face(map, tile), center(tile));
            sprites.push(GroundSprite { is_face: true, ..GroundSprite::new(face, tile) });
        } else if (0..4).all(|quarter| top_shape(map, tile, quarter) == 0) {
            let top = Sprite::new(self.whole_top, center(tile));
            sprites.push(GroundSprite::new(top, tile).shaded(WALL_SHADE));
        } else {
            sprites.extend((0..4).map(|quarter| self.top(map, tile, quarter)));
        }
    }

    fn push_floor(&self, map: &Map, tile: Tile, sprites: &mut Vec<GroundSprite>) {
        let (percent, variety) = (tile_hash(tile) % 100, tile_hash(tile) / 100);
        let pick = |images: &[Image]| {
            GroundSprite::new(Sprite::new(images[variety % images.len()], center(tile)), tile)
        };
        sprites.push(pick(if percent < 12 { &self.cracks } else { &self.floors }));
        if percent >= 97 && map.terrain(tile) == Terrain::Floor {
            sprites.push(pick(&self.decor));
        }
        let Vec2 { x, y } = tile_area(tile).min;
        let drop = if map.is_wall(tile + Direction::North) { 3.0 } else { 0.0 };
        let shadows = [
            (Direction::North, Rect::new(x, y, TILE_PX, drop)),
            (Direction::West, Rect::new(x, y + drop, 1.0, TILE_PX - drop)),
            (Direction::East, Rect::new(x + TILE_PX - 1.0, y + drop, 1.0, TILE_PX - drop)),
        ];
        for (side, area) in shadows {
            if map.is_wall(tile + side) {
                let shadow = area.filled(INK).opacity(CONTACT_SHADOW);
                sprites.push(GroundSprite::new(shadow, tile).shaded(INK));
            }
        }
    }

    fn face(&self, map: &Map, tile: Tile) -> Image {
        let is_end = |side: Direction| !map.is_wall(tile + side);
        let is_worn = tile_hash(tile).is_multiple_of(5) && map.terrain(tile) == Terrain::Wall(None);
        self.faces[match (is_end(Direction::West), is_end(Direction::East)) {
            (true, true) => 3,
            (true, false) => 1,
            (false, true) => 2,
            (false, false) if is_worn => 4,
            (false, false) => 0,
        }]
    }

    fn top(&self, map: &Map, tile: Tile, quarter: usize) -> GroundSprite {
        let corner = tile + QUARTERS[quarter].1;
        let shape = top_shape(map, tile, quarter);
        let middle = center(tile).lerp(center(corner), 0.25);
        let sprite = Sprite::new(self.tops[quarter][shape], middle);
        let area = Rect::from_center(middle, Vec2::splat(TILE_PX / 2.0));
        GroundSprite { area, ..GroundSprite::new(sprite, tile).shaded(WALL_SHADE) }
    }
}

/// Returns an index into a quarter's shapes.
fn top_shape(map: &Map, tile: Tile, quarter: usize) -> usize {
    let corner = tile + QUARTERS[quarter].1;
    let (beside, beyond) = (Tile { x: corner.x, ..tile }, Tile { y: corner.y, ..tile });
    // A wall's top is drawn with an edge wherever it meets a wall's front, which is lower.
    match (!map.is_wall(beyond), !map.is_wall(beside) || has_face(map, beside)) {
        (true, true) => 3,
        (true, false) => 1,
        (false, true) => 2,
        (false, false) if !map.is_wall(corner) => 4,
        (false, false) => 0,
    }
}

pub fn has_face(map: &Map, tile: Tile) -> bool {
    map.is_wall(tile) && !map.is_wall(tile + Direction::South)
}

/// Whether two maps have the same floor and wall sprites. Doors, gas and pitch do not count.
pub fn has_same_autotiles(one: &Map, other: &Map) -> bool {
    let is_bare =
        |map: &Map, tile| matches!(map.terrain(tile), Terrain::Floor | Terrain::Wall(None));
    one.walls == other.walls
        && Tiles::BOARD.iter().all(|tile| is_bare(one, tile) == is_bare(other, tile))
}
