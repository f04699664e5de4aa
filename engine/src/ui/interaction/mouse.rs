//! What the mouse does to widgets.

use glam::Vec2;

use super::{Controls, Signal};
use crate::input::{Button, Event, Input, MouseButton};
use crate::math::Viewport;
use crate::ui::layout::{Layout, Role, Spot};

const CLICK: Button = Button::Mouse(MouseButton::Left);

impl Controls {
    /// Events before this frame's first move happen where the mouse was.
    pub(super) fn rewind_mouse(&mut self, input: &Input) {
        if !input.events().iter().any(|event| matches!(event, Event::MouseMoved(_))) {
            self.mouse_px = input.mouse_px();
        }
    }

    pub(super) fn read_mouse(
        &mut self,
        event: &Event,
        input: &Input,
        viewport: &Viewport,
        layout: &Layout,
    ) {
        match *event {
            Event::MouseMoved(px) => self.mouse_px = Some(px),
            Event::Released(CLICK) if input.events().contains(&Event::FocusLost) => {
                self.held = None
            }
            Event::Pressed(Button::Mouse(_)) | Event::Released(CLICK) | Event::Wheel(_) => {}
            _ => return,
        }
        let Some(mouse) = self.mouse_px.map(|px| logical(px, viewport)) else { return };
        let under = layout.under(mouse);
        let spot = under.clone().and_then(|(_, spots)| topmost(spots));
        let takes_focus = under.as_ref().is_some_and(|(pane, _)| pane.takes_focus);
        let is_typing = self.focused(layout).is_some_and(|it| it.role == Role::Field);
        match *event {
            Event::MouseMoved(_) if takes_focus && !is_typing && self.held.is_none() => {
                if let Some(spot) =
                    spot.filter(|it| matches!(it.role, Role::Button | Role::Stepper))
                {
                    (self.focus, self.is_engaged) = (Some(spot.id), false);
                }
            }
            Event::Pressed(button @ Button::Mouse(_)) => {
                self.consumed.extend(under.is_some().then_some(button));
                if button != CLICK {
                    return;
                }
                let focus =
                    spot.filter(|it| it.role == Role::Field || takes_focus && it.is_focusable());
                if focus.is_some() || is_typing {
                    (self.focus, self.is_engaged) = (focus.map(|spot| spot.id), false);
                }
                if let Some((pane, _)) = under {
                    self.raise(pane.id);
                }
                self.held = spot.map(|spot| spot.id);
                self.grip = spot.map_or(Vec2::ZERO, |spot| mouse - spot.area.min);
                self.signals.extend(self.held.zip(Some(Signal::Grab(self.grip))));
            }
            Event::Released(CLICK) => {
                if let Some(held) = self.held.take().and_then(|id| layout.spot(id)) {
                    let at = mouse - held.area.min;
                    self.signals.push((held.id, Signal::Drag(at)));
                    let is_click = spot.is_some_and(|spot| spot.id == held.id);
                    self.signals.extend(is_click.then_some((held.id, Signal::Click(at))));
                }
            }
            Event::Wheel(notches) => {
                let turns = |spot: &&Spot| match spot.role {
                    Role::List { can_go, .. } => can_go[usize::from(notches.y < 0.0)],
                    role => role == Role::Field && self.focus == Some(spot.id),
                };
                let turned = under.and_then(|(_, spots)| {
                    spots.filter(turns).min_by(|a, b| a.area.size().y.total_cmp(&b.area.size().y))
                });
                let Some(spot) = turned else { return };
                // A touchpad sends many small steps, and a letter turns once for a whole notch.
                if spot.role == Role::Field {
                    self.wheel += notches.y;
                    if self.wheel.abs() < 1.0 {
                        return;
                    }
                    self.wheel = 0.0;
                }
                self.signals.push((spot.id, Signal::Wheel(notches.y)));
            }
            _ => {}
        }
    }

    /// Drags and hovers with the mouse where the frame's events have left it.
    pub(super) fn follow_mouse(&mut self, input: &Input, viewport: &Viewport, layout: &Layout) {
        let mouse = input.mouse_px().map(|px| logical(px, viewport));
        self.held.take_if(|_| !input.held(CLICK));
        if let Some((spot, mouse)) = self.held.and_then(|id| layout.spot(id)).zip(mouse) {
            self.signals.push((spot.id, Signal::Drag(mouse - spot.area.min)));
        }
        let under = mouse.and_then(|mouse| layout.under(mouse));
        self.has_mouse = under.is_some() || self.held.is_some();
        self.hovered = under.and_then(|(_, spots)| topmost(spots)).map(|spot| spot.id);
    }
}

/// Not cut off at the screen's edge, so that a drag can overshoot.
fn logical(px: Vec2, viewport: &Viewport) -> Vec2 {
    (px - viewport.area_px().min) / viewport.scale()
}

/// A label or a list gives way to a widget that can be worked.
fn topmost<'a>(spots: impl Iterator<Item = &'a Spot>) -> Option<&'a Spot> {
    spots.min_by_key(|spot| match spot.role {
        Role::Inert => 1,
        Role::List { .. } => 2,
        _ => 0,
    })
}
