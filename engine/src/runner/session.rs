use std::time::Duration;

use glam::{UVec2, Vec2};

use super::clock::Clock;
use super::platform::clipboard::Clipboard;
use super::schedule::RedrawSchedule;
use super::step_input::StepInput;
use super::{App, Cursor, Frame, Game};
use crate::assets::Assets;
use crate::draw::DrawList;
use crate::error::Error;
use crate::gpu::Stats;
use crate::input::{Event, Input, Stick, Trigger};
use crate::math::{Rect, Viewport};
use crate::system::random_seed;
use crate::ui::Snapshot;

/// All that a runner keeps between frames, apart from the game, its assets and the GPU.
#[derive(Debug)]
pub(super) struct Session {
    /// The game can change these through `Frame`, and the runner then applies them.
    pub settings: App,
    pub window_size: UVec2,
    pub scale_factor: f32,
    pub list: DrawList,
    pub clock: Clock,
    pub input: Input,
    pub step_input: StepInput,
    pub stats: Stats,
    pub has_gpu: bool,
    pub wants_to_quit: bool,
    pub cursor: Cursor,
    pub confines_cursor: bool,
    pub seed: u64,
    #[cfg(feature = "recording")]
    recorder: Option<super::recording::Recorder>,
    pub schedule: RedrawSchedule,
    /// The text caret in logical pixels, if this frame accepts typed text.
    pub caret_area: Option<Rect>,
    pub clipboard: Clipboard,
    /// The widgets of the latest frame, for tests. `None` in a real window.
    pub widgets: Option<Snapshot>,
    #[cfg(feature = "sound")]
    pub audio: crate::sound::Audio,
}

impl Session {
    pub fn new(settings: App, is_headless: bool) -> Result<Self, Error> {
        let seed = if is_headless { 0 } else { random_seed() };
        let mut input = Input::new();
        input.set_dead_zone(settings.dead_zone);
        Ok(Self {
            window_size: settings.first_window_size(None, 1.0),
            scale_factor: 1.0,
            list: DrawList::new(),
            clock: Clock::new(settings.fixed_step),
            step_input: StepInput::default(),
            input,
            stats: Stats::default(),
            has_gpu: true,
            wants_to_quit: false,
            cursor: Cursor::default(),
            confines_cursor: false,
            seed,
            #[cfg(feature = "recording")]
            recorder: (settings.recording.as_ref())
                .map(|path| super::recording::Recorder::create(path, seed))
                .transpose()?,
            schedule: RedrawSchedule::new(),
            caret_area: None,
            clipboard: Clipboard::new(!is_headless),
            widgets: is_headless.then(Snapshot::default),
            #[cfg(feature = "sound")]
            audio: if is_headless {
                crate::sound::Audio::offline()
            } else {
                crate::sound::Audio::new()
            },
            settings,
        })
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
        let is_paste = event == Event::Shortcut('v') && self.caret_area.is_some();
        self.receive_exactly(event);
        if is_paste {
            for letter in self.clipboard.paste() {
                self.receive(Event::Typed(letter));
            }
        }
    }

    /// Like [`receive`](Self::receive), but it pastes nothing.
    pub fn receive_exactly(&mut self, event: Event) {
        #[cfg(feature = "recording")]
        if let Some(recorder) = &mut self.recorder {
            recorder.add_event(&event);
        }
        self.input.receive(event);
    }

    /// How long after the latest frame the next is wanted, if it is wanted at all.
    pub fn next_frame_in(&self) -> Option<Duration> {
        if self.input.events().is_empty() {
            self.schedule.next_frame_in
        } else {
            Some(Duration::ZERO)
        }
    }

    /// Notes what a frame that was shown cost.
    pub fn report(&mut self, stats: Stats) {
        self.stats = stats;
        if stats.texts_scaled > 0 {
            self.schedule.request(Duration::ZERO);
        }
    }

    /// Runs the game for one frame, leaving its drawing in `list`. Returns the viewport it used.
    pub fn run_frame(
        &mut self,
        game: &mut impl Game,
        assets: &mut Assets,
        real_delta: Duration,
    ) -> Viewport {
        let delta = self.schedule.begin(real_delta, self.settings.max_delta);
        self.run_exact_frame(game, assets, delta)
    }

    /// Like [`run_frame`](Self::run_frame), for a `delta` that has been capped already.
    pub fn run_exact_frame(
        &mut self,
        game: &mut impl Game,
        assets: &mut Assets,
        delta: Duration,
    ) -> Viewport {
        #[cfg(feature = "recording")]
        if let Some(mut recorder) = self.recorder.take() {
            recorder.add_frame(self, delta);
            self.recorder = Some(recorder);
        }
        self.schedule.next_frame_in = None;
        self.clock.advance(delta);
        self.input.advance(self.clock.delta);
        self.caret_area = None;
        if let Some(widgets) = &mut self.widgets {
            widgets.clear();
        }
        self.list.clear();
        let viewport = self.viewport();
        self.list.set_time(self.clock.elapsed);
        self.list.set_viewport(viewport);
        #[cfg(feature = "hot-reload")]
        assets.reload_changed();
        self.step_input.begin_frame(&self.input, &viewport);
        game.frame(&mut Frame::new(self, assets, viewport));
        self.step_input.end_frame(&self.input);
        // Run one more frame after any input, since its effect often shows only in the next frame.
        let is_busy = !self.input.events().is_empty()
            || assets.is_reading()
            || self.input.all_held().next().is_some()
            || [Trigger::Left, Trigger::Right].iter().any(|&it| self.input.trigger(it) > 0.0)
            || [Stick::Left, Stick::Right].iter().any(|&it| self.input.stick(it) != Vec2::ZERO);
        if is_busy || !self.settings.redraws_on_demand || self.viewport() != viewport {
            self.schedule.request(Duration::ZERO);
        }
        self.input.forget_events();
        if self.step_input.has_events()
            && let Some(delay) = self.clock.until_next_step()
        {
            self.schedule.request(delay);
        }
        viewport
    }
}
