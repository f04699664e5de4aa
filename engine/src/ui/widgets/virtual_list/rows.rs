//! Lays out the rows of a long list on demand, and finds those that fill its view.
//!
//! A position is a row and how far that row is from the top of the view. So rows can have any
//! heights, and no sum over all of them is needed.

use std::collections::BTreeMap;
use std::mem;
use std::ops::Range;

use glam::{Vec2, vec2};

use crate::ui::Form;
use crate::ui::layout::{Checkpoint, Id, Node, Paint, Row};
use crate::ui::pane::hash;

/// The rows that are in view.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct View {
    pub rows: Range<usize>,
    /// The top of the first row and the bottom of the last, measured from the top of the view.
    pub top: f32,
    pub bottom: f32,
}

struct LaidOut {
    widgets: Range<usize>,
    paints: Range<usize>,
    /// Its height with the gap after it.
    pitch: f32,
}

pub(super) struct Rows<'f, 'a> {
    pub form: &'f mut Form<'a>,
    fill: &'f mut dyn FnMut(&mut Form<'a>, usize),
    list: Id,
    pub count: usize,
    /// The top-left corner of the view. Every row is laid out here, and moved by `place`.
    corner: Vec2,
    /// The view's size. Its height includes the gap after a row.
    pub room: Vec2,
    start: Checkpoint,
    laid_out: BTreeMap<usize, LaidOut>,
}

impl<'f, 'a> Rows<'f, 'a> {
    pub fn new(
        form: &'f mut Form<'a>,
        list: Id,
        (corner, room): (Vec2, Vec2),
        count: usize,
        fill: &'f mut dyn FnMut(&mut Form<'a>, usize),
    ) -> Self {
        let start = form.ui.next.checkpoint();
        Self { form, fill, list, count, corner, room, start, laid_out: BTreeMap::new() }
    }

    /// A row's height with the gap after it. The first call for a row asks the game for it.
    pub fn pitch(&mut self, row: usize) -> f32 {
        if let Some(laid_out) = self.laid_out.get(&row) {
            return laid_out.pitch;
        }
        let form = &mut *self.form;
        let start = form.ui.next.checkpoint();
        let scope = form.ui.identities.open(hash((self.list, row)));
        let outer = (mem::replace(&mut form.scope, scope), form.list.replace(self.list));
        let ((), height) = form.within(self.corner, self.room.x, false, |it| (self.fill)(it, row));
        form.list = outer.1;
        form.ui.identities.close(mem::replace(&mut form.scope, outer.0));

        let (end, pitch) = (form.ui.next.checkpoint(), (height + form.ui.skin.gap).max(1.0));
        let (widgets, paints) = (start.widget..end.widget, start.paint..end.paint);
        self.laid_out.insert(row, LaidOut { widgets, paints, pitch });
        pitch
    }

    pub fn focusable(&mut self, row: usize) -> impl DoubleEndedIterator<Item = &Node> {
        self.pitch(row);
        let widgets = &self.form.ui.next.widgets[self.laid_out[&row].widgets.clone()];
        widgets.iter().filter(|widget| widget.is_focusable())
    }

    /// The view that has the top of `row` at `top`, or is as near to that as the list's ends allow.
    pub fn view(&mut self, row: usize, mut top: f32) -> View {
        if self.count == 0 {
            return View::default();
        }
        let mut row = row.min(self.count - 1);
        while row + 1 < self.count && top + self.pitch(row) <= 0.0 {
            top += self.pitch(row);
            row += 1;
        }
        top += (self.room.y - self.fill_down(row, top).bottom).max(0.0);
        while top > 0.0 && row > 0 {
            row -= 1;
            top -= self.pitch(row);
        }
        self.fill_down(row, top.min(0.0))
    }

    /// `view`, scrolled no more than is needed to show all of `row`.
    pub fn reveal(&mut self, view: View, row: usize) -> View {
        if row <= view.rows.start {
            self.view(row, 0.0)
        } else if row >= view.rows.end || row + 1 == view.rows.end && view.bottom > self.room.y {
            let top = (self.room.y - self.pitch(row)).max(0.0);
            self.view(row, top)
        } else {
            view
        }
    }

    /// Moves the rows of `view` into place, with `parked` just out of sight, and drops the others.
    pub fn place(self, view: &View, parked: Option<usize>) {
        let layout = &mut self.form.ui.next;
        // Rows were asked for in any order, and Tab follows the order of the widgets.
        let widgets = layout.widgets.split_off(self.start.widget);
        let mut next_top = view.top;
        for (&index, row) in &self.laid_out {
            let paints = &mut layout.paints[row.paints.clone()];
            let top = if view.rows.contains(&index) {
                next_top += row.pitch;
                next_top - row.pitch
            } else if parked != Some(index) {
                paints.iter_mut().for_each(|(_, paint)| *paint = Paint::Nothing);
                continue;
            } else if index < view.rows.start {
                view.top - row.pitch
            } else {
                view.bottom
            };
            let offset = vec2(0.0, top + view.top.round() - view.top);
            paints.iter_mut().for_each(|(area, _)| *area = area.moved(offset));
            let first = row.widgets.start - self.start.widget;
            for widget in &widgets[first..first + row.widgets.len()] {
                let (area, clip) = (widget.area.moved(offset), widget.clip.moved(offset));
                let row = widget.row.or(Some(Row { list: self.list, index }));
                layout.widgets.push(Node { area, clip, row, ..widget.clone() });
            }
        }
    }

    fn fill_down(&mut self, row: usize, top: f32) -> View {
        let mut view = View { rows: row..row, top, bottom: top };
        while view.rows.end < self.count && view.bottom < self.room.y {
            view.bottom += self.pitch(view.rows.end);
            view.rows.end += 1;
        }
        view
    }
}
