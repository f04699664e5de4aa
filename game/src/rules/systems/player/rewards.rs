//! Offering items to the thief, and what taking one does.

use super::lantern::update_lantern;
use crate::rules::Offer;
use crate::rules::prelude::*;
use crate::rules::systems::combat::damage::heal_thief;
use crate::rules::systems::creatures::hunters::call_hunters;
use crate::rules::world::spawn::{despawn, spawn};

const PRIZE_HEALING: u8 = 2;

fn prizes(world: &World) -> impl Iterator<Item = Item> {
    world.level().prizes.iter().copied().filter(|&item| world.kit().can_take(item))
}

/// Returns the third beacon's prize: two items and healing. The first is a tool if there is room.
pub fn prize(world: &World) -> [Option<Item>; 3] {
    let tool = prizes(world).find(|item| matches!(item, Item::Tool(_)));
    let first = tool.or_else(|| prizes(world).next());
    [first, prizes(world).find(|&item| Some(item) != first), Some(Item::Healing)]
}

pub fn open_chest(world: &mut World, chest: Actor) {
    despawn(world, chest.entity);
    spawn(world, Kind::OPEN_CHEST, chest.tile);
    world.send(Event::Opened { tile: chest.tile });
    call_hunters(world, chest.tile);
    if world.kit().has(Relic::Purse)
        && let [_, Some(item), _] = world.level().way.chest(world.kit())
    {
        receive(world, item);
        world.send(Event::Pocketed { item });
    }
    world.resource_mut::<Progress>().owes_loot = true;
    make_owed_offer(world);
}

/// Makes the next offer that the thief has earned, unless another has yet to be answered.
pub fn make_owed_offer(world: &mut World) {
    world.kit_mut().force_offer();
    if world.kit().offer.is_some() {
        return;
    }
    let progress = world.resource_mut::<Progress>();
    let items = if progress.owes_loot {
        progress.owes_loot = false;
        world.level().way.chest(world.kit())
    } else if progress.owes_prize {
        progress.owes_prize = false;
        prize(world)
    } else {
        return;
    };
    world.kit_mut().offer = Some(Offer { items, can_wait: false });
}

/// Offers the first three prizes that pass `is_wanted`. If there are none, it makes no offer.
pub fn offer_three(world: &mut World, is_wanted: fn(&Item) -> bool, can_wait: bool) {
    let items = [0, 1, 2].map(|index| prizes(world).filter(is_wanted).nth(index));
    world.kit_mut().offer = items[0].is_some().then_some(Offer { items, can_wait });
}

pub fn take(world: &mut World, index: u8) {
    let offer = world.kit_mut().offer.take();
    if let Some(item) = offer.and_then(|offer| offer.items[usize::from(index)]) {
        receive(world, item);
        world.send(Event::Took { item });
    }
    make_owed_offer(world);
}

pub fn receive(world: &mut World, item: Item) {
    match item {
        Item::Tool(tool) => world.kit_mut().add_tool(tool),
        Item::Upgrade(tool) => world.kit_mut().upgrade(tool),
        Item::Relic(relic) => world.kit_mut().add_relic(relic),
        Item::Healing => heal_thief(world, PRIZE_HEALING),
        Item::Vessel => add_heart(world),
    }
    update_lantern(world);
}

fn add_heart(world: &mut World) {
    let max = (world.kit().max_health + 1).min(Kit::MAX_HEALTH);
    world.kit_mut().max_health = max;
    world.edit::<Health>(world.thief()).max = max;
    heal_thief(world, 1);
}
