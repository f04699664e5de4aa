//! What the player is pointing at, or has begun and not yet confirmed.

use crate::rules::{Aim, Command, Direction, Offset, Tile, Tiles, Tool};
use crate::screens::Session;
use crate::settings::Action;
use crate::view::{Preview, Visible};

#[derive(Default)]
pub struct Selection {
    pub aiming: Option<Aiming>,
    /// The tile that keys or a stick have selected.
    pub examined: Option<Tile>,
    /// The tile that is highlighted in this frame: `examined`, or else the one under the mouse.
    pub cursor: Option<Tile>,
    /// The tile of the sign that the player is reading.
    pub sign: Option<Tile>,
    /// Whether to show an offer that can wait. The player sets this, and so can the start of a run.
    pub wants_offer: bool,
    pub preview: Option<Preview>,
}

impl Selection {
    /// Backs out of aiming, examining and reading. Returns whether any of them was under way.
    pub fn cancel(&mut self) -> bool {
        self.aiming.take().is_some() | self.examined.take().is_some() | self.sign.take().is_some()
    }

    /// Shows what a command would do. The preview is computed again only if the command changes.
    pub fn set_preview(&mut self, session: &Session, command: Option<Command>) {
        if self.preview.as_ref().map(|preview| preview.command) != command {
            self.preview = command.map(|it| Preview::new(session.run(), session.visible(), it));
        }
    }
}

/// A tool or a charge that the player has selected, and the tile that it is aimed at.
#[derive(Clone, Copy)]
pub struct Aiming {
    /// The action that selected it. The same action again uses it.
    pub action: Action,
    /// This is `None` for a charge.
    pub tool: Option<Tool>,
    pub target: Tile,
}

impl Aiming {
    /// The aim starts on the nearest creature in reach, or else in front of the thief.
    pub fn new(action: Action, tool: Option<Tool>, visible: &Visible) -> Self {
        let from = visible.thief.actor.tile;
        let tiles = visible.creatures.iter().map(|body| body.actor.tile);
        let in_reach = tiles.filter(|&tile| from.range_to(tile) <= Tool::REACH);
        let nearest = in_reach.min_by_key(|&tile| from.range_to(tile));
        let mut aiming = Self { action, tool, target: from + visible.thief.facing };
        aiming.point_at(nearest.unwrap_or(aiming.target), from);
        aiming
    }

    pub fn point_at(&mut self, tile: Tile, from: Tile) {
        self.target = match self.tool.map(Tool::aim) {
            None => from.toward(tile).map_or(self.target, |direction| from + direction),
            Some(Aim::Nothing) => from,
            Some(_) if Tiles::BOARD.contains(tile) => tile,
            Some(_) => self.target,
        };
    }

    /// Moves a thrown aim one tile. Other aims turn to `direction`; a line already that way grows.
    pub fn nudge(&mut self, direction: Direction, from: Tile) {
        let goes_on = match self.tool.map(Tool::aim) {
            Some(Aim::Line) => from.line_to(self.target) == Some(direction),
            aim => aim == Some(Aim::Tile),
        };
        self.point_at(if goes_on { self.target } else { from } + direction, from);
    }

    pub fn command(self, from: Tile) -> Command {
        match self.tool {
            Some(tool) if tool.aim() == Aim::Nothing => Command::Use(tool, Offset(0, 0)),
            Some(tool) => Command::Use(tool, self.target - from),
            None => Command::Charge(from.toward(self.target).unwrap_or(Direction::East)),
        }
    }
}
