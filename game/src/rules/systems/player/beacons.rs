//! Beacons, the stair that they open, and the rewards.

use sprightly_ecs::World;

use crate::content::content;
use crate::rules::components::{Beacon, Lifetime, Light, Tame};
use crate::rules::systems::combat::damage::heal_thief;
use crate::rules::systems::creatures::awareness::{KINDLING_NOISE, make_noise};
use crate::rules::world::access::{Access, Progress};
use crate::rules::world::spawn::spawn_hunter;
use crate::rules::{Actor, Event, Item, Offer, Relic, Tile};

pub const KINDLING_TURNS: u8 = 2;
pub const BEACONS_FOR_STAIR: u8 = 2;
const BEACONS_FOR_PRIZE: u8 = 3;
const PRIZE_HEALING: u8 = 2;
/// A beacon blazes when it catches, and then sinks. A lasting blaze would be a haven from blades.
const BLAZE: Light = Light::Radius(4);
const BLAZE_TURNS: u8 = 4;
const BULLSEYE_RANGE: u8 = 5;

pub fn cold_beacon_beside(world: &World) -> Option<Actor> {
    let thief = world.thief().tile;
    world.actors_with::<Beacon>().find(|&beacon| {
        world.map().reach(thief, beacon.tile).is_some() && world.enabled::<Light>(beacon).is_none()
    })
}

/// `so_far` is the work of the actions just before this one.
pub fn tend_beacon(world: &mut World, beacon: Actor, so_far: Option<(Tile, u8)>) {
    let turns = 1 + so_far.filter(|(tile, _)| *tile == beacon.tile).map_or(0, |(_, turns)| turns);
    if turns < KINDLING_TURNS {
        world.resource_mut::<Progress>().kindling = Some((beacon.tile, turns));
        world.send(Event::Kindling { turns_left: KINDLING_TURNS - turns });
    } else {
        kindle(world, beacon);
    }
}

pub fn kindle(world: &mut World, beacon: Actor) {
    if world.enabled::<Light>(beacon).is_some() {
        return;
    }
    world.switch::<Light>(beacon, true);
    world.spawn((beacon.tile, BLAZE, Lifetime(BLAZE_TURNS)));
    world.send(Event::Kindled { tile: beacon.tile });
    make_noise(world, beacon.tile, KINDLING_NOISE);
    spawn_hunters(world, beacon.tile);
    let kit = world.kit_mut();
    kit.recharge();
    kit.force_offer();
    if kit.has(Relic::Crown)
        && let Some(moth) = spawn_hunter(world, content().bestiary.named.moth, beacon.tile)
    {
        world.commands().insert(moth.entity, Tame);
    }
    world.resource_mut::<Progress>().kindled += 1;
    match world.resource::<Progress>().kindled {
        _ if world.level().is_arena => world.kit_mut().add_charge(),
        BEACONS_FOR_STAIR => open_stair(world),
        BEACONS_FOR_PRIZE => offer_prize(world),
        _ => {}
    }
}

fn spawn_hunters(world: &mut World, beacon: Tile) {
    for index in 0..world.level().hunters.len() {
        let hunter = world.level().hunters[index];
        if hunter.beacon == beacon {
            spawn_hunter(world, hunter.kind, hunter.grate);
        }
    }
}

pub fn open_stair(world: &mut World) {
    world.resource_mut::<Progress>().is_stair_open = true;
    world.send(Event::StairOpened);
}

fn prizes(world: &World) -> impl Iterator<Item = Item> {
    world.level().prizes.iter().copied().filter(|&item| world.kit().can_take(item))
}

/// Two items, one of them a tool while a slot is empty, or else health.
fn offer_prize(world: &mut World) {
    let tool = prizes(world).find(|item| matches!(item, Item::Tool(_)));
    let first = tool.or_else(|| prizes(world).next());
    let second = prizes(world).find(|&item| Some(item) != first);
    let items = [first, second, Some(Item::Healing)];
    world.kit_mut().offer = Some(Offer { items, can_wait: false });
}

/// The first three items of a sort, if there are any.
pub fn offer_three(world: &mut World, is_wanted: fn(&Item) -> bool, can_wait: bool) {
    let items = [0, 1, 2].map(|index| prizes(world).filter(is_wanted).nth(index));
    world.kit_mut().offer = items[0].map(|_| Offer { items, can_wait });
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
        heal_thief(world, 0);
    }
    update_lantern(world);
}

pub fn update_lantern(world: &mut World) {
    if world.kit().has(Relic::Bullseye) {
        world.edit(world.thief(), |light: &mut Light| *light = Light::Beam(BULLSEYE_RANGE));
    }
}
