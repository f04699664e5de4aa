use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::rules::{Tile, Tiles};

/// A random number generator. PCG's output is fixed by its definition, and ranges are derived from
/// it here, so a seed gives the same run on every platform and in every version.
#[derive(Clone, Debug)]
pub struct Random(Pcg32);

impl Random {
    /// Each stream of a seed is independent of the others.
    pub fn new(seed: u64, stream: u64) -> Self {
        // PCG streams with the same state start out similar, so the stream changes the state too.
        Self(Pcg32::new(seed ^ stream.wrapping_mul(0x9e37_79b9_7f4a_7c15), stream))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.0.next_u32()) * limit as u64) >> 32) as usize
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }

    pub fn tile(&mut self, tiles: Tiles) -> Option<Tile> {
        tiles.iter().nth(self.below(tiles.len()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
