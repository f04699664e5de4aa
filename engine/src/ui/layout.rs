//! One frame of UI as plain data: where the widgets are, and what to draw for them.

use std::ops::Range;

use foldhash::HashMap;
use glam::Vec2;

use crate::draw::Sprite;
use crate::math::{Color, Rect};
use crate::text::store::TextStore;

/// A widget's place in one frame: a hash of its pane, its kind and its index among that kind.
pub(super) type Id = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A label, an image or a disabled widget.
    Inert,
    Button,
    /// A slider or a choice: Left and Right adjust its value.
    Adjustable,
    Field,
    TitleBar,
    /// `can_scroll` is `[up, down]`. A list takes focus only if it overflows and has no focusable
    /// child.
    List {
        is_focusable: bool,
        can_scroll: [bool; 2],
    },
    ScrollBar,
}

/// A row of a long list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub list: Id,
    pub index: usize,
}

/// Which rows of a long list are in view, out of how many.
#[derive(Clone, Debug)]
pub(super) struct ShownRows {
    pub rows: Range<usize>,
    pub count: usize,
}

/// A widget that has been laid out. Its strings are ranges of [`Layout::strings`].
#[derive(Clone, Debug)]
pub(super) struct Node {
    pub id: Id,
    pub role: Role,
    pub pane: Id,
    /// The innermost list that holds it.
    pub list: Option<Id>,
    pub row: Option<Row>,
    pub area: Rect,
    pub clip: Rect,
    pub label: Range<usize>,
    pub value: Range<usize>,
    pub tooltip: Range<usize>,
}

impl Node {
    pub fn visible(&self) -> Rect {
        self.area.intersection(self.clip)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.role, Role::List { .. })
    }

    pub fn is_focusable(&self) -> bool {
        !matches!(self.role, Role::Inert | Role::ScrollBar | Role::List { is_focusable: false, .. })
    }

    /// Whether it keeps the mouse from what is under it, even in a bare pane.
    pub fn takes_mouse(&self) -> bool {
        self.is_focusable() || !self.tooltip.is_empty()
    }
}

/// What to draw in an area. Hover and focus are looked up when it is drawn, after layout.
#[derive(Clone, Copy, Debug)]
pub(super) enum Paint {
    Nothing,
    Pane,
    /// The sunken box of a text field, a checkbox, a slider or a list.
    Well,
    Button(Id),
    Focus(Id),
    Caret,
    Fill(Color),
    /// A sprite, positioned relative to the area's centre.
    Sprite(Sprite),
    /// An index into the layout's texts, drawn at the area's top-left corner.
    Text(usize),
    Clip,
    Unclip,
}

#[derive(Clone, Debug)]
pub(super) struct PlacedPane {
    pub id: Id,
    pub area: Rect,
    pub is_bare: bool,
    pub is_modal: bool,
    pub is_window: bool,
    pub takes_focus: bool,
    pub widgets: Range<usize>,
    pub paints: Range<usize>,
}

#[derive(Debug, Default)]
pub(super) struct Layout {
    pub panes: Vec<PlacedPane>,
    pub widgets: Vec<Node>,
    pub paints: Vec<(Rect, Paint)>,
    pub strings: String,
    pub texts: TextStore,
    pub long_lists: HashMap<Id, ShownRows>,
    /// How many panes have each name, by its hash.
    pub pane_names: HashMap<Id, u32>,
    /// Indexes into `panes` and `widgets`, which `finish` fills.
    pane_indexes: HashMap<Id, usize>,
    widget_indexes: HashMap<Id, usize>,
}

/// How many widgets and paints a layout had at some moment, to find those added since.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub widget: usize,
    pub paint: usize,
}

impl Layout {
    pub fn clear(&mut self) {
        self.panes.clear();
        self.widgets.clear();
        self.paints.clear();
        self.strings.clear();
        self.texts.clear();
        self.long_lists.clear();
        self.pane_names.clear();
        self.pane_indexes.clear();
        self.widget_indexes.clear();
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { widget: self.widgets.len(), paint: self.paints.len() }
    }

    pub fn shift(&mut self, start: Checkpoint, offset: Vec2) {
        for widget in &mut self.widgets[start.widget..] {
            (widget.area, widget.clip) = (widget.area.moved(offset), widget.clip.moved(offset));
        }
        self.paints[start.paint..].iter_mut().for_each(|(area, _)| *area = area.moved(offset));
    }

    pub fn add_string(&mut self, string: &str) -> Range<usize> {
        self.strings.push_str(string);
        self.strings.len() - string.len()..self.strings.len()
    }

    /// Indexes the widgets, and sorts the panes from the bottom up: plain ones, then windows by
    /// when they were `raised`, then modal ones.
    pub fn finish(&mut self, raised: &HashMap<Id, u64>) {
        self.panes.sort_by_key(|pane| {
            let is_floating = pane.is_window && !pane.is_modal;
            (pane.is_modal, is_floating, raised.get(&pane.id).filter(|_| is_floating))
        });
        self.pane_indexes.extend(self.panes.iter().map(|pane| pane.id).zip(0..));
        self.widget_indexes.extend(self.widgets.iter().map(|widget| widget.id).zip(0..));
    }

    pub fn index_of(&self, widget: Id) -> Option<usize> {
        self.widget_indexes.get(&widget).copied()
    }

    pub fn widget(&self, id: Id) -> Option<&Node> {
        Some(&self.widgets[self.index_of(id)?])
    }

    pub fn pane(&self, id: Id) -> Option<&PlacedPane> {
        Some(&self.panes[*self.pane_indexes.get(&id)?])
    }

    pub fn label(&self, widget: &Node) -> &str {
        &self.strings[widget.label.clone()]
    }

    /// The x of a widget's centre from its pane's left edge, as it is while a pane is being built.
    pub fn x_in_pane(&self, widget: &Node) -> f32 {
        widget.area.center().x - self.pane(widget.pane).map_or(0.0, |pane| pane.area.min.x)
    }

    pub fn widgets_bottom_up(&self) -> impl Iterator<Item = &Node> {
        self.panes.iter().flat_map(|pane| &self.widgets[pane.widgets.clone()])
    }

    /// The panes that take input: all of them, or only the top one if that is modal.
    pub fn active_panes(&self) -> &[PlacedPane] {
        let is_modal = self.panes.last().is_some_and(|pane| pane.is_modal);
        &self.panes[if is_modal { self.panes.len() - 1 } else { 0 }..]
    }

    pub fn active_pane(&self, id: Id) -> Option<&PlacedPane> {
        let top = self.panes.last()?;
        self.pane(id).filter(|pane| !top.is_modal || pane.id == top.id)
    }

    /// The widgets that the focus can move to, in the order they were made.
    pub fn focusable(&self) -> impl DoubleEndedIterator<Item = &Node> + Clone {
        let is_open = |id| self.active_pane(id).is_some_and(|pane| pane.takes_focus);
        self.widgets.iter().filter(move |widget| widget.is_focusable() && is_open(widget.pane))
    }

    /// The pane that the mouse would reach at `point`, and its widgets there from the top down.
    pub fn under(&self, point: Vec2) -> Option<(&PlacedPane, impl Iterator<Item = &Node> + Clone)> {
        self.active_panes().iter().rev().find_map(|pane| {
            let widgets = self.widgets[pane.widgets.clone()].iter().rev();
            let widgets = widgets.filter(move |widget| widget.visible().contains(point));
            let is_solid = pane.is_modal || !pane.is_bare && pane.area.contains(point);
            (is_solid || widgets.clone().any(Node::takes_mouse)).then_some((pane, widgets))
        })
    }
}
