//! The latest lines of the log, as the side panel shows them.

use sprightly::prelude::*;

use super::painter::Painter;
use crate::save::Log;

/// For lines from before the latest turn.
const OLD_OPACITY: f32 = 0.7;

/// As many as fit, with the newest at the bottom.
pub fn draw(painter: &mut Painter<'_, '_>, log: &Log, area: Rect, turn: u64) {
    let mut bottom = area.max.y;
    for line in log.lines().rev() {
        let text = painter
            .theme
            .small(&line.text)
            .color(painter.theme.tone(line.tone))
            .wrap(area.size().x);
        bottom -= painter.frame.assets().measure(text).y.ceil();
        if bottom < area.min.y {
            break;
        }
        painter.draw(
            text.opacity(if line.turn == turn { 1.0 } else { OLD_OPACITY }).at(area.min.x, bottom),
        );
    }
}
