//! Fits text into the HUD's boxes, which cannot grow, by shrinking it.

use sprightly::prelude::*;

use crate::rules::Tile;
use crate::screens::layout::Layout;
use crate::screens::{Theme, Topic};
use crate::settings::Action;

/// Each try multiplies the font size by this. Fixed steps keep the glyph cache small.
const SHRINK: f32 = 0.92;
const MAX_TRIES: usize = 14;

pub struct Painter<'a, 'f> {
    pub frame: &'a mut Frame<'f>,
    pub theme: Theme<'a>,
    pub layout: Layout,
    /// What has been drawn that the mouse can point at.
    pub hotspots: Vec<(Rect, Topic)>,
    pub pointed: Option<Topic>,
    pub cursor: Option<Tile>,
}

impl Painter<'_, '_> {
    pub fn draw(&mut self, sprite: impl Drawable) {
        self.frame.draw(sprite);
    }

    /// Lets the mouse point at an area, and picks it out while it or its twin is pointed at.
    pub fn hotspot(&mut self, area: Rect, topic: Topic) {
        self.hotspots.push((area, topic));
        if self.pointed == Some(topic) || self.cursor.is_some() && self.cursor == topic.tile() {
            self.draw(area.outlined(self.theme.colors().safe, 1.0));
        }
    }

    /// Wraps `text` to `area`, shrinks it until it fits, and centres it vertically.
    pub fn write(&mut self, area: Rect, text: Text<'_>) {
        self.write_aligned(area, text, 0.5);
    }

    /// Like `write`, but at the top of `area`. Returns the part of `area` below the text.
    pub fn write_at_top(&mut self, area: Rect, text: Text<'_>) -> Rect {
        let height = self.write_aligned(area, text, 0.0);
        Rect { min: area.min + Vec2::Y * height.ceil(), ..area }
    }

    /// Draws the key that is bound to `action`, with its `pivot` at `point`. Returns its width.
    pub fn keycap(&mut self, action: Action, point: Vec2, pivot: Vec2, max_width: f32) -> f32 {
        let Some(name) = self.theme.prompt(self.frame.input(), action) else { return 0.0 };
        let label = self.theme.body(&name).size(6.0).bold().align(Align::Center);
        let width = (self.frame.assets().measure(label).x.floor() + 6.0).min(max_width).max(11.0);
        let size = vec2(width, 11.0);
        let cap = Rect::from_corner((point - size * pivot).round(), size);
        self.draw(self.theme.art.key.filling(cap));
        self.write(Rect::new(cap.min.x + 1.0, cap.min.y + 1.0, width - 2.0, 8.0), label);
        width
    }

    /// Wraps and shrinks `text` until it fits `room`, and returns it with its size.
    pub fn fit<'t>(&mut self, text: Text<'t>, room: Vec2) -> (Text<'t>, Vec2) {
        let mut text = text.wrap(room.x);
        let mut size = self.frame.assets().measure(text);
        for _ in 0..MAX_TRIES {
            if size.y <= room.y {
                break;
            }
            text = text.size(text.font_size() * SHRINK);
            size = self.frame.assets().measure(text);
        }
        (text, size)
    }

    /// `pivot_y` is 0 for the top of `area`, or 0.5 for its middle. Returns the text's height.
    fn write_aligned(&mut self, area: Rect, text: Text<'_>, pivot_y: f32) -> f32 {
        let (text, size) = self.fit(text, area.size());
        let y = area.min.y + area.size().y * pivot_y;
        self.draw(text.at(area.min.x, y).pivot(0.0, pivot_y));
        #[cfg(test)]
        crate::screens::tests::layout::record_text(text, area, y - size.y * pivot_y, size);
        size.y
    }
}
