//! A tool, a charge or a light that the player has taken up, and where it is aimed.

use crate::rules::{Aim, Command, Direction, Dungeon, LightControl, Offset, Tile, Tiles, Tool};
use crate::screens::Session;
use crate::settings::Action;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Held {
    Charge,
    Tool(Tool),
    Light(LightControl),
}

impl Held {
    fn aim(self) -> Aim {
        match self {
            Self::Tool(tool) => tool.aim(),
            Self::Light(LightControl::Throw { .. }) => Aim::Tile,
            Self::Charge | Self::Light(_) => Aim::Direction,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Aiming {
    /// The action that took it up. The same action again uses it.
    pub action: Action,
    pub held: Held,
    pub target: Tile,
    /// The tiles that it can be used on. It is empty for a thing that needs only a direction.
    pub legal: Tiles,
}

impl Aiming {
    /// The aim starts on the nearest creature in reach, or else in front of the thief. If it cannot
    /// be used there, it starts as near as it can.
    pub fn new(action: Action, held: Held, session: &Session) -> Self {
        let (from, visible) = (session.thief(), session.visible());
        let tiles = visible.creatures.iter().map(|body| body.actor.tile);
        let in_reach = tiles.filter(|&tile| from.range_to(tile) <= Tool::REACH);
        let nearest = in_reach.min_by_key(|&tile| from.range_to(tile));
        let ahead = match held {
            Held::Light(LightControl::Beam(direction)) if session.dungeon().is_shutter_open() => {
                direction
            }
            _ => visible.thief.facing,
        };
        let mut aiming = Self { action, held, target: from + ahead, legal: Tiles::NONE };
        aiming.point_at(nearest.unwrap_or(aiming.target), from);
        if matches!(held, Held::Light(LightControl::Throw { .. })) {
            aiming.target = first_throw(session.dungeon(), nearest, ahead).unwrap_or(aiming.target);
        }
        aiming.legal = aiming.legal_targets(session.dungeon());
        let nearest_legal =
            aiming.legal.iter().min_by_key(|tile| tile.squared_distance_to(aiming.target));
        Self { target: nearest_legal.unwrap_or(aiming.target), ..aiming }
    }

    fn legal_targets(self, dungeon: &Dungeon) -> Tiles {
        let from = dungeon.thief().tile;
        let range = if matches!(self.held.aim(), Aim::Tile | Aim::Line) { Tool::REACH } else { 0 };
        let is_legal = |&target: &Tile| {
            from.range_to(target) <= range
                && dungeon.check(Self { target, ..self }.command(dungeon)).is_ok()
        };
        (Tiles::BOARD - Tiles::of(from)).iter().filter(is_legal).collect()
    }

    pub fn point_at(&mut self, tile: Tile, from: Tile) {
        self.target = match self.held.aim() {
            // A beam that is aimed at its bearer is shut.
            Aim::Direction if tile == from && self.held != Held::Charge => from,
            Aim::Direction => from.toward(tile).map_or(self.target, |direction| from + direction),
            Aim::Nothing => from,
            Aim::Tile | Aim::Line if Tiles::BOARD.contains(tile) => tile,
            Aim::Tile | Aim::Line => self.target,
        };
    }

    /// Moves a thrown aim one tile. Other aims turn to `direction`; a line already that way grows.
    pub fn nudge(&mut self, direction: Direction, from: Tile) {
        let goes_on = match self.held.aim() {
            Aim::Line => from.line_to(self.target) == Some(direction),
            aim => aim == Aim::Tile,
        };
        self.point_at(if goes_on { self.target } else { from } + direction, from);
    }

    pub fn command(self, dungeon: &Dungeon) -> Command {
        let from = dungeon.thief().tile;
        let direction = from.toward(self.target);
        match self.held {
            Held::Tool(tool) if tool.aim() == Aim::Nothing => Command::Use(tool, Offset(0, 0)),
            Held::Tool(tool) => Command::Use(tool, self.target - from),
            Held::Charge => Command::Charge(direction.unwrap_or(Direction::East)),
            Held::Light(LightControl::Beam(old))
                if direction.is_none_or(|new| new == old && dungeon.is_shutter_open()) =>
            {
                Command::Shutter { is_open: false }
            }
            Held::Light(_) => Command::Cast(self.target - from),
        }
    }
}

/// Returns a likely place for a light: just beyond the nearest creature, so that the thief stays
/// dark, or else a flame to steal, or else as far ahead as it will go.
fn first_throw(dungeon: &Dungeon, nearest: Option<Tile>, ahead: Direction) -> Option<Tile> {
    let from = dungeon.thief().tile;
    let round_nearest = nearest.map_or(Tiles::NONE, Tiles::around);
    let mut places = Vec::from_iter(round_nearest.iter());
    places.sort_by_key(|&tile| -from.squared_distance_to(tile));
    places.extend(Tiles::around(from).iter().filter(|&tile| dungeon.can_steal(tile)));
    places.extend((1..=Tool::REACH).rev().map(|steps| from + ahead.offset() * steps));
    places.into_iter().find(|&tile| dungeon.check(Command::Cast(tile - from)).is_ok())
}
