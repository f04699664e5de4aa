//! The only use of chance: choosing the creatures and where they start.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::Tile;
use super::path::Routes;
use crate::content::{Kind, Room};

/// Leaves time to read the sign.
const MIN_STEPS_FROM_START: u32 = 9;
const MIN_STEPS_APART: i32 = 3;

pub(super) fn creatures(room: &Room, seed: u64) -> Vec<(Kind, Tile)> {
    // PCG's stream is fixed by its definition, so a seed gives the same run in every version.
    let mut random = Pcg32::new(seed, 0);
    let mut below = |limit: usize| ((u64::from(random.next_u32()) * limit as u64) >> 32) as usize;
    let routes = Routes::to(&room.map, room.start, &[]);
    let mut places: Vec<Tile> =
        room.map.tiles().filter(|&tile| routes.cost(tile) >= Some(MIN_STEPS_FROM_START)).collect();
    let pick = |kinds: &Vec<Kind>| {
        let tile = *places.get(below(places.len()))?;
        places.retain(|other| other.steps_to(tile) >= MIN_STEPS_APART);
        Some((kinds[below(kinds.len())], tile))
    };
    room.creatures.iter().filter_map(pick).collect()
}
