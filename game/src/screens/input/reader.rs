//! Turns presses, held buttons and sticks into actions while the board is in play.

use std::mem;
use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{Button, Event, InputDevice};

use super::controller::{Helm, tile_at};
use crate::rules::{Command, Tile};
use crate::screens::hud::button_at;
use crate::settings::{ACTIONS, Action};

const CLICK: Button = Button::Mouse(MouseButton::Left);
/// How often a stick that is held moves the aim on.
const NUDGE_PAUSE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Steering {
    /// The action last asked for with the preview key, which shows while that stays down.
    pondered: Option<Command>,
    /// Set when a held key has met danger or a menu, until the next press.
    is_halted: bool,
    since_nudge: Option<Duration>,
    /// Where the mouse was at the event in hand.
    mouse: Option<Vec2>,
}

impl Steering {
    pub fn steer(&mut self, helm: &mut Helm<'_>, frame: &Frame<'_>, ui: &Ui) {
        let (input, bindings) = (frame.input(), &helm.look.settings.bindings);
        if !input.events().iter().any(|event| matches!(event, Event::MouseMoved(_))) {
            self.mouse = frame.mouse();
        }
        for event in input.events() {
            match *event {
                _ if !helm.is_free() => break,
                Event::MouseMoved(px) => {
                    let point = frame.viewport().logical_from_window(px);
                    // A window also reports a mouse that nobody has touched.
                    if mem::replace(&mut self.mouse, point) != point
                        && input.device() == InputDevice::Mouse
                    {
                        helm.attempt.examined = None;
                        helm.aim_at(point.and_then(tile_at));
                    }
                }
                Event::Pressed(Button::Mouse(_)) if self.mouse.is_some_and(|it| ui.covers(it)) => {}
                Event::Pressed(button) => self.press(helm, button, input),
                _ => {}
            }
        }
        for (action, ..) in ACTIONS {
            if helm.is_free()
                && bindings.repeated(input, action)
                && !bindings.pressed(input, action)
            {
                self.repeat(helm, action, input);
            }
        }
        self.aim_by_stick(helm, frame);
    }

    /// Keeps what is held down from repeating, until the next press.
    pub fn halt(&mut self) {
        self.is_halted = true;
    }

    /// The tile under the mouse, while the mouse is what the player is using.
    pub fn hovered(frame: &Frame<'_>, ui: &Ui) -> Option<Tile> {
        tile_at(
            frame
                .mouse()
                .filter(|&it| frame.input().device() == InputDevice::Mouse && !ui.covers(it))?,
        )
    }

    /// Previews whatever the next confirmation or click would do.
    pub fn preview(&mut self, helm: &mut Helm<'_>, input: &Input, cursor: Option<Tile>) {
        self.pondered.take_if(|_| !helm.look.settings.bindings.held(input, Action::Preview));
        let mouse = self.mouse.filter(|_| input.device() == InputDevice::Mouse);
        let button = mouse.and_then(|point| button_at(point, helm.look.settings));
        let offered = button.and_then(|action| helm.step_for(action, input));
        let chosen = self.pondered.or(helm.pointed(input).map(Command::Go)).or(offered);
        let (is_free, attempt) = (helm.is_free(), &mut *helm.attempt);
        let cursor = cursor.filter(|_| is_free && chosen.is_none() && attempt.aiming.is_none());
        let aimed = attempt.aiming.map(|aiming| aiming.command(attempt.thief()));
        let command = aimed.or(chosen).or_else(|| attempt.command_for(cursor?));
        attempt.route_to(attempt.destination.or(cursor));
        attempt.consider(command.filter(|_| is_free && attempt.destination.is_none()));
    }

    fn press(&mut self, helm: &mut Helm<'_>, button: Button, input: &Input) {
        let action = helm.look.settings.bindings.action(button);
        self.is_halted = false;
        // A press that interrupts travel was aimed at a board that has since changed.
        if let Some(goal) = helm.attempt.destination.take() {
            let is_double_click = button == CLICK && self.mouse.and_then(tile_at) == Some(goal);
            (helm.attempt.destination, self.is_halted) = (is_double_click.then_some(goal), true);
            return;
        }
        match (action, self.mouse) {
            (_, Some(point)) if button == CLICK => helm.click(point, input),
            (Some(_), _) if button.device() == InputDevice::Mouse && helm.attempt.cancel() => {}
            (Some(action), _) => match helm.step_for(action, input) {
                Some(step) if helm.look.settings.bindings.held(input, Action::Preview) => {
                    self.pondered = Some(step);
                }
                Some(step) => helm.order(step),
                None => helm.act(action),
            },
            (None, _) => {}
        }
    }

    fn repeat(&mut self, helm: &mut Helm<'_>, action: Action, input: &Input) {
        let is_previewing = helm.look.settings.bindings.held(input, Action::Preview);
        match helm.step_for(action, input) {
            Some(_) if self.is_halted || is_previewing => {}
            Some(Command::Go(way))
                if helm
                    .attempt
                    .run()
                    .dungeon()
                    .level()
                    .stair
                    .contains(helm.attempt.thief() + way) => {}
            Some(step) => self.is_halted = helm.attempt.walk_on(step, helm.look.art).is_err(),
            None if matches!(action, Action::Go(_) | Action::Look(_)) => helm.act(action),
            None => {}
        }
    }

    fn aim_by_stick(&mut self, helm: &mut Helm<'_>, frame: &Frame<'_>) {
        let (pointed, from) = (helm.pointed(frame.input()), helm.attempt.thief());
        let Some((way, aiming)) = pointed.zip(helm.attempt.aiming.as_mut()) else {
            self.since_nudge = None;
            return;
        };
        self.since_nudge =
            self.since_nudge.map(|it| it + frame.delta()).filter(|it| *it < NUDGE_PAUSE);
        if self.since_nudge.is_none() {
            aiming.nudge(way, from);
            self.since_nudge = Some(Duration::ZERO);
        }
    }
}
