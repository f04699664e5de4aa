//! Keeps the files, the window and the speaker in step with the game.

use sprightly::prelude::*;

use super::run_screen::RunScreen;
use crate::audio::Tune;
use crate::content::content;
use crate::rules::WIDTH;
use crate::save::Tone;
use crate::screens::Play;
use crate::screens::theme::Theme;

/// How far to one side a sound at the board's edge is.
const STEREO_WIDTH: f32 = 0.5;

impl Play {
    pub(super) fn save(&mut self) {
        if let Some(screen) = &mut self.screen {
            screen.save(&mut self.store);
            if screen.tutorial.take_if(|tutorial| tutorial.is_over()).is_some() {
                self.store.set_tutorial_done(true);
            }
        }
    }

    pub(super) fn gather_notices(&mut self) {
        for notice in self.store.take_notices() {
            log::warn!("{notice}");
            self.notices.push(notice.message().to_string());
            if let Some(RunScreen { saved_run, .. }) = &mut self.screen {
                saved_run.log.push(saved_run.run().turn(), Tone::Warning, notice.message());
            }
        }
        self.file.warnings.drain(..).for_each(|warning| self.notices.push(warning));
    }

    pub(super) fn apply_settings(&mut self, frame: &mut Frame<'_>) {
        // The desktop has its own ways into and out of fullscreen.
        if self.applied.as_ref().is_some_and(|it| it.fullscreen == self.file.settings.fullscreen) {
            self.file.settings.fullscreen = frame.is_fullscreen();
        }
        // While a slider is held, the file waits, and so does a text size that would move the slider.
        if !frame.input().held(MouseButton::Left)
            && self.applied.as_ref() != Some(&self.file.settings)
        {
            let old_size = self.applied.as_ref().map(|it| it.text_size);
            let settings = self.applied.insert(self.file.settings.clone());
            frame.set_fullscreen(settings.fullscreen);
            frame.set_scaling(settings.scaling());
            let theme = Theme { art: &self.art, settings };
            theme.configure_ui(&mut self.ui);
            if old_size != Some(settings.text_size) {
                theme.prime_glyphs(frame.assets());
            }
            self.file.save();
        }
    }

    pub(super) fn play_sounds(&mut self, frame: &mut Frame<'_>) {
        let (mut tune, mut is_muffled) = (Tune::Title, false);
        if let Some(screen) = &mut self.screen {
            screen.sounds.drain(..).for_each(|effect| self.speaker.play(effect, 0.0));
            for (effect, tile) in screen.board.take_sounds() {
                self.speaker
                    .play(effect, (2.0 * tile.x as f32 / WIDTH as f32 - 1.0) * STEREO_WIDTH);
            }
            tune = Tune::of_biome(content().floor(screen.run().floor()).biome);
            is_muffled = !screen.run().dungeon().is_shutter_open();
        }
        let delta = frame.delta();
        self.speaker.update(frame.audio(), delta, &self.file.settings, tune, is_muffled);
    }
}
