use std::sync::LazyLock;

use sprightly_ecs::{App, EventReader, Stage, World};

use super::components::{self, Health, Mark, Player, living, spawn};
use super::path::Routes;
use super::{
    Actor, Command, Direction, Event, Map, Refusal, Tile, combat, creatures, generate, player,
};
use crate::content::{Kind, content};

/// A turn, in order.
static TURN: LazyLock<App> = LazyLock::new(|| {
    let mut app = App::new();
    app.add_system(Stage::Update, player::player_acts)
        .add_system(Stage::Update, creatures::creatures_act)
        .add_system(Stage::PostUpdate, combat::remove_the_dead)
        .add_system(Stage::PostUpdate, combat::notice_victory)
        .add_system(Stage::PostUpdate, World::advance_turn);
    app
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost { to: Kind },
}

/// What can be seen of someone between turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Body {
    pub actor: Actor,
    pub health: u8,
    /// The way that its attack will land next turn.
    pub mark: Option<Direction>,
}

impl Body {
    pub fn max_health(&self) -> u8 {
        self.actor.kind.line_up().health.get()
    }
}

/// One attempt at the game.
#[derive(Clone, Debug)]
pub struct Run {
    world: World,
    seed: u64,
    events: EventReader<Event>,
}

impl Run {
    pub fn new(seed: u64) -> Self {
        let room = &content().room;
        Self {
            seed,
            ..Self::arranged(room.map.clone(), room.start, &generate::creatures(room, seed))
        }
    }

    pub(super) fn arranged(map: Map, start: Tile, creatures: &[(Kind, Tile)]) -> Self {
        let mut world = World::new();
        world.insert_resource(map);
        let thief = spawn(&mut world, content().bestiary.thief, start);
        world.commands().insert(thief, Player);
        world.flush();
        for &(kind, tile) in creatures {
            spawn(&mut world, kind, tile);
        }
        Self { world, seed: 0, events: EventReader::new() }
    }

    /// Plays one whole turn, and returns what happened in it.
    pub fn play(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        player::check(&self.world, command)?;
        self.world.insert_resource(command);
        TURN.update(&mut self.world);
        Ok(self.events.read(&self.world).flatten().copied().collect())
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// How many turns have been played.
    pub fn turn(&self) -> u64 {
        self.world.turn()
    }

    /// Counted from 1. The guardroom is the only one.
    pub fn floor(&self) -> u32 {
        1
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.world.get_resource().copied()
    }

    pub fn map(&self) -> &Map {
        self.world.resource()
    }

    pub fn player(&self) -> Body {
        self.body(components::player(&self.world))
    }

    /// Every living creature, in the order that they would act if the player waited.
    pub fn creatures(&self) -> Vec<Body> {
        creatures::acting_order(&self.world).into_iter().map(|actor| self.body(actor)).collect()
    }

    /// The tile that a body's marked attack will land on, unless a wall is in its way.
    pub fn marked_tile(&self, body: &Body) -> Option<Tile> {
        let from = body.actor.tile;
        body.mark
            .filter(|&direction| self.map().is_open(from, direction))
            .map(|direction| from + direction)
    }

    /// The command that takes the player a step nearer to `goal`, if there is a way there.
    pub fn command_towards(&self, goal: Tile) -> Option<Command> {
        let from = self.player().actor.tile;
        if from == goal {
            return Some(Command::Wait);
        }
        let others: Vec<Tile> = living(&self.world).map(|actor| actor.tile).collect();
        Routes::to(self.map(), goal, &others).best_step(from).map(Command::Go)
    }

    fn body(&self, actor: Actor) -> Body {
        let health = self.world.get::<Health>(actor.entity).map_or(0, |health| health.0);
        Body { actor, health, mark: self.world.get::<Mark>(actor.entity).ok().map(|mark| mark.0) }
    }
}
