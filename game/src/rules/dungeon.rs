//! One floor in play: how it is set up, and how a command changes it.

use std::sync::Arc;

use sprightly_ecs::{Delay, EventReader};

use super::Content;
use super::prelude::*;
use super::systems::creatures::awareness::is_mindless;
use super::systems::creatures::{bosses, targeting};
use super::systems::environment::blasts::{VENT_TURNS, VentsRefill};
use super::systems::environment::light::{Lighting, cast_light, torchlight};
use super::systems::environment::tide::{Tide, TideSpreads};
use super::systems::play_turn;
use super::systems::player::{actions, lantern, rewards};
use super::world::spawn::{despawn, spawn};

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
        // Without this, taking a tool could put its upgrade in place of an item that is on show.
        level.way.loot.retain(|&item| kit.can_take(item));
        level.prizes.retain(|&item| kit.can_take(item));
        let kind = level.setup.thief.kind();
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

        let thief = spawn(&mut world, kind, start);
        world.insert_resource(Player(thief.entity));
        *world.edit(thief) = Health { current: health, max: kit.max_health };
        actions::set_shutter(&mut world, false);
        lantern::update_lantern(&mut world);
        let twist = world.twist();
        for (kind, patrol) in spawns {
            let who = spawn(&mut world, kind, patrol.after);
            if world.is_creature(who) {
                world.face(who, patrol.facing);
                targeting::alternate(&mut world, who, true);
                world.commands().insert(who.entity, patrol);
                let can_sleep = !is_mindless(&world, who) && !world.has::<HoldsKey>(who.entity);
                if can_sleep && twist.is_some_and(|twist| twist.guards_sleep) {
                    world.commands().insert(who.entity, Asleep);
                }
            } else if world.has::<Spills>(who.entity) && twist.is_some_and(|twist| twist.is_dark) {
                world.switch::<Light>(who, false);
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
            Command::Shutter { is_open } => actions::set_shutter(world, is_open),
            Command::Cast(offset) => lantern::cast(world, offset),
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

    /// Returns a copy without what the player cannot know: unseen creatures, and items that
    /// are not on show.
    pub fn as_known(&self) -> Self {
        let mut known = self.clone();
        let world = &mut known.world;
        for who in self.world.actors_with::<Mind>().filter(|&who| !self.is_visible(who)) {
            despawn(world, who.entity);
        }
        let (prize, loot) = (self.prize(), self.loot());
        let level = Arc::make_mut(world.resource_mut::<Arc<Level>>());
        level.prizes = prize.into_iter().flatten().flatten().collect();
        level.way.loot = loot.into_iter().flatten().flatten().collect();
        for way in &mut level.ways_down {
            way.loot = way.chest(self.kit()).into_iter().flatten().collect();
        }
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
