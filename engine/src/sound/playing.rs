//! The game's handle to a sound that is playing.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use glam::Vec2;

use super::{frames_in, valid_pan, valid_pitch, valid_volume};

/// A sound that was started. Dropping this leaves it playing.
///
/// Each change takes a `fade`. Even with none it takes a few milliseconds, so that it does not
/// click, and it can be made in every frame.
#[derive(Clone, Debug, Default)]
pub struct Playing(pub(super) Option<Arc<Link>>);

/// What the game and the mixer share for one sound.
#[derive(Debug, Default)]
pub(super) struct Link {
    pub sample_rate: u32,
    /// The mixer takes these when it can do so without waiting.
    pub orders: Mutex<Orders>,
    pub is_paused: AtomicBool,
    pub is_stopped: AtomicBool,
    pub has_ended: AtomicBool,
    pub frame: AtomicUsize,
}

/// The latest change of each kind, with its fade.
#[derive(Debug, Default)]
pub(super) struct Orders {
    pub volume: Option<(f32, Duration)>,
    pub pitch: Option<(f32, Duration)>,
    pub pan: Option<(f32, Duration)>,
    pub pause: Option<(bool, Duration)>,
    pub stop: Option<Duration>,
    pub seek: Option<usize>,
    pub place: Option<Vec2>,
}

impl Playing {
    /// Fades it out and ends it.
    pub fn stop(&mut self, fade: Duration) {
        if let Some(link) = &self.0 {
            link.is_stopped.store(true, Ordering::Relaxed);
        }
        self.order(|orders| orders.stop = Some(fade));
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.0.as_ref().is_some_and(|link| link.is_stopped.load(Ordering::Relaxed))
    }

    /// Whether it has yet to end. A sound that is paused, muted or fading out still counts.
    pub fn is_playing(&self) -> bool {
        self.0.as_ref().is_some_and(|link| !link.has_ended.load(Ordering::Relaxed))
    }

    /// Fades it out, and then keeps its place.
    pub fn pause(&mut self, fade: Duration) {
        self.set_paused(true, fade);
    }

    /// Fades it in from where it was paused.
    pub fn resume(&mut self, fade: Duration) {
        self.set_paused(false, fade);
    }

    /// Whether [`pause`](Self::pause) has been called since it was last resumed.
    pub fn is_paused(&self) -> bool {
        self.0.as_ref().is_some_and(|link| link.is_paused.load(Ordering::Relaxed))
    }

    /// The place in the recording that the mixer has reached. The speaker is a buffer behind.
    pub fn time(&self) -> Duration {
        let Some(link) = &self.0 else { return Duration::ZERO };
        Duration::from_secs(link.frame.load(Ordering::Relaxed) as u64) / link.sample_rate
    }

    /// Jumps to a place in the recording. Past the end it ends, unless it loops.
    pub fn seek(&mut self, time: Duration) {
        let Some(link) = &self.0 else { return };
        let frame = frames_in(time, link.sample_rate);
        self.order(|orders| {
            orders.seek = Some(frame);
            link.frame.store(frame, Ordering::Relaxed);
        });
    }

    /// Fades to an amplitude, in place of the sound's own [volume](crate::Sound::volume).
    pub fn set_volume(&mut self, volume: f32, fade: Duration) {
        self.order(|orders| orders.volume = Some((valid_volume(volume), fade)));
    }

    /// Glides to a [pitch](crate::Sound::pitch).
    pub fn set_pitch(&mut self, pitch: f32, fade: Duration) {
        self.order(|orders| orders.pitch = Some((valid_pitch(pitch), fade)));
    }

    /// Glides to a place between the left (-1) and the right (1).
    pub fn set_pan(&mut self, pan: f32, fade: Duration) {
        self.order(|orders| orders.pan = Some((valid_pan(pan), fade)));
    }

    /// Moves it to a [position](crate::Sound::at) in the world.
    pub fn set_position(&mut self, position: Vec2) {
        self.order(|orders| orders.place = Some(position));
    }

    fn set_paused(&mut self, is_paused: bool, fade: Duration) {
        if self
            .0
            .as_ref()
            .is_some_and(|it| it.is_paused.swap(is_paused, Ordering::Relaxed) != is_paused)
        {
            self.order(|orders| orders.pause = Some((is_paused, fade)));
        }
    }

    fn order(&self, change: impl FnOnce(&mut Orders)) {
        if let Some(link) = &self.0 {
            change(&mut link.orders.lock().unwrap_or_else(PoisonError::into_inner));
        }
    }
}
