//! What keys and pad buttons do to widgets.

use glam::Vec2;

use super::{Interaction, WidgetEvent};
use crate::input::{Actions, Button, Event, Input, InputDevice, Key, PadButton};
use crate::ui::layout::{Id, Layout, Node, Role};
use crate::ui::navigation::{self, Move, Seek};

const SHIFTS: [Key; 2] = [Key::ShiftLeft, Key::ShiftRight];
/// The buttons that `built_in` can use. They cannot be rebound.
pub(crate) const BUILT_IN_BUTTONS: [Button; 9] = [
    Button::Key(Key::Backspace),
    Button::Key(Key::Delete),
    Button::Key(Key::Home),
    Button::Key(Key::End),
    Button::Key(Key::PageUp),
    Button::Key(Key::PageDown),
    Button::Pad(PadButton::West),
    Button::Pad(PadButton::LeftTrigger),
    Button::Pad(PadButton::RightTrigger),
];
/// More pages than any plain list has.
const ALL_PAGES: f32 = 1e9;

/// What keys and pad buttons do in a [`Ui`](crate::Ui).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UiAction {
    /// Moves the focus up, or scrolls. By default the arrow key, the d-pad and the left stick.
    Up,
    /// Moves the focus down, or scrolls.
    Down,
    /// Moves the focus left, or lowers a slider or a choice.
    Left,
    /// Moves the focus right, or raises a slider or a choice.
    Right,
    /// Moves to the next widget, or with Shift the previous. By default Tab and the right bumper.
    /// It passes over the other rows of a long list.
    Next,
    /// Activates the focused widget. By default Enter, Space and the pad's south button.
    Accept,
    /// Goes back. By default Escape and the pad's east button.
    Cancel,
}

#[derive(Debug)]
pub(crate) struct Bindings(pub Actions<UiAction>);

impl Default for Bindings {
    fn default() -> Self {
        use {PadButton as P, UiAction as A};
        let actions = Actions::new()
            .with(A::Up, [Key::ArrowUp])
            .with(A::Up, [P::Up, P::LeftStickUp])
            .with(A::Down, [Key::ArrowDown])
            .with(A::Down, [P::Down, P::LeftStickDown])
            .with(A::Left, [Key::ArrowLeft])
            .with(A::Left, [P::Left, P::LeftStickLeft])
            .with(A::Right, [Key::ArrowRight])
            .with(A::Right, [P::Right, P::LeftStickRight])
            .with(A::Next, [Button::Key(Key::Tab), P::RightBumper.into()])
            .with(A::Accept, [Key::Enter, Key::NumpadEnter, Key::Space])
            .with(A::Accept, [P::South])
            .with(A::Cancel, [Button::Key(Key::Escape), P::East.into()]);
        Self(actions)
    }
}

impl Interaction {
    /// Undoes this frame's Shift events, so that each key is read with Shift as it was at the time.
    pub(super) fn rewind_keys(&mut self, input: &Input) {
        self.shifts = SHIFTS.map(|key| input.held(key));
        input.events().iter().rev().for_each(|event| self.follow_shift(event, false));
    }

    pub(super) fn repeat_keys(&mut self, input: &Input, layout: &Layout) {
        for button in input.all_held() {
            let action = self.bindings.0.action(button);
            let can_repeat = !matches!(action, Some(UiAction::Accept | UiAction::Cancel));
            if can_repeat && self.bindings.0.is_repeating(input, button) {
                self.act(button, input, layout);
            }
        }
    }

    pub(super) fn replay_queued(&mut self, input: &Input, layout: &Layout) {
        while self.seek.is_none()
            && let Some((button, shifts)) = self.queued.pop_front()
        {
            self.shifts = shifts;
            self.act(button, input, layout);
        }
    }

    /// Returns whether the UI used `event`.
    pub(super) fn read_key(&mut self, event: &Event, input: &Input, layout: &Layout) -> bool {
        self.follow_shift(event, true);
        let field = self.focus.filter(|_| self.is_typing(layout));
        match (event, field) {
            (&Event::Typed(letter), Some(id)) => self.send(id, WidgetEvent::Type(letter)),
            (&Event::Shortcut(letter), Some(id)) => self.send(id, WidgetEvent::Shortcut(letter)),
            (&Event::Pressed(button), _) => {
                let is_typed = field.is_some() && button.device() == InputDevice::Keyboard;
                return self.built_in(button, layout)
                    || self.act(button, input, layout)
                    || is_typed;
            }
            (&Event::Repeated(button), _) => return self.built_in(button, layout),
            _ => return false,
        }
        true
    }

    /// Edits a field or pages through a list. Returns whether `button` did either.
    fn built_in(&mut self, button: Button, layout: &Layout) -> bool {
        let Some(focused) = self.focused(layout) else { return false };
        let is_field = focused.role == Role::Field;
        match button {
            Button::Key(key @ (Key::Backspace | Key::Delete | Key::Home | Key::End))
                if is_field =>
            {
                self.send_key(focused.id, WidgetEvent::Edit(key))
            }
            Button::Pad(PadButton::West) if is_field => {
                self.send_key(focused.id, WidgetEvent::Edit(Key::Backspace))
            }
            Button::Key(key @ (Key::Home | Key::End)) => {
                return self.go_to_end(layout, focused, key == Key::Home);
            }
            Button::Key(key @ (Key::PageUp | Key::PageDown)) => {
                return self.page(layout, focused, key == Key::PageUp);
            }
            Button::Pad(pad @ (PadButton::LeftTrigger | PadButton::RightTrigger))
                if self.bindings.0.action(button).is_none() =>
            {
                return self.page(layout, focused, pad == PadButton::LeftTrigger);
            }
            _ => return false,
        }
        true
    }

    /// Returns whether there is a list to page through.
    fn page(&mut self, layout: &Layout, focused: &Node, is_up: bool) -> bool {
        let Some(list) = page_key_target(layout, focused) else { return false };
        self.send_key(list, WidgetEvent::Page(if is_up { -1.0 } else { 1.0 }));
        true
    }

    /// Goes to the top or the bottom of a list. Returns whether there is one.
    fn go_to_end(&mut self, layout: &Layout, focused: &Node, is_top: bool) -> bool {
        let around = focused.row.map(|row| row.list).or(focused.list);
        // A pane's own scroller has the pane's id, and counts only if it overflows.
        let around = around.filter(|&list| list != focused.pane && !focused.is_list());
        let Some(list) = around.or_else(|| page_key_target(layout, focused)) else { return false };
        let mut rows = layout.focusable().filter(|widget| widget.list == Some(list));
        let end = if is_top { rows.next() } else { rows.next_back() };
        if layout.long_lists.contains_key(&list) {
            self.seek = Some(Seek::from_end(list, is_top));
        } else if let Some(end) = end {
            self.go(layout, Move::To(end));
        } else {
            self.send(list, WidgetEvent::Page(if is_top { -ALL_PAGES } else { ALL_PAGES }));
        }
        true
    }

    /// Performs the action that `button` is bound to. Returns whether the UI used the press.
    fn act(&mut self, button: Button, input: &Input, layout: &Layout) -> bool {
        let Some(action) = self.bindings.0.action(button) else { return false };
        if self.seek.is_some() {
            self.queued.push_back((button, self.shifts));
            return true;
        }
        let focused = self.focused(layout);
        let is_field = focused.is_some_and(|widget| widget.role == Role::Field);
        if is_field && (button.is_printable() || !input.composing().is_empty()) {
            return false;
        }
        let is_open = |id| layout.active_pane(id).is_some_and(|pane| pane.takes_focus);
        let Some(widget) = focused else {
            let has_pane = layout.active_panes().iter().any(|pane| pane.takes_focus);
            self.is_cancelled |= has_pane && action == UiAction::Cancel;
            return has_pane && action == UiAction::Cancel;
        };
        let direction = match action {
            UiAction::Up => Vec2::NEG_Y,
            UiAction::Down => Vec2::Y,
            UiAction::Left => Vec2::NEG_X,
            UiAction::Right => Vec2::X,
            _ => Vec2::ZERO,
        };
        let captures =
            widget.role == Role::TitleBar || is_field && button.device() == InputDevice::Gamepad;
        let takes_direction = match widget.role {
            Role::Adjustable | Role::Field => direction.x != 0.0,
            Role::List { can_scroll, .. } => {
                direction.y != 0.0 && can_scroll[usize::from(direction.y > 0.0)]
            }
            _ => false,
        };
        match action {
            UiAction::Cancel if self.is_captured => self.is_captured = false,
            UiAction::Cancel if !is_open(widget.pane) => self.focus = None,
            UiAction::Cancel => self.is_cancelled = true,
            UiAction::Accept if captures && !self.is_captured => self.is_captured = true,
            UiAction::Accept => {
                self.is_captured = false;
                self.send(widget.id, WidgetEvent::Accept);
            }
            UiAction::Next => {
                self.go(layout, navigation::next(layout, widget, !self.shifts.contains(&true)))
            }
            _ if takes_direction || self.is_captured => {
                self.send_key(widget.id, WidgetEvent::Step(direction))
            }
            _ => {
                // A focus that has just moved is out of view only until its list follows it.
                let in_view = navigation::back_in_view(layout, widget, direction);
                match in_view.filter(|_| !self.scroll_to_focus) {
                    Some(to) => self.go(layout, Move::To(to)),
                    None => self.go(layout, navigation::towards(layout, widget, direction)),
                }
            }
        }
        true
    }

    fn go(&mut self, layout: &Layout, to: Move<'_>) {
        let widget = match to {
            Move::To(widget) => {
                (self.focus, self.is_captured) = (Some(widget.id), false);
                self.scroll_to_focus = true;
                Some(widget)
            }
            Move::Seek(seek) => {
                self.seek = Some(seek);
                layout.widget(seek.list)
            }
        };
        if let Some(widget) = widget {
            self.raise(layout, widget.pane);
        }
    }

    fn send_key(&mut self, id: Id, widget_event: WidgetEvent) {
        if self.shifts.contains(&true) {
            self.send(id, WidgetEvent::Shift);
        }
        self.send(id, widget_event);
    }

    fn follow_shift(&mut self, event: &Event, is_forwards: bool) {
        for (is_down, key) in self.shifts.iter_mut().zip(SHIFTS) {
            if *event == Event::Pressed(key.into()) {
                *is_down = is_forwards;
            } else if *event == Event::Released(key.into()) {
                *is_down = !is_forwards;
            }
        }
    }
}

/// The list that Page Up and Page Down scroll: the focused one, or the one that holds the focus, or
/// else the first in the pane that overflows.
fn page_key_target(layout: &Layout, focused: &Node) -> Option<Id> {
    let overflows =
        |role| matches!(role, Role::List { can_scroll, .. } if can_scroll.contains(&true));
    let lists = layout.widgets.iter().filter(|it| it.pane == focused.pane && overflows(it.role));
    lists.min_by_key(|list| (list.id != focused.id, Some(list.id) != focused.list)).map(|it| it.id)
}
