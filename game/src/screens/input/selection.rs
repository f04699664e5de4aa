//! What the player is pointing at, or has begun and not yet confirmed.

use crate::rules::{Command, Tile};
use crate::screens::{Aiming, Session};
use crate::view::Preview;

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
