//! One floor in play.

use std::sync::{Arc, LazyLock};

use sprightly_ecs::{App, Delay, Stage, World};

use super::components::{Area, Gloom, Glow, Health, Lifetime, Light, Mind, Patrol};
use super::grid::sight;
use super::systems::creatures::{awareness, behaviour, bosses, targeting};
use super::systems::environment::blasts::{VENT_TURNS, VentsRefill};
use super::systems::environment::light::{Lighting, cast_light};
use super::systems::environment::tide::{Tide, TideSpreads};
use super::systems::environment::{blasts, fire, tide};
use super::systems::player::{actions, beacons};
use super::world::access::{Access, Bodies, Progress, Thief};
use super::world::spawn::{despawn, spawn};
use super::{
    Command, Direction, Ending, Event, Fixture, Kit, Level, Map, Refusal, Relic, Terrain, Tile,
    Tiles,
};
use crate::content::{Kind, content};

const APRON_TIDE_TURNS: u64 = 10;
/// More than any turn sends, and few enough to copy cheaply.
const EVENT_LIMIT: usize = 512;

/// A turn, in order. Hazards hurt before they spread, so each is on show for a turn first.
static TURN: LazyLock<App> = LazyLock::new(|| {
    let mut app = App::new();
    app.add_system(Stage::PreUpdate, actions::thief_acts)
        .add_system(Stage::Update, cast_light)
        .add_system(Stage::Update, awareness::creatures_notice)
        .add_system(Stage::Update, behaviour::creatures_act)
        .add_system(Stage::PostUpdate, fire::creatures_snuff)
        .add_system(Stage::PostUpdate, fire::fire_burns)
        .add_system(Stage::PostUpdate, tide::tide_drowns)
        .add_system(Stage::PostUpdate, blasts::fuses_burn)
        .add_system(Stage::PostUpdate, fire::effects_fade)
        .add_system(Stage::PostUpdate, fire::fire_spreads)
        .add_system(Stage::PostUpdate, blasts::flames_light_gas)
        .add_system(Stage::PostUpdate, behaviour::creatures_recover)
        .add_system(Stage::PostUpdate, bosses::sun_orbits)
        .add_system(Stage::PostUpdate, bosses::boss_falls)
        .add_system(Stage::PostUpdate, World::advance_turn)
        .add_system(Stage::PostUpdate, cast_light);
    app
});

/// A floor before anyone has moved.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub map: Map,
    pub level: Level,
    pub start: Tile,
    /// Creatures and objects, each with the beat that it walks or the post that it keeps.
    pub spawns: Vec<(Kind, Patrol)>,
}

#[derive(Debug)]
pub struct Dungeon {
    pub(crate) world: World,
}

impl Clone for Dungeon {
    fn clone(&self) -> Self {
        Self { world: self.world.clone() }
    }

    /// Reuses this one's memory, which makes it several times quicker than `clone`.
    fn clone_from(&mut self, source: &Self) {
        self.world.clone_from(&source.world);
    }
}

impl Dungeon {
    pub(in crate::rules) fn new(blueprint: Blueprint, kit: Kit, health: u8) -> Self {
        let Blueprint { map, mut level, start, spawns } = blueprint;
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
        world.insert_resource(Arc::new(map));
        world.insert_resource(Arc::new(level));
        world.insert_resource(kit);
        world.insert_resource(Command::Wait);
        world.insert_resource(None::<Ending>);
        world.insert_resource(Progress::default());
        world.insert_resource(Bodies::default());
        world.insert_resource(Lighting::default());
        world.insert_resource(Tide::default());

        let thief = spawn(&mut world, content().bestiary.named.thief, start);
        world.insert_resource(Thief(thief.entity));
        world.edit(thief, |now: &mut Health| now.0 = health);
        world.switch::<Light>(thief, false);
        beacons::update_lantern(&mut world);
        for (kind, patrol) in spawns {
            let who = spawn(&mut world, kind, patrol.after);
            world.face(who, patrol.facing);
            targeting::alternate(&mut world, who, true);
            if kind.is_creature() {
                world.commands().insert(who.entity, patrol);
            }
        }
        bosses::divide_arena(&mut world);
        cast_light(&mut world);
        Self { world }
    }

    pub fn check(&self, command: Command) -> Result<(), Refusal> {
        actions::check(&self.world, command)
    }

    /// Does a command, and the rest of the turn if it takes one.
    pub fn play(&mut self, command: Command) -> Result<(), Refusal> {
        self.check(command)?;
        let world = &mut self.world;
        match command {
            Command::Shutter { is_open } => world.switch::<Light>(world.thief(), is_open),
            Command::Take(index) => beacons::take(world, index),
            _ => {
                *world.resource_mut() = command;
                for stage in [Stage::PreUpdate, Stage::Update, Stage::PostUpdate] {
                    if !world.has_ended() {
                        TURN.run(stage, world);
                    }
                }
                return Ok(());
            }
        }
        cast_light(world);
        Ok(())
    }

    /// A copy that holds only what the player knows: no unseen creatures, and no future prizes.
    pub fn as_known(&self) -> Self {
        let mut known = self.clone();
        let world = &mut known.world;
        for who in self.world.actors_with::<Mind>().filter(|&who| !self.is_visible(who)) {
            despawn(world, who);
        }
        Arc::make_mut(world.resource_mut::<Arc<Level>>()).prizes.clear();
        cast_light(world);

        // What unseen creatures do to the light in sight is known, at least for this turn.
        let (real, eye) = (self.lighting(), self.thief().tile);
        let in_sight = |tiles: Tiles| tiles.iter().filter(|&tile| real.sees(eye, tile)).collect();
        let [brighter, darker]: [Tiles; 2] =
            [real.lit - world.lighting().lit, world.lighting().lit - real.lit].map(in_sight);
        if !(brighter | darker).is_empty() {
            world.spawn((Glow(brighter), Gloom, Area(darker), Lifetime(1)));
            cast_light(world);
        }
        known
    }

    /// Keeps no more than the latest event, for a copy whose events nobody will read.
    pub fn without_events(mut self) -> Self {
        self.world.set_event_limit::<Event>(1);
        self
    }
}

/// A torch lights the tiles within 1 of the floor beneath it.
fn torchlight(map: &Map) -> Tiles {
    let torches =
        map.walls.iter().filter(|&at| map.terrain(at) == Terrain::Wall(Some(Fixture::Torch)));
    torches.fold(Tiles::NONE, |all, at| {
        all | sight::field(&map.opaque, at + Direction::South, 1, None)
    })
}
