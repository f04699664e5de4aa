//! What each action and each click does to the run in play.

use std::time::Duration;

use sprightly::prelude::*;

use super::aiming::Aiming;
use super::danger_check::{StopReason, is_needless_death};
use super::route::objective;
use crate::content::content;
use crate::rules::{Command, Direction, Offset, Refusal, Tile, Tiles};
use crate::screens::menus::Page;
use crate::screens::play::run_screen::RunScreen;
use crate::screens::theme::Theme;
use crate::screens::{MAP, hud};
use crate::settings::Action;
use crate::view::{Visible, tile_under};

/// A page to open is left in `page`.
pub struct Controller<'a> {
    pub screen: &'a mut RunScreen,
    pub theme: Theme<'a>,
    pub bubble: Option<Rect>,
    pub page: Option<Page>,
}

impl Controller<'_> {
    pub fn is_free(&self) -> bool {
        self.page.is_none()
            && self.screen.offer().is_none()
            && self.screen.run().outcome().is_none()
    }

    pub fn pointed(&self, input: &Input) -> Option<Direction> {
        let held = |direction| {
            i32::from(self.theme.settings.bindings.held(input, Action::Point(direction)))
        };
        let [east, west, south, north] =
            [Direction::East, Direction::West, Direction::South, Direction::North].map(held);
        Direction::ALL
            .into_iter()
            .find(|direction| direction.offset() == Offset(east - west, south - north))
    }

    /// The step or the wait that an action means, if it means one now.
    pub fn step_for(&self, action: Action, input: &Input) -> Option<Command> {
        match action {
            _ if self.screen.aiming.is_some() => None,
            Action::Go(direction) => Some(Command::Go(direction)),
            Action::Wait => Some(Command::Wait),
            Action::Confirm => self.pointed(input).map(Command::Go),
            _ => None,
        }
    }

    /// Does what the player asked for, but first asks again if it would be a needless death.
    pub fn order(&mut self, command: Command) {
        if is_needless_death(self.screen.run(), command) {
            self.page = Some(Page::Lethal(command, Duration::ZERO));
        } else {
            self.screen.play_command(command, self.theme.art);
        }
    }

    pub fn click(&mut self, point: Vec2, input: &Input) {
        if self.bubble.is_some_and(|area| area.contains(point)) {
            self.screen.dismiss_bubble();
        } else if let Some(action) = hud::button_at(point, self.theme.settings) {
            // Its own button puts away what is aimed, so that the left button alone is enough.
            if self.screen.aiming.take().is_none_or(|aiming| aiming.action != action) {
                match self.step_for(action, input) {
                    Some(step) => self.order(step),
                    None => self.act(action),
                }
            }
        } else if let Some(tile) = tile_at(point) {
            self.aim_at(Some(tile));
            self.go_to(tile);
        }
    }

    /// The first step has been previewed, so it is taken whatever it risks. The rest are travel.
    fn go_to(&mut self, tile: Tile) {
        let Some(command) = self.screen.command_for(tile) else {
            return self.screen.say(&StopReason::NoWay.message());
        };
        let is_far = matches!(command, Command::Go(_)) && self.screen.route().len() > 1;
        let is_hunted = self.screen.board.visible.hunter().is_some();
        if !is_far || is_hunted || is_needless_death(self.screen.run(), command) {
            return self.order(command);
        }
        match self.screen.step_watchfully(command, self.theme.art) {
            Ok(()) => self.screen.destination = Some(tile),
            Err(stop) => self.screen.say(&stop.message()),
        }
    }

    pub fn act(&mut self, action: Action) {
        let (from, screen, art) = (self.screen.thief(), &mut *self.screen, self.theme.art);
        let (dungeon, stops) = (screen.saved_run.run().dungeon(), &content().strings.stops);
        let take_up = |tool| Some(Aiming::new(action, tool, &screen.board.visible));
        match (action, &mut screen.aiming) {
            (Action::Shutter, _) => {
                screen.play_command(Command::Shutter { is_open: !dungeon.is_shutter_open() }, art)
            }
            (Action::Go(direction), Some(aiming)) => aiming.nudge(direction, from),
            (Action::Look(direction), Some(aiming)) => {
                aiming.point_at(aiming.target + direction, from)
            }
            (Action::Wait, Some(aiming)) => aiming.point_at(from, from),
            (_, Some(aiming)) if action == Action::Confirm || action == aiming.action => {
                let command = aiming.command(from);
                self.order(command);
            }
            (Action::Confirm, _) => match screen.examined {
                Some(tile) => self.go_to(tile),
                None => screen.dismiss_bubble(),
            },
            (Action::Look(direction), _) => {
                let moved = screen.examined.unwrap_or(from) + direction;
                screen.examined = Tiles::BOARD.contains(moved).then_some(moved).or(screen.examined);
            }
            (Action::Next, _) => self.examine_next(),
            (Action::Charge, _) if dungeon.kit().charges == 0 => {
                screen.say(Refusal::NoCharges.message())
            }
            (Action::Charge, aiming) => *aiming = take_up(None),
            (Action::Slot(index), aiming) => match dungeon.kit().slots[index] {
                Some(slot) if slot.is_ready => *aiming = take_up(Some(slot.tool)),
                Some(_) => screen.say(Refusal::Spent.message()),
                None => screen.wants_offer = dungeon.kit().offer.is_some(),
            },
            (Action::Travel, _) => self.travel(),
            (Action::Rewind, _) if !self.theme.settings.assist => screen.say(&stops.no_assist),
            (Action::Rewind, _) if !screen.saved_run.can_rewind() => screen.say(&stops.no_past),
            (Action::Rewind, _) => _ = screen.rewind(art),
            (Action::Log, _) => self.page = Some(Page::Log),
            (Action::Menu, _) => self.page = Some(Page::Pause),
            (Action::Cancel, _) => self.page = (!screen.cancel()).then_some(Page::Pause),
            _ => {}
        }
    }

    /// Beside the objective, it does what walking into that does.
    fn travel(&mut self) {
        self.screen.cancel();
        let Some(goal) = objective(self.screen.run().dungeon(), &self.screen.board.visible) else {
            return self.screen.say(&StopReason::NoGoal.message());
        };
        if self.screen.route_to(Some(goal)) == [goal] {
            return self.go_to(goal);
        }
        self.screen.destination = Some(goal);
        self.screen.travel(self.theme.art);
    }

    fn examine_next(&mut self) {
        let Visible { creatures, objects, .. } = &self.screen.board.visible;
        let (stair, examined) = (self.screen.run().dungeon().level().stair, self.screen.examined);
        let mut tiles: Vec<_> = Vec::new();
        for tile in creatures.iter().chain(objects).map(|body| body.actor.tile).chain(stair.iter())
        {
            tiles.extend((!tiles.contains(&tile)).then_some(tile));
        }
        let next = tiles.iter().position(|tile| Some(*tile) == examined).map_or(0, |at| at + 1);
        self.screen.examined = tiles.get(next).copied();
        self.aim_at(self.screen.examined);
    }

    pub fn aim_at(&mut self, tile: Option<Tile>) {
        let from = self.screen.thief();
        if let Some((aiming, tile)) = self.screen.aiming.as_mut().zip(tile) {
            aiming.point_at(tile, from);
        }
    }
}

pub fn tile_at(point: Vec2) -> Option<Tile> {
    Some(tile_under(point - MAP.min)).filter(|tile| Tiles::BOARD.contains(*tile))
}
