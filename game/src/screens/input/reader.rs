//! Turns presses, held buttons and sticks into actions while the board is in play.

use std::mem;
use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{Button, Event, InputDevice};

use super::controller::{Controller, tile_at};
use crate::rules::{Command, Tile};
use crate::screens::hud::button_at;
use crate::settings::{ACTIONS, Action};

const CLICK: Button = Button::Mouse(MouseButton::Left);
/// How often a stick that is held moves the aim on.
const NUDGE_PAUSE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct InputReader {
    /// The action last asked for with the preview key, which shows while that stays down.
    previewed: Option<Command>,
    /// Set when a held key has met danger or a menu, until the next press.
    is_repeat_blocked: bool,
    since_nudge: Option<Duration>,
    /// Where the mouse was at the event in hand.
    mouse: Option<Vec2>,
}

impl InputReader {
    pub fn read_input(&mut self, controller: &mut Controller<'_>, frame: &Frame<'_>, ui: &Ui) {
        let (input, bindings) = (frame.input(), &controller.theme.settings.bindings);
        if !input.events().iter().any(|event| matches!(event, Event::MouseMoved(_))) {
            self.mouse = frame.mouse();
        }
        for event in input.events() {
            match *event {
                _ if !controller.is_free() => break,
                Event::MouseMoved(px) => {
                    let point = frame.viewport().logical_from_window(px);
                    // A window also reports a mouse that nobody has touched.
                    if mem::replace(&mut self.mouse, point) != point
                        && input.device() == InputDevice::Mouse
                    {
                        controller.screen.examined = None;
                        controller.aim_at(point.and_then(tile_at));
                    }
                }
                Event::Pressed(Button::Mouse(_)) if self.mouse.is_some_and(|it| ui.covers(it)) => {}
                Event::Pressed(button) => self.press(controller, button, input),
                _ => {}
            }
        }
        for (action, ..) in ACTIONS {
            if controller.is_free()
                && bindings.repeated(input, action)
                && !bindings.pressed(input, action)
            {
                self.repeat(controller, action, input);
            }
        }
        self.aim_by_stick(controller, frame);
    }

    /// Keeps what is held down from repeating, until the next press.
    pub fn block_repeat(&mut self) {
        self.is_repeat_blocked = true;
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
    pub fn preview(
        &mut self,
        controller: &mut Controller<'_>,
        input: &Input,
        cursor: Option<Tile>,
    ) {
        self.previewed
            .take_if(|_| !controller.theme.settings.bindings.held(input, Action::Preview));
        let mouse = self.mouse.filter(|_| input.device() == InputDevice::Mouse);
        let button = mouse.and_then(|point| button_at(point, controller.theme.settings));
        let offered = button.and_then(|action| controller.step_for(action, input));
        let chosen = self.previewed.or(controller.pointed(input).map(Command::Go)).or(offered);
        let (is_free, screen) = (controller.is_free(), &mut *controller.screen);
        let cursor = cursor.filter(|_| is_free && chosen.is_none() && screen.aiming.is_none());
        let aimed = screen.aiming.map(|aiming| aiming.command(screen.thief()));
        let command = aimed.or(chosen).or_else(|| screen.command_for(cursor?));
        screen.route_to(screen.destination.or(cursor));
        screen.set_preview(command.filter(|_| is_free && screen.destination.is_none()));
    }

    fn press(&mut self, controller: &mut Controller<'_>, button: Button, input: &Input) {
        let action = controller.theme.settings.bindings.action(button);
        self.is_repeat_blocked = false;
        // A press that interrupts travel was aimed at a board that has since changed.
        if let Some(goal) = controller.screen.destination.take() {
            let is_double_click = button == CLICK && self.mouse.and_then(tile_at) == Some(goal);
            (controller.screen.destination, self.is_repeat_blocked) =
                (is_double_click.then_some(goal), true);
            return;
        }
        match (action, self.mouse) {
            (_, Some(point)) if button == CLICK => controller.click(point, input),
            (Some(_), _) if button.device() == InputDevice::Mouse && controller.screen.cancel() => {
            }
            (Some(action), _) => match controller.step_for(action, input) {
                Some(step) if controller.theme.settings.bindings.held(input, Action::Preview) => {
                    self.previewed = Some(step);
                }
                Some(step) => controller.order(step),
                None => controller.act(action),
            },
            (None, _) => {}
        }
    }

    fn repeat(&mut self, controller: &mut Controller<'_>, action: Action, input: &Input) {
        let is_previewing = controller.theme.settings.bindings.held(input, Action::Preview);
        match controller.step_for(action, input) {
            Some(_) if self.is_repeat_blocked || is_previewing => {}
            Some(Command::Go(direction))
                if controller
                    .screen
                    .run()
                    .dungeon()
                    .level()
                    .stair
                    .contains(controller.screen.thief() + direction) => {}
            Some(step) => {
                self.is_repeat_blocked =
                    controller.screen.auto_step(step, controller.theme.art).is_err()
            }
            None if matches!(action, Action::Go(_) | Action::Look(_)) => controller.act(action),
            None => {}
        }
    }

    fn aim_by_stick(&mut self, controller: &mut Controller<'_>, frame: &Frame<'_>) {
        let (pointed, from) = (controller.pointed(frame.input()), controller.screen.thief());
        let Some((direction, aiming)) = pointed.zip(controller.screen.aiming.as_mut()) else {
            self.since_nudge = None;
            return;
        };
        self.since_nudge =
            self.since_nudge.map(|it| it + frame.delta()).filter(|it| *it < NUDGE_PAUSE);
        if self.since_nudge.is_none() {
            aiming.nudge(direction, from);
            self.since_nudge = Some(Duration::ZERO);
        }
    }
}
