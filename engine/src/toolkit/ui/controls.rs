//! Turns input into moves of the focus, and signals for the widgets.

use std::time::Duration;

use foldhash::HashMap;
use glam::Vec2;

use super::layout::{Id, Layout, Role, Spot};
use super::navigation::{in_order, neighbour};
use crate::{Actions, Button, Device, Event, Input, Key, MouseButton, PadButton, Viewport};

const CLICK: Button = Button::Mouse(MouseButton::Left);

/// What keys and pad buttons do in a [`Ui`](crate::Ui).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UiAction {
    /// Moves the focus up, or scrolls. At first the arrow, the d-pad and the left stick.
    Up,
    /// The same, downwards.
    Down,
    /// Moves the focus left, or lowers a slider or a choice.
    Left,
    /// The same, to the right.
    Right,
    /// Moves to the next widget, or with Shift to the previous. At first Tab and the right bumper.
    Next,
    /// Works the focused widget. At first Enter, Space and the pad's south button.
    Accept,
    /// Goes back. At first Escape and the pad's east button.
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Signal {
    Accept,
    /// The mouse went down here, from the widget's corner.
    Grab(Vec2),
    /// The mouse is held here, from the widget's corner.
    Drag(Vec2),
    /// The mouse went down and came up on it, here.
    Click(Vec2),
    Step(Vec2),
    Wheel(f32),
    Page(f32),
    Type(char),
    Edit(Key),
}

#[derive(Debug)]
pub(super) struct Controls {
    pub actions: Actions<UiAction>,
    pub signals: Vec<(Id, Signal)>,
    pub consumed: Vec<Button>,
    pub focus: Option<Id>,
    /// Set when keys move the focus, so that lists scroll to it.
    pub reveals_focus: bool,
    /// The focused widget has all four directions: a window being moved, or a word being spelt.
    pub is_engaged: bool,
    pub hovered: Option<Id>,
    /// What the mouse is held on.
    pub held: Option<Id>,
    /// Where it last took hold, from that widget's corner.
    pub grip: Vec2,
    /// What the player is pointing at by any means, and for how long.
    pub dwell: (Option<Id>, Duration),
    /// Windows, from the bottom up.
    pub raised: Vec<Id>,
    pub has_mouse: bool,
    pub is_cancelled: bool,
    mouse_px: Option<Vec2>,
    /// For each pane, so that going back to a menu finds it as it was left.
    last_focus: HashMap<Id, Id>,
}

impl Default for Controls {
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
        Self {
            actions,
            signals: Vec::new(),
            consumed: Vec::new(),
            focus: None,
            reveals_focus: false,
            is_engaged: false,
            hovered: None,
            held: None,
            grip: Vec2::ZERO,
            dwell: (None, Duration::ZERO),
            raised: Vec::new(),
            has_mouse: false,
            is_cancelled: false,
            mouse_px: None,
            last_focus: HashMap::default(),
        }
    }
}

impl Controls {
    pub fn read(&mut self, input: &Input, viewport: &Viewport, layout: &Layout) {
        self.signals.clear();
        self.consumed.clear();
        self.is_cancelled = false;
        if !input.events().iter().any(|event| matches!(event, Event::MouseMoved(_))) {
            self.mouse_px = input.mouse_px();
        }
        // Not cut off at the screen's edge, so that a drag can overshoot.
        let logical = |px: Vec2| (px - viewport.area_px().min) / viewport.scale();
        let is_leaving = input.events().contains(&Event::FocusLost);
        for &event in input.events() {
            match event {
                Event::MouseMoved(px) => self.mouse_px = Some(px),
                Event::Released(CLICK) if is_leaving => self.held = None,
                _ => {}
            }
            self.read_mouse(event, self.mouse_px.map(logical), layout);
            self.read_key(event, input, layout);
        }
        for button in input.all_held() {
            let is_single =
                matches!(self.actions.action(button), Some(UiAction::Accept | UiAction::Cancel));
            if !is_single && self.actions.is_on_beat(input, button) {
                self.act(button, input, layout);
            }
        }

        let mouse = input.mouse_px().map(logical);
        self.held.take_if(|_| !input.held(CLICK));
        if let Some((spot, mouse)) = self.held.and_then(|id| layout.spot(id)).zip(mouse) {
            self.signals.push((spot.id, Signal::Drag(mouse - spot.area.min)));
        }
        let under = mouse.and_then(|mouse| layout.under(mouse));
        self.has_mouse = under.is_some() || self.held.is_some();
        self.hovered = under.and_then(|(_, spots)| topmost(spots)).map(|spot| spot.id);
        let pointed = if input.device() == Device::Mouse { self.hovered } else { self.focus };
        let dwelt =
            if self.dwell.0 == pointed { self.dwell.1 + input.delta } else { Duration::ZERO };
        self.dwell = (pointed, dwelt);
    }

    /// Puts the focus on something that exists in the new layout, if anything there takes it.
    pub fn settle(&mut self, layout: &Layout) {
        self.reveals_focus = false;
        let pane_of = |spot: &Spot| layout.live_panes().iter().find(|pane| pane.id == spot.pane);
        let focused = self.focused(layout).filter(|spot| spot.is_focusable());
        if let Some((spot, pane)) = focused.and_then(|spot| Some((spot, pane_of(spot)?))) {
            // A question is asked afresh each time, with its first answer.
            if !pane.is_modal {
                self.last_focus.insert(pane.id, spot.id);
            }
            return;
        }
        let first_pane = layout.focusable().next().map(|spot| spot.pane);
        let is_last = |spot: &Spot| self.last_focus.get(&spot.pane) == Some(&spot.id);
        let spots = layout.focusable().filter(|spot| Some(spot.pane) == first_pane);
        let first = spots.min_by_key(|spot| (!is_last(spot), spot.role == Role::TitleBar));
        (self.focus, self.is_engaged) = (first.map(|spot| spot.id), false);
        self.reveals_focus = first.is_some();
    }

    pub fn signals_for(&self, id: Id) -> impl Iterator<Item = Signal> {
        self.signals.iter().filter(move |(other, _)| *other == id).map(|(_, signal)| *signal)
    }

    fn focused<'a>(&self, layout: &'a Layout) -> Option<&'a Spot> {
        layout.spot(self.focus?)
    }

    fn read_mouse(&mut self, event: Event, mouse: Option<Vec2>, layout: &Layout) {
        let Some(mouse) = mouse else { return };
        let under = layout.under(mouse);
        let spot = under.clone().and_then(|(_, spots)| topmost(spots));
        let takes_focus = under.as_ref().is_some_and(|(pane, _)| pane.takes_focus);
        let is_typing = self.focused(layout).is_some_and(|it| it.role == Role::Field);
        match event {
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
                self.signals.extend(turned.map(|spot| (spot.id, Signal::Wheel(notches.y))));
            }
            _ => {}
        }
    }

    fn read_key(&mut self, event: Event, input: &Input, layout: &Layout) {
        let focused = self.focused(layout);
        let field = focused.filter(|spot| spot.role == Role::Field).map(|spot| spot.id);
        let (button, is_repeat) = match event {
            Event::Typed(letter) => {
                return self.signals.extend(field.zip(Some(Signal::Type(letter))));
            }
            Event::Pressed(button) => (button, false),
            Event::Repeated(button) => (button, true),
            _ => return,
        };
        let page = |way| focused.and_then(|it| scroller(layout, it)).zip(Some(Signal::Page(way)));
        let signal = match button {
            Button::Key(key @ (Key::Backspace | Key::Delete | Key::Home | Key::End)) => {
                field.zip(Some(Signal::Edit(key)))
            }
            Button::Pad(PadButton::West) => field.zip(Some(Signal::Edit(Key::Backspace))),
            Button::Key(Key::PageUp) => page(-1.0),
            Button::Key(Key::PageDown) => page(1.0),
            _ => None,
        };
        self.signals.extend(signal);
        let is_typed = field.is_some() && button.device() == Device::Keyboard;
        if !is_repeat && (signal.is_some() || self.act(button, input, layout) || is_typed) {
            self.consumed.push(button);
        }
    }

    /// Returns whether the button meant anything.
    fn act(&mut self, button: Button, input: &Input, layout: &Layout) -> bool {
        let Some(action) = self.actions.action(button) else { return false };
        let focused = self.focused(layout);
        let is_field = focused.is_some_and(|spot| spot.role == Role::Field);
        if is_field && (button.types() || !input.composing().is_empty()) {
            return false;
        }
        let is_open = |id| layout.live_panes().iter().any(|pane| pane.takes_focus && id == pane.id);
        let Some(spot) = focused else {
            let has_pane = layout.live_panes().iter().any(|pane| pane.takes_focus);
            self.is_cancelled |= has_pane && action == UiAction::Cancel;
            return has_pane && action == UiAction::Cancel;
        };
        let way = match action {
            UiAction::Up => Vec2::NEG_Y,
            UiAction::Down => Vec2::Y,
            UiAction::Left => Vec2::NEG_X,
            UiAction::Right => Vec2::X,
            _ => Vec2::ZERO,
        };
        let engages = spot.role == Role::TitleBar || is_field && button.device() == Device::Gamepad;
        let keeps_way = match spot.role {
            Role::Stepper | Role::Field => way.x != 0.0,
            Role::List { can_go, .. } => way.y != 0.0 && can_go[usize::from(way.y > 0.0)],
            _ => false,
        };
        match action {
            UiAction::Cancel if self.is_engaged => self.is_engaged = false,
            UiAction::Cancel if !is_open(spot.pane) => self.focus = None,
            UiAction::Cancel => self.is_cancelled = true,
            UiAction::Accept if engages && !self.is_engaged => self.is_engaged = true,
            UiAction::Accept => {
                self.is_engaged = false;
                self.signals.push((spot.id, Signal::Accept));
            }
            UiAction::Next => {
                let is_back = input.held(Key::ShiftLeft) || input.held(Key::ShiftRight);
                self.move_to(in_order(layout, spot, is_back));
            }
            _ if keeps_way || self.is_engaged => self.signals.push((spot.id, Signal::Step(way))),
            _ => self.move_to(neighbour(layout, spot, way)),
        }
        true
    }

    fn move_to(&mut self, spot: Option<&Spot>) {
        if let Some(spot) = spot {
            (self.focus, self.is_engaged, self.reveals_focus) = (Some(spot.id), false, true);
            self.raise(spot.pane);
        }
    }

    fn raise(&mut self, pane: Id) {
        self.raised.retain(|other| *other != pane);
        self.raised.push(pane);
    }
}

/// A label or a list gives way to a widget that can be worked.
fn topmost<'a>(spots: impl Iterator<Item = &'a Spot>) -> Option<&'a Spot> {
    spots.min_by_key(|spot| match spot.role {
        Role::Inert => 1,
        Role::List { .. } => 2,
        _ => 0,
    })
}

/// The list that the page keys scroll: the focused one, the one that holds the focus, or the pane's.
fn scroller(layout: &Layout, focused: &Spot) -> Option<Id> {
    let overflows =
        |spot: &&Spot| matches!(spot.role, Role::List { can_go, .. } if can_go.contains(&true));
    let lists = layout.spots.iter().filter(|spot| spot.pane == focused.pane).filter(overflows);
    lists.min_by_key(|list| (list.id != focused.id, Some(list.id) != focused.list)).map(|it| it.id)
}
