use std::time::Duration;

use sprightly::prelude::*;
use sprightly::{Form, Panes, Stats};

use crate::locale::strings;
use crate::rules::Tile;
use crate::screens::RunScreen;
use crate::view::palette::{DIM_TEXT, FLAME};

/// The figures are updated this often, since they could not be read if they changed every frame.
const REFRESH: Duration = Duration::from_millis(500);

/// The developer's window, which shows frame statistics and the components of a tile's entities.
#[derive(Default)]
pub struct Inspector {
    figures: String,
    frames: u32,
    since_refresh: Duration,
    /// The last tile pointed at that held an entity. It is kept so the mouse can leave to scroll.
    tile: Option<Tile>,
}

impl Inspector {
    pub fn advance(&mut self, delta: Duration, stats: Stats) {
        self.frames += 1;
        self.since_refresh += delta;
        if self.since_refresh >= REFRESH || self.figures.is_empty() {
            let Stats { sprites, draw_calls, upload_bytes, encode_time, .. } = stats;
            let [frame_ms, encode_ms] =
                [self.since_refresh / self.frames, encode_time].map(|it| it.as_secs_f64() * 1000.0);
            self.figures = format!(
                "{frame_ms:.1} ms\n{encode_ms:.2} ms\n{sprites}\n{draw_calls}\n{upload_bytes} B"
            );
            (self.frames, self.since_refresh) = (0, Duration::ZERO);
        }
    }

    pub fn show(&mut self, ui: &mut Panes<'_>, screen: Option<&RunScreen>) {
        let words = &strings().inspector;
        let cursor = screen.and_then(|screen| screen.selection.cursor);
        let entities_at = |tile| match (screen, tile) {
            (Some(screen), Some(tile)) => screen.session.dungeon().entities_at(tile).collect(),
            _ => Vec::new(),
        };
        if !entities_at(cursor).is_empty() {
            self.tile = cursor;
        }
        let entities = entities_at(self.tile);
        let pane = Pane::new(&words.title).window().mouse_only().anchor(1.0, 0.3).width(156.0);
        ui.pane(pane, |ui| {
            ui.columns(2, |ui, column| ui.label([&words.figures, &self.figures][column]));
            ui.list(&words.title, 170.0, |ui| {
                if entities.is_empty() {
                    ui.label(&words.empty);
                }
                for entity in entities {
                    line(ui, &format!("{:?}", entity.entity()), FLAME);
                    for component in entity.components() {
                        let value = format!("{:?}", component.value());
                        let named = format!("{}: {value}", component.name());
                        let text = if value.starts_with(component.name()) { value } else { named };
                        match component.is_enabled() {
                            true => line(ui, &text, ui.skin().text),
                            false => line(ui, &words.off(&text), DIM_TEXT),
                        }
                    }
                }
            });
        });
    }
}

fn line(ui: &mut Form<'_>, words: &str, color: Color) {
    let size = ui.skin().text_size * 0.8;
    ui.text(Text::new(words).size(size).color(color));
}
