//! A list's scroll bar. Positions along it are fractions, from 0 at the top to 1 at the bottom.

use glam::{Vec2, vec2};

use crate::math::Rect;
use crate::ui::Form;
use crate::ui::interaction::WidgetEvent;
use crate::ui::layout::{Id, Paint, Role};
use crate::ui::pane::hash;

const WIDTH: f32 = 3.0;
/// The room that a boxed list leaves for its bar.
pub(super) const GUTTER: f32 = WIDTH + 1.0;
const MIN_THUMB: f32 = 6.0;
/// How far the mouse reaches beyond the track.
const REACH: f32 = 2.0;

/// How a drag of the thumb began. It is kept, since a list can change length during the drag.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Grab {
    position: f32,
    travel: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ScrollBar {
    track: Rect,
    thumb: f32,
}

impl ScrollBar {
    /// The bar of a list at `area`, which shows `shown_fraction` of its contents.
    pub fn new(area: Rect, is_boxed: bool, shown_fraction: f32) -> Self {
        let left = if is_boxed { area.max.x - GUTTER - 1.0 } else { area.max.x + 2.0 };
        let track = Rect::new(left, area.min.y + 2.0, WIDTH, area.size().y - 4.0);
        Self { track, thumb: (track.size().y * shown_fraction).max(MIN_THUMB).round() }
    }

    /// Where the mouse has dragged the thumb from `position`, if it has.
    pub fn dragged(
        self,
        form: &mut Form<'_>,
        list: Id,
        position: f32,
        grab: &mut Grab,
    ) -> Option<f32> {
        let bar = hash(form.ui.identities.likely_old_id(list));
        let interaction = &mut form.ui.interaction;
        let mut dragged = None;
        for event in interaction.take_events(bar) {
            match event {
                WidgetEvent::Press(at) => {
                    // A press on the track, outside the thumb, centres the thumb there.
                    let (travel, half) = (self.travel().max(1.0), self.thumb / 2.0 + REACH);
                    let is_beside = (at.y - half - position * travel).abs() > half;
                    let position = if is_beside { (at.y - half) / travel } else { position };
                    *grab = Grab { position, travel };
                }
                WidgetEvent::Drag(at) => {
                    let moved = (at.y - interaction.grab_offset.y) / grab.travel.max(1.0);
                    dragged = Some((grab.position + moved).clamp(0.0, 1.0));
                }
                _ => {}
            }
        }
        dragged
    }

    pub fn add(self, form: &mut Form<'_>, list: Id, position: f32) {
        let corner = self.track.min + Vec2::Y * (self.travel() * position).round();
        let color = form.ui.skin.muted;
        form.paint(Rect::from_corner(corner, vec2(WIDTH, self.thumb)), Paint::Fill(color));
        form.add_widget(hash(list), Role::ScrollBar, self.track.grown(REACH), "", "");
    }

    fn travel(self) -> f32 {
        self.track.size().y - self.thumb
    }
}
