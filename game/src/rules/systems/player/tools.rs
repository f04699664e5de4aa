//! When each tool can be used, and what it does.

use super::lantern::{check_lantern, spawn_own_light};
use crate::rules::command::require;
use crate::rules::grid::sight;
use crate::rules::prelude::*;
use crate::rules::systems::combat::damage::hurt;
use crate::rules::systems::combat::movement::{can_shove, drag, move_to, shove};
use crate::rules::systems::creatures::awareness::daze;
use crate::rules::systems::environment::blasts::explode;
use crate::rules::systems::environment::fire::{flame_turns, ignite};
use crate::rules::world::spawn::spawn;
use crate::rules::{Aim, Tool};

const SMOKE_TURNS: u8 = 5;
const FLASH_RANGE: i32 = 3;
const BELLOWS_RANGE: u8 = 2;
const UPGRADED_BELLOWS_PUSH: i32 = 3;
const SPARE_LAMP_TURNS: u8 = 16;

pub fn check(world: &World, tool: Tool, offset: Offset) -> Result<(), Refusal> {
    require(world.kit().slot(tool).ok_or(Refusal::NotCarried)?.is_ready, Refusal::Spent)?;
    let (map, from) = (world.map(), world.thief().tile);
    let (target, line) = (from + offset, from.line_to(from + offset).ok_or(Refusal::NotInLine));
    match tool {
        Tool::Hook => require(hook_target(world, line?).is_some(), Refusal::NoTarget),
        Tool::Pole => {
            let direction = line?;
            require(Tool::VAULT.contains(&from.steps_to(target)), Refusal::OutOfReach)?;
            let is_walled = sight::line(from, target, false)
                .any(|on| map.stops_shots.contains(on) || map.cuts_corner(on, direction.turned(4)));
            let can_land = map.ground.contains(target) && !world.bodies().contains(target);
            require(can_land && !is_walled, Refusal::Blocked)
        }
        Tool::Bellows => line.map(drop),
        Tool::Tripod if !world.kit().is_upgraded(tool) => check_lantern(world),
        Tool::Mirror => {
            check_throw(world, target, Tool::REACH)?;
            require(!(*world.bodies() | world.level().stair).contains(target), Refusal::Blocked)
        }
        Tool::Plunger => require(!charges_in_sight(world).is_empty(), Refusal::NoTarget),
        _ if tool.aim() == Aim::Tile => check_throw(world, target, Tool::REACH),
        _ => Ok(()),
    }
}

/// Refuses unless the thief can throw something onto the ground at `target`.
pub fn check_throw(world: &World, target: Tile, range: i32) -> Result<(), Refusal> {
    let (map, from) = (world.map(), world.thief().tile);
    let is_in_reach = from.range_to(target) <= range
        && world.lighting().sees(from, target)
        && sight::find_clear_line(&map.stops_shots, from, target).is_some();
    require(is_in_reach, Refusal::OutOfReach)?;
    require(map.ground.contains(target), Refusal::Blocked)
}

/// The caller must have passed the same arguments to `check`.
pub fn use_tool(world: &mut World, tool: Tool, offset: Offset) {
    let thief = world.thief();
    let target = thief.tile + offset;
    let direction = thief.tile.toward(target).unwrap_or(world.facing(thief));
    world.face(thief, direction);
    for slot in world.kit_mut().slots.iter_mut().flatten().filter(|slot| slot.tool == tool) {
        slot.is_ready = false;
    }
    world.send(Event::Used { tool });
    let is_upgraded = world.kit().is_upgraded(tool);
    match tool {
        Tool::Flare => {
            let flare = spawn_own_light(world, Kind::FLARE, target);
            if is_upgraded {
                let light = world.edit::<Light>(flare);
                *light = light.widened(1);
                world.edit::<Lifetime>(flare).0 *= 2;
            }
        }
        Tool::Clacker => {
            spawn(world, Kind::CLACKER, target);
            if is_upgraded {
                daze_within(world, Tiles::around(target).grown());
            }
        }
        Tool::Smoke => {
            let cloud = Tiles::around(target) - world.map().walls;
            world.spawn((Smoke, Area(cloud), Lifetime(SMOKE_TURNS)));
            if is_upgraded {
                daze_within(world, cloud);
            }
        }
        Tool::Pitch => {
            let arms = Direction::ALL.into_iter().step_by(2).map(|arm| target + arm);
            let cross = arms.chain([target]).collect::<Tiles>() & world.map().ground;
            world.map_mut().pitch |= cross;
            if is_upgraded {
                ignite(world, cross);
            }
        }
        Tool::Hook => {
            if let Some(body) = hook_target(world, direction) {
                drag(world, body, thief.tile);
                if is_upgraded && let Some(body) = world.actor(body.entity) {
                    daze(world, body);
                    hurt(world, body, 1, Cause::Attack(thief));
                }
            }
        }
        Tool::Pole => {
            move_to(world, thief, target, Gait::Leap);
            if is_upgraded {
                daze_within(world, Tiles::around(thief.tile) | Tiles::around(target));
            }
        }
        Tool::Flash => flash(world, thief.tile, is_upgraded),
        Tool::Bellows => use_bellows(world, thief.tile, direction, is_upgraded),
        Tool::Tripod => {
            let lamp = spawn_own_light(world, Kind::TRIPOD, thief.tile);
            if is_upgraded {
                let turns = flame_turns(world, SPARE_LAMP_TURNS);
                world.commands().insert(lamp.entity, Lifetime(turns));
            } else {
                world.switch::<Light>(thief, false);
            }
        }
        Tool::Plunger => {
            for charge in charges_in_sight(world) {
                explode(world, charge.entity);
            }
            if is_upgraded {
                world.kit_mut().add_charge();
            }
        }
        Tool::Mirror => drop(spawn(world, Kind::PANE, target)),
    }
}

fn daze_within(world: &mut World, area: Tiles) {
    let caught = Vec::from_iter(world.actors_with::<Mind>().filter(|who| area.contains(who.tile)));
    caught.into_iter().for_each(|who| daze(world, who));
}

/// Returns the first body along a line, if the hook can pull it any nearer.
fn hook_target(world: &World, direction: Direction) -> Option<Actor> {
    let mut tile = world.thief().tile;
    for steps in 1..=Tool::REACH {
        tile = tile + direction;
        if !world.map().open_space.contains(tile) || world.map().doors.contains(tile) {
            break;
        }
        if let Some(body) = world.body_at(tile) {
            return (steps > 1 && can_shove(world, body, direction.turned(4))).then_some(body);
        }
    }
    None
}

fn charges_in_sight(world: &World) -> Vec<Actor> {
    let eye = world.thief().tile;
    world.actors_with::<Fuse>().filter(|charge| world.lighting().sees(eye, charge.tile)).collect()
}

fn flash(world: &mut World, from: Tile, reaches_dark: bool) {
    let lighting = *world.lighting();
    for who in world.actors_with::<Mind>().collect::<Vec<_>>() {
        if from.range_to(who.tile) <= FLASH_RANGE
            && (reaches_dark || lighting.lit.contains(who.tile))
            && lighting.sees(from, who.tile)
        {
            // Any marks stay until its turn, which it then spends on losing them.
            world.edit::<Mind>(who).is_dazed = true;
            world.send(Event::Dazed { who });
        }
    }
}

fn use_bellows(world: &mut World, from: Tile, direction: Direction, is_upgraded: bool) {
    let cone = sight::field(&world.map().stops_shots, from, BELLOWS_RANGE, Some(direction));
    let mut blown = Vec::from_iter(cone.iter().filter_map(|tile| world.body_at(tile)));
    // The farthest bodies are pushed first, to make room for the nearer ones.
    blown.sort_by_key(|it| (-from.squared_distance_to(it.tile), it.tile));
    for body in blown {
        if world.has::<Spills>(body.entity) {
            world.switch::<Light>(body, false);
        }
        shove(world, body, direction, if is_upgraded { UPGRADED_BELLOWS_PUSH } else { 1 });
    }
}
