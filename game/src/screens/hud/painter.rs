use sprightly::prelude::*;

use crate::screens::theme::Theme;
use crate::settings::Action;

/// Each try at fitting shrinks text by this much, which keeps the sizes in use few.
const SHRINK: f32 = 0.92;
const MAX_TRIES: usize = 14;

#[cfg(test)]
thread_local! {
    /// The size of the smallest text so far, and its words.
    pub static SMALLEST: std::cell::RefCell<(f32, String)> = const { std::cell::RefCell::new((f32::MAX, String::new())) };
}

/// Writes in the bars and panels, whose boxes cannot grow with their text.
pub struct Painter<'a, 'f> {
    pub frame: &'a mut Frame<'f>,
    pub theme: Theme<'a>,
}

impl Painter<'_, '_> {
    pub fn draw(&mut self, drawable: impl Drawable) {
        self.frame.draw(drawable);
    }

    /// Wraps `text` to `area`, shrinks it until it fits, and centres it from top to bottom.
    pub fn write(&mut self, area: Rect, text: Text<'_>) {
        let (text, _) = self.fit(area.size(), text);
        self.draw(text.at(area.min.x, area.center().y).pivot(0.0, 0.5));
    }

    /// The same from the top, and returns the room that is left beneath.
    pub fn write_down(&mut self, area: Rect, text: Text<'_>) -> Rect {
        let (text, height) = self.fit(area.size(), text);
        self.draw(text.at(area.min.x, area.min.y));
        Rect { min: area.min + Vec2::Y * height.ceil(), ..area }
    }

    /// A keycap for the action's button, placed by a point of it. Returns its width.
    pub fn keycap(&mut self, action: Action, place: Vec2, pivot: Vec2, max_width: f32) -> f32 {
        let Some(name) = self.theme.prompt(self.frame.input(), action) else { return 0.0 };
        let label = self.theme.body(&name).size(6.0).bold().align(Align::Center);
        let width = (self.frame.assets().measure(label).x.floor() + 6.0).min(max_width).max(11.0);
        let size = vec2(width, 11.0);
        let cap = Rect::from_corner((place - size * pivot).round(), size);
        self.draw(self.theme.art.key.filling(cap));
        self.write(Rect::new(cap.min.x + 1.0, cap.min.y + 1.0, width - 2.0, 8.0), label);
        width
    }

    fn fit<'t>(&mut self, room: Vec2, text: Text<'t>) -> (Text<'t>, f32) {
        let mut text = text.wrap(room.x);
        let mut height = self.frame.assets().measure(text).y;
        for _ in 0..MAX_TRIES {
            if height <= room.y {
                break;
            }
            text = text.size(text.font_size() * SHRINK);
            height = self.frame.assets().measure(text).y;
        }
        #[cfg(test)]
        SMALLEST.with_borrow_mut(|min| {
            if text.font_size() < min.0 {
                *min = (text.font_size(), format!("{text:?}"));
            }
        });
        (text, height)
    }
}
