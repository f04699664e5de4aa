//! The private parts of the rules that tests need, to set up and check a floor.

use sprightly_ecs::World;

pub use super::generate::{MAX_ATTEMPTS, SAFE_RANGES, attempts, generate_floor};
pub use super::grid::{sight, walk};
pub use super::systems::combat::movement::move_to;
pub use super::systems::environment::blasts::Blast;
pub use super::systems::player::objectives::open_stair;
pub use super::systems::player::rewards::{open_chest, receive};
pub use super::world::access::Access;
pub use super::world::resources::Progress;
pub use super::world::validate;
use super::{Dungeon, Run};

impl Dungeon {
    pub fn world(&self) -> &World {
        &self.world
    }
}

impl Run {
    pub fn dungeon_mut(&mut self) -> &mut Dungeon {
        &mut self.dungeon
    }

    pub fn world_mut(&mut self) -> &mut World {
        &mut self.dungeon.world
    }
}
