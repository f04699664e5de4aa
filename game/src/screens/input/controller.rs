//! What each action and each click does to the run in play.

use std::time::Duration;

use sprightly::prelude::*;

use super::aiming::Aiming;
use super::danger_check::{Stop, is_needless_death};
use super::route::objective;
use crate::content::content;
use crate::rules::{Command, Direction, Offset, Refusal, Tile, Tiles};
use crate::screens::menus::Page;
use crate::screens::play::run_screen::Attempt;
use crate::screens::theme::Look;
use crate::screens::{MAP, hud};
use crate::settings::Action;
use crate::view::{Shown, tile_under};

/// A page to open is left in `page`.
pub struct Helm<'a> {
    pub attempt: &'a mut Attempt,
    pub look: Look<'a>,
    pub bubble: Option<Rect>,
    pub page: Option<Page>,
}

impl Helm<'_> {
    pub fn is_free(&self) -> bool {
        self.page.is_none()
            && self.attempt.offer().is_none()
            && self.attempt.run().outcome().is_none()
    }

    pub fn pointed(&self, input: &Input) -> Option<Direction> {
        let held = |way| i32::from(self.look.settings.bindings.held(input, Action::Point(way)));
        let [east, west, south, north] =
            [Direction::East, Direction::West, Direction::South, Direction::North].map(held);
        Direction::ALL.into_iter().find(|way| way.offset() == Offset(east - west, south - north))
    }

    /// The step or the wait that an action means, if it means one now.
    pub fn step_for(&self, action: Action, input: &Input) -> Option<Command> {
        match action {
            _ if self.attempt.aiming.is_some() => None,
            Action::Go(way) => Some(Command::Go(way)),
            Action::Wait => Some(Command::Wait),
            Action::Confirm => self.pointed(input).map(Command::Go),
            _ => None,
        }
    }

    /// Does what the player asked for, but first asks again if it would be a needless death.
    pub fn order(&mut self, command: Command) {
        if is_needless_death(self.attempt.run(), command) {
            self.page = Some(Page::Lethal(command, Duration::ZERO));
        } else {
            self.attempt.obey(command, self.look.art);
        }
    }

    pub fn click(&mut self, point: Vec2, input: &Input) {
        if self.bubble.is_some_and(|area| area.contains(point)) {
            self.attempt.dismiss_bubble();
        } else if let Some(action) = hud::button_at(point, self.look.settings) {
            // Its own button puts away what is aimed, so that the left button alone is enough.
            if self.attempt.aiming.take().is_none_or(|aiming| aiming.action != action) {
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
        let Some(command) = self.attempt.command_for(tile) else {
            return self.attempt.say(&Stop::NoWay.message());
        };
        let is_far = matches!(command, Command::Go(_)) && self.attempt.route().len() > 1;
        let is_hunted = self.attempt.board.shown.hunter().is_some();
        if !is_far || is_hunted || is_needless_death(self.attempt.run(), command) {
            return self.order(command);
        }
        match self.attempt.step_and_look(command, self.look.art) {
            Ok(()) => self.attempt.destination = Some(tile),
            Err(stop) => self.attempt.say(&stop.message()),
        }
    }

    pub fn act(&mut self, action: Action) {
        let (from, attempt, art) = (self.attempt.thief(), &mut *self.attempt, self.look.art);
        let (dungeon, stops) = (attempt.journey.run().dungeon(), &content().strings.stops);
        let take_up = |tool| Some(Aiming::new(action, tool, &attempt.board.shown));
        match (action, &mut attempt.aiming) {
            (Action::Shutter, _) => {
                attempt.obey(Command::Shutter { is_open: !dungeon.is_shutter_open() }, art)
            }
            (Action::Go(way), Some(aiming)) => aiming.nudge(way, from),
            (Action::Look(way), Some(aiming)) => aiming.point_at(aiming.target + way, from),
            (Action::Wait, Some(aiming)) => aiming.point_at(from, from),
            (_, Some(aiming)) if action == Action::Confirm || action == aiming.action => {
                let command = aiming.command(from);
                self.order(command);
            }
            (Action::Confirm, _) => match attempt.examined {
                Some(tile) => self.go_to(tile),
                None => attempt.dismiss_bubble(),
            },
            (Action::Look(way), _) => {
                let moved = attempt.examined.unwrap_or(from) + way;
                attempt.examined =
                    Tiles::BOARD.contains(moved).then_some(moved).or(attempt.examined);
            }
            (Action::Next, _) => self.examine_next(),
            (Action::Charge, _) if dungeon.kit().charges == 0 => {
                attempt.say(Refusal::NoCharges.message())
            }
            (Action::Charge, aiming) => *aiming = take_up(None),
            (Action::Slot(index), aiming) => match dungeon.kit().slots[index] {
                Some(slot) if slot.is_ready => *aiming = take_up(Some(slot.tool)),
                Some(_) => attempt.say(Refusal::Spent.message()),
                None => attempt.wants_offer = dungeon.kit().offer.is_some(),
            },
            (Action::Travel, _) => self.travel(),
            (Action::Rewind, _) if !self.look.settings.assist => attempt.say(&stops.no_assist),
            (Action::Rewind, _) if !attempt.journey.can_rewind() => attempt.say(&stops.no_past),
            (Action::Rewind, _) => _ = attempt.rewind(art),
            (Action::Log, _) => self.page = Some(Page::Log),
            (Action::Menu, _) => self.page = Some(Page::Pause),
            (Action::Cancel, _) => self.page = (!attempt.cancel()).then_some(Page::Pause),
            _ => {}
        }
    }

    /// Beside the objective, it does what walking into that does.
    fn travel(&mut self) {
        self.attempt.cancel();
        let Some(goal) = objective(self.attempt.run().dungeon(), &self.attempt.board.shown) else {
            return self.attempt.say(&Stop::NoGoal.message());
        };
        if self.attempt.route_to(Some(goal)) == [goal] {
            return self.go_to(goal);
        }
        self.attempt.destination = Some(goal);
        self.attempt.travel(self.look.art);
    }

    fn examine_next(&mut self) {
        let Shown { creatures, objects, .. } = &self.attempt.board.shown;
        let (stair, examined) = (self.attempt.run().dungeon().level().stair, self.attempt.examined);
        let mut tiles: Vec<_> = Vec::new();
        for tile in creatures.iter().chain(objects).map(|body| body.actor.tile).chain(stair.iter())
        {
            tiles.extend((!tiles.contains(&tile)).then_some(tile));
        }
        let next = tiles.iter().position(|tile| Some(*tile) == examined).map_or(0, |at| at + 1);
        self.attempt.examined = tiles.get(next).copied();
        self.aim_at(self.attempt.examined);
    }

    pub fn aim_at(&mut self, tile: Option<Tile>) {
        let from = self.attempt.thief();
        if let Some((aiming, tile)) = self.attempt.aiming.as_mut().zip(tile) {
            aiming.point_at(tile, from);
        }
    }
}

pub fn tile_at(point: Vec2) -> Option<Tile> {
    Some(tile_under(point - MAP.min)).filter(|tile| Tiles::BOARD.contains(*tile))
}
