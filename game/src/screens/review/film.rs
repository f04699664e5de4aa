//! Saves a review as a GIF, by playing it off screen on another thread.

use std::fs;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use sprightly::prelude::*;

use super::Review;
use super::reel::Reel;
use crate::locale::{speak, strings};
use crate::save::Tone;
use crate::screens::theme::load_fonts;
use crate::screens::{RunScreen, Theme, app, hud};
use crate::settings::Settings;
use crate::view::Art;

const FOLDER: &str = "reviews";
const SIZE: (u32, u32) = (960, 540);
/// Each command is previewed for this long, which includes the animation of the one before.
const STEP_TIME: Duration = Duration::from_millis(640);
/// The end of a reel is held for this many steps more.
const END_STEPS: usize = 2;

/// Dropping it waits for the file, so that quitting loses nothing.
pub struct Film(Option<JoinHandle<Result<PathBuf, String>>>);

impl Film {
    /// It shows what happened, and then the way out if one has been found.
    pub fn start(review: &Review, settings: &Settings, folder: &Path) -> Self {
        let rescue = review.rescue.as_ref().map(|(reel, _)| reel.clone());
        let reels = Vec::from_iter([review.played.clone()].into_iter().chain(rescue));
        let end = review.played.run_at(review.played.last());
        let name =
            format!("{}-seed-{}-turn-{}", end.last_played, end.run().seed(), end.run().turn());
        // Shake and flicker change every pixel, which a GIF stores badly.
        let settings = Settings { shake: 0, flicker: false, fullscreen: false, ..settings.clone() };
        let (path, words) = (unused_path(&folder.join(FOLDER), &name), strings());
        let thread = thread::Builder::new().spawn(move || {
            speak(words);
            write(reels, settings, &path)
                .map_err(|cause| format!("{}: {cause}", path.display()))?;
            Ok(path)
        });
        Self(thread.ok())
    }

    /// Returns a message for the player once the work has ended.
    pub fn poll(&mut self) -> Option<(String, Tone)> {
        if self.0.as_ref().is_some_and(|thread| !thread.is_finished()) {
            return None;
        }
        let result = self.0.take().and_then(|thread| thread.join().ok());
        Some(match result.unwrap_or_else(|| Err("its thread failed".to_owned())) {
            Ok(path) => (strings().review.saved(&*path.to_string_lossy()), Tone::Gain),
            Err(cause) => (strings().review.unsaved(&cause), Tone::Warning),
        })
    }
}

impl Drop for Film {
    fn drop(&mut self) {
        if let Some(thread) = self.0.take() {
            thread.join().ok();
        }
    }
}

/// A seed can be lost twice in a day, on the same turn.
fn unused_path(folder: &Path, name: &str) -> PathBuf {
    let mut path = folder.join(format!("{name}.gif"));
    for copy in 2_u32.. {
        if !path.exists() {
            break;
        }
        path.set_file_name(format!("{name}-{copy}.gif"));
    }
    path
}

fn write(
    reels: Vec<Reel>,
    settings: Settings,
    path: &Path,
) -> Result<(), Box<dyn std::error::Error>> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let mut run = app(&settings).window_size(SIZE.0, SIZE.1).headless(|assets| {
        load_fonts(assets)?;
        if strings().is_players {
            assets.use_system_fonts();
        }
        let art = Art::load(assets)?;
        let screen = RunScreen { is_filmed: true, ..reels[0].screen_at(0, &art) };
        Ok(Projector { art, settings, reels, screen, step: 0, waited: Duration::ZERO })
    })?;
    let draft = tempfile::TempPath::try_from_path(path.with_extension("part"))?;
    run.run_to_gif(&draft, |projector| projector.reels.is_empty())?;
    Ok(draft.persist(path)?)
}

struct Projector {
    art: Art,
    settings: Settings,
    /// The reels that are left. The first is being shown.
    reels: Vec<Reel>,
    screen: RunScreen,
    step: usize,
    waited: Duration,
}

impl Projector {
    fn next_step(&mut self) {
        if self.step < self.reels[0].last() {
            self.reels[0].play_step(self.step, &mut self.screen, &self.art);
        }
        self.step += 1;
        if self.step > self.reels[0].last() + END_STEPS {
            self.reels.remove(0);
            self.step = 0;
            if let Some(reel) = self.reels.first() {
                reel.jump_to(0, &mut self.screen, &self.art);
            }
        }
    }
}

impl Game for Projector {
    fn frame(&mut self, frame: &mut Frame<'_>) {
        self.screen.session.advance(frame.delta(), 1.0);
        self.waited += frame.delta();
        if self.waited >= STEP_TIME {
            self.waited = Duration::ZERO;
            self.next_step();
        }
        hud::draw(
            frame,
            Theme { art: &self.art, settings: &self.settings },
            &mut self.screen,
            None,
        );
    }
}
