//! The lantern, the tools and the charges, as buttons.

use sprightly::prelude::*;

use super::attempt::Attempt;
use super::controls::Control;
use super::{ASIDE, BODY, BOTTOM_BAR, HEADING};
use crate::content::{content, fill};
use crate::rules::Item;
use crate::view::Art;
use crate::view::palette::{DIM_TEXT, FLAME, NIGHT, RIM, SAFE, TEXT};

/// Each button, its key, and where it starts and ends.
const BUTTONS: [(Control, &str, f32, f32); 5] = [
    (Control::Shutter, "Space", 8.0, 120.0),
    (Control::Slot(0), "1", 124.0, 218.0),
    (Control::Slot(1), "2", 222.0, 316.0),
    (Control::Slot(2), "3", 320.0, 414.0),
    (Control::Charge, "F", 418.0, 512.0),
];

fn area(left: f32, right: f32) -> Rect {
    Rect::new(left, BOTTOM_BAR.min.y + 4.0, right - left, 28.0)
}

pub(super) fn button_at(point: Vec2) -> Option<Control> {
    BUTTONS.iter().find(|&&(.., left, right)| area(left, right).contains(point)).map(|it| it.0)
}

pub(super) fn draw(frame: &mut Frame<'_>, art: &Art, attempt: &Attempt) {
    let (strings, dungeon) = (&content().strings, attempt.run().dungeon());
    let (words, kit) = (&strings.bars, dungeon.kit());
    let hovered = frame.mouse().and_then(button_at);
    for (control, key, left, right) in BUTTONS {
        let area = area(left, right);
        frame.draw(area.filled(NIGHT).opacity(if hovered == Some(control) { 0.7 } else { 0.35 }));
        if attempt.aiming.is_some_and(|aiming| aiming.control == control) {
            frame.draw(area.outlined(SAFE, 1.0));
        }
        let Vec2 { x, y } = area.min;
        let upper = BODY.at(x + 23.0, y + 3.0);
        let lower = ASIDE.size(7.0).at(x + 23.0, y + 15.0);
        let mut icon =
            |image: Image, opacity| frame.draw(image.at(x + 12.0, y + 14.0).opacity(opacity));
        match control {
            Control::Shutter => {
                let is_open = dungeon.is_shutter_open();
                icon(if is_open { art.icons.lantern_open } else { art.icons.lantern_shut }, 1.0);
                let is_lit = dungeon.lighting().lit.contains(dungeon.thief().tile);
                let (state, color) = if is_lit { (&words.lit, FLAME) } else { (&words.dark, RIM) };
                frame.draw(Text::new(state).like(HEADING.color(color).at(x + 23.0, y + 0.5)));
                frame.draw(
                    Text::new(if is_open { &words.lantern_open } else { &words.lantern_shut })
                        .like(lower),
                );
            }
            Control::Slot(index) => match kit.slots[index] {
                Some(slot) => {
                    let item = Item::Tool(slot.tool);
                    icon(art.item(item), if slot.is_ready { 1.0 } else { 0.3 });
                    let color = if slot.is_ready { TEXT } else { DIM_TEXT };
                    frame.draw(Text::new(&strings.item(item).name).like(upper.color(color)));
                    frame
                        .draw(Text::new(if slot.is_ready { "" } else { &words.spent }).like(lower));
                }
                None if kit.offer.is_some() && index == 1 => {
                    frame.draw(
                        Text::new(&words.choose).like(upper.color(SAFE).at(x + 8.0, y + 8.0)),
                    );
                }
                None => frame
                    .draw(Text::new(&words.empty).like(ASIDE.opacity(0.6).at(x + 8.0, y + 8.0))),
            },
            _ => {
                icon(art.icons.charge, if kit.charges > 0 { 1.0 } else { 0.3 });
                frame.draw(
                    Text::format(format_args!("{}", fill(&words.charges, "", kit.charges)))
                        .like(upper),
                );
            }
        }
        draw_key(frame, art, key, vec2(area.max.x - 2.0, area.max.y - 13.0));
    }

    let corner = BOTTOM_BAR.min + vec2(531.0, 1.0);
    for (index, key) in ["Q", "W", "E", "A", "S", "D", "Z", "X", "C"].into_iter().enumerate() {
        draw_key(frame, art, key, corner + vec2((index % 3) as f32, (index / 3) as f32) * 11.0);
    }
    let (x, middle) = (corner.x + 27.0, BOTTOM_BAR.center().y - 4.0);
    frame.draw(Text::new(&strings.prompts.step).like(BODY).at(x, middle).pivot(0.0, 1.0));
    frame.draw(Text::new(&strings.prompts.also).like(ASIDE).size(7.0).at(x, middle));
}

/// A keycap, placed by its top right corner.
pub(super) fn draw_key(frame: &mut Frame<'_>, art: &Art, name: &str, corner: Vec2) {
    let label = Text::new(name).like(BODY).size(6.0).bold().pivot(0.5, 0.5);
    let width = (frame.assets().measure(label).x.floor() + 5.0).max(11.0);
    let cap = Rect::new(corner.x - width, corner.y, width, 11.0);
    frame.draw(art.key.filling(cap));
    frame.draw(label.at(cap.center().x, cap.center().y - 0.5));
}
