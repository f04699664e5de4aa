//! The latest lines of the log, as the side panel shows them.

use sprightly::prelude::*;

use super::BODY;
use crate::journey::{Log, Tone};
use crate::view::palette::{ATTACK, DIM_TEXT, FLAME, SAFE, TEXT};

const LINES: usize = 11;
const LINE_PX: f32 = 10.0;
pub(super) const HEIGHT: f32 = LINES as f32 * LINE_PX;
/// For lines from before the latest turn.
const OLD_OPACITY: f32 = 0.7;

fn color(tone: Tone) -> Color {
    match tone {
        Tone::Plain => TEXT,
        Tone::Quiet => DIM_TEXT,
        Tone::Danger | Tone::Warning => ATTACK,
        Tone::Triumph => FLAME,
        Tone::Gain => SAFE,
    }
}

pub(super) fn draw(list: &mut DrawList, log: &Log, corner: Vec2, turn: u64) {
    for (row, line) in log.lines().rev().take(LINES).rev().enumerate() {
        let opacity = if line.turn == turn { 1.0 } else { OLD_OPACITY };
        let style = BODY.size(7.5).color(color(line.tone)).opacity(opacity);
        list.draw(Text::new(&line.text).like(style).at(corner.x, corner.y + row as f32 * LINE_PX));
    }
}
