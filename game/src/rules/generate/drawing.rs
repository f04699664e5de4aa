//! Rooms, layouts and arenas, as rows of map symbols.

use std::collections::BTreeMap;

use crate::rules::components::Patrol;
use crate::rules::{Blueprint, Direction, Kind, Level, Map, Random, Terrain, Tile, Tiles};

pub const ROOM_WIDTH: i32 = 8;
pub const SET_PIECE_HEIGHT: i32 = 5;

/// The symbols that are not terrain.
pub mod symbols {
    /// A tile that can hold the entrance, the stairs or one of an objective's sites.
    pub const ANCHOR: char = 'A';
    pub const BRAZIER: char = '*';
    pub const CHEST: char = '$';
    /// In a set piece, where a guard may stand. In an arena, where a boss's helpers enter.
    pub const POST: char = 'g';
    pub const START: char = '@';
    pub const SLOT: char = 'R';
    /// A straight run of wall with a doorway somewhere in it, or with one half of the time.
    pub const DOORWAY: char = 'D';
    pub const MAYBE_DOORWAY: char = 'd';
    pub const MAYBE_PILLAR: char = 'X';
    pub const WINDOW: char = 'W';
    pub const MOAT: char = 'M';
    pub const COVER: char = 'F';

    pub const IN_ROOMS: &str = "A*";
    pub const IN_SET_PIECES: &str = "$g*";
    pub const IN_LAYOUTS: &str = "A*RDdXWMF";
    /// `!` is a beacon, `S` a screen, and the digits are the False Sun's stations.
    pub const IN_ARENAS: &str = "@!*Sg123456789";
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AsciiMap(pub Vec<Vec<char>>);

impl AsciiMap {
    /// Returns the width and the height, in tiles.
    pub fn size(&self) -> (i32, i32) {
        (self.0.first().map_or(0, Vec::len) as i32, self.0.len() as i32)
    }

    pub fn symbols(&self) -> impl Iterator<Item = (Tile, char)> {
        let rows = self.0.iter().zip(0..);
        rows.flat_map(|(row, y)| (0..).map(move |x| Tile { x, y }).zip(row.iter().copied()))
    }

    pub fn tiles_of(&self, wanted: char) -> Tiles {
        self.symbols().filter(|&(_, symbol)| symbol == wanted).map(|(tile, _)| tile).collect()
    }

    pub(super) fn put(&mut self, tile: Tile, symbol: char) {
        self.0[tile.y as usize][tile.x as usize] = symbol;
    }

    /// Returns the top left corner and the size of each block of a symbol.
    pub fn blocks(&self, symbol: char) -> Vec<(Tile, i32, i32)> {
        let tiles = self.tiles_of(symbol);
        let is_corner = |&tile: &Tile| {
            !tiles.contains(tile + Direction::West) && !tiles.contains(tile + Direction::North)
        };
        let length = |corner: Tile, direction: Direction| {
            (1..).find(|&steps| !tiles.contains(corner + direction.offset() * steps)).unwrap_or(1)
        };
        let block =
            |corner| (corner, length(corner, Direction::East), length(corner, Direction::South));
        tiles.iter().filter(is_corner).map(block).collect()
    }

    pub(super) fn mirrored_at_random(&self, random: &mut Random) -> Self {
        let (flip_x, flip_y, mut rows) = (random.one_in(2), random.one_in(2), self.0.clone());
        if flip_x {
            rows.iter_mut().for_each(|row| row.reverse());
        }
        if flip_y {
            rows.reverse();
        }
        // One flip reverses a mirror's slant, and two restore it.
        if flip_x != flip_y {
            for symbol in rows.iter_mut().flatten() {
                *symbol = match *symbol {
                    '/' => '\\',
                    '\\' => '/',
                    other => other,
                };
            }
        }
        Self(rows)
    }

    /// Returns the terrain. A symbol that is not terrain stands on plain floor.
    pub(super) fn to_map(&self) -> Map {
        let mut map = Map::solid();
        for (tile, symbol) in self.symbols() {
            if !map.put_symbol(tile, symbol) {
                map.put(tile, Terrain::Floor);
            }
        }
        map
    }

    /// Reads a whole floor, in an arena's symbols. `legend` gives the kinds of any others. Returns
    /// `None` if it has no start.
    pub fn to_blueprint(&self, legend: &BTreeMap<char, Kind>) -> Option<Blueprint> {
        let start = self.tiles_of(symbols::START).iter().next()?;
        let (mut map, mut spawns) = (self.to_map(), Vec::new());
        for (tile, symbol) in self.symbols() {
            let kind = match (legend.get(&symbol), symbol) {
                (Some(&kind), _) => kind,
                (None, '!') => Kind::BEACON,
                (None, symbols::BRAZIER) => Kind::BRAZIER,
                (None, 'S') => Kind::SCREEN,
                (None, _) => continue,
            };
            // A letter of the legend may also be a terrain's.
            map.put_symbol(tile, '.');
            spawns.push((kind, Patrol::post(tile, tile.toward(start).unwrap_or(Direction::West))));
        }
        map.put(start, Terrain::Entrance);
        let level = Level {
            entrance: Tiles::of(start),
            stair: self.tiles_of('>'),
            helper_grates: self.tiles_of(symbols::POST).iter().collect(),
            stations: ('1'..='9').flat_map(|digit| self.tiles_of(digit).iter()).collect(),
            ..Level::default()
        };
        Some(Blueprint { map, level, start, spawns })
    }
}
