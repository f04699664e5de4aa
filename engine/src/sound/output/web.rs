//! Plays the mix in a browser. It is mixed on the page's one thread, a little ahead of time, and
//! queued as buffers that each start on the sample where the last one ends.

use std::io;
use std::time::Duration;

use gloo_events::{EventListener, EventListenerOptions};
use gloo_timers::callback::Interval;
use kira::backend::Renderer;
use wasm_bindgen::JsValue;
use web_sys::{AudioContext, AudioContextOptions, AudioContextState};

use super::render;
use crate::system::{Instant, describe, document, window};

const TICK_MS: u32 = 10;
/// How far ahead the mix runs, which is how late a sound starts. A slow frame makes a gap, and each
/// gap moves the lead from the first of these towards the second.
const LEAD_S: (f64, f64) = (0.05, 0.25);
/// With no gaps the lead shrinks by this much a second, so that one stall has no lasting cost.
const LEAD_RECOVERY: f64 = 0.005;
/// The most that is mixed unheard at once. A longer gap means that the page was frozen.
const MAX_CATCH_UP: Duration = Duration::from_secs(3);
/// A browser lets sound start only once the player has done one of these.
const GESTURES: [&str; 3] = ["keydown", "pointerup", "touchend"];

/// Dropping this closes the device.
pub(in crate::sound) struct Playback {
    context: AudioContext,
    _timer: Interval,
    _listeners: Vec<EventListener>,
}

impl Playback {
    pub fn start(renderer: Renderer, rate: u32) -> io::Result<Self> {
        let options = AudioContextOptions::new();
        options.set_sample_rate(rate as f32);
        let context = AudioContext::new_with_context_options(&options)
            .map_err(|cause| io::Error::other(describe(cause)))?;
        let listen = |name| {
            let (context, options) =
                (context.clone(), EventListenerOptions::run_in_capture_phase());
            EventListener::new_with_options(&window(), name, options, move |_| {
                // A hidden page runs no frames, so its sound waits with the game.
                _ = if document().hidden() { context.suspend() } else { context.resume() };
            })
        };
        let _listeners = GESTURES.into_iter().chain(["visibilitychange"]).map(listen).collect();
        let mut queue = Queue {
            context: context.clone(),
            renderer,
            rate: rate.into(),
            end_frame: None,
            lead_s: LEAD_S.0,
            last_tick: Instant::now(),
            samples: Vec::new(),
        };
        let _timer = Interval::new(TICK_MS, move || queue.tick());
        Ok(Self { context, _timer, _listeners })
    }
}

impl Drop for Playback {
    fn drop(&mut self) {
        _ = self.context.close();
    }
}

struct Queue {
    context: AudioContext,
    renderer: Renderer,
    rate: f64,
    /// Where the queued sound ends on the context's clock, in frames of samples.
    end_frame: Option<f64>,
    lead_s: f64,
    last_tick: Instant,
    samples: Vec<f32>,
}

impl Queue {
    fn tick(&mut self) {
        let elapsed = self.last_tick.elapsed().min(MAX_CATCH_UP).as_secs_f64();
        self.last_tick = Instant::now();
        if document().hidden() {
            return;
        }
        if self.context.state() != AudioContextState::Running {
            // Sounds play on unheard, or all of them would start together at the first gesture.
            return self.mix((elapsed * self.rate) as usize);
        }
        let now = self.context.current_time() * self.rate;
        let is_late = self.end_frame.is_some_and(|end| end < now);
        let lead_s =
            if is_late { self.lead_s * 1.5 } else { self.lead_s - LEAD_RECOVERY * elapsed };
        self.lead_s = lead_s.clamp(LEAD_S.0, LEAD_S.1);
        // A buffer that starts in the past would play late, and overlap the next.
        let soon = (now + LEAD_S.0 / 2.0 * self.rate).round();
        let start = self.end_frame.filter(|_| !is_late).unwrap_or(soon);
        let frames = (now + self.lead_s * self.rate - start).round();
        if frames >= 1.0 {
            self.mix(frames as usize);
            self.end_frame = Some(start + frames);
            if let Err(cause) = self.queue(start / self.rate) {
                log::debug!("some sound was not played: {}", describe(cause));
            }
        }
    }

    fn mix(&mut self, frames: usize) {
        self.samples.resize(2 * frames, 0.0);
        render(&mut self.renderer, &mut self.samples, 2);
    }

    fn queue(&self, start_s: f64) -> Result<(), JsValue> {
        let (frames, _) = self.samples.as_chunks::<2>();
        let buffer = self.context.create_buffer(2, frames.len() as u32, self.rate as f32)?;
        for channel in 0..2 {
            let samples = Vec::from_iter(frames.iter().map(|frame| frame[channel]));
            buffer.copy_to_channel(&samples, channel as i32)?;
        }
        let source = self.context.create_buffer_source()?;
        source.set_buffer(Some(&buffer));
        source.connect_with_audio_node(&self.context.destination())?;
        source.start_with_when(start_s)
    }
}
