//! What the player is pointing at, or has begun and not yet confirmed.

use crate::rules::{Command, Item, Tile};
use crate::screens::{Aiming, Session};
use crate::settings::Action;
use crate::view::Preview;

/// A part of the HUD that the mouse can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Floor,
    Prize,
    Hearts,
    Thief,
    /// The tide's count, with the tile that it starts from.
    Tide(Tile),
    Item(Item),
    /// A row or an icon that stands for whatever is on a tile.
    Tile(Tile),
    /// An arrow to a tile that is out of view.
    Marker(Tile),
    /// The prompt for a prize that can wait.
    Offer,
    SkipTutorial,
    Button(Action),
}

impl Topic {
    /// Returns its twin on the board.
    pub fn tile(self) -> Option<Tile> {
        match self {
            Self::Tide(tile) | Self::Tile(tile) | Self::Marker(tile) => Some(tile),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Selection {
    pub aiming: Option<Aiming>,
    /// The tile that keys or a stick have selected.
    pub examined: Option<Tile>,
    /// The part of the HUD that is under the mouse.
    pub pointed: Option<Topic>,
    /// The tile that is highlighted: `examined`, the one under the mouse, or the twin of `pointed`.
    pub cursor: Option<Tile>,
    /// Whether to show an offer that can wait. The player sets this, and so can the start of a run.
    pub wants_offer: bool,
    pub preview: Option<Preview>,
}

impl Selection {
    /// Backs out of aiming and examining. Returns whether either was under way.
    pub fn cancel(&mut self) -> bool {
        self.aiming.take().is_some() | self.examined.take().is_some()
    }

    /// Shows what a command would do. The preview is computed again only if the command changes.
    pub fn set_preview(&mut self, session: &Session, command: Option<Command>) {
        if self.preview.as_ref().map(|preview| preview.command) != command {
            self.preview = command.map(|it| Preview::new(session.run(), session.visible(), it));
        }
    }
}
