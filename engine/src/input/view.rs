//! The input as one player has it: the keyboard and mouse, and either one gamepad or all as one.

use std::time::Duration;

use super::{Button, Event, Input, PadButton, PadEvent};

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub input: &'a Input,
    pub gamepad: Option<usize>,
}

impl View<'_> {
    pub fn held(self, button: Button) -> bool {
        match self.own(button) {
            Some((id, button)) => self.input.gamepad(id).is_some_and(|pad| pad.held(button)),
            None => self.input.held(button),
        }
    }

    pub fn held_for(self, button: Button) -> Option<Duration> {
        let Some(own) = self.own(button) else { return self.input.held_for(button) };
        self.input.pad_held.iter().find(|(other, _)| *other == own).map(|(_, time)| *time)
    }

    pub fn pressed(self, button: Button) -> bool {
        let Some((id, own)) = self.own(button) else { return self.input.pressed(button) };
        self.input.events().contains(&Event::Pad(id, PadEvent::Pressed(own)))
    }

    pub fn released(self, button: Button) -> bool {
        let Some((id, own)) = self.own(button) else { return self.input.released(button) };
        self.input.events().contains(&Event::Pad(id, PadEvent::Released(own)))
    }

    /// How far a button is pressed, from 0 to 1. Only sticks and triggers give values between.
    pub fn strength(self, button: Button) -> f32 {
        if self.input.hides(button) {
            return 0.0;
        }
        let pads = self.input.gamepads().iter();
        let pads = pads.filter(|pad| self.gamepad.is_none_or(|id| id == pad.id()));
        let analogue = match button {
            Button::Pad(button) => pads.filter_map(|pad| pad.strength(button)).reduce(f32::max),
            _ => None,
        };
        analogue.unwrap_or(if self.held(button) { 1.0 } else { 0.0 })
    }

    fn own(self, button: Button) -> Option<(usize, PadButton)> {
        if let Button::Pad(button) = button { Some((self.gamepad?, button)) } else { None }
    }
}
