//! Builds the shapes that cast shadows on the board.

use sprightly::prelude::*;

use crate::rules::components::Trait;
use crate::rules::{Actor, Dungeon, HEIGHT, Map, Terrain, Tile, Tiles, WIDTH, components};
use crate::view::{BOARD_AREA, Visible, center};

/// The shadows of walls, doors, screens and props. They are cached, as few turns change them.
#[derive(Clone)]
pub struct Walls {
    opaque: Tiles,
    props: Tiles,
    shadows: Shadows,
}

impl Walls {
    pub fn of(map: &Map, visible: &Visible, before: Option<&Self>) -> Self {
        let screens = visible.objects.iter().filter(|it| it.has(Trait::Opaque));
        let opaque = map.opaque | screens.map(|it| it.actor.tile).collect();
        let blocked = (map.open_space - map.ground).iter();
        let props = blocked.filter(|&tile| matches!(map.terrain(tile), Terrain::Prop(_))).collect();
        if let Some(same) = before.filter(|it| it.opaque == opaque && it.props == props) {
            return same.clone();
        }
        let walls = Shadows::new().grid(BOARD_AREA, WIDTH as u32, HEIGHT as u32, |x, y| {
            opaque.contains(Tile { x: x as i32, y: y as i32 })
        });
        Self { opaque, props, shadows: props.iter().fold(walls, with_body_shadow) }
    }

    /// Returns these shadows plus those of the visible creatures that carry no light.
    pub fn with_bodies(&self, dungeon: &Dungeon, visible: &Visible) -> Shadows {
        let bodies = visible.creatures.iter().map(|body| body.actor);
        let is_lampless = |&who: &Actor| dungeon.enabled::<components::Light>(who).is_none();
        bodies.filter(is_lampless).map(|who| who.tile).fold(self.shadows.clone(), with_body_shadow)
    }
}

fn with_body_shadow(shadows: Shadows, tile: Tile) -> Shadows {
    shadows.rect(Rect::from_center(center(tile) + vec2(0.0, 3.0), vec2(8.0, 6.0)))
}
