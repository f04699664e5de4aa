//! Pathfinding for creatures.

use crate::rules::grid::walk;
use crate::rules::prelude::*;
use crate::rules::systems::environment::blasts;
use crate::rules::systems::environment::light::area_of;

/// A creature takes a detour of fewer than this many extra steps rather than wait behind others.
const DETOUR: usize = 5;

/// The tiles that creatures avoid, computed once before any of them acts.
pub struct Obstacles {
    pub blasts: Tiles,
    /// The tiles that hold fire, a solid object or a stone creature.
    fixed: Tiles,
}

impl Obstacles {
    pub fn new(world: &World) -> Self {
        let objects = world.query::<&Tile>().with::<Solid>().without::<Health>().copied().collect();
        let stone = world.tiles_with::<Petrifies>() & world.lighting().lit;
        Self { blasts: blasts::feared_area(world), fixed: area_of::<Fire>(world) | stone | objects }
    }

    /// Returns the tiles that a creature can and will enter, ignoring other creatures.
    pub fn passable(&self, world: &World, who: Actor) -> Tiles {
        let (map, entity) = (world.map(), who.entity);
        let mut tiles = if world.has::<Aquatic>(entity) { map.water } else { map.ground };
        if world.has::<Human>(entity) {
            tiles |= map.doors;
            if !self.blasts.contains(who.tile) {
                tiles -= self.blasts;
            }
        }
        if world.has::<Flying>(entity) {
            tiles |= map.pits;
        }
        if world.has::<ShunsLight>(entity) && !world.is_lit(who.tile) {
            tiles -= world.lighting().lit;
        }
        tiles - self.fixed
    }
}

/// Says whether a creature will wait for another, which blocks its path, to move first.
pub type YieldsTo<'a> = &'a dyn Fn(Entity) -> bool;

pub enum NextStep {
    Step(Direction),
    /// The creature waits for the one that blocks it to move first.
    Yield,
    Stuck,
}

pub fn next_step(
    world: &World,
    who: Actor,
    goal: Tiles,
    obstacles: &Obstacles,
    yields_to: YieldsTo<'_>,
) -> NextStep {
    let (map, passable) = (world.map(), obstacles.passable(world, who));
    let free = passable - *world.bodies();
    let aim = goal.iter().next().unwrap_or(who.tile);
    let gap = |tile: Tile| tile.squared_distance_to(aim);
    let avoids_light = world.has::<PrefersDark>(who.entity);
    let best = |steps: Tiles| {
        let cost = |&tile: &Tile| (avoids_light && world.is_lit(tile), gap(tile));
        who.tile.toward((steps & free).iter().min_by_key(cost)?).map(NextStep::Step)
    };
    let Some((steps, length)) = walk::first_steps(map, passable, who.tile, goal, usize::MAX) else {
        // With no route to its goal, the creature steps as close to it as it can.
        let nearer = map.beside(who.tile).iter().filter(|&tile| gap(tile) < gap(who.tile));
        return best(nearer.collect()).unwrap_or(NextStep::Stuck);
    };
    if let Some(step) = best(steps) {
        return step;
    }
    if steps.iter().filter_map(|tile| world.body_at(tile)).any(|other| yields_to(other.entity)) {
        return NextStep::Yield;
    }
    let detour = walk::first_steps(map, free, who.tile, goal, length + DETOUR);
    detour.and_then(|(steps, _)| best(steps)).unwrap_or(NextStep::Stuck)
}

/// Returns a step that takes a lit `PrefersDark` creature to a dark tile beside the thief.
pub fn flank(world: &World, who: Actor, obstacles: &Obstacles) -> Option<Direction> {
    if !world.has::<PrefersDark>(who.entity) || !world.is_lit(who.tile) {
        return None;
    }
    let map = world.map();
    let dark = obstacles.passable(world, who) - *world.bodies() - world.lighting().lit;
    who.tile.toward((dark & map.beside(who.tile) & map.beside(world.thief().tile)).iter().next()?)
}
