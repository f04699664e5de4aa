//! Checks a loaded floor for anything that could make the rules panic or hang. The save's checksum
//! is not enough, since anyone who edits a save can recompute it.

use std::any::type_name;
use std::sync::Arc;

use sprightly_ecs::{Component, Resource};

use crate::rules::prelude::*;
use crate::rules::systems::environment::light::Lighting;
use crate::rules::systems::environment::tide::Tide;
use crate::rules::{
    HEIGHT, KINDLING_TURNS, LAST_FLOOR, MAX_DIFFICULTY, MAX_RADIUS, WIDTH, Way, is_creature_kind,
};

/// The limit on counts such as health. Play stays far below it, and sums cannot overflow a byte.
const MAX_COUNT: u8 = 100;
const MAX_ENTITIES: usize = 1000;

pub fn check(world: &World) -> Result<(), String> {
    check_resources(world)?;
    ensure(world.len() <= MAX_ENTITIES, "number of entities")?;
    // `pending_blasts` takes time proportional to the cube of this number.
    ensure(world.query::<&Fuse>().count() <= MAX_COUNT.into(), "number of fuses")?;
    world.query::<Entity>().try_for_each(|entity| check_entity(world, entity))?;
    check_thief(world)
}

fn ensure(condition: bool, what: &str) -> Result<(), String> {
    if condition { Ok(()) } else { Err(format!("the floor has an impossible {what}")) }
}

fn is_on_board(tile: Tile) -> bool {
    Tiles::BOARD.contains(tile)
}

fn resource<T: Resource>(world: &World) -> Result<&T, String> {
    world.get_resource().ok_or_else(|| format!("the floor lacks its `{}`", type_name::<T>()))
}

fn check_resources(world: &World) -> Result<(), String> {
    resource::<Arc<Map>>(world)?;
    resource::<Bodies>(world)?;
    resource::<Command>(world)?;
    resource::<Lighting>(world)?;
    resource::<Player>(world)?;
    resource::<Tide>(world)?;

    let level = resource::<Arc<Level>>(world)?;
    ensure((1..=LAST_FLOOR).contains(&level.number), "number")?;
    let alarms = level.hunters.iter().map(|hunter| hunter.alarm);
    let places: Vec<_> =
        level.grates().chain(alarms).chain(level.stations.iter().copied()).collect();
    ensure(places.len().max(level.prizes.len()) <= MAX_COUNT.into(), "level")?;
    ensure(places.into_iter().all(is_on_board), "tile in its level")?;
    let templates = &world.content().templates;
    ensure(level.hunters.iter().all(|it| is_creature_kind(templates, it.kind)), "hunter")?;
    ensure(level.setup.difficulty <= MAX_DIFFICULTY, "difficulty")?;
    ensure(level.hunters.iter().all(|hunter| hunter.delay <= MAX_COUNT), "hunter")?;
    ensure(
        level.layout.as_ref().is_none_or(|id| world.content().layouts.contains_key(id)),
        "layout",
    )?;
    let mut ways = level.ways_down.iter().chain([&level.way]);
    ensure(level.ways_down.len() <= 2 && ways.all(|way| is_valid_way(world, way)), "way")?;

    let kit = resource::<Kit>(world)?;
    ensure((1..=MAX_COUNT).contains(&kit.max_health) && kit.charges <= Kit::MAX_CHARGES, "kit")?;
    let Progress { kindled, kindling, flames_spent, .. } = *resource(world)?;
    let is_begun = |(tile, turns)| is_on_board(tile) && turns < KINDLING_TURNS;
    ensure(kindled.max(flames_spent) <= MAX_COUNT && kindling.is_none_or(is_begun), "progress")?;
    match resource::<Option<Ending>>(world)? {
        Some(Ending::Died(Cause::Attack(killer))) => {
            ensure(is_on_board(killer.tile) && templates.contains_key(&killer.kind), "ending")
        }
        _ => Ok(()),
    }
}

fn is_valid_way(world: &World, way: &Way) -> bool {
    let content = world.content();
    way.index < 2
        && way.loot.len() <= MAX_COUNT.into()
        && way.twist.as_ref().is_none_or(|id| content.twists.contains_key(id))
        && way.boss.is_none_or(|boss| content.arenas.contains_key(&boss))
}

fn check_entity(world: &World, entity: Entity) -> Result<(), String> {
    let it = Components { world, entity };
    let is_count = |count: u8| (1..=MAX_COUNT).contains(&count);
    it.check("kind", |kind| world.content().templates.contains_key(kind))?;
    it.check("tile", |&tile| is_on_board(tile))?;
    it.check("patrol", |patrol: &Patrol| is_on_board(patrol.next) && is_on_board(patrol.after))?;
    it.check("mind", is_valid_mind)?;
    it.check("light", |light| match *light {
        Light::Radius(reach) | Light::Beam(reach) => reach <= MAX_RADIUS,
        Light::Ray(_) | Light::Sun => true,
    })?;
    it.check("health", |health: &Health| health.current <= MAX_COUNT)?;
    it.check("pace", |&Pace(steps)| steps <= MAX_COUNT)?;
    it.check("blade", |blade: &Blade| blade.damage <= MAX_COUNT)?;
    it.check("shot", |shot: &Shot| shot.glow <= MAX_COUNT)?;
    it.check("lifetime", |&Lifetime(turns)| is_count(turns))?;
    it.check("glow", |&Glowing(turns)| is_count(turns))?;
    it.check("fuse", |fuse: &Fuse| is_count(fuse.turns_left) && it.has::<Tile>())?;
    let content = world.content();
    let is_object = |kind: Kind| content.templates.get(&kind).is_some_and(|it| it.health.is_none());
    it.check("lob", |lob: &Lob| is_object(lob.kind))?;
    it.check("throw", |throws: &Throws| is_object(throws.kind) && throws.stock <= MAX_COUNT)?;
    it.check("mirror", |&Reflects(radius)| radius <= MAX_RADIUS)?;
    it.check("hunter", |due: &Due| is_count(due.turns) && due.kind.is_creature(content))?;

    // `Access::edit` and `Access::switch` panic on a missing component, so a save must have each
    // one that a system will change. Water despawns anything with a fuse, so creatures get none.
    it.check("creature", |_: &Mind| it.has::<Health>() && it.has::<Facing>() && !it.has::<Fuse>())?;
    it.check("beacon", |Beacon| it.has::<Light>())?;
    it.check("beam", |_: &Aimed| it.has::<Light>())?;
    it.check("furnace", |Pulses| it.has::<Light>())?;
    it.check("keg", |Powder| !it.has::<Health>())?;
    it.check("flame", |Sacred| !it.has::<Health>() && !it.has::<Solid>())?;
    it.check("brazier", |Spills| it.has::<Light>())?;
    it.check("pair of weapons", |_: &Alternates| it.has::<Blade>() && it.has::<Shot>())?;

    // Play switches off only these three components.
    let switches = [it.is_off::<Light>(), it.is_off::<Blade>(), it.is_off::<Shot>()];
    let expected = switches.into_iter().filter(|&is_off| is_off).count();
    let view = world.view(entity).map_err(|error| error.to_string())?;
    ensure(view.components().filter(|it| !it.is_enabled()).count() == expected, "switch")
}

fn is_valid_mind(mind: &Mind) -> bool {
    let is_near = |mark: &Mark| match *mark {
        Mark::Shot(Offset(x, y)) | Mark::Lob(Offset(x, y)) => {
            (-WIDTH..=WIDTH).contains(&x) && (-HEIGHT..=HEIGHT).contains(&y)
        }
        _ => true,
    };
    let goal = match mind.awareness {
        Awareness::Calm => None,
        Awareness::Searching { tile, .. } | Awareness::Alert { last_seen: tile, .. } => Some(tile),
    };
    goal.is_none_or(is_on_board) && mind.marks.iter().flatten().all(is_near)
}

fn check_thief(world: &World) -> Result<(), String> {
    let it = Components { world, entity: world.resource::<Player>().0 };
    let kind: Option<Kind> = world.actor(it.entity).map(|thief| thief.kind);
    let can_vanish = it.has::<Lifetime>()
        || it.has::<Fuse>()
        || it.has::<Spills>()
        || it.has::<Mind>()
        || it.has::<Due>()
        || it.has::<Chest>();
    // A thief who steals flames would steal her own.
    let has_one_light =
        it.has::<Light>() != it.has::<Throws>() && !(it.has::<Light>() && it.has::<StealsFlames>());
    let is_whole = it.has::<Health>() && it.has::<Facing>() && has_one_light;
    ensure(kind == Some(world.level().setup.thief.kind()) && is_whole && !can_vanish, "thief")
}

/// Reads one entity's components, including those that are switched off.
struct Components<'a> {
    world: &'a World,
    entity: Entity,
}

impl Components<'_> {
    fn has<T: Component>(&self) -> bool {
        self.world.has::<T>(self.entity)
    }

    fn is_off<T: Component>(&self) -> bool {
        self.has::<T>() && !self.world.is_enabled::<T>(self.entity)
    }

    fn check<T: Component>(&self, what: &str, is_valid: impl Fn(&T) -> bool) -> Result<(), String> {
        ensure(self.world.get(self.entity).ok().is_none_or(is_valid), what)
    }
}
