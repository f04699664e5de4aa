//! Straight lines on the grid, for sight, light and shots.
//!
//! Where a line passes exactly between two tiles, its bias chooses one. A line is clear if it is
//! clear with either bias. Reversing a line swaps the biases, so sight is symmetric.

use std::array;
use std::sync::LazyLock;

use crate::rules::{Direction, Offset, Tile, Tiles};

/// This is the largest radius for which the square round a light fits in a `u128`.
pub const MAX_RADIUS: u8 = 5;
const REACH: i32 = MAX_RADIUS as i32;
const SIDE: i32 = 2 * REACH + 1;
const ROW_MASK: u64 = (1 << SIDE) - 1;
const MIDDLE: Tile = Tile { x: REACH, y: REACH };

/// Precomputed sets of tiles, with one bit for each tile of the square round a light.
struct Masks {
    /// The tiles that a blocker on each tile hides, for each of the two biases.
    shadows: [[u128; 2]; (SIDE * SIDE) as usize],
    discs: [u128; MAX_RADIUS as usize + 1],
    cones: [u128; 8],
}

static MASKS: LazyLock<Masks> = LazyLock::new(|| {
    let tile = |bit: usize| Tile { x: bit as i32 % SIDE, y: bit as i32 / SIDE };
    let mask = |has: &dyn Fn(Tile) -> bool| {
        (0..(SIDE * SIDE) as usize).fold(0, |mask, bit| mask | u128::from(has(tile(bit))) << bit)
    };
    let shadow = |blocker, bias| {
        mask(&|target| target != blocker && line(MIDDLE, target, bias).any(|on| on == blocker))
    };
    Masks {
        shadows: array::from_fn(|bit| BIASES.map(|bias| shadow(tile(bit), bias))),
        discs: array::from_fn(|radius| mask(&|tile| MIDDLE.range_to(tile) <= radius as i32)),
        cones: Direction::ALL.map(|facing| mask(&|tile| facing.faces(tile - MIDDLE))),
    }
});

pub const BIASES: [bool; 2] = [false, true];

/// Returns the tiles after `from`, up to and including `to`. `steps_early` is the bias.
pub fn line(from: Tile, to: Tile, steps_early: bool) -> impl Iterator<Item = Tile> {
    let (Offset(across, down), length) = (to - from, from.steps_to(to));
    let mut errors = [length - i32::from(!steps_early); 2];
    let mut tile = from;
    (0..length).map(move |_| {
        let mut advance = |axis: usize, distance: i32| {
            errors[axis] += 2 * distance.abs();
            let moves = i32::from(errors[axis] >= 2 * length);
            errors[axis] -= moves * 2 * length;
            moves * distance.signum()
        };
        tile = tile + Offset(advance(0, across), advance(1, down));
        tile
    })
}

/// Returns a bias with which no blocker lies between the two tiles, or `None` if there is none.
pub fn find_clear_line(blockers: &Tiles, from: Tile, to: Tile) -> Option<bool> {
    let is_clear = |&bias: &bool| line(from, to, bias).all(|on| on == to || !blockers.contains(on));
    BIASES.into_iter().find(is_clear)
}

/// Returns the tiles within `radius` that `origin` has a clear line to. `cone` limits it to 90°.
pub fn field(opaque: &Tiles, origin: Tile, radius: u8, cone: Option<Direction>) -> Tiles {
    let masks = &*MASKS;
    let disc = masks.discs[usize::from(radius)];
    let rows = (origin.y - i32::from(radius)).max(0) as usize
        ..opaque.0.len().min((origin.y + i32::from(radius) + 1) as usize);
    let first_bit = |y: usize| (y as i32 - origin.y + REACH) * SIDE;

    let mut blockers = disc
        & rows.clone().fold(0, |square, y| {
            let row = u64::from(opaque.0[y]) << REACH >> origin.x & ROW_MASK;
            square | u128::from(row) << first_bit(y)
        });
    let mut hidden = [0, 0];
    while blockers != 0 {
        let [late, early] = masks.shadows[blockers.trailing_zeros() as usize];
        hidden = [hidden[0] | late, hidden[1] | early];
        blockers &= blockers - 1;
    }
    let shape = cone.map_or(disc, |facing| disc & masks.cones[facing as usize]);
    let square = shape & !(hidden[0] & hidden[1]);

    let mut seen = Tiles::NONE;
    for y in rows {
        seen.0[y] = (((square >> first_bit(y)) as u64 & ROW_MASK) << origin.x >> REACH) as u32;
    }
    seen & Tiles::BOARD
}
