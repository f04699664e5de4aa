//! The buttons of the review after a death. They cover the lower part of the side panel.

use sprightly::Panes;
use sprightly::prelude::*;

use super::{Choice, Context};
use crate::locale::strings;
use crate::platform::IS_WEB;
use crate::rules::Direction;
use crate::screens::review::ReviewAction;
use crate::settings::Action;

impl Context<'_> {
    pub fn review(&self, ui: &mut Panes<'_>) -> Option<Choice> {
        let (words, review, theme) = (&strings().review, self.review?, self.theme());
        let panel = self.layout.side_panel;
        let pane = Pane::new(&words.open).anchor(1.0, 1.0).width(panel.size().x);
        let switch = if review.shows_rescue { &words.show_played } else { &words.show_rescue };
        ui.pane(pane.offset(0.0, -self.layout.bottom_bar.size().y), |ui| {
            // Left and right step at once, wherever the focus is.
            let keys =
                [(Direction::West, ReviewAction::Back), (Direction::East, ReviewAction::Next)];
            let is_down =
                |&(way, _): &_| self.settings.bindings.repeated(self.input, Action::Go(way));
            let mut choice =
                keys.into_iter().find(is_down).map(|(_, action)| Choice::Review(action));
            if let Some(note) = &review.note {
                ui.text(theme.small(note));
            }
            ui.text(theme.small(&review.verdict()).color(theme.colors().safe));
            // These stay enabled at either end, or the focus would jump to another button.
            ui.columns(2, |ui, column| {
                let (label, action) =
                    [(&words.back, ReviewAction::Back), (&words.next, ReviewAction::Next)][column];
                if ui.button(label) {
                    choice = Some(Choice::Review(action));
                }
            });
            if ui.enabled(review.can(ReviewAction::Switch)).button(switch) {
                choice = Some(Choice::Review(ReviewAction::Switch));
            }
            // A browser cannot draw off screen, which the GIF needs.
            let first = usize::from(IS_WEB);
            ui.columns(2 - first, |ui, column| match first + column {
                0 if ui.button(&words.save) => choice = Some(Choice::SaveGif),
                1 if ui.button(&words.close) => choice = Some(Choice::Back),
                _ => {}
            });
            choice
        })
    }
}
