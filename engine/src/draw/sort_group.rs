//! Makes several things sort as one in a y-sorted layer.

use glam::vec2;

use super::{DrawList, Drawable};

impl DrawList {
    /// Like [`draw`](Self::draw), but a y-sorted layer sorts all of it as if placed at `y`.
    /// Use it for something that jumps, or for a body and what it carries.
    pub fn draw_sorted_at(&mut self, y: f32, drawable: impl Drawable) {
        self.group(y, |list| list.draw(drawable));
    }

    /// Makes all that `draw` adds sort as one thing at `y`. In nested groups the outer `y` wins.
    pub(crate) fn group(&mut self, y: f32, draw: impl FnOnce(&mut Self)) {
        self.group_in_world(self.world_y(vec2(0.0, y)), draw);
    }

    /// Like [`group`](Self::group), for a `y` that has been transformed already.
    pub(super) fn group_in_world(&mut self, y: f32, draw: impl FnOnce(&mut Self)) {
        if !self.sorts_each_by_y() {
            return draw(self);
        }
        self.sort_next_at(Some(y));
        draw(self);
        self.sort_next_at(None);
    }

    /// Whether the layer sorts by y, and no group is open.
    #[inline]
    pub(crate) fn sorts_each_by_y(&self) -> bool {
        self.current_layer().y_sorted && self.sort_y.is_none()
    }

    /// Sets the `y` in the world that the next things sort by. With `None`, each sorts by its own.
    pub(crate) fn sort_next_at(&mut self, y: Option<f32>) {
        if y != self.sort_y {
            self.sort_y = y;
            self.start_run();
        }
    }
}
