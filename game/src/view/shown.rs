use sprightly::Color;

use super::palette::{DARK, DARK_BODY, UNSEEN_DARK, UNSEEN_LIT, WALL_TOP};
use crate::rules::{Actor, Body, Direction, Dungeon, Threat, Tile, Tiles};

/// What the player knows of a floor. It is worked out after each command, and not every frame.
pub struct Shown {
    pub thief: Body,
    /// In acting order.
    pub creatures: Vec<Body>,
    pub objects: Vec<Body>,
    pub threats: Vec<Threat>,
    /// Out of sight, this leaves out the lamps of unseen creatures.
    pub lit: Tiles,
    pub in_sight: Tiles,
    /// Where each creature that is not alert would notice a lit thief.
    pub cones: Vec<(Actor, Tiles)>,
    pub fire: Tiles,
    walls: Tiles,
}

impl Shown {
    pub fn of(dungeon: &Dungeon) -> Self {
        let (known, in_sight) = (dungeon.as_known(), dungeon.sight());
        let mut creatures = dungeon.acting_order();
        creatures.retain(|body| dungeon.is_shown(body.actor));
        let unaware = creatures.iter().filter(|body| !body.mind.is_alert() && !body.is_stone);
        Self {
            thief: dungeon.body(dungeon.thief()),
            objects: dungeon.objects().collect(),
            threats: dungeon.threats().collect(),
            lit: (dungeon.lighting().lit & in_sight) | (known.lighting().lit - in_sight),
            in_sight,
            cones: unaware.map(|body| (body.actor, dungeon.watched_by(body.actor))).collect(),
            fire: dungeon.fire(),
            walls: dungeon.map().walls,
            creatures,
        }
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        [&self.thief].into_iter().chain(&self.creatures).chain(&self.objects)
    }

    /// The tint of the ground. A wall's face takes the light of the floor beneath it.
    pub fn shade(&self, tile: Tile) -> Color {
        let is_wall = self.walls.contains(tile);
        let source = if is_wall { tile + Direction::South } else { tile };
        match (self.lit.contains(source), self.in_sight.contains(source)) {
            (true, true) => Color::WHITE,
            (true, false) => UNSEEN_LIT,
            (false, _) if is_wall => WALL_TOP,
            (false, true) => DARK,
            (false, false) => UNSEEN_DARK,
        }
    }

    /// The tint of what stands on a tile, which must stay easy to make out in the dark.
    pub fn body_shade(&self, tile: Tile) -> Color {
        if self.lit.contains(tile) { Color::WHITE } else { DARK_BODY }
    }
}
