//! One frame of UI as plain data: where the widgets are, and what to draw for them.

use std::ops::Range;

use glam::Vec2;

use crate::draw::Sprite;
use crate::math::{Color, Rect};
use crate::text::builder::TextStore;

/// A hash of a pane's name and a widget's number in it.
pub(super) type Id = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A label, an image or a disabled widget.
    Inert,
    Button,
    /// Left and right change its value.
    Stepper,
    Field,
    TitleBar,
    /// It takes the focus only if it overflows and holds nothing else that can.
    List {
        is_focusable: bool,
        can_go: [bool; 2],
    },
    ScrollBar,
}

#[derive(Clone, Debug)]
pub(super) struct Spot {
    pub id: Id,
    pub role: Role,
    pub pane: Id,
    /// The innermost list that holds it.
    pub list: Option<Id>,
    pub area: Rect,
    pub clip: Rect,
    pub label: Range<usize>,
    pub value: Range<usize>,
    pub tooltip: Range<usize>,
}

impl Spot {
    pub fn visible(&self) -> Rect {
        self.area.intersection(self.clip)
    }

    pub fn is_focusable(&self) -> bool {
        !matches!(self.role, Role::Inert | Role::ScrollBar | Role::List { is_focusable: false, .. })
    }
}

/// What to draw in an area. The states of widgets are looked up only when it is drawn.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mark {
    Nothing,
    Pane,
    Well,
    Button(Id),
    Focus(Id),
    Caret,
    Fill(Color),
    /// Placed from the area's middle.
    Sprite(Sprite),
    /// Placed at the area's corner.
    Text(usize),
    Clip,
    Unclip,
}

#[derive(Clone, Debug)]
pub(super) struct PlacedPane {
    pub id: Id,
    /// What it hides from the mouse.
    pub solid: Rect,
    pub is_modal: bool,
    pub is_window: bool,
    pub takes_focus: bool,
    pub spots: Range<usize>,
    pub marks: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Layout {
    pub panes: Vec<PlacedPane>,
    pub spots: Vec<Spot>,
    pub marks: Vec<(Rect, Mark)>,
    pub words: String,
    pub texts: TextStore,
}

/// The counts of spots and marks at some moment, to refer to all that was added since.
#[derive(Clone, Copy)]
pub(super) struct Since {
    pub spot: usize,
    pub mark: usize,
}

impl Layout {
    pub fn clear(&mut self) {
        self.panes.clear();
        self.spots.clear();
        self.marks.clear();
        self.words.clear();
        self.texts.clear();
    }

    pub fn now(&self) -> Since {
        Since { spot: self.spots.len(), mark: self.marks.len() }
    }

    pub fn shift(&mut self, since: Since, offset: Vec2) {
        for spot in &mut self.spots[since.spot..] {
            (spot.area, spot.clip) = (spot.area.moved(offset), spot.clip.moved(offset));
        }
        self.marks[since.mark..].iter_mut().for_each(|(area, _)| *area = area.moved(offset));
    }

    pub fn keep(&mut self, words: &str) -> Range<usize> {
        self.words.push_str(words);
        self.words.len() - words.len()..self.words.len()
    }

    /// Orders the panes from the bottom up: plain ones, windows as they were raised, modal ones.
    pub fn stack(&mut self, raised: &[Id]) {
        self.panes.sort_by_key(|pane| {
            let is_loose = pane.is_window && !pane.is_modal;
            let raised = raised.iter().position(|id| *id == pane.id).filter(|_| is_loose);
            (pane.is_modal, is_loose, raised)
        });
    }

    pub fn spot(&self, id: Id) -> Option<&Spot> {
        self.spots.iter().find(|spot| spot.id == id)
    }

    pub fn spots_of(&self, pane: &PlacedPane) -> &[Spot] {
        &self.spots[pane.spots.clone()]
    }

    pub fn spots_upwards(&self) -> impl Iterator<Item = &Spot> {
        self.panes.iter().flat_map(|pane| self.spots_of(pane))
    }

    /// All of them, or only the top one if it is modal.
    pub fn live_panes(&self) -> &[PlacedPane] {
        let is_modal = self.panes.last().is_some_and(|pane| pane.is_modal);
        &self.panes[if is_modal { self.panes.len() - 1 } else { 0 }..]
    }

    /// The widgets that the focus can move to, in the order they were made.
    pub fn focusable(&self) -> impl DoubleEndedIterator<Item = &Spot> + Clone {
        let is_open = |id| self.live_panes().iter().any(|pane| pane.id == id && pane.takes_focus);
        self.spots.iter().filter(move |spot| spot.is_focusable() && is_open(spot.pane))
    }

    /// The pane that the mouse would reach at `point`, and its widgets there from the top down.
    pub fn under(&self, point: Vec2) -> Option<(&PlacedPane, impl Iterator<Item = &Spot> + Clone)> {
        self.live_panes().iter().rev().find_map(|pane| {
            let spots = self.spots_of(pane).iter().rev();
            let spots = spots.filter(move |spot| spot.visible().contains(point));
            let is_hit = pane.is_modal
                || pane.solid.contains(point)
                || spots.clone().any(|spot| spot.is_focusable() || !spot.tooltip.is_empty());
            is_hit.then_some((pane, spots))
        })
    }
}
