//! Lands the attacks that creatures marked on the previous turn.

use super::damage::{hurt, kill};
use super::movement::{drag, move_to, step};
use super::threats::{blade_damage, blade_tiles, follows, ram_path, shot_damage, shot_path};
use crate::rules::prelude::*;
use crate::rules::systems::creatures::awareness::{daze, make_noise};
use crate::rules::systems::creatures::pathing::Obstacles;
use crate::rules::systems::environment::blasts::smash;
use crate::rules::systems::environment::fire::ignite;
use crate::rules::world::spawn::spawn;
use crate::rules::{Missile, Tool};

pub fn resolve(world: &mut World, who: Actor, obstacles: &Obstacles) {
    let marks = world.mind(who).marks;
    world.edit::<Mind>(who).marks = [None; 2];
    // A shot is resolved before a blade, because the blade's step would move the shot's target.
    let marks = if matches!(marks[0], Some(Mark::Blade(_))) { [marks[1], marks[0]] } else { marks };
    for mark in marks.into_iter().flatten() {
        let Some(who) = world.actor(who.entity) else { return };
        let follows = follows(world, who, mark);
        match mark {
            Mark::Blade(direction) if follows => lunge(world, who, direction, obstacles),
            Mark::Blade(direction) => swing(world, who, direction, false),
            Mark::Shot(_) if follows => shoot(world, who, world.thief().tile, true),
            Mark::Shot(offset) => shoot(world, who, who.tile + offset, false),
            Mark::Lob(offset) => lob(world, who, who.tile + offset),
            Mark::Ram(direction) => ram(world, who, direction),
            Mark::Burst => {
                kill(world, who, Cause::Fire);
                ignite(world, Tiles::around(who.tile));
            }
            Mark::Cry(turns) => cry(world, who, turns),
        }
    }
}

/// Swings at the thief, after one step if needed, or at the marked tile if that cannot reach.
fn lunge(world: &mut World, mut who: Actor, marked: Direction, obstacles: &Obstacles) {
    let (map, thief) = (world.map(), world.thief().tile);
    if map.reach(who.tile, thief).is_none() && world.has::<Pace>(who.entity) {
        let free = obstacles.passable(world, who) - *world.bodies();
        let steps = (map.beside(who.tile) & map.beside(thief) & free).iter();
        let best = steps.min_by_key(|&tile| (world.is_lit(tile), tile.squared_distance_to(thief)));
        if let Some(direction) = best.and_then(|tile| who.tile.toward(tile)) {
            who = step(world, who, direction);
        }
    }
    swing(world, who, world.map().reach(who.tile, thief).unwrap_or(marked), true);
}

fn swing(world: &mut World, who: Actor, direction: Direction, follows: bool) {
    let damage = blade_damage(world, who, follows);
    world.send(Event::Swung { who, direction });
    let tiles = blade_tiles(world, who, direction);
    let victims: Vec<_> = tiles.filter_map(|tile| world.body_at(tile)).collect();
    if victims.is_empty() {
        world.send(Event::Missed { who });
        if !follows && world.kit().has(Relic::Cape) {
            daze(world, who);
        }
    }
    for victim in victims {
        hurt(world, victim, damage, Cause::Attack(who));
    }
}

fn shoot(world: &mut World, who: Actor, target: Tile, follows: bool) {
    let Ok(&shot) = world.get::<Shot>(who.entity) else { return };
    let victim = shot_path(world, who.tile, target).find_map(|tile| world.body_at(tile));
    let end = victim.map(|it| it.tile).or_else(|| shot_path(world, who.tile, target).last());
    let missile = if shot.glow > 0 { Missile::Glob } else { Missile::Bolt };
    world.send(Event::Shot { who, to: end.unwrap_or(who.tile), missile });
    let Some(victim) = victim else { return world.send(Event::Missed { who }) };

    let is_braced = world.is_thief(victim)
        && *world.resource::<Command>() == Command::Wait
        && world.is_lit(victim.tile);
    let is_mirror = world.has::<Reflects>(victim.entity) && world.kit().is_upgraded(Tool::Mirror);
    if is_mirror || is_braced && world.kit_mut().spend(Relic::Buckler) {
        world.send(Event::Shot { who: victim, to: who.tile, missile: Missile::Bolt });
        return hurt(world, who, shot.damage.max(1), Cause::Attack(world.thief()));
    }
    hurt(world, victim, shot_damage(world, who, follows), Cause::Attack(who));
    if shot.glow > 0 && world.has::<Health>(victim.entity) {
        // The glow gets one extra turn, because it counts down before it first gives light.
        world.commands().insert(victim.entity, Glowing(shot.glow + 1));
        world.send(Event::MadeToGlow { who: victim });
    }
    if shot.drags && world.contains(victim.entity) {
        drag(world, victim, who.tile);
    }
}

fn lob(world: &mut World, who: Actor, target: Tile) {
    let map = world.map();
    let can_land = (map.ground - map.water - *world.bodies()).contains(target);
    let kind = world.get::<Lob>(who.entity).map_or(Kind::CHARGE, |lob| lob.kind);
    world.send(Event::Shot { who, to: target, missile: Missile::Thrown(kind) });
    if can_land {
        spawn(world, kind, target);
    } else {
        world.send(Event::Missed { who });
    }
}

fn ram(world: &mut World, mut who: Actor, direction: Direction) {
    let damage = world.get::<Ram>(who.entity).map_or(0, |ram| ram.damage);
    let path: Tiles = ram_path(world, who, direction).collect();
    let open = ram_path(world, who, direction).take_while(|&it| !world.bodies().contains(it));
    if let Some(end) = open.last() {
        who = move_to(world, who, end, Gait::Slide);
    }
    let ahead = who.tile + direction;
    world.send(Event::Swung { who, direction });
    let can_hit = path.contains(ahead);
    match world.body_at(ahead) {
        Some(victim) if can_hit => hurt(world, victim, damage, Cause::Attack(who)),
        _ => smash(world, ahead),
    }
}

fn cry(world: &mut World, who: Actor, turns: u8) {
    if turns > 1 {
        world.edit::<Mind>(who).marks[0] = Some(Mark::Cry(turns - 1));
    } else if let Some(Cry { noise, .. }) = world.enabled(who) {
        world.send(Event::Cried { who });
        make_noise(world, who.tile, noise);
    }
}
