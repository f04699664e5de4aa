//! The latest lines of the log, as the side panel shows them.

use sprightly::prelude::*;

use super::text_fit::Pen;
use crate::save::Log;

/// For lines from before the latest turn.
const OLD_OPACITY: f32 = 0.7;

/// As many as fit, with the newest at the bottom.
pub fn draw(pen: &mut Pen<'_, '_>, log: &Log, area: Rect, turn: u64) {
    let mut bottom = area.max.y;
    for line in log.lines().rev() {
        let text = pen.look.small(&line.text).color(pen.look.tone(line.tone)).wrap(area.size().x);
        bottom -= pen.frame.assets().measure(text).y.ceil();
        if bottom < area.min.y {
            break;
        }
        pen.draw(
            text.opacity(if line.turn == turn { 1.0 } else { OLD_OPACITY }).at(area.min.x, bottom),
        );
    }
}
