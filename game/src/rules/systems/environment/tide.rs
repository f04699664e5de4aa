//! The tide: water that spreads from the entrance and hurts the thief, so no floor lasts for ever.

use serde::{Deserialize, Serialize};
use sprightly_ecs::{Action, Delay};

use crate::rules::prelude::*;
use crate::rules::systems::combat::damage::hurt;

const TURNS_PER_STEP: u64 = 2;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tide(pub Tiles);

#[derive(Clone, Serialize, Deserialize)]
pub struct TideSpreads;

impl Action for TideSpreads {
    fn run(self, world: &mut World, _name: &str) {
        let Tide(mut water) = *world.resource();
        if water.is_empty() {
            water = world.level().entrance;
            world.send(Event::TideRose);
        } else {
            water = water.grown() - world.map().walls;
        }
        world.resource_mut::<Tide>().0 = water;
        world.schedule("tide", Delay::Turns(TURNS_PER_STEP), Self);
    }
}

pub fn tide_drowns(world: &mut World) {
    let thief = world.thief();
    if world.resource::<Tide>().0.contains(thief.tile) {
        hurt(world, thief, 1, Cause::Tide);
    }
}
