//! Walking to a distant tile, one step after another, without further input.

use super::route::find_route;
use crate::rules::{Command, Tile};
use crate::screens::play::session::Session;

#[derive(Default)]
pub struct Travel {
    /// The tile that the thief is walking to.
    pub destination: Option<Tile>,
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

    /// Travel ends beside a body, a sign or the stair, so that only the player acts on those.
    pub fn has_arrived(&mut self, session: &Session, goal: Tile) -> bool {
        let dungeon = session.dungeon();
        let free = dungeon.map().walkable() - dungeon.occupied() - dungeon.level().stair;
        goal == session.thief()
            || self.route_to(session, Some(goal)) == [goal] && !free.contains(goal)
    }
}
