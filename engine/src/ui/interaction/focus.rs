//! Keeps the focus on a widget as the layout changes.

use std::mem;

use super::Interaction;
use crate::ui::identity::Identities;
use crate::ui::layout::{Id, Layout, Node, Role};
use crate::ui::pane::hash;

/// The widget that last had the focus in a pane.
#[derive(Clone, Copy, Debug)]
pub(super) struct LastFocus {
    id: Id,
    label_hash: u64,
}

impl Interaction {
    /// Carries everything that names a widget of the `old` layout over to the `new` one.
    pub fn follow_layout(&mut self, old: &Layout, new: &Layout, identities: &Identities) {
        let new_id = |id: Id| identities.new_id(id).filter(|id| new.widget(*id).is_some());
        // No widget was sure that these events were its own, so they wait for the next frame.
        for (id, events) in mem::take(&mut self.events) {
            if let Some(widget) = new_id(id).and_then(|id| new.widget(id))
                && widget.role != Role::Inert
            {
                self.events.insert(widget.id, events);
            }
        }
        self.held = self.held.map(|id| new_id(id).unwrap_or(NO_WIDGET));
        self.hovered = self.hovered.and_then(new_id);
        self.hover_time.0 = self.hover_time.0.and_then(new_id);
        (self.seek, self.scroll_to_focus) = (None, false);

        let is_reset = mem::take(&mut self.resets_focus);
        let was_focused = self.focused(old).filter(|_| !is_reset);
        self.focus = self.next_focus.take().or(was_focused.and_then(|widget| new_id(widget.id)));
        let is_usable = |it: &&Node| it.is_focusable() && new.active_pane(it.pane).is_some();
        let focused = self.focused(new).filter(is_usable).or_else(|| {
            let near = was_focused.and_then(|lost| nearest(old, lost, new, identities));
            let found = near.or_else(|| self.remembered(new, is_reset));
            (self.is_captured, self.scroll_to_focus) = (false, found.is_some());
            found
        });
        self.focus = focused.map(|widget| widget.id);
        // A modal pane does not remember its focus, so it always opens on its first widget.
        if let Some(widget) = focused
            && new.pane(widget.pane).is_some_and(|pane| pane.takes_focus && !pane.is_modal)
        {
            let label_hash = hash(new.label(widget));
            self.last_focus.insert(widget.pane, LastFocus { id: widget.id, label_hash });
            self.last_pane = Some(widget.pane);
        }
    }

    /// The widget to focus in the pane that last had the focus, or else in the first pane.
    fn remembered<'a>(&self, layout: &'a Layout, is_reset: bool) -> Option<&'a Node> {
        let pane = layout.focusable().min_by_key(|it| Some(it.pane) != self.last_pane)?.pane;
        let last = self.last_focus.get(&pane).filter(|_| !is_reset);
        layout.focusable().filter(|widget| widget.pane == pane).min_by_key(|widget| {
            let has_label = last.is_some_and(|last| last.label_hash == hash(layout.label(widget)));
            let has_id = last.is_some_and(|last| last.id == widget.id);
            (!has_label, !has_id, widget.role == Role::TitleBar)
        })
    }
}

/// Stands for a held widget that has gone, so that the drag is still the UI's.
const NO_WIDGET: Id = 0;

/// The widget that has taken the place of `lost` in its pane, or else the one before that place.
/// One in the same list comes first.
fn nearest<'a>(
    old: &Layout,
    lost: &Node,
    new: &'a Layout,
    identities: &Identities,
) -> Option<&'a Node> {
    let place = old.index_of(lost.id)? - old.pane(lost.pane)?.widgets.start;
    let pane = new.active_pane(lost.pane).filter(|pane| pane.takes_focus)?;
    // A list loses the focus when it gets a focusable widget, which should then have it.
    let list = if lost.is_list() { Some(lost.id) } else { lost.list };
    let list = list.and_then(|list| identities.new_id(list));
    let widgets = new.widgets[pane.widgets.clone()].iter().enumerate();
    let nearest =
        widgets.filter(|(_, widget)| widget.is_focusable()).min_by_key(|(index, widget)| {
            let is_elsewhere = widget.list != list && Some(widget.id) != list;
            (is_elsewhere, *index < place, index.abs_diff(place))
        });
    nearest.map(|(_, widget)| widget)
}
