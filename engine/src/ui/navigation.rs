//! Finds the widget that a key moves the focus to.

use std::cmp::Ordering;

use glam::Vec2;

use super::layout::{Id, Layout, Node};
use crate::math::Rect;

/// Distance across the direction of movement counts this many times as much as distance along it.
const SIDEWAYS_COST: f32 = 4.0;

/// Asks a long list to focus the first focusable widget from row `start` on. The rows there may not
/// have been laid out, so the list does the search.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seek {
    pub list: Id,
    pub start: usize,
    pub is_forward: bool,
    /// Within a row, take the widget nearest to this x in the pane. Otherwise take the first.
    pub x: Option<f32>,
}

impl Seek {
    /// Searches forwards from the first row, or backwards from the last.
    pub fn from_end(list: Id, is_forward: bool) -> Self {
        Self { list, start: if is_forward { 0 } else { usize::MAX }, is_forward, x: None }
    }
}

/// Where a key takes the focus.
pub(super) enum Move<'a> {
    To(&'a Node),
    Seek(Seek),
}

/// The move for an arrow key.
pub(super) fn towards<'a>(layout: &'a Layout, from: &'a Node, direction: Vec2) -> Move<'a> {
    let to = neighbour(layout, from, direction).unwrap_or(from);
    if direction.y == 0.0 {
        return Move::To(to);
    }
    let wraps = gap(from.area, to.area, direction) <= -1.0;
    let (is_forward, x) = (direction.y > 0.0, Some(layout.x_in_pane(from)));
    let seek = seek_onwards(layout, from, (!wraps).then_some(to), is_forward)
        .or_else(|| to.row.filter(|_| wraps).map(|row| Seek::from_end(row.list, is_forward)));
    seek.map_or(Move::To(to), |seek| Move::Seek(Seek { x, ..seek }))
}

/// Where Up or Down goes if `from` has been scrolled out of view: to the last or the first of the
/// rows that its list shows.
pub(super) fn back_in_view<'a>(
    layout: &'a Layout,
    from: &Node,
    direction: Vec2,
) -> Option<&'a Node> {
    if direction.y == 0.0 || !from.visible().is_empty() {
        return None;
    }
    let shown = layout.focusable().filter(|to| to.list == from.list && !to.visible().is_empty());
    let rank = |to: &Node| {
        let across = (to.area.center().x - from.area.center().x).abs();
        (to.visible() != to.area, to.area.min.y * direction.y, across)
    };
    shown.min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(Ordering::Equal))
}

/// The move for Tab. It leaves a long list at the end of a row, if there is anywhere else to go.
pub(super) fn next<'a>(layout: &'a Layout, from: &'a Node, is_forward: bool) -> Move<'a> {
    let Some(row) = from.row else {
        return Move::To(in_order(layout.focusable(), from, is_forward).unwrap_or(from));
    };
    let is_in_list = |to: &Node| to.row.is_some_and(|other| other.list == row.list);
    if layout.focusable().any(|to| !is_in_list(to)) {
        let is_in_row = |to: &Node| to.row.is_some_and(|other| other.index == row.index);
        let stops = layout.focusable().filter(|to| !is_in_list(to) || is_in_row(to));
        return Move::To(in_order(stops, from, is_forward).unwrap_or(from));
    }
    let to = in_order(layout.focusable(), from, is_forward).unwrap_or(from);
    let wraps =
        to.id == from.id || (layout.index_of(to.id) > layout.index_of(from.id)) != is_forward;
    let seek = seek_onwards(layout, from, (!wraps).then_some(to), is_forward)
        .or_else(|| wraps.then(|| Seek::from_end(row.list, is_forward)));
    seek.map_or(Move::To(to), Move::Seek)
}

/// A search from the row after `from`, if going `to` would skip rows that are not laid out.
fn seek_onwards(layout: &Layout, from: &Node, to: Option<&Node>, is_forward: bool) -> Option<Seek> {
    let row = from.row?;
    let list = layout.long_lists.get(&row.list)?;
    let laid_out =
        if list.rows.contains(&row.index) { list.rows.clone() } else { row.index..row.index + 1 };
    let to = to.and_then(|to| to.row);
    let stays = to.is_some_and(|to| to.list == row.list && laid_out.contains(&to.index));
    let has_more = if is_forward { laid_out.end < list.count } else { laid_out.start > 0 };
    if stays || !has_more {
        return None;
    }
    let start = if is_forward { row.index + 1 } else { row.index - 1 };
    Some(Seek { list: row.list, start, is_forward, x: None })
}

/// The nearest widget in `direction`. With none, Up and Down wrap round to the pane's other end.
fn neighbour<'a>(layout: &'a Layout, from: &Node, direction: Vec2) -> Option<&'a Node> {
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
fn in_order<'a>(
    widgets: impl DoubleEndedIterator<Item = &'a Node> + Clone,
    from: &Node,
    is_forward: bool,
) -> Option<&'a Node> {
    fn after<'a>(widgets: impl Iterator<Item = &'a Node> + Clone, from: &Node) -> Option<&'a Node> {
        widgets.clone().skip_while(|widget| widget.id != from.id).skip(1).chain(widgets).next()
    }
    if is_forward { after(widgets, from) } else { after(widgets.rev(), from) }
}

/// The space between two rectangles along `direction`. It is negative unless `to` is wholly ahead.
fn gap(from: Rect, to: Rect, direction: Vec2) -> f32 {
    to.min.dot(direction).min(to.max.dot(direction))
        - from.min.dot(direction).max(from.max.dot(direction))
}
