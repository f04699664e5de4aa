use std::time::Duration;

use sprightly::prelude::*;

use crate::save::Notice;
use crate::screens::{MAP, Theme};

/// A banner stays long enough to be read twice.
const SHOWN_FOR: Duration = Duration::from_secs(10);
const MAX_SHOWN: usize = 3;

/// Warnings about saves and settings, shown as banners, each with its remaining time.
#[derive(Default)]
pub struct Notices(Vec<(String, Duration)>);

impl Notices {
    pub fn push(&mut self, text: String) {
        self.0.retain(|(other, _)| *other != text);
        self.0.push((text, SHOWN_FOR));
    }

    pub fn advance(&mut self, delta: Duration) {
        self.0.iter_mut().take(MAX_SHOWN).for_each(|(_, left)| *left = left.saturating_sub(delta));
        self.0.retain(|(_, left)| !left.is_zero());
    }

    /// Returns the banners to show. `problem` is shown for as long as the game is not saving.
    pub fn lines(&self, problem: Option<&Notice>) -> Vec<String> {
        let mut lines = Vec::from_iter(problem.map(|notice| notice.message().to_string()));
        for (text, _) in self.0.iter().take(MAX_SHOWN) {
            if !lines.contains(text) {
                lines.push(text.clone());
            }
        }
        lines
    }

    pub fn draw(&self, frame: &mut Frame<'_>, theme: Theme<'_>, problem: Option<&Notice>) {
        let mut corner = MAP.min + vec2(4.0, 1.0);
        for line in self.lines(problem) {
            let text = theme.small(&line).color(theme.colors().attack).wrap(MAP.size().x - 24.0);
            let area =
                Rect::from_corner(corner, frame.assets().measure(text).ceil() + vec2(12.0, 6.0));
            frame.draw(theme.art.panel.filling(area));
            frame.draw(text.at(corner.x + 6.0, corner.y + 3.0));
            corner.y = area.max.y + 1.0;
        }
    }
}
