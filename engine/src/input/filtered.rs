//! A second view of the input, without the events that something else has used.

use std::time::Duration;

use super::{Button, Event, Input, PadEvent};

/// Past this many unread events the moves are dropped, which loses no position and no press.
const MAX_UNREAD_EVENTS: usize = 4096;

impl Input {
    /// Takes on `source`'s state and adds its events, but for those whose index `is_used` accepts.
    /// A button whose press was used stays up here, with no events, until it is released.
    pub(crate) fn follow(&mut self, source: &Self, is_used: impl Fn(usize) -> bool) {
        // A key's label and text come straight after its press.
        let mut is_key_hidden = false;
        for (index, event) in source.events.iter().enumerate() {
            let is_hidden = is_used(index)
                || match *event {
                    Event::Repeated(button) | Event::Released(button) => self.hides(button),
                    Event::LabelPressed(_) | Event::Typed(_) | Event::Shortcut(_) => is_key_hidden,
                    // One pad's press comes just before the press that it causes for all pads.
                    Event::Pad(_, PadEvent::Pressed(button)) => {
                        let merged = Event::Pressed(button.into());
                        self.hides(button.into())
                            || source.events.get(index + 1) == Some(&merged) && is_used(index + 1)
                    }
                    Event::Pad(_, PadEvent::Released(button)) => self.hides(button.into()),
                    _ => false,
                };
            is_key_hidden = match event {
                Event::Pressed(Button::Key(_)) | Event::Repeated(_) => is_hidden,
                Event::LabelPressed(_) | Event::Typed(_) | Event::Shortcut(_) => is_key_hidden,
                _ => false,
            };
            match *event {
                Event::Pressed(button) if is_hidden => self.hidden.push(button),
                Event::Pressed(button) => self.held.push((button, Duration::ZERO)),
                Event::Released(button) => {
                    self.hidden.retain(|other| *other != button);
                    self.held.retain(|(other, _)| *other != button);
                }
                _ => {}
            }
            if !is_hidden {
                self.events.push(event.clone());
            }
        }
        if self.events.len() > MAX_UNREAD_EVENTS {
            self.events.retain(|event| {
                !matches!(
                    event,
                    Event::MouseMoved(_)
                        | Event::Pad(_, PadEvent::Moved(..) | PadEvent::Pulled(..))
                )
            });
        }

        (self.mouse_px, self.device) = (source.mouse_px, source.device);
        self.labels.clone_from(&source.labels);
        self.composing.clone_from(&source.composing);
        self.gamepads.clone_from(&source.gamepads);
        for gamepad in &mut self.gamepads {
            gamepad.held.retain(|&button| !self.hidden.contains(&button.into()));
        }
    }

    pub(super) fn hides(&self, button: Button) -> bool {
        self.hidden.contains(&button)
    }
}
