//! One floor in play: how it is set up, and how a command changes it.

use std::sync::Arc;

use sprightly_ecs::{Delay, EventReader};

use super::Content;
use super::grid::sight;
use super::prelude::*;
use super::systems::creatures::{bosses, targeting};
use super::systems::environment::blasts::{VENT_TURNS, VentsRefill};
use super::systems::environment::light::{Lighting, cast_light};
use super::systems::environment::tide::{Tide, TideSpreads};
use super::systems::play_turn;
use super::systems::player::{actions, rewards};
use super::world::spawn::{despawn, spawn};

/// The apron relic makes the tide start this many turns sooner.
const APRON_TIDE_TURNS: u64 = 10;
/// The world keeps this many events: more than any turn sends, but few enough to clone cheaply.
const EVENT_LIMIT: usize = 512;

/// The description of a floor before its first turn.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub map: Map,
    pub level: Level,
    pub start: Tile,
    /// The creatures and objects to spawn. Each starts on its patrol's `after` tile.
    pub spawns: Vec<(Kind, Patrol)>,
}

/// One floor in play. Its read-only methods are in `queries.rs`.
#[derive(Debug)]
pub struct Dungeon {
    pub(super) world: World,
}

impl Clone for Dungeon {
    fn clone(&self) -> Self {
        Self { world: self.world.clone() }
    }

    /// Reuses this floor's memory, which is several times faster than `clone`.
    fn clone_from(&mut self, source: &Self) {
        self.world.clone_from(&source.world);
    }
}

impl Dungeon {
    pub(super) fn new(content: &'static Content, floor: Blueprint, kit: Kit, health: u8) -> Self {
        let Blueprint { map, mut level, start, spawns } = floor;
        let mut world = World::new();
        if kit.has(Relic::Apron) {
            level.tide_turn -= APRON_TIDE_TURNS;
        }
        world.set_event_limit::<Event>(EVENT_LIMIT);
        world.schedule("tide", Delay::Turns(level.tide_turn), TideSpreads);
        if !map.vents.is_empty() {
            world.schedule("vents", Delay::Turns(VENT_TURNS), VentsRefill);
        }
        world.spawn((Glow(torchlight(&map)),));
        world.insert_resource(content);
        world.insert_resource(Arc::new(map));
        world.insert_resource(Arc::new(level));
        world.insert_resource(kit);
        world.insert_resource(Command::Wait);
        world.insert_resource(None::<Ending>);
        world.insert_resource(Progress::default());
        world.insert_resource(Bodies::default());
        world.insert_resource(Lighting::default());
        world.insert_resource(Tide::default());

        let thief = spawn(&mut world, Kind::THIEF, start);
        world.insert_resource(Thief(thief.entity));
        *world.edit(thief) = Health { current: health, max: kit.max_health };
        world.switch::<Light>(thief, false);
        rewards::update_lantern(&mut world);
        for (kind, patrol) in spawns {
            let who = spawn(&mut world, kind, patrol.after);
            if world.is_creature(who) {
                world.face(who, patrol.facing);
                targeting::alternate(&mut world, who, true);
                world.commands().insert(who.entity, patrol);
            }
        }
        bosses::divide_arena(&mut world);
        cast_light(&mut world);
        Self { world }
    }

    /// Returns the refusal that `play` would return, without changing anything.
    pub fn check(&self, command: Command) -> Result<(), Refusal> {
        actions::check(&self.world, command)
    }

    /// Carries out a command, and the rest of the turn if the command takes one.
    pub fn play(&mut self, command: Command) -> Result<(), Refusal> {
        self.check(command)?;
        let world = &mut self.world;
        match command {
            Command::Shutter { is_open } => world.switch::<Light>(world.thief(), is_open),
            Command::Take(index) => rewards::take(world, index),
            _ => {
                *world.resource_mut() = command;
                play_turn(world);
                return Ok(());
            }
        }
        cast_light(world);
        Ok(())
    }

    pub(super) fn play_with_events(&mut self, command: Command) -> Result<Vec<Event>, Refusal> {
        let mut reader = EventReader::<Event>::from_now(&self.world);
        self.play(command)?;
        Ok(reader.read(&self.world).flatten().copied().collect())
    }

    /// Returns a copy without what the player cannot know: unseen creatures and future prizes.
    pub fn as_known(&self) -> Self {
        let mut known = self.clone();
        let world = &mut known.world;
        for who in self.world.actors_with::<Mind>().filter(|&who| !self.is_visible(who)) {
            despawn(world, who.entity);
        }
        Arc::make_mut(world.resource_mut::<Arc<Level>>()).prizes.clear();
        cast_light(world);

        // An unseen creature can light or darken tiles that are in sight. The player sees that,
        // so the copy keeps the difference for one turn.
        let (real, eye) = (self.lighting(), self.thief().tile);
        let in_sight = |tiles: Tiles| tiles.iter().filter(|&tile| real.sees(eye, tile)).collect();
        let brighter: Tiles = in_sight(real.lit - world.lighting().lit);
        let darker: Tiles = in_sight(world.lighting().lit - real.lit);
        if !(brighter | darker).is_empty() {
            world.spawn((Glow(brighter), Gloom, Area(darker), Lifetime(1)));
            cast_light(world);
        }
        known
    }

    /// Keeps only the latest event, which makes a copy whose events nobody reads cheaper to clone.
    pub fn without_events(mut self) -> Self {
        self.world.set_event_limit::<Event>(1);
        self
    }
}

/// A wall torch lights the tiles within 1 of the floor tile below it.
fn torchlight(map: &Map) -> Tiles {
    map.torches().map(|at| sight::field(&map.opaque, at + Direction::South, 1, None)).collect()
}
