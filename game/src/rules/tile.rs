use std::ops::Add;

/// A square of the board, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile {
    pub x: i32,
    pub y: i32,
}

impl Tile {
    /// King's moves, with no regard for walls.
    pub fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    pub fn squared_distance_to(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// The way to `other`, if it is a neighbour.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self + direction == other)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
}

impl Direction {
    /// Clockwise from east.
    pub const ALL: [Self; 8] = [
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::North,
        Self::NorthEast,
    ];

    pub fn offset(self) -> (i32, i32) {
        [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)][self as usize]
    }

    pub fn abbreviation(self) -> &'static str {
        ["e", "se", "s", "sw", "w", "nw", "n", "ne"][self as usize]
    }
}

impl Add<Direction> for Tile {
    type Output = Self;

    fn add(self, direction: Direction) -> Self {
        let (x, y) = direction.offset();
        Self { x: self.x + x, y: self.y + y }
    }
}
