//! Which widget the focus goes to.

use glam::Vec2;

use super::layout::{Layout, Spot};
use crate::math::Rect;

/// A step sideways counts as this many along the way that was asked for.
const SIDEWAYS_COST: f32 = 4.0;

/// The nearest widget that way, or the furthest the other way if it is up or down and there is none.
pub(super) fn neighbour<'a>(layout: &'a Layout, from: &Spot, way: Vec2) -> Option<&'a Spot> {
    let others = layout.focusable().filter(|other| other.id != from.id);
    let cheapest = |spots: &mut dyn Iterator<Item = &'a Spot>| {
        spots.min_by(|a, b| cost(from.area, a.area, way).total_cmp(&cost(from.area, b.area, way)))
    };
    let ahead = others.clone().filter(|other| gap(from.area, other.area, way) > -1.0);
    // Rows that are scrolled away lie over whatever is beside their list.
    let beside = |other: &&Spot| other.list == from.list;
    let in_view = |other: &&Spot| !other.visible().is_empty();
    let in_list = |other: &&Spot| other.list.is_some_and(|it| it != from.pane) && beside(other);
    let is_in_line = |other: &&Spot| way.y != 0.0 || sideways(from.area, other.area, way) == 0.0;
    cheapest(&mut ahead.clone().filter(in_list).filter(is_in_line))
        .or_else(|| cheapest(&mut ahead.clone().filter(|it| beside(it) || in_view(it))))
        .or_else(|| cheapest(&mut ahead.clone()))
        .or_else(|| cheapest(&mut others.filter(|other| way.y != 0.0 && other.pane == from.pane)))
}

/// The next widget in the order they were made, or the previous, round and round.
pub(super) fn in_order<'a>(layout: &'a Layout, from: &Spot, is_back: bool) -> Option<&'a Spot> {
    fn after<'a>(spots: impl Iterator<Item = &'a Spot> + Clone, from: &Spot) -> Option<&'a Spot> {
        spots.clone().skip_while(|spot| spot.id != from.id).skip(1).chain(spots).next()
    }
    if is_back { after(layout.focusable().rev(), from) } else { after(layout.focusable(), from) }
}

/// From one's leading edge to the other's near edge. It is negative unless the other is ahead.
fn gap(from: Rect, to: Rect, way: Vec2) -> f32 {
    to.min.dot(way).min(to.max.dot(way)) - from.min.dot(way).max(from.max.dot(way))
}

fn sideways(from: Rect, to: Rect, way: Vec2) -> f32 {
    gap(from, to, way.perp()).max(gap(from, to, -way.perp())).max(0.0)
}

fn cost(from: Rect, to: Rect, way: Vec2) -> f32 {
    gap(from, to, way) + SIDEWAYS_COST * sideways(from, to, way)
}
