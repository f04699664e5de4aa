//! Walking to a distant tile without further input, and finding the route there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use crate::rules::{
    Command, Direction, Dungeon, HEIGHT, Map, Refusal, Terrain, Tile, Tiles, WIDTH,
};
use crate::screens::Session;
use crate::view::Visible;

/// A tile that splashes, crunches or glows counts as this many extra steps.
const REVEALING_COST: u16 = 4;
/// A detour round such tiles may add at most this many steps, since the tide is coming.
const MAX_DETOUR: usize = 10;

#[derive(Default)]
pub struct Travel {
    /// The tile that the thief is walking to.
    pub destination: Option<Tile>,
    /// Where the Keeper was before the latest step.
    pub keeper_was: Option<Tile>,
    /// The goal that `route` was found for.
    goal: Option<Tile>,
    pub route: Vec<Tile>,
}

impl Travel {
    /// Returns the route to `goal`, which is cached until the goal or the run changes.
    pub fn route_to(&mut self, session: &Session, goal: Option<Tile>) -> &[Tile] {
        if self.goal != goal {
            let route = goal.map(|goal| find_route(session.dungeon(), session.visible(), goal));
            (self.goal, self.route) = (goal, route.unwrap_or_default());
        }
        &self.route
    }

    pub fn forget_route(&mut self) {
        (self.goal, self.route) = (None, Vec::new());
    }

    pub fn first_step(&mut self, session: &Session, goal: Tile) -> Option<Command> {
        session.thief().toward(*self.route_to(session, Some(goal)).first()?).map(Command::Go)
    }

    /// Travel stops beside a goal that is a body, an obstacle or the stair, for the player to act.
    pub fn has_arrived(&mut self, session: &Session, goal: Tile) -> bool {
        let dungeon = session.dungeon();
        let free = dungeon.map().walkable() - dungeon.occupied() - dungeon.level().stair;
        goal == session.thief()
            || self.route_to(session, Some(goal)) == [goal] && !free.contains(goal)
    }
}

/// Returns the tiles to step on, ending with `goal`. It is empty if unreachable or already reached.
pub fn find_route(dungeon: &Dungeon, visible: &Visible, goal: Tile) -> Vec<Tile> {
    let (from, map) = (dungeon.thief().tile, dungeon.map());
    if from.steps_to(goal) == 1
        && let Some(direction) = from.toward(goal)
        && dungeon.check(Command::Go(direction)) != Err(Refusal::Corner)
    {
        return vec![goal];
    }
    let bodies: Tiles = visible.bodies().map(|body| body.actor.tile).collect();
    let open =
        map.walkable() - (bodies & dungeon.occupied()) - visible.fire - dungeon.level().stair;
    let gas = if dungeon.is_shutter_open() { map.gas } else { Tiles::NONE };
    let hazards = dungeon.tide() | gas | dungeon.blast_area();
    // The route avoids hazards, unless there is no other way.
    let safe = quietest(map, open - hazards, from, goal);
    if safe.is_empty() { quietest(map, open, from, goal) } else { safe }
}

/// Returns the nearest place on foot at which the objective can be advanced.
pub fn objective(dungeon: &Dungeon, visible: &Visible) -> Option<Tile> {
    dungeon.objective_tiles().iter().min_by_key(|&tile| {
        let route = find_route(dungeon, visible, tile);
        (route.is_empty(), route.len())
    })
}

/// Prefers quiet ground. It ignores light, which moves and would make the route keep changing.
fn quietest(map: &Map, open: Tiles, from: Tile, goal: Tile) -> Vec<Tile> {
    let shortest = cheapest(map, open, from, goal, 0);
    if !shortest.iter().any(|&tile| is_revealing(map, tile)) {
        return shortest;
    }
    let quiet = cheapest(map, open, from, goal, REVEALING_COST);
    if quiet.len() <= shortest.len() + MAX_DETOUR { quiet } else { shortest }
}

fn is_revealing(map: &Map, tile: Tile) -> bool {
    matches!(map.terrain(tile), Terrain::Shallows | Terrain::Shards | Terrain::Moss)
}

/// Runs Dijkstra's search backwards from the goal. A revealing tile costs `penalty` extra steps.
fn cheapest(map: &Map, open: Tiles, from: Tile, goal: Tile, penalty: u16) -> Vec<Tile> {
    let passable = open | Tiles::of(from) | Tiles::of(goal);
    let beside = |here: Tile| {
        let open = Direction::ALL.into_iter().filter(move |&it| !map.cuts_corner(here, it));
        open.map(move |it| here + it).filter(|&tile| passable.contains(tile))
    };
    let index = |tile: Tile| (tile.y * WIDTH + tile.x) as usize;
    // Each entry is the cost of stepping onto that tile and walking from there to the goal.
    let mut costs = [u16::MAX; (WIDTH * HEIGHT) as usize];
    let mut frontier = BinaryHeap::from([Reverse((0, goal))]);
    costs[index(goal)] = 0;
    while let Some(Reverse((cost, here))) = frontier.pop()
        && here != from
    {
        for tile in beside(here) {
            if costs[index(tile)] == u16::MAX {
                costs[index(tile)] = cost + 1 + if is_revealing(map, tile) { penalty } else { 0 };
                frontier.push(Reverse((costs[index(tile)], tile)));
            }
        }
    }
    let next = |&here: &Tile| {
        let cheaper = beside(here).filter(|&tile| costs[index(tile)] < costs[index(here)]);
        cheaper.min_by_key(|&tile| (costs[index(tile)], tile.squared_distance_to(goal)))
    };
    iter::successors(next(&from), next).collect()
}
