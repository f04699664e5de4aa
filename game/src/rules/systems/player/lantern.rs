//! How each thief controls light. None of it takes a turn.

use super::objectives::{deliver_flame, sacred_flame};
use super::tools::check_throw;
use crate::rules::Missile;
use crate::rules::command::require;
use crate::rules::grid::walk;
use crate::rules::prelude::*;
use crate::rules::systems::creatures::awareness::daze;
use crate::rules::systems::environment::light::torchlight;
use crate::rules::world::spawn::{despawn, in_draught, spawn};

const BULLSEYE: Light = Light::Beam(5);
const SPARK_TURNS: u8 = 2;
const FLAME_RANGE: u8 = 4;
/// The shrine's flame must land within this many steps, so that it cannot be lost beyond a pit.
const FLAME_STEPS: usize = 8;

/// What the thief's light action does now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightControl {
    /// `Command::Shutter` opens and shuts a lantern.
    Shutter,
    /// `Command::Cast` opens and turns a beam, which now points this way.
    Beam(Direction),
    /// `Command::Cast` throws a light, of which `in_hand` are left.
    Throw { kind: Kind, range: u8, in_hand: u8 },
}

pub fn light_control(world: &World) -> LightControl {
    let (thief, progress) = (world.thief(), world.resource::<Progress>());
    if progress.is_carrying {
        LightControl::Throw { kind: Kind::FLAME, range: FLAME_RANGE, in_hand: 1 }
    } else if let Some(Throws { kind, range, stock }) = world.enabled(thief) {
        let spent = progress.flames_spent.saturating_add(world.query::<&Squib>().count() as u8);
        LightControl::Throw { kind, range, in_hand: stock.saturating_sub(spent) }
    } else if let Some(Aimed(direction)) = world.enabled(thief) {
        LightControl::Beam(direction)
    } else {
        LightControl::Shutter
    }
}

/// Returns the lantern's entity, if the thief has set it down on the tripod.
pub fn tripod(world: &World) -> Option<Actor> {
    let is_lantern = |it: &Actor| it.kind == Kind::TRIPOD && !world.has::<Lifetime>(it.entity);
    world.actors_with::<Light>().find(is_lantern)
}

/// Refuses unless the thief has a lantern or a beam, and a hand for it.
pub fn check_lantern(world: &World) -> Result<(), Refusal> {
    require(world.has::<Light>(world.thief_entity()), Refusal::Lanternless)?;
    require(!world.resource::<Progress>().is_carrying, Refusal::HandsFull)?;
    require(tripod(world).is_none(), Refusal::NoLantern)
}

pub fn check_cast(world: &World, offset: Offset) -> Result<(), Refusal> {
    let (map, from) = (world.map(), world.thief().tile);
    let target = from + offset;
    match light_control(world) {
        LightControl::Shutter => Err(Refusal::NothingToThrow),
        LightControl::Beam(_) => require(target != from, Refusal::NotInLine),
        LightControl::Throw { .. } if can_steal(world, target) => Ok(()),
        LightControl::Throw { kind, range, in_hand } => {
            require(in_hand > 0, Refusal::NothingToThrow)?;
            check_throw(world, target, range.into())?;
            if kind == Kind::FLAME {
                let near = walk::within(map, map.walkable(), Tiles::of(from), FLAME_STEPS);
                let fixed = world.tiles_with::<Anchored>();
                require((near - fixed).contains(target), Refusal::OutOfReach)?;
            } else if world.content().templates[&kind].fuse.is_some() {
                require(!world.bodies().contains(target), Refusal::Blocked)?;
                require(!map.water.contains(target), Refusal::Wet)?;
            }
            Ok(())
        }
    }
}

/// The caller must have passed the same offset to `check_cast`.
pub fn cast(world: &mut World, offset: Offset) {
    let thief = world.thief();
    let target = thief.tile + offset;
    match light_control(world) {
        LightControl::Shutter => {}
        LightControl::Beam(old) => {
            world.edit::<Aimed>(thief).0 = thief.tile.toward(target).unwrap_or(old);
            world.switch::<Light>(thief, true);
            world.send(Event::Aimed);
        }
        LightControl::Throw { .. } if can_steal(world, target) => steal(world, target),
        LightControl::Throw { kind: Kind::FLAME, .. } => {
            world.resource_mut::<Progress>().is_carrying = false;
            move_flame(world, target, Gait::Slide);
            deliver_flame(world);
        }
        LightControl::Throw { kind, .. } => {
            world.send(Event::Shot { who: thief, to: target, missile: Missile::Thrown(kind) });
            let light = spawn_own_light(world, kind, target);
            let comes_back = world.has::<Squib>(light.entity);
            world.resource_mut::<Progress>().flames_spent += u8::from(!comes_back);
        }
    }
}

pub fn move_flame(world: &mut World, to: Tile, gait: Gait) {
    if let Some(flame) = sacred_flame(world) {
        *world.edit::<Tile>(flame) = to;
        world.send(Event::Moved { who: flame, to, gait });
    }
}

fn flame_on(world: &World, tile: Tile) -> Option<Actor> {
    let can_be_taken =
        |it: &Actor| !world.has::<Boss>(it.entity) && !world.has::<Sacred>(it.entity);
    let here = world.actors_with::<Light>().filter(|it| it.tile == tile);
    here.filter(can_be_taken).min_by_key(|it| it.kind)
}

/// Whether the thief steals flames, and there is one on this tile beside her.
pub fn can_steal(world: &World, tile: Tile) -> bool {
    let thief = world.thief();
    world.has::<StealsFlames>(thief.entity)
        && thief.tile.steps_to(tile) <= 1
        && !world.resource::<Progress>().is_carrying
        && (world.map().terrain(tile) == Terrain::Wall(Some(Fixture::Torch))
            || flame_on(world, tile).is_some())
}

/// The light goes out, unless it is a beacon, a great lamp or a shrine.
fn steal(world: &mut World, tile: Tile) {
    let progress = world.resource_mut::<Progress>();
    progress.flames_spent = progress.flames_spent.saturating_sub(1);
    world.send(Event::StoleFlame { tile });
    match flame_on(world, tile) {
        Some(it) if world.has::<Beacon>(it.entity) => {}
        Some(it) if world.is_creature(it) || world.has::<Spills>(it.entity) => {
            world.switch::<Light>(it, false);
        }
        Some(it) => despawn(world, it.entity),
        None => {
            world.map_mut().put(tile, Terrain::Wall(None));
            let lit = torchlight(world.map());
            for glow in world.query_mut::<&mut Glow>().without::<Lifetime>().without::<Fuse>() {
                glow.0 = lit;
            }
        }
    }
}

/// Spawns a light of the thief's own, which the wide wick makes brighter.
pub fn spawn_own_light(world: &mut World, kind: Kind, tile: Tile) -> Actor {
    let it = spawn(world, kind, tile);
    if world.kit().has(Relic::Wick)
        && let Ok(light) = world.get_mut::<Light>(it.entity)
    {
        *light = light.widened(1);
    }
    it
}

/// Gives the thief's light the shape and the reach that the relics and the floor call for.
pub fn update_lantern(world: &mut World) {
    let (thief, kit) = (world.thief(), world.kit());
    if let Some(plain) = world.content().templates[&thief.kind].light
        && world.has::<Light>(thief.entity)
    {
        let light = if kit.has(Relic::Bullseye) { BULLSEYE } else { plain };
        *world.edit(thief) = in_draught(world, light).widened(kit.has(Relic::Wick).into());
    }
}

/// Turns the bullseye's beam to an alert blade in its reach: one that has marked, or the nearest.
pub fn aim_bullseye(world: &mut World) {
    let thief = world.thief();
    if world.kit().has(Relic::Bullseye)
        && let Some(Light::Beam(range)) = world.enabled(thief)
    {
        let is_target = |who: &Actor| {
            world.mind(*who).is_alert()
                && who.tile.range_to(thief.tile) <= range.into()
                && world.lighting().sees(thief.tile, who.tile)
        };
        let urgency =
            |who: &Actor| (!world.mind(*who).has_marked(), who.tile.range_to(thief.tile), who.tile);
        let target = world.actors_with::<Blade>().filter(is_target).min_by_key(urgency);
        if let Some(direction) = target.and_then(|who| thief.tile.toward(who.tile)) {
            world.face(thief, direction);
        }
    }
}

/// Briefly lights the tiles round one, except the thief's, and makes the creatures there reel.
pub fn scatter_sparks(world: &mut World, middle: Tile) {
    let area = world.map().beside(middle) - Tiles::of(world.thief().tile);
    world.spawn((Glow(area), Lifetime(SPARK_TURNS)));
    let caught = world.actors_with::<Mind>().filter(|who| area.contains(who.tile));
    for who in caught.collect::<Vec<_>>() {
        daze(world, who);
    }
}
