//! Divides the screen among the bars, the side panel and the board.

use sprightly::prelude::*;

/// The smallest logical screen. It scales by whole numbers to 720p, 1080p, 1440p and 4K.
pub const MIN_SCREEN: Vec2 = vec2(640.0, 360.0);
const TOP_BAR: f32 = 20.0;
const BOTTOM_BAR: f32 = 36.0;
const SIDE_PANEL: f32 = 160.0;
/// The side panel takes this fraction of any further width, up to a limit.
const WIDENING: (f32, f32) = (0.3, 64.0);
/// The line of hints lies over the bottom of the board.
pub const HINT_HEIGHT: f32 = 14.0;

#[derive(Clone, Copy)]
pub struct Layout {
    pub top_bar: Rect,
    pub side_panel: Rect,
    pub bottom_bar: Rect,
    pub map: Rect,
}

impl Layout {
    pub fn of(screen: Rect) -> Self {
        let Vec2 { x: width, y: height } = screen.size();
        let side = SIDE_PANEL + ((width - MIN_SCREEN.x) * WIDENING.0).min(WIDENING.1);
        let (split, bottom) = ((width - side).round(), (height - BOTTOM_BAR).round());
        Self {
            top_bar: Rect::new(0.0, 0.0, width, TOP_BAR),
            side_panel: Rect::new(split, TOP_BAR, width.floor() - split - 2.0, bottom - TOP_BAR),
            bottom_bar: Rect::new(0.0, bottom, width, BOTTOM_BAR),
            map: Rect::new(0.0, TOP_BAR, split, bottom - TOP_BAR),
        }
    }
}
