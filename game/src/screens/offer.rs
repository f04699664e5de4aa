//! The choice of a prize.

use sprightly::prelude::*;

use super::bottom_bar::draw_key;
use super::{BODY, CAPTION, HEADING, MAP};
use crate::content::content;
use crate::rules::{Item, Offer};
use crate::view::Art;
use crate::view::palette::{INK, NIGHT};

const PANEL: Rect = Rect::new(100.0, 84.0, 280.0, 172.0);

fn cards(offer: Offer) -> impl Iterator<Item = (u8, Item, Rect)> {
    let area = |index| {
        Rect::new(PANEL.min.x + 10.0, PANEL.min.y + 28.0 + 46.0 * f32::from(index), 260.0, 42.0)
    };
    offer
        .items
        .into_iter()
        .zip(0..)
        .filter_map(move |(item, index)| Some((index, item?, area(index))))
}

pub(super) fn choice_at(offer: Offer, point: Vec2) -> Option<u8> {
    cards(offer).find(|(.., area)| area.contains(point)).map(|(index, ..)| index)
}

pub(super) fn draw(frame: &mut Frame<'_>, art: &Art, offer: Offer) {
    let strings = &content().strings;
    let hovered = frame.mouse().and_then(|point| choice_at(offer, point));
    frame.draw(MAP.filled(INK).opacity(0.55));
    frame.draw(art.panel.filling(PANEL));
    frame.draw(
        Text::new(&strings.dialogs.offer)
            .like(HEADING)
            .at(PANEL.center().x, PANEL.min.y + 8.0)
            .pivot(0.5, 0.0),
    );
    for (index, item, area) in cards(offer) {
        let (words, Vec2 { x, y }) = (strings.item(item), area.min);
        frame.draw(area.filled(NIGHT).opacity(if hovered == Some(index) { 0.9 } else { 0.35 }));
        draw_key(frame, art, ["1", "2", "3"][usize::from(index)], vec2(x + 16.0, y + 15.0));
        frame.draw(art.item(item).at(x + 38.0, y + 21.0).scaled(2.0));
        frame.draw(Text::new(&words.name).like(CAPTION).at(x + 60.0, y + 4.0));
        frame.draw(Text::new(&words.about).like(BODY).wrap(194.0).at(x + 60.0, y + 16.0));
    }
}
