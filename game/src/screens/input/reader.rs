//! Turns presses, held buttons and sticks into actions while the board is in play.

use std::mem;
use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{Event, InputDevice};

use super::controller::Controller;
use crate::rules::Command;
use crate::screens::menus::Page;
use crate::screens::menus::stack::Menus;
use crate::screens::{RunScreen, Theme, Topic};
use crate::settings::{ACTIONS, Action};

/// This works the HUD, as it does the menus, whatever it is bound to on the board.
const CLICK: Button = Button::Mouse(MouseButton::Left);
/// A held stick moves the aim once in this time.
const NUDGE_PAUSE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct InputReader {
    /// The step that was pressed with the preview key. It is previewed until that key is released.
    previewed: Option<Command>,
    /// The preview key was only tapped, too briefly to see anything, so it lasts until the next input.
    is_preview_latched: bool,
    /// A held key stops repeating once it meets danger or a menu, until the next press.
    pub is_repeat_blocked: bool,
    since_nudge: Option<Duration>,
    /// Where the mouse was at the time of the event that is being handled.
    mouse: Option<Vec2>,
}

impl InputReader {
    /// Applies this frame's input to the run, and then updates the cursor and the preview. Returns
    /// whether a click has asked for the other view.
    pub fn update(
        &mut self,
        frame: &Frame<'_>,
        screen: &mut RunScreen,
        menus: &mut Menus,
        theme: Theme<'_>,
    ) -> bool {
        (screen.selection.cursor, screen.selection.pointed) = (None, None);
        if !menus.pages.is_empty() || screen.bot.is_some() {
            let lethal = match menus.pages.last() {
                Some(&Page::Lethal(command, _)) => Some(command),
                _ => None,
            };
            screen.selection.set_preview(&screen.session, lethal);
            return false;
        }
        let mut controller =
            Controller { screen, theme, input: frame.input(), page: None, toggles_view: false };
        self.read_events(&mut controller, frame, menus);
        self.repeat_held(&mut controller);
        self.aim_by_stick(&mut controller, frame.delta());
        if controller.is_active() {
            point(frame, controller.screen, &menus.ui);
            // The camera can move a tile under a mouse that is still.
            if frame.input().device() == InputDevice::Mouse
                && controller.screen.selection.pointed.is_none()
            {
                controller.aim_at(controller.screen.selection.cursor);
            }
        }
        self.update_preview(&mut controller);
        menus.pages.extend(controller.page);
        controller.toggles_view
    }

    fn read_events(
        &mut self,
        controller: &mut Controller<'_>,
        frame: &Frame<'_>,
        menus: &mut Menus,
    ) {
        let (input, bindings) = (frame.input(), &controller.theme.settings.bindings);
        if !input.events().iter().any(|event| matches!(event, Event::MouseMoved(_))) {
            self.mouse = frame.mouse();
        }
        // The preview key may go down and up within the frame, so it counts until its release.
        let is_held = controller.is_held(Action::Preview);
        let mut is_previewing = is_held || bindings.released(input, Action::Preview);
        for event in input.events() {
            match *event {
                _ if !controller.is_active() => break,
                Event::MouseMoved(px) => {
                    let point = frame.viewport().logical_from_window(px);
                    // A window can report a move when the mouse has not moved.
                    let has_moved = mem::replace(&mut self.mouse, point) != point;
                    if has_moved && input.device() == InputDevice::Mouse {
                        (controller.screen.selection.examined, self.is_preview_latched) =
                            (None, false);
                    }
                }
                Event::Pressed(Button::Mouse(_))
                    if self.mouse.is_some_and(|it| menus.ui.covers(it)) => {}
                Event::Pressed(CLICK) if menus.double_click.is_stray => {}
                Event::Pressed(button) if bindings.action(button) == Some(Action::Preview) => {
                    is_previewing = true
                }
                Event::Released(button) if bindings.action(button) == Some(Action::Preview) => {
                    is_previewing = is_held
                }
                Event::Pressed(button) => {
                    self.is_preview_latched = is_previewing && !is_held;
                    self.press(controller, button, is_previewing);
                    // The camera follows the thief, so the rest of a double click would miss its tile.
                    if button == CLICK && controller.screen.travel.destination.is_some() {
                        menus.double_click.note_screen_change();
                    }
                }
                _ => {}
            }
        }
    }

    fn press(&mut self, controller: &mut Controller<'_>, button: Button, is_previewing: bool) {
        let (screen, action) =
            (&mut *controller.screen, controller.theme.settings.bindings.action(button));
        let topic = self.mouse.and_then(|point| screen.topic_at(point));
        let tile =
            self.mouse.and_then(|point| screen.camera.tile_at(point)).filter(|_| topic.is_none());
        let was_on_boss = screen.session.board.close_up().is_some();
        screen.session.board.skip_arrival();
        if action == Some(Action::WholeFloor) && !(button == CLICK && topic.is_some()) {
            return;
        }
        // A press during travel only stops it, because the board has changed since the player decided.
        self.is_repeat_blocked = screen.travel.destination.take().is_some();
        match (action, topic) {
            _ if self.is_repeat_blocked => {}
            (_, Some(topic)) if button == CLICK || action == Some(Action::Click) => {
                controller.click_hud(topic)
            }
            (Some(Action::Click), _) => {
                if let Some(tile) = tile.filter(|_| !was_on_boss) {
                    controller.click_tile(tile);
                }
            }
            (Some(_), _) if button.device() == InputDevice::Mouse && screen.selection.cancel() => {}
            (Some(action), _) => match controller.step_for(action) {
                Some(step) if is_previewing => self.previewed = Some(step),
                Some(step) => {
                    self.previewed = None;
                    controller.play_or_confirm(step);
                }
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
        if !controller.is_held(Action::Preview) && !self.is_preview_latched {
            self.previewed = None;
        }
        let mut step = self.previewed.or(controller.pointed().map(Command::Go));
        if step.is_none()
            && let Some(Topic::Button(action)) = controller.screen.selection.pointed
        {
            step = controller.step_for(action);
        }
        let (is_active, screen) = (controller.is_active(), &mut *controller.screen);
        // A click on a row or a counter does nothing, so its twin has no preview.
        let is_clickable =
            |_: &_| matches!(screen.selection.pointed, None | Some(Topic::Marker(_)));
        let (command, goal) =
            match (screen.selection.aiming, screen.selection.cursor.filter(is_clickable)) {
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

/// Finds what the mouse is on, and the tile to highlight.
pub fn point(frame: &Frame<'_>, screen: &mut RunScreen, ui: &Ui) {
    let is_mouse = frame.input().device() == InputDevice::Mouse;
    let mouse = frame.mouse().filter(|&point| is_mouse && !ui.covers(point));
    let pointed = mouse.and_then(|point| screen.topic_at(point));
    let hovered = match pointed {
        Some(topic) => topic.tile(),
        None => mouse.and_then(|point| screen.camera.tile_at(point)),
    };
    (screen.selection.pointed, screen.selection.cursor) =
        (pointed, screen.selection.examined.or(hovered));
}
