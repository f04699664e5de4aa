//! Draws hints on the board: cones of sight, patrols, pending blasts and the bearers of lights.

use sprightly::prelude::*;

use super::outline::draw_dotted;
use crate::rules::components::{Awareness, Lob, Mark, Patrol, Trait};
use crate::rules::{Dungeon, Kind, Tile, Tiles};
use crate::view::palette::{FLAME, INK, RIM, TEXT};
use crate::view::{Art, GROUND, Visible, center, tile_area};

const CONE: Color = Color::hex(0x6f8cff);
/// A stronger tint would make dark ground and lit ground look like each other.
const CONE_OPACITY: f32 = 0.15;

pub fn draw_cones(
    list: &mut DrawList,
    art: &Art,
    dungeon: &Dungeon,
    visible: &Visible,
    cursor: Option<Tile>,
) {
    list.set_layer(GROUND);
    let is_one_examined = visible.cones.iter().any(|cone| cursor == Some(cone.who.tile));
    let (mut tinted, mut eyes) = (Tiles::NONE, Tiles::NONE);
    for cone in
        visible.cones.iter().filter(|cone| !is_one_examined || cursor == Some(cone.who.tile))
    {
        tinted |= cone.tiles;
        eyes |= cone.exposed;
    }
    // One line round them all, since a line for each would cross the others.
    draw_dotted(list, art, tinted, dungeon.map().walls, TEXT.faded(0.7));
    for tile in tinted.iter() {
        list.draw(tile_area(tile).filled(CONE).opacity(CONE_OPACITY));
    }
    // Eyes would fill the floor, so they mark only the thief's next step, unless one is examined.
    let shown =
        if is_one_examined { Tiles::BOARD } else { dungeon.map().beside(visible.thief.actor.tile) };
    for tile in ((eyes & shown) - dungeon.occupied()).iter() {
        list.draw(Sprite::new(art.marks.eye, center(tile) + 0.5).opacity(0.7));
    }
}

/// Marks the way and both ends of the patrol of the examined creature, and of the Keeper.
pub fn draw_patrols(
    list: &mut DrawList,
    art: &Art,
    dungeon: &Dungeon,
    visible: &Visible,
    cursor: Option<Tile>,
) {
    list.set_layer(GROUND);
    for body in &visible.creatures {
        let is_walking = body.mind.awareness == Awareness::Calm && !body.has(Trait::Asleep);
        if is_walking
            && (cursor == Some(body.actor.tile) || body.has(Trait::HoldsKey))
            && let Some(Patrol { next, after, .. }) = dungeon.enabled(body.actor)
        {
            draw_dotted(list, art, Tiles::from_iter([next, after]), Tiles::NONE, RIM);
            for tile in dungeon.walk_between(body.actor.tile, next) {
                list.draw(Sprite::new(Image::WHITE, center(tile)).size(4.0, 4.0).tint(INK));
                list.draw(Sprite::new(Image::WHITE, center(tile)).size(2.0, 2.0).tint(RIM));
            }
        }
    }
}

pub fn draw_blasts(list: &mut DrawList, art: &Art, visible: &Visible) {
    list.set_layer(GROUND);
    for &(turns, area) in &visible.blasts {
        let opacity = if turns > 1 { 0.45 } else { 0.85 };
        for tile in area.iter() {
            list.draw(Sprite::new(art.marks.blast, center(tile)).opacity(opacity));
        }
    }
}

/// Shows what is about to be thrown, where it will land. That does not hurt, so it has no hatching.
pub fn draw_throws(list: &mut DrawList, art: &Art, dungeon: &Dungeon, visible: &Visible) {
    list.set_layer(GROUND);
    for threat in visible.threats.iter().filter(|it| matches!(it.mark, Mark::Lob(_))) {
        let kind = dungeon.enabled(threat.who).map_or(Kind::CHARGE, |lob: Lob| lob.kind);
        draw_dotted(list, art, threat.tiles, Tiles::NONE, FLAME);
        for tile in threat.tiles.iter() {
            list.draw(Sprite::new(art.poses(kind).portrait(), center(tile)).opacity(0.6));
        }
    }
}

pub fn draw_bearers(list: &mut DrawList, art: &Art, visible: &Visible) {
    list.set_layer(GROUND);
    for tile in visible.bearers.iter() {
        list.draw(Sprite::new(art.marks.bearer, center(tile)).opacity(0.8));
    }
}
