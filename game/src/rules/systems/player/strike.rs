//! The thief's melee attack.

use super::objectives::lift_key;
use crate::rules::prelude::*;
use crate::rules::systems::combat::damage::hurt;
use crate::rules::systems::combat::movement::{can_shove, shove};
use crate::rules::systems::creatures::awareness::{STRIKE_NOISE, alert, daze, thief_noise};
use crate::rules::systems::environment::blasts::light_keg;
use crate::rules::systems::environment::fire::ignite;
use crate::rules::world::spawn::despawn;

const DAMAGE: u8 = 1;
const BLOCKED_DAMAGE: u8 = 2;
const AMBUSH_DAMAGE: u8 = 3;

pub fn strike(world: &mut World, victim: Actor, direction: Direction) {
    let (thief, mind) = (world.thief(), world.mind(victim));
    if world.has::<HoldsKey>(victim.entity) && !mind.is_alert() {
        return lift_key(world, victim);
    }
    world.send(Event::Swung { who: thief, direction });
    let burns = world.kit().has(Relic::Glass) && world.is_lit(victim.tile);
    let is_parried = world.has::<Shielded>(victim.entity)
        && world.facing(victim).faces(thief.tile - victim.tile)
        && !world.kit().has(Relic::Gauntlet);
    let is_helpless =
        mind.is_reeling && world.kit().has(Relic::Garrotte) && !world.has::<Boss>(victim.entity);
    let is_ambush = (!mind.is_alert() || is_helpless)
        && !is_parried
        && !world.is_stone(victim)
        && !world.has::<Gentle>(thief.entity);

    if !world.is_creature(victim) {
        return strike_object(world, victim, direction);
    } else if is_parried {
        world.send(Event::Unharmed { who: victim });
    } else if is_ambush {
        ambush(world, victim);
    } else {
        strike_and_push(world, victim, direction);
    }
    let survivor = world.actor(victim.entity);
    if burns && !is_parried {
        ignite(world, Tiles::of(survivor.unwrap_or(victim).tile));
    }
    if let Some(survivor) = survivor {
        alert(world, survivor);
    }
    if !is_ambush {
        thief_noise(world, STRIKE_NOISE);
    }
}

fn push_tiles(world: &World) -> i32 {
    1 + i32::from(world.kit().has(Relic::Shoulder))
}

fn ambush(world: &mut World, victim: Actor) {
    world.send(Event::Ambushed { who: victim });
    hurt(world, victim, AMBUSH_DAMAGE, Cause::Attack(world.thief()));
}

fn strike_and_push(world: &mut World, victim: Actor, direction: Direction) {
    let kit = *world.kit();
    if can_shove(world, victim, direction) {
        wound(world, victim, DAMAGE);
        shove(world, victim, direction, push_tiles(world));
        return;
    }
    wound(world, victim, BLOCKED_DAMAGE);
    if kit.has(Relic::Gauntlet) {
        daze(world, victim);
    }
    if kit.has(Relic::Shoulder)
        && let Some(blocker) = world.body_at(victim.tile + direction)
    {
        wound(world, blocker, DAMAGE);
    }
}

/// Deals a strike's damage, as the thief, the light and the difficulty change it.
fn wound(world: &mut World, victim: Actor, damage: u8) {
    let (thief, is_lit) = (world.thief(), world.is_lit(victim.tile));
    if world.has::<Gentle>(thief.entity) {
        return;
    }
    let is_unseen = is_lit && !world.is_lit(thief.tile) && world.kit().has(Relic::Stiletto);
    let is_shielded = !is_lit
        && world.difficulty().darkness_shields
        && world.has::<Blade>(victim.entity)
        && !world.has::<Ghostly>(victim.entity)
        && !world.has::<Boss>(victim.entity);
    if is_shielded {
        world.send(Event::Unharmed { who: victim });
    } else {
        hurt(world, victim, damage + u8::from(is_unseen), Cause::Attack(thief));
    }
}

fn strike_object(world: &mut World, object: Actor, direction: Direction) {
    if world.has::<Powder>(object.entity) {
        if let Some(keg) = shove(world, object, direction, push_tiles(world)) {
            light_keg(world, keg);
        }
    } else if can_shove(world, object, direction) {
        shove(world, object, direction, push_tiles(world));
    } else if world.has::<Spills>(object.entity) {
        let is_burning = world.enabled::<Light>(object).is_some();
        despawn(world, object.entity);
        if is_burning {
            // The burning coals land beside and beyond the brazier, never towards the thief.
            let spill = (-1..=1).map(|eighths| object.tile + direction.turned(eighths * 2));
            let ahead = [-1, 1].map(|eighths| object.tile + direction.turned(eighths));
            ignite(world, spill.chain(ahead).chain([object.tile]).collect());
        }
    }
}
