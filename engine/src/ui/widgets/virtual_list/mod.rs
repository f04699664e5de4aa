//! A list that asks the game only for the rows that it needs.

mod rows;

use glam::vec2;

use self::rows::{Rows, View};
use super::scroll::scrolled_by;
use super::scroll_bar::{GUTTER, Grab, ScrollBar};
use crate::math::Rect;
use crate::ui::Form;
use crate::ui::identity::Kind;
use crate::ui::interaction::WidgetEvent;
use crate::ui::layout::{Id, Node, Paint, Role, ShownRows};
use crate::ui::navigation::Seek;

/// Rounding can leave the last row this far short of the bottom, or past it.
const TOLERANCE: f32 = 0.01;

/// What a long list remembers between frames.
#[derive(Clone, Debug, Default)]
pub(crate) struct LongScroll {
    pub pane: Id,
    view: View,
    bar: ScrollBar,
    /// Where the bar's thumb is, from 0 to 1.
    position: f32,
    grab: Grab,
}

impl Form<'_> {
    /// Scrolls the next [`virtual_list`](Self::virtual_list) to the row with this index. If the focus is
    /// in that list, it goes to the row. Call it for one frame, or the player cannot scroll away.
    pub fn scroll_to_row(&mut self, index: usize) -> &mut Self {
        self.next_shown_row = Some(index);
        self
    }

    /// A [`list`](Self::list) of `count` rows that costs only what is in view.
    ///
    /// `fill` adds the widgets of the row with the given index, and rows can differ in height. In
    /// each frame it is called at most once for a row, in any order: for those in view, the focused
    /// one, and those that a scroll or a key passes. The focus stays with an index, and Tab
    /// leaves the list.
    ///
    /// ```
    /// # use sprightly::prelude::*;
    /// # fn add(form: &mut Form, levels: &[String], chosen: &mut usize) {
    /// form.virtual_list("Levels", 120.0, levels.len(), |form, index| {
    ///     if form.button(&levels[index]) {
    ///         *chosen = index;
    ///     }
    /// });
    /// # }
    /// ```
    pub fn virtual_list(
        &mut self,
        label: &str,
        height: f32,
        count: usize,
        mut fill: impl FnMut(&mut Self, usize),
    ) {
        let (id, width) = (self.next_id(Kind::VirtualList, label), self.take_width(f32::INFINITY));
        let (margin, gap) = (self.ui.skin.padding, self.ui.skin.gap);
        let height = height.min(self.screen_height).max(self.ui.skin.row_height()).floor();
        let room = vec2(width - 2.0 * margin - GUTTER, (height - 2.0 * margin + gap).max(1.0));
        let (corner, start) = (self.cursor + margin, self.ui.next.checkpoint());
        self.paint(Rect::default(), Paint::Well);
        self.paint(Rect::default(), Paint::Nothing);

        let old_id = self.ui.identities.likely_old_id(id);
        let mut scroll = self.ui.long_scrolls.get(&old_id).cloned().unwrap_or_default();
        let wanted = self.next_shown_row.take().filter(|_| count > 0);
        let mut rows = Rows::new(self, id, (corner, room), count, &mut fill);
        let (view, parked) = update(&mut rows, id, &mut scroll, wanted);
        // How much of the list is above and below the view, in rows.
        let (mut above, mut below) = (0.0, 0.0);
        if !view.rows.is_empty() {
            above = view.rows.start as f32 - view.top / rows.pitch(view.rows.start);
            let overhang = (view.bottom - room.y).max(0.0) / rows.pitch(view.rows.end - 1);
            below = (count - view.rows.end) as f32 + overhang;
        }
        rows.place(&view, parked);

        let can_scroll = [above, below].map(|rows| rows > TOLERANCE);
        let overflows = can_scroll.contains(&true);
        let content = (view.bottom - gap).max(0.0) + 2.0 * margin;
        let height = if overflows { height } else { content.min(height).floor() };
        let area = self.place(vec2(width, height));
        self.ui.next.paints[start.paint].0 = area;
        let holds_focusable = self.ui.next.widgets[start.widget..].iter().any(Node::is_focusable);
        if overflows {
            // The window ends within the gap around the rows in view, so that none is missing.
            self.clip_contents(start, area.grown(-(margin - gap.max(1.0)).max(1.0)));
            scroll.position = above / (above + below);
            scroll.bar = ScrollBar::new(area, true, 1.0 - (above + below) / count as f32);
            scroll.bar.add(self, id, scroll.position);
        }
        let role = Role::List { is_focusable: overflows && !holds_focusable, can_scroll };
        self.add_widget(id, role, area, label, "");
        self.ui.next.long_lists.insert(id, ShownRows { rows: view.rows.clone(), count });
        self.ui.next_long_scrolls.insert(id, LongScroll { pane: self.pane, view, ..scroll });
    }
}

/// Applies this frame's input. Returns the view, and the focused row if that is not in it.
fn update(
    rows: &mut Rows<'_, '_>,
    id: Id,
    scroll: &mut LongScroll,
    wanted: Option<usize>,
) -> (View, Option<usize>) {
    let ui = &*rows.form.ui;
    let old_id = ui.identities.likely_old_id(id);
    let focused = ui.interaction.focused(&ui.shown);
    let mut focused_row = focused
        .and_then(|widget| widget.row)
        .filter(|row| row.list == old_id && row.index < rows.count)
        .map(|row| row.index);
    let mut seek = ui.interaction.seek.filter(|seek| seek.list == old_id && rows.count > 0);
    let (x, reveals) =
        (focused.map_or(0.0, |it| ui.shown.x_in_pane(it)), ui.interaction.scroll_to_focus);

    let events = rows.form.events(id);
    let mut view = scrolled(rows, id, scroll, &events);
    if let Some(start) = wanted {
        view = rows.view(start, 0.0);
        seek = focused_row.map(|_| Seek { list: old_id, start, is_forward: true, x: Some(x) });
    } else if let Some(row) = focused_row {
        let is_paged = events.iter().any(|event| matches!(event, WidgetEvent::Page(_)));
        let (from, to) = (scroll.view.rows.start, view.rows.start);
        if is_paged && from != to {
            let start = (row.saturating_add(to).saturating_sub(from)).clamp(to, view.rows.end - 1);
            seek = seek.or(Some(Seek { list: old_id, start, is_forward: to > from, x: Some(x) }));
        } else if reveals {
            view = rows.reveal(view, row);
        }
    }
    if let Some(seek) = seek {
        let (row, mut found) = search(rows, seek);
        view = rows.reveal(view, row);
        if found.is_some() {
            focused_row = Some(row);
        } else if view.rows.clone().all(|row| rows.focusable(row).next().is_none()) {
            // The list takes the focus, and keys scroll it until a focusable row comes into view.
            (found, focused_row) = (Some(id), None);
        }
        let interaction = &mut rows.form.ui.interaction;
        interaction.next_focus = found.or(interaction.next_focus);
        (interaction.scroll_to_focus, interaction.is_captured) = (true, false);
    }
    // A focused row that the wheel has scrolled away is still asked for, so it keeps the focus.
    let parked = focused_row.filter(|row| !view.rows.contains(row));
    if let Some(row) = parked {
        rows.pitch(row);
    }
    (view, parked)
}

/// The view after the wheel, the keys that scroll, and the scroll bar.
fn scrolled(
    rows: &mut Rows<'_, '_>,
    id: Id,
    scroll: &mut LongScroll,
    events: &[WidgetEvent],
) -> View {
    if let Some(position) = scroll.bar.dragged(rows.form, id, scroll.position, &mut scroll.grab)
        && rows.count > 0
    {
        // The point that far through the rows goes that far down the view, so both ends are exact.
        let point = f64::from(position) * rows.count as f64;
        let row = (point as usize).min(rows.count - 1);
        let top = position * rows.room.y - (point - row as f64) as f32 * rows.pitch(row);
        return rows.view(row, top);
    }
    let (old, page) = (&scroll.view, rows.room.y);
    let distance = scrolled_by(events, &rows.form.ui.skin, page);
    if old.rows.is_empty() {
        return rows.view(0, 0.0);
    }
    if distance.abs() <= 2.0 * page {
        return rows.view(old.rows.start, old.top - distance);
    }
    // A long scroll skips the rows that it passes, and takes them to be of average height.
    let pitch = (old.bottom - old.top) / old.rows.len() as f32;
    rows.view(old.rows.start.saturating_add_signed((distance / pitch) as isize), 0.0)
}

/// Looks for a focusable widget through one view's height of rows. Returns the row to show, and the
/// widget if there is one.
fn search(rows: &mut Rows<'_, '_>, seek: Seek) -> (usize, Option<Id>) {
    let last = rows.count - 1;
    let start = seek.start.min(last);
    let (first, end) = if seek.is_forward { (0, last) } else { (last, 0) };
    let (mut row, mut searched) = (start, 0.0);
    loop {
        let distance = |widget: &&Node| seek.x.map_or(0.0, |x| (widget.area.center().x - x).abs());
        let nearer = |a: &&Node, b: &&Node| distance(a).total_cmp(&distance(b));
        let found = if seek.is_forward {
            rows.focusable(row).min_by(nearer)
        } else {
            rows.focusable(row).rev().min_by(nearer)
        };
        if let Some(widget) = found {
            return (row, Some(widget.id));
        }
        searched += rows.pitch(row);
        if row == end || searched >= rows.room.y {
            return (if start == first { start } else { row }, None);
        }
        row = if seek.is_forward { row + 1 } else { row - 1 };
    }
}
