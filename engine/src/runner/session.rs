use std::time::Duration;

use glam::UVec2;

use crate::basics::clock::Clock;
use crate::{App, Assets, DrawList, Event, Frame, Game, Input, Stats, Viewport};

/// Input that no step has taken is dropped past this many events.
const MAX_UNSTEPPED_EVENTS: usize = 4096;

/// All that a runner keeps between frames, apart from the game and the GPU.
#[derive(Debug)]
pub(super) struct Session {
    /// The game may change these, and the runner follows.
    pub settings: App,
    pub window_size: UVec2,
    pub scale_factor: f32,
    pub list: DrawList,
    pub clock: Clock,
    pub input: Input,
    /// The same input, as fixed steps see it: its events last until a step has taken them.
    pub step_input: Input,
    pub step_input_is_taken: bool,
    pub stats: Stats,
    pub wants_to_quit: bool,
}

impl Session {
    pub fn new(settings: App) -> Self {
        Self {
            window_size: settings.first_window_size(None),
            scale_factor: 1.0,
            list: DrawList::new(),
            clock: Clock::new(settings.max_delta, settings.fixed_step),
            input: Input::default(),
            step_input: Input::default(),
            step_input_is_taken: false,
            stats: Stats::default(),
            wants_to_quit: false,
            settings,
        }
    }

    pub fn viewport(&self) -> Viewport {
        match self.settings.logical_size {
            Some(logical_size) => {
                Viewport::letterboxed(self.window_size, logical_size, self.settings.scaling)
            }
            None => Viewport::filling(self.window_size, self.scale_factor),
        }
    }

    pub fn receive(&mut self, event: Event) {
        self.input.receive(event);
        self.step_input.receive(event);
    }

    /// Runs the game for one frame, leaving its drawing in `list`. Returns the viewport it drew for.
    pub fn play(
        &mut self,
        game: &mut impl Game,
        assets: &mut Assets,
        real_delta: Duration,
    ) -> Viewport {
        self.clock.advance(real_delta);
        self.list.clear();
        let viewport = self.viewport();
        self.list.set_time(self.clock.elapsed);
        self.list.set_viewport(viewport);
        #[cfg(feature = "hot-reload")]
        assets.reload_changed();
        game.frame(&mut Frame::new(self, assets, viewport));
        self.input.forget_events();
        // A game that is not stepping, as when paused, must not get these presses when it resumes.
        let is_ignored =
            self.clock.has_untaken_step() || self.step_input.events().len() > MAX_UNSTEPPED_EVENTS;
        if self.step_input_is_taken || is_ignored {
            self.step_input.forget_events();
            self.step_input_is_taken = false;
        }
        viewport
    }
}
