use std::time::Duration;

use sprightly::prelude::*;

use crate::save::{Notice, Tone};
use crate::screens::Theme;
use crate::screens::layout::Layout;

/// A banner stays long enough to be read twice.
const SHOWN_FOR: Duration = Duration::from_secs(10);
const MAX_SHOWN: usize = 3;

/// Messages about saves and settings, shown as banners, each with its remaining time.
#[derive(Default)]
pub struct Notices {
    waiting: Vec<(String, Tone, Duration)>,
    /// Whether banners start at the top of the screen, to leave a page more room.
    pub is_raised: bool,
    /// The width that a dialog takes at the right of the screen.
    pub covered: f32,
}

impl Notices {
    pub fn push(&mut self, text: String, tone: Tone) {
        self.waiting.retain(|(other, ..)| *other != text);
        self.waiting.push((text, tone, SHOWN_FOR));
    }

    pub fn advance(&mut self, delta: Duration) {
        for (.., left) in self.waiting.iter_mut().take(MAX_SHOWN) {
            *left = left.saturating_sub(delta);
        }
        self.waiting.retain(|(.., left)| !left.is_zero());
    }

    /// Returns the banners to show. `problem` is shown for as long as the game is not saving.
    pub fn banners(&self, problem: Option<&Notice>) -> Vec<(String, Tone)> {
        let mut banners = Vec::from_iter(problem.map(|it| (it.message(), it.tone())));
        for (text, tone, _) in self.waiting.iter().take(MAX_SHOWN) {
            if banners.iter().all(|(other, _)| other != text) {
                banners.push((text.clone(), *tone));
            }
        }
        banners
    }

    #[cfg(test)]
    pub fn lines(&self, problem: Option<&Notice>) -> Vec<String> {
        self.banners(problem).into_iter().map(|(text, _)| text).collect()
    }

    /// Returns the y at which the banners end, or zero if there are none.
    pub fn bottom(&self, frame: &mut Frame<'_>, theme: Theme<'_>, problem: Option<&Notice>) -> f32 {
        self.lay_out(frame, theme, problem, |_, _, _| {})
    }

    pub fn draw(&self, frame: &mut Frame<'_>, theme: Theme<'_>, problem: Option<&Notice>) {
        self.lay_out(frame, theme, problem, |frame, text, area| {
            frame.draw(theme.art.panel.filling(area));
            frame.draw(text.at(area.min.x + 6.0, area.min.y + 3.0));
        });
    }

    /// Calls `visit` with each banner's text and area, and returns the last one's bottom.
    fn lay_out(
        &self,
        frame: &mut Frame<'_>,
        theme: Theme<'_>,
        problem: Option<&Notice>,
        mut visit: impl FnMut(&mut Frame<'_>, Text<'_>, Rect),
    ) -> f32 {
        let mut room = if self.is_raised { frame.screen() } else { Layout::of(frame.screen()).map };
        room.max.x = room.max.x.min(frame.screen().max.x - self.covered);
        let (mut corner, mut bottom) = (room.min + vec2(4.0, 1.0), 0.0);
        for (line, tone) in self.banners(problem) {
            let text = theme.small(&line).color(theme.tone(tone)).wrap(room.size().x - 24.0);
            let area =
                Rect::from_corner(corner, frame.assets().measure(text).ceil() + vec2(12.0, 6.0));
            visit(frame, text, area);
            (corner.y, bottom) = (area.max.y + 1.0, area.max.y);
        }
        bottom
    }
}
