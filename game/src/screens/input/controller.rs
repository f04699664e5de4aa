//! Decides what each action and each click does to the run in play.

use std::time::Duration;

use sprightly::prelude::*;

use super::danger_check::is_needless_death;
use super::travel::objective;
use crate::rules::components::Trait;
use crate::rules::{Command, Direction, LightControl, Offset, Refusal, Tile, Tiles};
use crate::save::StopReason;
use crate::screens::menus::Page;
use crate::screens::{Aiming, Held, RunScreen, Theme, Topic};
use crate::settings::Action;
use crate::view::Visible;

/// Acts on the run screen for one frame.
pub struct Controller<'a> {
    pub screen: &'a mut RunScreen,
    pub theme: Theme<'a>,
    pub input: &'a Input,
    /// A menu page that the player has asked for, which the caller must open.
    pub page: Option<Page>,
    /// Whether a click has asked for the other view, which is a setting.
    pub toggles_view: bool,
}

impl Controller<'_> {
    /// Whether the board takes input now, which it does not under a dialog or after the run ends.
    pub fn is_active(&self) -> bool {
        let is_over = self.screen.session.run().outcome().is_some();
        let is_waiting = self.screen.tutorial.as_ref().is_some_and(|it| it.is_waiting());
        self.page.is_none() && self.screen.offer().is_none() && !is_over && !is_waiting
    }

    pub fn is_held(&self, action: Action) -> bool {
        self.theme.settings.bindings.held(self.input, action)
    }

    /// Returns the direction that the `Point` actions, usually a stick, are held in.
    pub fn pointed(&self) -> Option<Direction> {
        let held = |direction| i32::from(self.is_held(Action::Point(direction)));
        let east = held(Direction::East) - held(Direction::West);
        let south = held(Direction::South) - held(Direction::North);
        Direction::ALL.into_iter().find(|direction| direction.offset() == Offset(east, south))
    }

    /// Returns the step or the wait that an action stands for now, if it stands for one.
    pub fn step_for(&self, action: Action) -> Option<Command> {
        match action {
            _ if self.screen.selection.aiming.is_some() => None,
            Action::Go(direction) => Some(Command::Go(direction)),
            Action::Wait => Some(Command::Wait),
            Action::Confirm => self.pointed().map(Command::Go),
            _ => None,
        }
    }

    /// Plays a command, but asks for confirmation first if it would kill the thief needlessly.
    pub fn play_or_confirm(&mut self, command: Command) {
        if is_needless_death(self.screen.session.run(), command) {
            self.page = Some(Page::Lethal(command, Duration::ZERO));
        } else {
            self.screen.play_command(command, self.theme.art).ok();
        }
    }

    pub fn click_hud(&mut self, topic: Topic) {
        let RunScreen { selection, tutorial, .. } = &mut *self.screen;
        match topic {
            Topic::Button(Action::WholeFloor) => self.toggles_view ^= true,
            // A second click on a tool's button puts it away, so one mouse button is enough.
            Topic::Button(action)
                if selection.aiming.take().is_some_and(|it| it.action == action) => {}
            Topic::Button(action) => match self.step_for(action) {
                Some(step) => self.play_or_confirm(step),
                None => self.act(action),
            },
            Topic::Marker(tile) => self.click_tile(tile),
            Topic::Offer => selection.wants_offer = true,
            Topic::SkipTutorial => tutorial.iter_mut().for_each(|tutorial| tutorial.is_over = true),
            _ => {}
        }
    }

    pub fn click_tile(&mut self, tile: Tile) {
        self.aim_at(Some(tile));
        self.go_to(tile);
    }

    /// The first step was previewed, so only a needless death needs confirming. Further steps are
    /// travel, which stops at danger and does not start while the thief is hunted.
    fn go_to(&mut self, tile: Tile) {
        let screen = &mut *self.screen;
        let Some(command) = screen.command_for(tile) else {
            return screen.session.refuse(StopReason::NoWay);
        };
        let is_far = matches!(command, Command::Go(way) if screen.session.thief() + way != tile);
        let is_hunted = screen.session.visible().hunter().is_some();
        if !is_far || is_hunted || is_needless_death(screen.session.run(), command) {
            return self.play_or_confirm(command);
        }
        match screen.step_watchfully(command, self.theme.art) {
            Ok(()) => screen.travel.destination = Some(tile),
            Err(reason) => screen.session.refuse(reason),
        }
    }

    /// Handles any action that `step_for` does not turn into a step.
    pub fn act(&mut self, action: Action) {
        let RunScreen { session, selection, .. } = &mut *self.screen;
        let (from, kit, art) = (session.thief(), *session.dungeon().kit(), self.theme.art);
        let take_up = |held| Some(Aiming::new(action, held, session));
        let light = session.dungeon().light_control();
        match (action, &mut selection.aiming) {
            (Action::Shutter, _) if light == LightControl::Shutter => {
                let is_open = !session.dungeon().is_shutter_open();
                self.screen.play_command(Command::Shutter { is_open }, art).ok();
            }
            (Action::Go(direction), Some(aiming)) => aiming.nudge(direction, from),
            (Action::Look(step), Some(aiming)) => aiming.point_at(aiming.target + step, from),
            (Action::Wait, Some(aiming)) => aiming.point_at(from, from),
            (_, Some(aiming)) if action == Action::Confirm || action == aiming.action => {
                let command = aiming.command(session.dungeon());
                self.play_or_confirm(command);
            }
            (Action::Confirm, _) => match selection.examined {
                Some(tile) => self.go_to(tile),
                None => selection.wants_offer = kit.offer.is_some(),
            },
            (Action::Look(direction), _) => {
                let moved = selection.examined.unwrap_or(from) + direction;
                if Tiles::BOARD.contains(moved) {
                    selection.examined = Some(moved);
                }
            }
            (Action::Shutter, aiming) => *aiming = take_up(Held::Light(light)),
            (Action::Next, _) => self.examine_next(),
            (Action::Charge, _) if kit.charges == 0 => session.refuse(Refusal::NoCharges),
            (Action::Charge, aiming) => *aiming = take_up(Held::Charge),
            (Action::Slot(index), aiming) => match kit.slots[index] {
                Some(slot) if slot.is_ready => *aiming = take_up(Held::Tool(slot.tool)),
                Some(_) => session.refuse(Refusal::Spent),
                None => selection.wants_offer = kit.offer.is_some(),
            },
            (Action::Travel, _) => self.travel_to_objective(),
            (Action::Rewind, _) if !self.theme.settings.assist => {
                session.refuse(StopReason::NoAssist)
            }
            (Action::Rewind, _) if session.saved_run.can_rewind() => self.screen.rewind(art),
            (Action::Rewind, _) => session.refuse(StopReason::NoPast),
            (Action::Log, _) => self.page = Some(Page::Log),
            (Action::Menu, _) => self.page = Some(Page::Pause),
            (Action::Cancel, _) => self.page = (!selection.cancel()).then_some(Page::Pause),
            _ => {}
        }
    }

    /// If the thief is already beside the objective, this steps into it. Beside two open stairs,
    /// it examines each in turn, since the choice is the player's.
    fn travel_to_objective(&mut self) {
        let RunScreen { session, selection, travel, .. } = &mut *self.screen;
        let (examined, level) = (selection.examined, session.dungeon().level());
        selection.cancel();
        let Some(goal) = objective(session.dungeon(), session.visible()) else {
            return session.refuse(StopReason::NoGoal);
        };
        if travel.route_to(session, Some(goal)) == [goal] {
            if level.stair.contains(goal) && level.ways_down.len() > 1 {
                selection.examined = level.stair.iter().find(|&tile| Some(tile) != examined);
                return;
            }
            return self.go_to(goal);
        }
        travel.destination = Some(goal);
        self.screen.continue_travel(self.theme.art);
    }

    /// Moves the cursor through the creatures, the goals, the stairs and the other objects, and
    /// then hides it.
    fn examine_next(&mut self) {
        let RunScreen { session, selection, .. } = &mut *self.screen;
        let (Visible { creatures, objects, .. }, dungeon) = (session.visible(), session.dungeon());
        let goals = objects.iter().filter(|it| it.has(Trait::Chest) || it.has(Trait::Beacon));
        let first = creatures.iter().chain(goals).map(|body| body.actor.tile);
        let rest = dungeon.level().stair.iter().chain(objects.iter().map(|body| body.actor.tile));
        let rest = rest.chain(session.visible().bearers.iter());
        let mut tiles = Vec::new();
        for tile in first.chain(rest) {
            if !tiles.contains(&tile) {
                tiles.push(tile);
            }
        }
        let current = tiles.iter().position(|&tile| Some(tile) == selection.examined);
        selection.examined = tiles.get(current.map_or(0, |index| index + 1)).copied();
        self.aim_at(self.screen.selection.examined);
    }

    pub fn aim_at(&mut self, tile: Option<Tile>) {
        if let (Some(aiming), Some(tile)) = (&mut self.screen.selection.aiming, tile) {
            aiming.point_at(tile, self.screen.session.thief());
        }
    }
}
