//! Turns presses, held buttons and sticks into actions while the board is in play.

use std::mem;
use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{Event, InputDevice};

use super::controller::{Controller, tile_at};
use crate::rules::Command;
use crate::screens::hud::button_at;
use crate::screens::menus::Page;
use crate::screens::menus::stack::Menus;
use crate::screens::{RunScreen, Theme};
use crate::settings::{ACTIONS, Action};

const CLICK: Button = Button::Mouse(MouseButton::Left);
/// A held stick moves the aim once in this time.
const NUDGE_PAUSE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct InputReader {
    /// The step that was pressed with the preview key. It is previewed until that key is released.
    previewed: Option<Command>,
    /// A held key stops repeating once it meets danger or a menu, until the next press.
    pub is_repeat_blocked: bool,
    since_nudge: Option<Duration>,
    /// Where the mouse was at the time of the event that is being handled.
    mouse: Option<Vec2>,
}

impl InputReader {
    /// Applies this frame's input to the run, and then updates the cursor and the preview.
    pub fn update(
        &mut self,
        frame: &Frame<'_>,
        screen: &mut RunScreen,
        menus: &mut Menus,
        theme: Theme<'_>,
    ) {
        screen.selection.cursor = None;
        if !menus.pages.is_empty() || screen.bot.is_some() {
            let lethal = match menus.pages.last() {
                Some(&Page::Lethal(command, _)) => Some(command),
                _ => None,
            };
            return screen.selection.set_preview(&screen.session, lethal);
        }
        let mut controller = Controller { screen, theme, input: frame.input(), page: None };
        self.read_events(&mut controller, frame, menus);
        self.repeat_held(&mut controller);
        self.aim_by_stick(&mut controller, frame.delta());
        if controller.is_active() {
            let is_mouse = frame.input().device() == InputDevice::Mouse;
            let is_on_board = |&it: &Vec2| !menus.ui.covers(it) && !controller.is_on_bubble(it);
            let hovered = if is_mouse { frame.mouse().filter(is_on_board) } else { None };
            let selection = &mut controller.screen.selection;
            selection.cursor = selection.examined.or(hovered.and_then(tile_at));
        }
        self.update_preview(&mut controller);
        if let Some(page) = controller.page {
            menus.pages.push(page);
        }
    }

    fn read_events(
        &mut self,
        controller: &mut Controller<'_>,
        frame: &Frame<'_>,
        menus: &mut Menus,
    ) {
        let input = frame.input();
        if !input.events().iter().any(|event| matches!(event, Event::MouseMoved(_))) {
            self.mouse = frame.mouse();
        }
        for event in input.events() {
            match *event {
                _ if !controller.is_active() => break,
                Event::MouseMoved(px) => {
                    let point = frame.viewport().logical_from_window(px);
                    // A window can report a move when the mouse has not moved.
                    let has_moved = mem::replace(&mut self.mouse, point) != point;
                    if has_moved && input.device() == InputDevice::Mouse {
                        controller.screen.selection.examined = None;
                        controller.aim_at(point.and_then(tile_at));
                    }
                }
                Event::Pressed(Button::Mouse(_))
                    if self.mouse.is_some_and(|it| menus.ui.covers(it)) => {}
                Event::Pressed(CLICK) if menus.double_click.is_stray => {}
                Event::Pressed(CLICK)
                    if self.mouse.is_some_and(|it| controller.is_on_bubble(it)) =>
                {
                    menus.double_click.note_screen_change();
                    self.press(controller, CLICK);
                }
                Event::Pressed(button) => self.press(controller, button),
                _ => {}
            }
        }
    }

    fn press(&mut self, controller: &mut Controller<'_>, button: Button) {
        let RunScreen { travel, selection, .. } = &mut *controller.screen;
        self.is_repeat_blocked = travel.destination.is_some();
        // A press during travel only stops it, because the board has changed since the player
        // decided. The second half of a double click on the destination does not stop it.
        if let Some(goal) = travel.destination {
            if button != CLICK || self.mouse.and_then(tile_at) != Some(goal) {
                travel.destination = None;
            }
            return;
        }
        match (controller.theme.settings.bindings.action(button), self.mouse) {
            (_, Some(point)) if button == CLICK => controller.click(point),
            (Some(_), _) if button.device() == InputDevice::Mouse && selection.cancel() => {}
            (Some(action), _) => match controller.step_for(action) {
                Some(step) if controller.is_held(Action::Preview) => self.previewed = Some(step),
                Some(step) => controller.play_or_confirm(step),
                None => controller.act(action),
            },
            (None, _) => {}
        }
    }

    fn repeat_held(&mut self, controller: &mut Controller<'_>) {
        let (input, Theme { art, settings }) = (controller.input, controller.theme);
        for (action, ..) in ACTIONS {
            let bindings = &settings.bindings;
            let is_repeat = bindings.repeated(input, action) && !bindings.pressed(input, action);
            if !is_repeat || !controller.is_active() {
                continue;
            }
            let session = &controller.screen.session;
            let (from, stair) = (session.thief(), session.dungeon().level().stair);
            match controller.step_for(action) {
                Some(_) if self.is_repeat_blocked || controller.is_held(Action::Preview) => {}
                Some(Command::Go(direction)) if stair.contains(from + direction) => {}
                Some(step) => {
                    self.is_repeat_blocked = controller.screen.auto_step(step, art).is_err()
                }
                None if matches!(action, Action::Go(_) | Action::Look(_)) => controller.act(action),
                None => {}
            }
        }
    }

    fn aim_by_stick(&mut self, controller: &mut Controller<'_>, delta: Duration) {
        let (pointed, from) = (controller.pointed(), controller.screen.session.thief());
        let (Some(direction), Some(aiming)) = (pointed, &mut controller.screen.selection.aiming)
        else {
            self.since_nudge = None;
            return;
        };
        match &mut self.since_nudge {
            Some(waited) if *waited + delta < NUDGE_PAUSE => *waited += delta,
            _ => {
                aiming.nudge(direction, from);
                self.since_nudge = Some(Duration::ZERO);
            }
        }
    }

    /// Previews whatever the next confirmation or click would do, and finds the route to draw.
    fn update_preview(&mut self, controller: &mut Controller<'_>) {
        if !controller.is_held(Action::Preview) {
            self.previewed = None;
        }
        let mut step = self.previewed.or(controller.pointed().map(Command::Go));
        if step.is_none()
            && controller.input.device() == InputDevice::Mouse
            && let Some(action) = self.mouse.and_then(|it| button_at(it, controller.theme.settings))
        {
            step = controller.step_for(action);
        }
        let (is_active, screen) = (controller.is_active(), &mut *controller.screen);
        let (command, goal) = match (screen.selection.aiming, screen.selection.cursor) {
            (Some(aiming), _) => (Some(aiming.command(screen.session.dungeon())), None),
            (None, Some(tile)) if step.is_none() => (screen.command_for(tile), Some(tile)),
            (None, _) => (step, None),
        };
        let RunScreen { session, selection, travel, .. } = screen;
        travel.route_to(session, travel.destination.or(goal));
        let is_waiting = is_active && travel.destination.is_none();
        selection.set_preview(session, if is_waiting { command } else { None });
    }
}
