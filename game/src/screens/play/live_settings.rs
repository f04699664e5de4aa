//! Keeps the window, the UI and the settings file in step with the settings.

use sprightly::prelude::*;

use crate::screens::Theme;
use crate::settings::{Settings, SettingsFile};
use crate::view::Art;

pub struct LiveSettings {
    pub file: SettingsFile,
    /// The settings that the window and the UI have now. It is `None` before the first frame.
    pub applied: Option<Settings>,
}

impl LiveSettings {
    pub fn apply(&mut self, frame: &mut Frame<'_>, art: &Art, ui: &mut Ui) {
        let settings = &mut self.file.settings;
        // The player can also enter and leave fullscreen through the desktop.
        if self.applied.as_ref().is_some_and(|it| it.fullscreen == settings.fullscreen) {
            settings.fullscreen = frame.is_fullscreen();
        }
        // Changes wait while a slider is dragged, since a new text size would move the slider.
        if frame.input().held(MouseButton::Left) || self.applied.as_ref() == Some(settings) {
            return;
        }
        frame.set_fullscreen(settings.fullscreen);
        frame.set_scaling(settings.scaling());
        let theme = Theme { art, settings };
        theme.configure_ui(ui);
        if self.applied.as_ref().is_none_or(|it| it.text_size != settings.text_size) {
            theme.prime_glyphs(frame.assets());
        }
        self.applied = Some(settings.clone());
        self.file.save();
    }
}
