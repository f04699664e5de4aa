//! Arrows at the edge of the close view, which point to the goals and creatures beyond it.

use sprightly::prelude::*;

use super::painter::Painter;
use crate::rules::components::Trait;
use crate::rules::{Body, Tile, Tiles};
use crate::screens::layout::HINT_HEIGHT;
use crate::screens::{RunScreen, Topic};
use crate::view::palette::{DIM_TEXT, INK, SignalColors};

const SIZE: f32 = 18.0;
const ARROW: f32 = 5.0;

pub fn draw(painter: &mut Painter<'_, '_>, screen: &RunScreen) {
    let RunScreen { session, camera, .. } = screen;
    let (art, dungeon, visible) = (painter.theme.art, session.dungeon(), session.visible());
    let (map, SignalColors { safe, attack, .. }) = (painter.layout.map, painter.theme.colors());
    let track =
        Rect { max: map.max - Vec2::Y * HINT_HEIGHT, ..map }.grown(-SIZE / 2.0 - ARROW - 1.0);

    let portrait = |body: &Body| {
        let poses = art.poses_in(dungeon.biome(), body.actor.kind);
        (body.actor.tile, poses.dormant.filter(|_| body.is_cold).unwrap_or(poses.portrait()))
    };
    let goals = dungeon.objective_tiles() | dungeon.pending_beacons().collect();
    let is_goal = |body: &&Body| goals.contains(body.actor.tile) || body.has(Trait::Chest);
    let stair = (goals & dungeon.level().stair).iter().take(1).map(|tile| (tile, art.icons.stair));
    let wanted = stair.chain(visible.bodies().filter(is_goal).map(portrait)).map(|it| (it, safe));
    let others = visible
        .creatures
        .iter()
        .filter(|body| !is_goal(body) && (body.is_active() || visible.hunter().is_none()))
        .map(|it| (portrait(it), if it.is_active() { attack } else { DIM_TEXT }));

    // A marker hides no creature, no mark and no tile that the thief can step to.
    let marks: Tiles = visible.threats.iter().map(|threat| threat.tiles).collect();
    let bodies: Tiles = visible.creatures.iter().map(|body| body.actor.tile).collect();
    let kept_clear = (marks | bodies | Tiles::around(session.thief())).iter();
    let mut taken = Vec::from_iter(kept_clear.map(|tile: Tile| camera.place_of(tile)));
    for ((tile, image), color) in wanted.chain(others) {
        let (from, to) = (track.center(), camera.place_of(tile).center());
        let steps = (to - from).abs() / (track.size() / 2.0);
        let place = from + (to - from) / steps.max_element();
        let area = Rect::from_center(place.round(), Vec2::splat(SIZE));
        if map.contains(to) || taken.iter().any(|other| other.overlaps(area)) {
            continue;
        }
        taken.push(area);
        let (middle, along) = (area.center(), (to - from).normalize());
        let (base, side) = (middle + along * (SIZE / 2.0 - 1.0), along.perp() * ARROW);
        painter.draw(
            Shape::triangle(base + side, base - side, base + along * (ARROW + 1.5)).filled(color),
        );
        painter.draw(Shape::circle(middle, SIZE / 2.0).filled(INK).outlined(color, 1.0));
        painter.draw(Sprite::new(image, middle).size(14.0, 14.0));
        painter.hotspots.push((area, Topic::Marker(tile)));
    }
}
