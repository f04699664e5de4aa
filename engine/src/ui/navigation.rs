//! Finds the widget that a key moves the focus to.

use glam::Vec2;

use super::layout::{Layout, Node};
use crate::math::Rect;

/// Distance across the direction of movement counts this many times as much as distance along it.
const SIDEWAYS_COST: f32 = 4.0;

/// The nearest widget in `direction`. With none, Up and Down wrap round to the pane's other end.
pub(super) fn neighbour<'a>(layout: &'a Layout, from: &Node, direction: Vec2) -> Option<&'a Node> {
    let along = |to: &Node| gap(from.area, to.area, direction);
    let across = |to: &Node| {
        let [left, right] =
            [direction.perp(), -direction.perp()].map(|side| gap(from.area, to.area, side));
        left.max(right).max(0.0)
    };
    let cost = |to: &Node| along(to) + SIDEWAYS_COST * across(to);
    let nearest = |is_candidate: &dyn Fn(&Node) -> bool| {
        let candidates = layout.focusable().filter(|to| to.id != from.id && is_candidate(to));
        candidates.min_by(|a, b| cost(a).total_cmp(&cost(b)))
    };
    let is_ahead = |to: &Node| along(to) > -1.0;
    let is_in_line = |to: &Node| direction.y != 0.0 || across(to) == 0.0;
    // A pane's own scroller has the pane's id, and does not count as a list here.
    let is_in_list = from.list.is_some_and(|list| list != from.pane);
    // Prefer the same list, then anything in view, then rows that are scrolled out of other lists.
    nearest(&|to| is_in_list && is_ahead(to) && to.list == from.list && is_in_line(to))
        .or_else(|| {
            nearest(&|to| is_ahead(to) && (to.list == from.list || !to.visible().is_empty()))
        })
        .or_else(|| nearest(&is_ahead))
        .or_else(|| nearest(&|to| direction.y != 0.0 && to.pane == from.pane))
}

/// The next or previous widget in the order that they were added, wrapping at the ends.
pub(super) fn in_order<'a>(layout: &'a Layout, from: &Node, is_back: bool) -> Option<&'a Node> {
    fn after<'a>(widgets: impl Iterator<Item = &'a Node> + Clone, from: &Node) -> Option<&'a Node> {
        widgets.clone().skip_while(|widget| widget.id != from.id).skip(1).chain(widgets).next()
    }
    if is_back { after(layout.focusable().rev(), from) } else { after(layout.focusable(), from) }
}

/// The space between two rectangles along `direction`. It is negative unless `to` is wholly ahead.
fn gap(from: Rect, to: Rect, direction: Vec2) -> f32 {
    to.min.dot(direction).min(to.max.dot(direction))
        - from.min.dot(direction).max(from.max.dot(direction))
}
