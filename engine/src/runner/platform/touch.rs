//! Makes a finger work as the mouse and its left button.

use glam::Vec2;
use winit::event::TouchPhase;

use crate::input::{Button, Event, MouseButton};

/// The finger that is the mouse. Any others are ignored until it lifts.
#[derive(Default)]
pub(super) struct Finger(Option<u64>);

impl Finger {
    pub fn follow(&mut self, id: u64, phase: TouchPhase, at_px: Vec2, mut send: impl FnMut(Event)) {
        const LEFT: Button = Button::Mouse(MouseButton::Left);
        if phase == TouchPhase::Started && self.0.is_none() {
            self.0 = Some(id);
        }
        if self.0 != Some(id) {
            return;
        }
        // The system has taken a cancelled touch for a gesture, so it must click nothing.
        send(if phase == TouchPhase::Cancelled {
            Event::MouseLeft
        } else {
            Event::MouseMoved(at_px)
        });
        match phase {
            TouchPhase::Started => send(Event::Pressed(LEFT)),
            TouchPhase::Moved => {}
            TouchPhase::Ended | TouchPhase::Cancelled => {
                self.0 = None;
                send(Event::Released(LEFT));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use winit::event::TouchPhase::*;

    use super::*;

    #[test]
    fn only_the_first_finger_is_the_mouse() {
        let (mut finger, mut events) = (Finger::default(), Vec::new());
        let touches = [(7, Started), (8, Started), (8, Moved), (7, Ended), (8, Ended)];
        for (id, phase) in touches.into_iter().chain([(9, Started), (9, Cancelled)]) {
            finger.follow(id, phase, Vec2::splat(id as f32), |event| events.push(event));
        }
        let (left, at) = (Button::Mouse(MouseButton::Left), |x| Event::MouseMoved(Vec2::splat(x)));
        let tap = [at(7.0), Event::Pressed(left), at(7.0), Event::Released(left)];
        let cancelled = [at(9.0), Event::Pressed(left), Event::MouseLeft, Event::Released(left)];
        assert_eq!(events, [tap, cancelled].concat());
    }
}
