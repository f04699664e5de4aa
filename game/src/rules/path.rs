use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Direction, Map, Tile};

/// A body in the way counts as this many more steps, so walkers go round one if the way round is
/// short, and queue behind it if not.
const BODY_DETOUR: u32 = 4;

/// The cost of walking to one goal from every tile.
pub(super) struct Routes<'a> {
    map: &'a Map,
    goal: Tile,
    costs: Vec<u32>,
}

impl<'a> Routes<'a> {
    pub fn to(map: &'a Map, goal: Tile, bodies: &[Tile]) -> Self {
        let mut costs = vec![u32::MAX; map.tile_count()];
        let mut frontier = BinaryHeap::from([Reverse((0, goal))]);
        while let Some(Reverse((cost, tile))) = frontier.pop() {
            let Some(index) = map.index(tile).filter(|&index| cost < costs[index]) else {
                continue;
            };
            costs[index] = cost;
            for direction in
                Direction::ALL.into_iter().filter(|&direction| map.is_open(tile, direction))
            {
                let next = tile + direction;
                frontier.push(Reverse((
                    cost + 1 + BODY_DETOUR * u32::from(bodies.contains(&next)),
                    next,
                )));
            }
        }
        Self { map, goal, costs }
    }

    /// `None` if the goal cannot be reached from there.
    pub fn cost(&self, tile: Tile) -> Option<u32> {
        self.map.index(tile).map(|index| self.costs[index]).filter(|&cost| cost != u32::MAX)
    }

    /// Of equally short ways, the one that heads most directly for the goal.
    pub fn best_step(&self, from: Tile) -> Option<Direction> {
        let open =
            Direction::ALL.into_iter().filter(|&direction| self.map.is_open(from, direction));
        let reaching = open.filter_map(|direction| Some((self.cost(from + direction)?, direction)));
        reaching
            .min_by_key(|&(cost, direction)| {
                (cost, (from + direction).squared_distance_to(self.goal))
            })
            .map(|(_, direction)| direction)
    }
}
