//! The private parts of the rules that `scenarios/` needs to set up and check a floor.

pub use super::generate::{TOUR, generate_floor, tour};
pub use super::grid::{sight, walk};
pub use super::systems::player::beacons::receive;
pub use super::world::access::Access;
pub use super::world::validate;
