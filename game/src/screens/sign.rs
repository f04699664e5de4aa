use std::time::Duration;

use sprightly::prelude::*;

use super::{BODY, MAP};
use crate::content::content;
use crate::rules::{Body, Prop, Run, Terrain, Tile};
use crate::view::{Art, tile_area};

const TIME_PER_LETTER: Duration = Duration::from_millis(14);
/// The box closes when a creature comes this near, so that it hides no fight.
const DANGER_STEPS: i32 = 5;

/// The box that opens over a sign while the player stands beside it.
pub(super) struct Sign {
    text_box: TextBox,
    open_at: Option<Tile>,
}

impl Sign {
    pub fn new(assets: &mut Assets, art: &Art) -> Self {
        let style = art.bubble.lines_per_page(3).typewriter(TIME_PER_LETTER);
        Self {
            text_box: TextBox::new(
                assets,
                style,
                Text::new(&content().strings.sign).like(BODY).wrap(150.0),
            ),
            open_at: None,
        }
    }

    pub fn follow(&mut self, run: &Run, creatures: &[Body]) {
        let player = run.player().actor.tile;
        let is_calm = creatures.iter().all(|body| body.actor.tile.steps_to(player) > DANGER_STEPS);
        let is_readable = |tile: &Tile| {
            is_calm
                && tile.steps_to(player) == 1
                && run.map().terrain(*tile) == Terrain::Prop(Prop::Sign)
        };
        let readable = run.map().tiles().find(is_readable);
        if readable != self.open_at {
            self.open_at = readable;
            self.text_box.restart();
        }
    }

    pub fn is_open(&self) -> bool {
        self.open_at.is_some()
    }

    pub fn is_typing(&self) -> bool {
        self.is_open() && self.text_box.is_typing()
    }

    pub fn read_on(&mut self) {
        if !self.text_box.proceed() {
            self.open_at = None;
        }
    }

    pub fn advance(&mut self, delta: Duration) {
        self.text_box.advance(delta);
    }

    pub fn draw(&self, list: &mut DrawList) {
        if let Some(tile) = self.open_at {
            list.draw(self.text_box.pointing_at(tile_area(tile).moved(MAP.min), MAP.grown(-4.0)));
        }
    }
}
