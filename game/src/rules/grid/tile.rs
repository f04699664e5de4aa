use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};

/// A square of the board. (0, 0) is the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tile {
    pub x: i32,
    pub y: i32,
}

impl Tile {
    /// Returns the number of steps, with diagonals allowed and walls ignored.
    pub fn steps_to(self, other: Self) -> i32 {
        (self.x - other.x).abs().max((self.y - other.y).abs())
    }

    /// Returns the distance for light, sight and shots: the longer axis plus half the shorter.
    pub fn range_to(self, other: Self) -> i32 {
        let (across, down) = ((self.x - other.x).abs(), (self.y - other.y).abs());
        across.max(down) + across.min(down) / 2
    }

    pub fn squared_distance_to(self, other: Self) -> i32 {
        (self.x - other.x).pow(2) + (self.y - other.y).pow(2)
    }

    /// Returns the direction of `other`, if it lies exactly along one of the eight.
    pub fn line_to(self, other: Self) -> Option<Direction> {
        let Offset(x, y) = other - self;
        let is_straight = x == 0 || y == 0 || x.abs() == y.abs();
        if is_straight { self.toward(other) } else { None }
    }

    /// Returns the direction that points most nearly at `other`, or `None` for this same tile.
    pub fn toward(self, other: Self) -> Option<Direction> {
        let Offset(x, y) = other - self;
        // Directions are 45 degrees apart, and 5/12 is about the tangent of half of that.
        let sign = |along: i32, across: i32| {
            if along.abs() * 12 > across.abs() * 5 { along.signum() } else { 0 }
        };
        let step = Offset(sign(x, y), sign(y, x));
        Direction::ALL.into_iter().find(|direction| direction.offset() == step)
    }
}

/// A distance in tiles, to the east and to the south.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Offset(pub i32, pub i32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    /// Lists the directions clockwise from east.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast]
    };

    pub fn offset(self) -> Offset {
        const STEPS: [(i32, i32); 8] =
            [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        let (x, y) = STEPS[self as usize];
        Offset(x, y)
    }

    /// Turns clockwise by 45 degrees times `eighths`.
    pub fn turned(self, eighths: i32) -> Self {
        Self::ALL[(self as i32 + eighths).rem_euclid(8) as usize]
    }

    /// Whether an offset lies within the 90-degree cone that points in this direction.
    pub fn faces(self, Offset(x, y): Offset) -> bool {
        let Offset(east, south) = self.offset();
        let along = x * east + y * south;
        along > 0 && along >= (x * south - y * east).abs()
    }

    pub fn abbreviation(self) -> &'static str {
        ["e", "se", "s", "sw", "w", "nw", "n", "ne"][self as usize]
    }
}

impl Add<Offset> for Tile {
    type Output = Self;

    fn add(self, Offset(x, y): Offset) -> Self {
        Self { x: self.x + x, y: self.y + y }
    }
}

impl Add<Direction> for Tile {
    type Output = Self;

    fn add(self, direction: Direction) -> Self {
        self + direction.offset()
    }
}

impl Mul<i32> for Offset {
    type Output = Self;

    fn mul(self, times: i32) -> Self {
        Self(self.0 * times, self.1 * times)
    }
}

impl Sub for Tile {
    type Output = Offset;

    fn sub(self, other: Self) -> Offset {
        Offset(self.x - other.x, self.y - other.y)
    }
}
