use std::time::Duration;

use sprightly::PlacedBox;
use sprightly::prelude::*;

use super::{BODY, MAP};
use crate::content::content;
use crate::rules::{Dungeon, Prop, Terrain, Tile, Tiles};
use crate::view::{Art, Shown, tile_area};

const TIME_PER_LETTER: Duration = Duration::from_millis(14);
/// The box closes when a creature comes this near, so that it hides no fight.
const DANGER_STEPS: i32 = 5;

/// The box that opens over a sign while the player stands beside it.
pub(super) struct Sign {
    text_box: TextBox,
    open_at: Option<Tile>,
    reader_row: i32,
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
            reader_row: 0,
        }
    }

    pub fn follow(&mut self, dungeon: &Dungeon, shown: &Shown) {
        let thief = dungeon.thief().tile;
        let is_calm =
            shown.creatures.iter().all(|body| body.actor.tile.steps_to(thief) > DANGER_STEPS);
        let is_sign = |tile: &Tile| dungeon.map().terrain(*tile) == Terrain::Prop(Prop::Sign);
        let readable = Tiles::around(thief).iter().find(is_sign).filter(|_| is_calm);
        self.reader_row = thief.y;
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

    pub fn is_under(&self, point: Vec2) -> bool {
        self.placed().is_some_and(|placed| placed.area().contains(point))
    }

    pub fn draw(&self, list: &mut DrawList) {
        self.placed().into_iter().for_each(|placed| list.draw(placed));
    }

    fn placed(&self) -> Option<PlacedBox<'_>> {
        let sign = self.open_at?;
        // The target takes in the reader's row, so that the box never covers the thief.
        let target = tile_area(sign).union(tile_area(Tile { y: self.reader_row, ..sign }));
        Some(self.text_box.pointing_at(target.moved(MAP.min), MAP.grown(-4.0)))
    }
}
