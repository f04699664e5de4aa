//! The environment variables that change how any game runs.

use std::env;
use std::path::PathBuf;
use std::time::Duration;

use crate::error::Error;
use crate::runner::{Game, Headless};

pub(super) struct Variables {
    pub record: Option<PathBuf>,
    pub saves: Option<PathBuf>,
    screenshot: Option<PathBuf>,
    /// It is read before the run starts, which may record over it.
    #[cfg(feature = "recording")]
    playback: Option<crate::runner::Recording>,
}

impl Variables {
    pub fn read() -> Result<Self, Error> {
        for (name, feature, is_on) in [
            ("SPRIGHTLY_RECORD", "recording", cfg!(feature = "recording")),
            ("SPRIGHTLY_PLAY", "recording", cfg!(feature = "recording")),
            ("SPRIGHTLY_GIF", "gif", cfg!(feature = "gif")),
        ] {
            if !is_on && path_in(name).is_some() {
                return Err(Error::bad_asset(
                    name,
                    format!("the engine's {feature:?} feature is off"),
                ));
            }
        }
        if path_in("SPRIGHTLY_GIF").is_some() && path_in("SPRIGHTLY_PLAY").is_none() {
            return Err(Error::bad_asset(
                "SPRIGHTLY_GIF",
                "it needs a recording, in SPRIGHTLY_PLAY",
            ));
        }
        Ok(Self {
            record: path_in("SPRIGHTLY_RECORD"),
            saves: path_in("SPRIGHTLY_SAVES"),
            screenshot: path_in("SPRIGHTLY_SCREENSHOT"),
            #[cfg(feature = "recording")]
            playback: path_in("SPRIGHTLY_PLAY").map(crate::runner::Recording::load).transpose()?,
        })
    }

    pub fn is_off_screen(&self) -> bool {
        self.screenshot.is_some() || path_in("SPRIGHTLY_PLAY").is_some()
    }

    pub fn run_off_screen(&self, mut run: Headless<impl Game>) -> Result<(), Error> {
        if !self.play_back(&mut run)? {
            run.run_for(Duration::from_secs(1))?;
        }
        self.screenshot.as_ref().map_or(Ok(()), |path| run.pixels()?.save(path))
    }

    /// Returns whether there was a recording to play.
    #[cfg_attr(not(feature = "recording"), allow(unused_variables))]
    fn play_back(&self, run: &mut Headless<impl Game>) -> Result<bool, Error> {
        #[cfg(feature = "recording")]
        if let Some(recording) = &self.playback {
            #[cfg(feature = "gif")]
            if let Some(path) = path_in("SPRIGHTLY_GIF") {
                return run.play_to_gif(recording, path).map(|()| true);
            }
            return run.play(recording).map(|()| true);
        }
        Ok(false)
    }
}

fn path_in(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from)
}
