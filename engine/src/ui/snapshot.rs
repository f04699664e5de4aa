//! The widgets of a frame, kept so that a test can find and click them.

use std::ops::Range;

use glam::vec2;

use super::{Ui, Widget};
use crate::math::Rect;

#[derive(Debug, Default)]
pub(crate) struct Snapshot {
    pub widgets: Vec<Widget>,
    /// Each area that takes the mouse, with the widgets that are under it.
    covers: Vec<(Rect, Range<usize>)>,
}

impl Snapshot {
    pub fn clear(&mut self) {
        self.widgets.clear();
        self.covers.clear();
    }

    /// Each `Ui` reads the mouse by itself, so one's panes never cover another's.
    pub fn add(&mut self, ui: &Ui) {
        let mut below = self.widgets.len()..self.widgets.len();
        for pane in &ui.shown.panes {
            let widgets = &ui.shown.widgets[pane.widgets.clone()];
            if pane.is_modal {
                self.covers.push((Rect::EVERYWHERE, below.clone()));
            } else if !pane.is_bare {
                self.covers.push((pane.area, below.clone()));
            } else {
                let solid = widgets.iter().filter(|widget| widget.takes_mouse());
                self.covers.extend(solid.map(|widget| (widget.visible(), below.clone())));
            }
            below.end += widgets.len();
        }
        self.widgets.extend(ui.widgets());
    }

    /// The largest piece of `area` that nothing above the widget at `index` covers.
    pub fn clear_part(&self, index: usize, area: Rect) -> Option<Rect> {
        let mut parts = vec![area];
        for (cover, _) in self.covers.iter().filter(|(_, below)| below.contains(&index)) {
            parts = parts.into_iter().flat_map(|part| without(part, *cover)).collect();
        }
        parts.into_iter().max_by(|a, b| a.size().min_element().total_cmp(&b.size().min_element()))
    }
}

/// The pieces of `area` that are outside `hole`.
fn without(area: Rect, hole: Rect) -> Vec<Rect> {
    let hole = hole.intersection(area);
    if hole.is_empty() {
        return vec![area];
    }
    let mut pieces = vec![
        Rect { max: vec2(area.max.x, hole.min.y), ..area },
        Rect { min: vec2(area.min.x, hole.max.y), ..area },
        Rect { min: vec2(area.min.x, hole.min.y), max: vec2(hole.min.x, hole.max.y) },
        Rect { min: vec2(hole.max.x, hole.min.y), max: vec2(area.max.x, hole.max.y) },
    ];
    pieces.retain(|piece| !piece.is_empty());
    pieces
}
