//! The thief's melee attack.

use crate::rules::prelude::*;
use crate::rules::systems::combat::damage::hurt;
use crate::rules::systems::combat::movement::{can_shove, shove};
use crate::rules::systems::creatures::awareness::{STRIKE_NOISE, alert, make_noise};
use crate::rules::systems::environment::fire::ignite;
use crate::rules::world::spawn::despawn;

const DAMAGE: u8 = 1;
const BLOCKED_DAMAGE: u8 = 2;
const AMBUSH_DAMAGE: u8 = 3;

pub fn strike(world: &mut World, victim: Actor, direction: Direction) {
    let thief = world.thief();
    world.send(Event::Swung { who: thief, direction });
    let burns = world.kit().has(Relic::Glass) && world.is_lit(victim.tile);
    let is_parried = world.has::<Shielded>(victim.entity)
        && world.facing(victim).faces(thief.tile - victim.tile);
    let is_ambush = !is_parried && !world.mind(victim).is_alert() && !world.is_stone(victim);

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
        make_noise(world, thief.tile, STRIKE_NOISE);
    }
}

fn push_tiles(world: &World) -> i32 {
    if world.kit().has(Relic::Shoulder) { 2 } else { 1 }
}

fn ambush(world: &mut World, victim: Actor) {
    hurt(world, victim, AMBUSH_DAMAGE, Cause::Attack(world.thief()));
    let is_dead = !world.contains(victim.entity);
    let kit = world.kit_mut();
    let spent = kit.slots.iter().position(|slot| slot.is_some_and(|slot| !slot.is_ready));
    if let Some(index) = spent
        && is_dead
        && kit.spend(Relic::Purse)
        && let Some(slot) = &mut kit.slots[index]
    {
        slot.is_ready = true;
    }
}

fn strike_and_push(world: &mut World, victim: Actor, direction: Direction) {
    let cause = Cause::Attack(world.thief());
    if can_shove(world, victim, direction) {
        hurt(world, victim, DAMAGE, cause);
        shove(world, victim, direction, push_tiles(world));
        return;
    }
    hurt(world, victim, BLOCKED_DAMAGE, cause);
    if world.kit().has(Relic::Shoulder)
        && let Some(blocker) = world.body_at(victim.tile + direction)
    {
        hurt(world, blocker, DAMAGE, cause);
    }
}

fn strike_object(world: &mut World, object: Actor, direction: Direction) {
    if can_shove(world, object, direction) {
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
