use sprightly::PlacedBox;
use sprightly::prelude::*;

use crate::rules::Tile;
use crate::screens::MAP;
use crate::screens::theme::Look;
use crate::view::palette::{DIM_TEXT, FLAME};
use crate::view::{Shown, tile_area};

const WIDTH: f32 = 170.0;

/// A text box that points at a tile, and keeps off the thief, the creatures and their marks.
pub struct Bubble {
    /// What the box was made from.
    words: (String, String, f32),
    text_box: TextBox,
    subject: Rect,
    target: Rect,
}

impl Bubble {
    /// Keeps `old`'s box if it says the same.
    pub fn renew(
        old: Option<Self>,
        assets: &mut Assets,
        look: Look<'_>,
        (body, footer): (String, String),
        (tile, shown): (Tile, &Shown),
    ) -> Self {
        let words = (body, footer, look.scale());
        let text_box = old.filter(|old| old.words == words).map(|old| old.text_box);
        let text_box = text_box.unwrap_or_else(|| {
            let spans = [Span::new(&words.0), Span::new("\n"), Span::new(&words.1).color(DIM_TEXT)];
            let text = Text::spans(&spans).like(look.body("")).wrap(WIDTH * look.scale());
            TextBox::new(assets, look.art.bubble, text)
        });
        let subject = tile_area(tile).moved(MAP.min);
        let marks = shown.threats.iter().flat_map(|threat| threat.tiles.iter());
        let bodies = shown.creatures.iter().chain([&shown.thief]).map(|body| body.actor.tile);
        let precious = marks.chain(bodies).map(|tile| tile_area(tile).moved(MAP.min));
        let precious: Vec<Rect> = precious.collect();
        let mut bubble = Self { words, text_box, subject, target: subject };
        // The target takes in each row that the box would hide, which moves the box past it.
        for _ in 0..precious.len() {
            let area = bubble.area();
            let Some(hidden) = precious.iter().find(|it| it.overlaps(area)) else { break };
            let row = Rect::new(subject.min.x, hidden.min.y, 0.0, hidden.size().y);
            bubble.target = bubble.target.union(row);
        }
        bubble
    }

    pub fn area(&self) -> Rect {
        self.placed().area()
    }

    pub fn draw(&self, list: &mut DrawList) {
        list.draw(self.subject.grown(1.0).outlined(FLAME, 1.0));
        list.draw(self.placed());
    }

    fn placed(&self) -> PlacedBox<'_> {
        self.text_box.pointing_at(self.target.grown(1.0), MAP.grown(-2.0))
    }
}
