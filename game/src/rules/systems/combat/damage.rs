//! Damage, healing and death.

use crate::rules::prelude::*;
use crate::rules::systems::creatures::bosses::summon;
use crate::rules::systems::player::lantern::scatter_sparks;
use crate::rules::systems::player::objectives::keeper_falls;
use crate::rules::world::spawn::despawn;

fn is_immune(world: &World, who: Actor, cause: Cause) -> bool {
    let entity = who.entity;
    if world.is_stone(who) {
        return cause != Cause::Blast;
    }
    world.has::<Hardened>(entity)
        || world.has::<Invulnerable>(entity)
        || world.has::<Ghostly>(entity) && world.is_lit(who.tile) && cause != Cause::Blast
        || world.has::<Dazzling>(entity) && world.is_lit(world.thief().tile)
}

/// Does nothing to an object, or to an entity that is already gone.
pub fn hurt(world: &mut World, who: Actor, damage: u8, cause: Cause) {
    let Some(Health { current: before, .. }) = world.enabled(who) else { return };
    if damage == 0 || before == 0 {
        return;
    }
    let is_lit_target =
        world.is_thief(who) && matches!(cause, Cause::Attack(_)) && world.is_lit(who.tile);
    if is_immune(world, who, cause) || is_lit_target && world.kit_mut().spend(Relic::Mail) {
        world.send(Event::Unharmed { who });
        return;
    }
    let after = before.saturating_sub(damage);
    world.edit::<Health>(who).current = after;
    world.send(Event::Hurt { who, damage: before - after, cause });
    summon(world, who, after..before);
    if after == 0 {
        kill(world, who, cause);
    }
}

pub fn kill(world: &mut World, who: Actor, cause: Cause) {
    world.send(Event::Died { who, cause });
    if world.is_thief(who) {
        *world.resource_mut() = Some(Ending::Died(cause));
        return;
    }
    let had_key = world.has::<HoldsKey>(who.entity);
    let sparks = world.kit().has(Relic::Candle) && world.is_creature(who) && cause != Cause::Fall;
    despawn(world, who.entity);
    if sparks {
        scatter_sparks(world, who.tile);
    }
    if had_key {
        keeper_falls(world, who);
    }
}

pub fn heal_thief(world: &mut World, amount: u8) {
    let health = world.edit::<Health>(world.thief());
    health.current = health.current.saturating_add(amount).min(health.max);
}
