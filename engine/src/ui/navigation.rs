//! Finds the widget that a key moves the focus to.

use glam::Vec2;

use super::layout::{Layout, PlacedWidget};
use crate::math::Rect;

/// Distance across the direction of movement counts this many times as much as distance along it.
const SIDEWAYS_COST: f32 = 4.0;

/// The nearest widget in `direction`. With none, Up and Down wrap round to the pane's other end.
pub(super) fn neighbour<'a>(
    layout: &'a Layout,
    from: &PlacedWidget,
    direction: Vec2,
) -> Option<&'a PlacedWidget> {
    let others = layout.focusable().filter(|other| other.id != from.id);
    let cheapest = |widgets: &mut dyn Iterator<Item = &'a PlacedWidget>| {
        widgets.min_by(|a, b| {
            cost(from.area, a.area, direction).total_cmp(&cost(from.area, b.area, direction))
        })
    };
    let ahead = others.clone().filter(|other| gap(from.area, other.area, direction) > -1.0);
    // Rows scrolled out of view overlap whatever is next to their list, so they come last.
    let beside = |other: &&PlacedWidget| other.list == from.list;
    let in_view = |other: &&PlacedWidget| !other.visible().is_empty();
    let in_list =
        |other: &&PlacedWidget| other.list.is_some_and(|it| it != from.pane) && beside(other);
    let is_in_line = |other: &&PlacedWidget| {
        direction.y != 0.0 || sideways(from.area, other.area, direction) == 0.0
    };
    cheapest(&mut ahead.clone().filter(in_list).filter(is_in_line))
        .or_else(|| cheapest(&mut ahead.clone().filter(|it| beside(it) || in_view(it))))
        .or_else(|| cheapest(&mut ahead.clone()))
        .or_else(|| {
            cheapest(&mut others.filter(|other| direction.y != 0.0 && other.pane == from.pane))
        })
}

/// The next or previous widget in the order that they were added, wrapping at the ends.
pub(super) fn in_order<'a>(
    layout: &'a Layout,
    from: &PlacedWidget,
    is_back: bool,
) -> Option<&'a PlacedWidget> {
    fn after<'a>(
        widgets: impl Iterator<Item = &'a PlacedWidget> + Clone,
        from: &PlacedWidget,
    ) -> Option<&'a PlacedWidget> {
        widgets.clone().skip_while(|widget| widget.id != from.id).skip(1).chain(widgets).next()
    }
    if is_back { after(layout.focusable().rev(), from) } else { after(layout.focusable(), from) }
}

/// The space between two rectangles along `direction`. It is negative unless `to` is wholly ahead.
fn gap(from: Rect, to: Rect, direction: Vec2) -> f32 {
    to.min.dot(direction).min(to.max.dot(direction))
        - from.min.dot(direction).max(from.max.dot(direction))
}

fn sideways(from: Rect, to: Rect, direction: Vec2) -> f32 {
    gap(from, to, direction.perp()).max(gap(from, to, -direction.perp())).max(0.0)
}

fn cost(from: Rect, to: Rect, direction: Vec2) -> f32 {
    gap(from, to, direction) + SIDEWAYS_COST * sideways(from, to, direction)
}
