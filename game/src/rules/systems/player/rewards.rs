//! Offering items to the thief, and what taking one does.

use crate::rules::Offer;
use crate::rules::prelude::*;
use crate::rules::systems::combat::damage::heal_thief;

const PRIZE_HEALING: u8 = 2;
const BULLSEYE_RANGE: u8 = 5;

fn prizes(world: &World) -> impl Iterator<Item = Item> {
    world.level().prizes.iter().copied().filter(|&item| world.kit().can_take(item))
}

/// Offers two items and healing. The first item is a tool if the thief has an empty slot.
pub fn offer_prize(world: &mut World) {
    let tool = prizes(world).find(|item| matches!(item, Item::Tool(_)));
    let first = tool.or_else(|| prizes(world).next());
    let second = prizes(world).find(|&item| Some(item) != first);
    let items = [first, second, Some(Item::Healing)];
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
}

pub fn receive(world: &mut World, item: Item) {
    match item {
        Item::Tool(tool) => world.kit_mut().add_tool(tool),
        Item::Relic(relic) => world.kit_mut().add_relic(relic),
        Item::Healing => heal_thief(world, PRIZE_HEALING),
    }
    if item == Item::Relic(Relic::Cloak) {
        world.kit_mut().max_health -= 1;
        world.edit::<Health>(world.thief()).max = world.kit().max_health;
        // This lowers the current health if it is now above the maximum.
        heal_thief(world, 0);
    }
    update_lantern(world);
}

pub fn update_lantern(world: &mut World) {
    if world.kit().has(Relic::Bullseye) {
        *world.edit(world.thief()) = Light::Beam(BULLSEYE_RANGE);
    }
}
