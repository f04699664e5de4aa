use glam::Vec2;

use crate::Button;

/// One thing that the player did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key or button went down.
    Pressed(Button),
    /// The system repeated a held key.
    Repeated(Button),
    /// A key or button came up.
    Released(Button),
    /// A key that bears this character on the player's layout went down.
    LabelPressed(char),
    /// A character was typed.
    Typed(char),
    /// The mouse moved to a window position, in real pixels.
    MouseMoved(Vec2),
    /// The mouse left the window.
    MouseLeft,
    /// The wheel turned by this many notches. Positive `y` is away from the player.
    Wheel(Vec2),
    /// The window lost the keyboard. Everything that is held is released.
    FocusLost,
}

/// What is held now, and what happened since the previous frame or step.
///
/// Presses and releases always alternate, and a tap shorter than a frame is still seen.
#[derive(Clone, Debug, Default)]
pub struct Input {
    held: Vec<Button>,
    events: Vec<Event>,
    mouse_px: Option<Vec2>,
}

impl Input {
    /// Whether a key or button is down.
    pub fn held(&self, button: impl Into<Button>) -> bool {
        self.held.contains(&button.into())
    }

    /// Whether a key or button has just gone down.
    pub fn pressed(&self, button: impl Into<Button>) -> bool {
        self.events.contains(&Event::Pressed(button.into()))
    }

    /// Whether a key or button has just come up.
    pub fn released(&self, button: impl Into<Button>) -> bool {
        self.events.contains(&Event::Released(button.into()))
    }

    /// Whether the key bearing `label`, in either case, has just gone down. Use it for shortcuts.
    pub fn label_pressed(&self, label: char) -> bool {
        self.events.iter().any(|event| matches!(event, Event::LabelPressed(other) if other.to_lowercase().eq(label.to_lowercase())))
    }

    /// The characters just typed, in order.
    pub fn typed(&self) -> impl Iterator<Item = char> {
        self.events.iter().filter_map(|event| match event {
            Event::Typed(letter) => Some(*letter),
            _ => None,
        })
    }

    /// The notches that the wheel has just turned, in total.
    pub fn wheel(&self) -> Vec2 {
        let notches = |event: &Event| match event {
            Event::Wheel(notches) => *notches,
            _ => Vec2::ZERO,
        };
        self.events.iter().map(notches).sum()
    }

    /// The mouse's window position in real pixels. [`Frame::mouse`](crate::Frame::mouse) gives
    /// the logical one.
    pub fn mouse_px(&self) -> Option<Vec2> {
        self.mouse_px
    }

    /// Everything that has just happened, in order. A turn-based game reads this to miss no tap.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub(crate) fn receive(&mut self, event: Event) {
        match event {
            Event::Pressed(button) if self.held(button) => return,
            Event::Repeated(button) | Event::Released(button) if !self.held(button) => return,
            Event::Pressed(button) => self.held.push(button),
            Event::Released(button) => self.held.retain(|held| *held != button),
            Event::MouseMoved(position) => self.mouse_px = Some(position),
            Event::MouseLeft => self.mouse_px = None,
            // Only some platforms send these releases themselves.
            Event::FocusLost => self.events.extend(self.held.drain(..).map(Event::Released)),
            Event::Repeated(_) | Event::LabelPressed(_) | Event::Typed(_) | Event::Wheel(_) => {}
        }
        self.events.push(event);
    }

    pub(crate) fn forget_events(&mut self) {
        self.events.clear();
    }
}
