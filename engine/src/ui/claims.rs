//! Predicts which input a UI may use, for code that reads the input before the UI is shown.

use glam::Vec2;

use super::interaction::{BUILT_IN_BUTTONS, logical};
use super::{Ui, UiAction};
use crate::input::{Button, Event, Input};
use crate::math::{Rect, Viewport};

/// All the input that some UIs could use in their next frame. They may use less.
#[derive(Debug, Default)]
pub(crate) struct Claims {
    buttons: Vec<Button>,
    is_typing: bool,
    areas: Vec<Rect>,
    /// Where the mouse is as that frame starts.
    mouse_px: Option<Vec2>,
}

impl Claims {
    pub fn reset(&mut self, input: &Input) {
        self.buttons.clear();
        self.areas.clear();
        (self.is_typing, self.mouse_px) = (false, input.mouse_px());
    }

    pub fn add(&mut self, ui: &Ui) {
        let (layout, interaction) = (&ui.shown, &ui.interaction);
        let has_focus = interaction.focus.is_some();
        let can_cancel = layout.active_panes().iter().any(|pane| pane.takes_focus);
        for (action, buttons) in interaction.bindings.0.iter() {
            if has_focus || can_cancel && *action == UiAction::Cancel {
                self.buttons.extend(buttons);
            }
        }
        if has_focus {
            self.buttons.extend(BUILT_IN_BUTTONS);
        }
        self.is_typing |= interaction.is_typing(layout);
        for pane in layout.active_panes() {
            self.areas.push(if pane.is_modal { Rect::EVERYWHERE } else { pane.area });
        }
    }

    pub fn may_use(&self, input: &Input, viewport: &Viewport) -> bool {
        let mut mouse_px = self.mouse_px;
        input.events().iter().any(|event| match *event {
            Event::MouseMoved(px) => {
                mouse_px = Some(px);
                false
            }
            Event::Pressed(Button::Mouse(_)) | Event::Wheel(_) => mouse_px
                .is_some_and(|px| self.areas.iter().any(|it| it.contains(logical(px, viewport)))),
            Event::Pressed(Button::Key(_)) | Event::Typed(_) | Event::Shortcut(_)
                if self.is_typing =>
            {
                true
            }
            Event::Pressed(button) => self.buttons.contains(&button),
            _ => false,
        })
    }
}
