use sprightly::prelude::*;
use sprightly::{InputDevice, PlacedBox};

use crate::locale::strings;
use crate::rules::Tile;
use crate::screens::{MAP, Theme};
use crate::view::palette::{DIM_TEXT, FLAME};
use crate::view::{Visible, tile_area};

const WIDTH: f32 = 170.0;

/// A text box that points at a tile without covering the thief, a creature or a marked tile.
pub struct Bubble {
    /// The body, footer and text scale that the box was laid out with.
    words: (String, String, f32),
    text_box: TextBox,
    subject: Rect,
    target: Rect,
}

impl Bubble {
    /// Reuses the layout of `old` if its words are the same.
    pub fn new(
        old: Option<Self>,
        frame: &mut Frame<'_>,
        theme: Theme<'_>,
        body: &str,
        tile: Tile,
        visible: &Visible,
    ) -> Self {
        let (input, prompts) = (frame.input(), &strings().prompts);
        let is_mouse = input.device() == InputDevice::Mouse;
        let footer = if is_mouse { &prompts.dismiss_mouse } else { &prompts.dismiss };
        let [body, footer] = [body, footer].map(|words| theme.with_prompts(input, words));
        let words = (body, footer, theme.scale());
        let text_box = old.filter(|old| old.words == words).map(|old| old.text_box);
        let text_box = text_box.unwrap_or_else(|| {
            let spans = [Span::new(&words.0), Span::new("\n"), Span::new(&words.1).color(DIM_TEXT)];
            let text = Text::spans(&spans).like(theme.body("")).wrap(WIDTH * theme.scale());
            TextBox::new(frame.assets(), theme.art.bubble, text)
        });
        let subject = tile_area(tile).moved(MAP.min);
        let marks = visible.threats.iter().flat_map(|threat| threat.tiles.iter());
        let bodies = visible.creatures.iter().chain([&visible.thief]).map(|body| body.actor.tile);
        let keep_clear = Vec::from_iter(marks.chain(bodies).map(|it| tile_area(it).moved(MAP.min)));
        let mut bubble = Self { words, text_box, subject, target: subject };
        // The box is placed outside its target, so growing the target moves it off a covered row.
        for _ in 0..keep_clear.len() {
            let area = bubble.area();
            let Some(hidden) = keep_clear.iter().find(|it| it.overlaps(area)) else { break };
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
