//! What the mouse does to widgets.

use glam::Vec2;

use super::{Interaction, WidgetEvent};
use crate::input::{Button, Event, Input, MouseButton};
use crate::math::Viewport;
use crate::ui::layout::{Layout, Node, Role};

const CLICK: Button = Button::Mouse(MouseButton::Left);

impl Interaction {
    /// Sets `mouse_px` to where the mouse was at the frame's start. If it has moved in this frame,
    /// the value left from the previous frame is already right.
    pub(super) fn rewind_mouse(&mut self, input: &Input) {
        if !input.events().iter().any(|event| matches!(event, Event::MouseMoved(_))) {
            self.mouse_px = input.mouse_px();
        }
    }

    /// Returns whether the UI used `event`. `later` is the rest of the frame's events.
    pub(super) fn read_mouse(
        &mut self,
        event: &Event,
        later: &[Event],
        viewport: &Viewport,
        layout: &Layout,
    ) -> bool {
        match *event {
            // A mouse can move a hundred times a frame, and only where it stops matters.
            Event::MouseMoved(_) if matches!(later, [Event::MouseMoved(_), ..]) => return false,
            Event::MouseMoved(px) => self.mouse_px = Some(px),
            Event::Released(CLICK) if is_focus_loss(later) => self.held = None,
            Event::Pressed(Button::Mouse(_)) | Event::Released(CLICK) | Event::Wheel(_) => {}
            _ => return false,
        }
        let Some(mouse) = self.mouse_px.map(|px| logical(px, viewport)) else { return false };
        let under = layout.under(mouse);
        let widget = under.clone().and_then(|(_, widgets)| topmost(widgets));
        let takes_focus = under.as_ref().is_some_and(|(pane, _)| pane.takes_focus);
        let is_typing = self.is_typing(layout);
        let is_used = under.is_some() && matches!(event, Event::Pressed(_) | Event::Wheel(_));
        match *event {
            Event::MouseMoved(_) if takes_focus && !is_typing && self.held.is_none() => {
                let hovered =
                    widget.filter(|it| matches!(it.role, Role::Button | Role::Adjustable));
                if let Some(widget) = hovered {
                    (self.focus, self.is_captured) = (Some(widget.id), false);
                }
            }
            Event::Pressed(CLICK) if !self.ignores_click => {
                let focus =
                    widget.filter(|it| it.role == Role::Field || takes_focus && it.is_focusable());
                if focus.is_some() || is_typing {
                    (self.focus, self.is_captured) = (focus.map(|widget| widget.id), false);
                }
                if let Some((pane, _)) = under {
                    self.raise(layout, pane.id);
                }
                self.held = widget.map(|widget| widget.id);
                self.grab_offset = widget.map_or(Vec2::ZERO, |widget| mouse - widget.area.min);
                if let Some(id) = self.held {
                    self.send(id, WidgetEvent::Press(self.grab_offset));
                }
            }
            Event::Released(CLICK) => {
                if let Some(held) = self.held.take().and_then(|id| layout.widget(id)) {
                    let at = mouse - held.area.min;
                    self.send(held.id, WidgetEvent::Drag(at));
                    if widget.is_some_and(|widget| widget.id == held.id) {
                        self.send(held.id, WidgetEvent::Click(at));
                    }
                }
            }
            Event::Wheel(notches) => {
                let takes_wheel = |widget: &&Node| match widget.role {
                    Role::List { can_scroll, .. } => can_scroll[usize::from(notches.y < 0.0)],
                    role => role == Role::Field && self.focus == Some(widget.id),
                };
                let target = under.and_then(|(_, widgets)| {
                    widgets
                        .filter(takes_wheel)
                        .min_by(|a, b| a.area.size().y.total_cmp(&b.area.size().y))
                });
                let Some(widget) = target else { return is_used };
                // A touchpad sends tiny steps, so wait for a whole notch to change a letter.
                if widget.role == Role::Field {
                    self.wheel += notches.y;
                    if self.wheel.abs() < 1.0 {
                        return is_used;
                    }
                    self.wheel = 0.0;
                }
                self.send(widget.id, WidgetEvent::Wheel(notches.y));
            }
            _ => {}
        }
        is_used
    }

    /// Updates dragging and hovering from the mouse's final position in this frame.
    pub(super) fn follow_mouse(&mut self, input: &Input, viewport: &Viewport, layout: &Layout) {
        let mouse = input.mouse_px().map(|px| logical(px, viewport));
        if !input.held(CLICK) {
            self.held = None;
        }
        if let Some((widget, mouse)) = self.held.and_then(|id| layout.widget(id)).zip(mouse) {
            self.send(widget.id, WidgetEvent::Drag(mouse - widget.area.min));
        }
        let under = mouse.and_then(|mouse| layout.under(mouse));
        self.has_mouse = under.is_some() || self.held.is_some();
        self.hovered = under.and_then(|(_, widgets)| topmost(widgets)).map(|widget| widget.id);
    }
}

/// Whether the release before `later` is one of those that a loss of the window's focus causes.
fn is_focus_loss(later: &[Event]) -> bool {
    later.iter().find(|event| !matches!(event, Event::Released(_))) == Some(&Event::FocusLost)
}

/// Converts to logical pixels without clamping, so that a drag can continue off the screen.
pub(crate) fn logical(px: Vec2, viewport: &Viewport) -> Vec2 {
    (px - viewport.area_px().min) / viewport.scale()
}

/// The widget that gets the mouse. An interactive one wins over a label, and a label over a list.
fn topmost<'a>(widgets: impl Iterator<Item = &'a Node>) -> Option<&'a Node> {
    widgets.min_by_key(|widget| match widget.role {
        Role::Inert => 1,
        Role::List { .. } => 2,
        _ => 0,
    })
}
