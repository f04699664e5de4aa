//! Keeps the window, the language, the UI and the settings file in step with the settings.

use sprightly::prelude::*;

use crate::locale::{Languages, speak};
use crate::screens::Theme;
use crate::settings::{Settings, SettingsFile};
use crate::view::Art;

pub struct LiveSettings {
    pub file: SettingsFile,
    pub languages: Languages,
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
        let has_new_language =
            self.applied.as_ref().is_none_or(|it| it.language != settings.language);
        if has_new_language {
            let (code, languages) = (settings.language.as_deref(), &self.languages);
            let words = languages.choose(code).strings();
            speak(words);
            if words.is_players {
                frame.assets().use_system_fonts();
            }
            self.file.warnings.extend(languages.warnings(code));
        }
        let theme = Theme { art, settings };
        theme.configure_ui(ui);
        if has_new_language
            || self.applied.as_ref().is_none_or(|it| it.text_size != settings.text_size)
        {
            theme.prime_glyphs(frame.assets());
        }
        self.applied = Some(settings.clone());
        self.file.save();
    }
}
