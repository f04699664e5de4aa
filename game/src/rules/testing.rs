//! The private parts of the rules that tests need, to set up and check a floor.

use sprightly_ecs::World;

pub use super::generate::{MAX_ATTEMPTS, TOUR, generate_floor, tour, try_floor};
pub use super::grid::{sight, walk};
pub use super::systems::environment::blasts::Blast;
pub use super::systems::player::rewards::receive;
pub use super::world::access::Access;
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
