use std::path::PathBuf;
use std::time::Duration;

use glam::{UVec2, uvec2};

use super::{Frame, Headless};
use crate::assets::Assets;
use crate::error::Error;
use crate::image::Pixels;
use crate::input::state::DEFAULT_DEAD_ZONE;
use crate::math::Scaling;

/// What a runner calls once a frame. Any `FnMut(&mut Frame)` is one.
pub trait Game {
    /// Reads input, moves the game on, and draws it.
    fn frame(&mut self, frame: &mut Frame<'_>);
}

impl<F: FnMut(&mut Frame<'_>)> Game for F {
    fn frame(&mut self, frame: &mut Frame<'_>) {
        self(frame);
    }
}

/// How a game is shown and timed. [`run`](Self::run) it in a window, or
/// [`headless`](Self::headless) for tests and screenshots.
#[derive(Clone, Debug)]
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "a page has its own icon and size"))]
#[must_use = "an app does nothing until it is run"]
pub struct App {
    pub(super) title: String,
    pub(super) icon: Option<Pixels>,
    pub(super) logical_size: Option<UVec2>,
    pub(super) scaling: Scaling,
    pub(super) window_size: Option<UVec2>,
    pub(super) min_window_size: Option<UVec2>,
    pub(super) fullscreen: bool,
    pub(super) vsync: bool,
    pub(super) fixed_step: Option<Duration>,
    pub(super) max_delta: Duration,
    pub(super) dead_zone: f32,
    pub(super) redraws_on_demand: bool,
    pub(super) recording: Option<PathBuf>,
    pub(super) saves: Option<PathBuf>,
}

impl App {
    /// A resizable window with this title and vsync.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            icon: None,
            logical_size: None,
            scaling: Scaling::Whole,
            window_size: None,
            min_window_size: None,
            fullscreen: false,
            vsync: true,
            fixed_step: None,
            max_delta: Duration::from_millis(250),
            dead_zone: DEFAULT_DEAD_ZONE,
            redraws_on_demand: false,
            recording: None,
            saves: None,
        }
    }

    /// Sets the window's icon on Windows and X11. Other desktops find it by the program's name.
    pub fn icon(self, icon: Pixels) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Sets the size that the game draws for. It is enlarged to the window and letterboxed. Without
    /// one, the logical size is the window's size divided by the system's scale factor.
    pub fn logical_size(self, width: u32, height: u32) -> Self {
        Self { logical_size: Some(uvec2(width, height).max(UVec2::ONE)), ..self }
    }

    /// Sets how the logical size is enlarged.
    pub fn scaling(self, scaling: Scaling) -> Self {
        Self { scaling, ..self }
    }

    /// Sets the window's initial size in real pixels. The default is the largest whole multiple of
    /// the logical size that fits the desktop beside its bars, or 1280 by 720 at the system's scale.
    /// With [`Scaling::Expand`] it is nearly all of the desktop.
    pub fn window_size(self, width: u32, height: u32) -> Self {
        Self { window_size: Some(uvec2(width, height)), ..self }
    }

    /// Sets the window's minimum size in real pixels. The default is the logical size.
    pub fn min_window_size(self, width: u32, height: u32) -> Self {
        Self { min_window_size: Some(uvec2(width, height)), ..self }
    }

    /// Starts in borderless fullscreen, or not.
    pub fn fullscreen(self, fullscreen: bool) -> Self {
        Self { fullscreen, ..self }
    }

    /// Paces frames by the display (the default), or runs as fast as possible.
    pub fn vsync(self, vsync: bool) -> Self {
        Self { vsync, ..self }
    }

    /// Sets the length of the fixed steps that [`Frame::next_step`] returns. Zero turns them off.
    pub fn fixed_step(self, step: Duration) -> Self {
        Self { fixed_step: (!step.is_zero()).then_some(step), ..self }
    }

    /// Sets the most game time that one frame can take, so that the world does not leap after a
    /// stall. The default is 250 ms. When redrawing on demand, a requested wait counts on top.
    pub fn max_delta(self, max_delta: Duration) -> Self {
        Self { max_delta, ..self }
    }

    /// See [`Input::set_dead_zone`](crate::Input::set_dead_zone).
    pub fn dead_zone(self, dead_zone: f32) -> Self {
        Self { dead_zone, ..self }
    }

    /// Runs frames only after input, while a button or stick is held, when the window changes or an
    /// asset reloads, and when the game [asks](Frame::request_redraw). A still screen runs none.
    pub fn redraw_on_demand(self, redraws_on_demand: bool) -> Self {
        Self { redraws_on_demand, ..self }
    }

    /// Writes a [`Recording`](crate::Recording) of the run, in a window or off screen.
    #[cfg(feature = "recording")]
    pub fn record_to(self, path: impl Into<PathBuf>) -> Self {
        Self { recording: Some(path.into()), ..self }
    }

    /// Sets the folder that [`Assets::save_folder`] gives, for a portable game or a test.
    #[cfg(feature = "saves")]
    pub fn saves_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { saves: Some(folder.into()), ..self }
    }

    /// Calls `setup` to load assets and make the game, and runs that in a window until it quits
    /// or the window is closed. Call it on the main thread, once in a process.
    ///
    /// The game is dropped when the run ends, so its `Drop` is the place to save. That includes an
    /// error and a panic. SIGINT, SIGTERM and a Windows logoff end it as closing the window does.
    ///
    /// With `SPRIGHTLY_SCREENSHOT=out.png` in the environment it opens no window. It runs one
    /// second of game time off screen, at 60 frames a second, writes that picture and returns.
    ///
    /// `SPRIGHTLY_RECORD=FILE` records the run. `SPRIGHTLY_PLAY=FILE` plays one back with no window.
    /// The screenshot is then its last frame, and `SPRIGHTLY_GIF=out.gif` writes all of it.
    ///
    /// On the web it returns as soon as `setup` has, and the game runs on. So there the game must be
    /// `'static`, as a `move` closure is, and an error or a panic is shown on the page.
    #[cfg(all(feature = "window", not(target_family = "wasm")))]
    pub fn run<G: Game>(
        self,
        setup: impl FnOnce(&mut Assets) -> Result<G, Error>,
    ) -> Result<(), Error> {
        super::platform::host::run(self, setup)
    }

    /// Calls `setup` to load assets and make the game, and returns. The game runs on in the page's
    /// canvas, where any error or panic is shown.
    #[cfg(all(feature = "window", target_family = "wasm"))]
    pub fn run<G: Game + 'static>(
        self,
        setup: impl FnOnce(&mut Assets) -> Result<G, Error>,
    ) -> Result<(), Error> {
        super::platform::host::run(self, setup)
    }

    /// Like [`run`](Self::run), but off screen, and the caller supplies the time and the input.
    pub fn headless<G: Game>(
        self,
        setup: impl FnOnce(&mut Assets) -> Result<G, Error>,
    ) -> Result<Headless<G>, Error> {
        let mut assets = self.new_assets(true);
        let game = setup(&mut assets)?;
        Headless::new(self, assets, game)
    }

    #[cfg_attr(not(feature = "saves"), allow(unused_variables, unused_mut))]
    pub(super) fn new_assets(&self, is_headless: bool) -> Assets {
        let mut assets = Assets::new();
        #[cfg(feature = "saves")]
        {
            use crate::assets::saves::SavePlace::{Chosen, System, Temporary};
            let usual = if is_headless { Temporary(None) } else { System };
            assets.save_place = self.saves.clone().map_or(usual, Chosen);
        }
        assets
    }

    pub(super) fn first_window_size(&self, desktop: Option<UVec2>, scale_factor: f32) -> UVec2 {
        const DEFAULT_SIZE: UVec2 = uvec2(1280, 720);
        /// The height of a title bar and a taskbar, in the system's logical pixels.
        const BARS: f32 = 80.0;
        let room = desktop.map_or(DEFAULT_SIZE, |desktop| {
            let under_bars = desktop.saturating_sub(uvec2(0, (BARS * scale_factor) as u32));
            under_bars.min(desktop.saturating_mul(UVec2::splat(19)) / 20)
        });
        let largest = |logical: UVec2| match self.scaling {
            Scaling::Expand => room.max(logical),
            _ => logical * (room / logical).min_element().max(1),
        };
        let fallback = (DEFAULT_SIZE.as_vec2() * scale_factor).as_uvec2().min(room);
        let size = self.window_size.or(self.logical_size.map(largest));
        size.unwrap_or(fallback).max(UVec2::ONE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_size_leaves_room_for_a_title_bar_and_a_taskbar() {
        let (plain, pixel_art) = (App::new(""), App::new("").logical_size(320, 180));
        let expanding = App::new("").logical_size(640, 360).scaling(Scaling::Expand);
        for (app, desktop, scale_factor, expected) in [
            (&expanding, (1280, 720), 1.0, (1216, 640)),
            (&expanding, (3440, 1440), 1.0, (3268, 1360)),
            (&pixel_art, (1920, 1080), 1.0, (1600, 900)),
            (&pixel_art, (1920, 1080), 2.5, (1280, 720)),
            (&pixel_art, (1366, 768), 1.0, (960, 540)),
            (&pixel_art, (300, 70), 1.0, (320, 180)),
            (&plain, (1920, 1080), 1.0, (1280, 720)),
            (&plain, (1920, 1080), 2.0, (1824, 920)),
        ] {
            assert_eq!(app.first_window_size(Some(desktop.into()), scale_factor), expected.into());
        }
    }
}
