//! The generator's input: each biome's rooms, and who is on each floor.

use crate::rules::{Blueprint, Kind, Tile};

pub const ROOM_WIDTH: i32 = 8;
/// The map symbol for the one tile of a room that can hold a beacon, the stair or the entrance.
pub const ANCHOR: char = 'A';

/// A set of rooms that several floors share.
#[derive(Debug, PartialEq, Eq)]
pub struct Biome {
    pub id: String,
    pub rooms: Vec<AsciiMap>,
    /// The map symbols to use for a window and for a door between two rooms.
    pub window: char,
    pub door: char,
    pub has_torches: bool,
}

pub struct FloorTemplate {
    /// An index into `Content::biomes`.
    pub biome: usize,
    pub plan: FloorPlan,
}

pub enum FloorPlan {
    /// A floor that is generated from the biome's rooms.
    Rooms(Roster),
    /// A boss's floor, which is the same for every seed.
    Arena(Box<Blueprint>),
}

/// The creatures of a generated floor.
pub struct Roster {
    /// The creatures that start near each of the three beacons.
    pub guards: [Vec<Kind>; 3],
    /// The creatures that arrive when each beacon is kindled.
    pub hunters: [Vec<Kind>; 3],
    /// The creatures that start alone, in rooms with no beacon.
    pub roamers: Vec<Kind>,
}

/// A room or an arena, as rows of map symbols.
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

    pub(super) fn mirrored(&self, flip_x: bool, flip_y: bool) -> Self {
        let mut rows = self.0.clone();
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
}
