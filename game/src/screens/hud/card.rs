//! A description in the side panel.

use sprightly::prelude::*;

use super::painter::Painter;
use crate::locale::{Entry, strings};
use crate::rules::Item;
use crate::view::Art;
use crate::view::palette::DIM_TEXT;

const ICON_WIDTH: f32 = 18.0;
const ROW_GAP: f32 = 3.0;

pub struct Card {
    pub name: &'static str,
    pub facts: String,
    pub about: String,
    /// The things that it holds or leads to, each with its icon, name and description.
    pub rows: Vec<(Image, &'static str, String)>,
}

impl From<&'static Entry> for Card {
    fn from(entry: &'static Entry) -> Self {
        Self { about: entry.about.clone(), ..Self::named(&entry.name) }
    }
}

impl Card {
    pub fn named(name: &'static str) -> Self {
        Self { name, facts: String::new(), about: String::new(), rows: Vec::new() }
    }

    pub fn add_row(&mut self, icon: Image, entry: &'static Entry) {
        self.rows.push((icon, &entry.name, entry.about.clone()));
    }

    pub fn with_items(mut self, art: &Art, items: [Option<Item>; 3]) -> Self {
        for item in Item::goods(items) {
            self.add_row(art.item(item), strings().item(item));
        }
        self
    }

    /// Keeps only the rows' names, so that the card fits under the list of creatures.
    pub fn shortened(mut self) -> Self {
        if !self.rows.is_empty() {
            let names = Vec::from_iter(self.rows.drain(..).map(|(_, name, _)| name));
            self.about = format!("{}\n{}", self.about, names.join(" · "));
        }
        self
    }

    /// Returns the part of `area` below the card.
    pub fn draw(&self, painter: &mut Painter<'_, '_>, area: Rect) -> Rect {
        let theme = painter.theme;
        let mut rest = painter.write_at_top(area, theme.caption(self.name));
        if !self.facts.is_empty() {
            rest = painter.write_at_top(rest, theme.small(&self.facts).color(DIM_TEXT));
        }
        // Each text may take as much of what is left as it has of the words that are left.
        let weight = |words: &str| words.len() as f32 + 30.0;
        let mut left =
            weight(&self.about) + self.rows.iter().map(|row| weight(&row.2)).sum::<f32>();
        let mut room = |rest: Rect, words: &str| {
            let height = rest.size().y * weight(words) / left;
            left -= weight(words);
            Rect::from_corner(rest.min, vec2(rest.size().x, height))
        };
        rest.min.y += 1.0;
        let about_room = room(rest, &self.about);
        if !self.about.is_empty() {
            rest.min.y = painter.write_at_top(about_room, theme.body(&self.about)).min.y;
        }
        for (icon, name, about) in &self.rows {
            rest.min.y += ROW_GAP;
            let mut row = room(rest, about);
            let corner = (row.min + 8.0 - icon.size() / 2.0).floor();
            painter.draw(icon.at(corner.x, corner.y).pivot(0.0, 0.0));
            row.min.x += ICON_WIDTH;
            let spans = [Span::new(name).bold(), Span::new("\n"), Span::new(about).color(DIM_TEXT)];
            rest.min.y = painter.write_at_top(row, Text::spans(&spans).like(theme.small(""))).min.y;
        }
        Rect { min: rest.min + Vec2::Y * 4.0, ..rest }
    }
}
