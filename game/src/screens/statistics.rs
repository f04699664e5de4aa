use std::time::Duration;

use sprightly::Stats;
use sprightly::prelude::*;

use super::{BODY, MAP};
use crate::view::Art;

/// Figures that changed every frame could not be read.
const REFRESH: Duration = Duration::from_millis(500);

/// The frame statistics behind F3. They are for developers, and so are not translated.
#[derive(Default)]
pub(super) struct Statistics {
    shown: Stats,
    frame_time: Duration,
    frames: u32,
    since_refresh: Duration,
}

impl Statistics {
    pub fn draw(&mut self, frame: &mut Frame<'_>, art: &Art) {
        self.frames += 1;
        self.since_refresh += frame.delta();
        if self.since_refresh >= REFRESH || self.frame_time.is_zero() {
            *self = Self {
                shown: frame.stats(),
                frame_time: self.since_refresh / self.frames,
                ..Self::default()
            };
        }
        let Stats { sprites, draw_calls, upload_bytes, encode_time, .. } = self.shown;
        let [frame_ms, encode_ms] =
            [self.frame_time, encode_time].map(|time| time.as_secs_f64() * 1000.0);
        let area = Rect::new(MAP.max.x - 116.0, MAP.min.y, 112.0, 64.0);
        let style = BODY.at(area.min.x + 8.0, area.min.y + 6.0);
        frame.draw(art.panel.filling(area));
        frame.draw(Text::new("Frame\nEncoding\nSprites\nDraw calls\nUploaded").like(style));
        let figures = format_args!(
            "{frame_ms:.1} ms\n{encode_ms:.2} ms\n{sprites}\n{draw_calls}\n{upload_bytes} B"
        );
        frame.draw(Text::format(figures).like(style).wrap(96.0).align(Align::Right));
    }
}
