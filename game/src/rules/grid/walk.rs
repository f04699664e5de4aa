//! Walking distances, found by a flood fill that adds a whole ring of tiles at each step.

use std::iter;

use crate::rules::{HEIGHT, Map, Tile, Tiles, WIDTH};

/// Yields the tiles within 0, 1, 2... steps of `start`, until no more of `passable` is reached.
pub fn flood(map: &Map, passable: Tiles, start: Tiles) -> impl Iterator<Item = Tiles> {
    iter::successors(Some(start), move |reached| {
        let wider = *reached | reached.grown_within(&map.open_space) & passable;
        (wider != *reached).then_some(wider)
    })
}

/// Returns the tiles within `steps` of `start`.
pub fn within(map: &Map, passable: Tiles, start: Tiles, steps: usize) -> Tiles {
    flood(map, passable, start).take(steps.saturating_add(1)).last().unwrap_or(start)
}

/// Returns the neighbours of `from` that begin a shortest walk to `goal`, and the steps left after.
pub fn first_steps(
    map: &Map,
    passable: Tiles,
    from: Tile,
    goal: Tiles,
    limit: usize,
) -> Option<(Tiles, usize)> {
    let neighbours = map.beside(from) - Tiles::of(from);
    let rings = flood(map, passable, goal).take(limit);
    rings.map(|reached| reached & neighbours).zip(0..).find(|(steps, _)| !steps.is_empty())
}

/// The number of steps from each tile to a goal.
#[derive(Clone)]
pub struct Distances([[u8; WIDTH as usize]; HEIGHT as usize]);

impl Distances {
    pub fn to(map: &Map, passable: Tiles, goal: Tiles) -> Self {
        let mut distances = [[u8::MAX; WIDTH as usize]; HEIGHT as usize];
        let mut known = Tiles::NONE;
        for (reached, steps) in flood(map, passable, goal).zip(0..u8::MAX) {
            for Tile { x, y } in (reached - known).iter() {
                distances[y as usize][x as usize] = steps;
            }
            known = reached;
        }
        Self(distances)
    }

    pub fn from(&self, Tile { x, y }: Tile) -> Option<i32> {
        let steps = *self.0.get(y as usize)?.get(x as usize)?;
        (steps != u8::MAX).then_some(steps.into())
    }
}
