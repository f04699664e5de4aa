//! Sounds, and the mixer that plays them, built on kira.

mod audio;
mod decode;
mod output;
mod playing;
mod source;
mod voice;

use std::fmt;
use std::ops::Range;
use std::panic;
use std::time::Duration;

use glam::Vec2;
use kira::Frame;

pub use self::audio::Audio;
use self::decode::{MAX_FRAMES, MAX_KEPT_FRAMES, decode};
pub use self::playing::Playing;
use self::source::Source;
use crate::error::Error;

/// The mixer's work grows with the sample rate, so a huge one from a damaged file would stall it.
const MAX_SAMPLE_RATE: u32 = 768_000;
/// Samples are clamped to this. It is far above full scale, but no sum of them can overflow.
const MAX_SAMPLE: f32 = 16.0;
/// In world units. It is a screen or so of pixel art.
const DEFAULT_REACH: f32 = 400.0;

/// A named set of sounds with one volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SoundGroup(&'static str);

impl SoundGroup {
    /// The group that contains all others.
    pub const MASTER: Self = Self("master");
    /// The default group.
    pub const EFFECTS: Self = Self("effects");
    /// Where [`Audio::play_music`](crate::Audio::play_music) plays.
    pub const MUSIC: Self = Self("music");

    /// A group of your own, such as voices.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }
}

/// Samples, and how to play them. Clones and variations share the samples.
///
/// A file of over 11 seconds or so is streamed: it stays encoded, and is decoded as it plays.
///
/// ```
/// # use sprightly::prelude::*;
/// # fn frame(frame: &mut Frame) {
/// let beep = Sound::from_samples(48_000, (0..4800).map(|at| (at as f32 * 0.06).sin() * 0.3));
/// frame.audio().play(&beep.volume(0.5).pitch(1.2));
/// # }
/// ```
#[derive(Clone)]
#[must_use = "a sound does nothing until it is played"]
pub struct Sound {
    source: Source,
    sample_rate: u32,
    volume: f32,
    pitch: f32,
    pan: f32,
    start: Duration,
    /// In frames, and never empty.
    looped: Option<Range<usize>>,
    place: Option<Vec2>,
    reach: f32,
    group: SoundGroup,
}

impl Sound {
    /// Makes a sound from mono samples, from -1 to 1. A NaN or infinite sample is silence, and the
    /// sample rate is clamped to 768 kHz.
    pub fn from_samples(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Self {
        let frames = samples.into_iter().map(|it| Frame::from_mono(sanitized(it))).collect();
        Self::new(sample_rate.clamp(1, MAX_SAMPLE_RATE), Source::Decoded(frames))
    }

    /// Decodes the bytes of a WAV, Ogg Vorbis, MP3 or FLAC file. `name` is for error messages.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        // The decoders panic on some damaged headers.
        let decoded = panic::catch_unwind(|| decode(bytes, MAX_FRAMES, MAX_KEPT_FRAMES))
            .map_err(|_| Error::bad_asset(name, "it is damaged, and its decoder failed"))?;
        let (sample_rate, source) = decoded.map_err(|cause| Error::bad_asset(name, cause))?;
        Ok(Self::new(sample_rate, source))
    }

    /// How long it lasts, played once at the pitch that it was recorded at.
    pub fn duration(&self) -> Duration {
        Duration::from_secs_f64(self.source.len() as f64 / f64::from(self.sample_rate))
    }

    /// This sound with its amplitude multiplied by `volume`.
    pub fn volume(&self, volume: f32) -> Self {
        Self { volume: self.volume * volume, ..self.clone() }
    }

    /// This sound played faster and higher: 2 is an octave up. It is kept within six octaves.
    pub fn pitch(&self, pitch: f32) -> Self {
        Self { pitch: valid_pitch(pitch), ..self.clone() }
    }

    /// This sound placed between the left (-1) and the right (1).
    pub fn pan(&self, pan: f32) -> Self {
        Self { pan: valid_pan(pan), ..self.clone() }
    }

    /// This sound repeated until it is [stopped](crate::Playing::stop).
    pub fn looping(&self) -> Self {
        if self.looped.is_some() {
            self.clone()
        } else {
            self.looping_between(Duration::ZERO, Duration::MAX)
        }
    }

    /// This sound played up to `end`, and from then on between `start` and `end`, with no gap. So
    /// music can have an introduction. Both are cut to its length, and if nothing lies between
    /// them it plays once.
    pub fn looping_between(&self, start: Duration, end: Duration) -> Self {
        let [start, end] =
            [start, end].map(|it| frames_in(it, self.sample_rate).min(self.source.len()));
        Self { looped: (start < end).then_some(start..end), ..self.clone() }
    }

    /// This sound played from a place in the recording.
    pub fn starting_at(&self, start: Duration) -> Self {
        Self { start, ..self.clone() }
    }

    /// This sound at a position in the world. It is quieter the further it is from the nearest
    /// [listener](crate::Audio::set_listeners), and comes from that side.
    pub fn at(&self, position: Vec2) -> Self {
        Self { place: Some(position), ..self.clone() }
    }

    /// This sound, silent from this distance when it is [placed](Self::at), and at half its
    /// amplitude half way there. The default is 400.
    pub fn max_distance(&self, distance: f32) -> Self {
        Self { reach: distance.abs(), ..self.clone() }
    }

    /// This sound in another volume group.
    pub fn group(&self, group: SoundGroup) -> Self {
        Self { group, ..self.clone() }
    }

    fn new(sample_rate: u32, source: Source) -> Self {
        Self {
            source,
            sample_rate,
            volume: 1.0,
            pitch: 1.0,
            pan: 0.0,
            start: Duration::ZERO,
            looped: None,
            place: None,
            reach: DEFAULT_REACH,
            group: SoundGroup::EFFECTS,
        }
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Sound({:?})", self.duration())
    }
}

/// Replaces NaN and infinity. One NaN in the mixer would silence it permanently.
fn finite_or(value: f32, fallback: f32) -> f32 {
    if value.is_finite() { value } else { fallback }
}

fn valid_volume(volume: f32) -> f32 {
    finite_or(volume, 0.0).clamp(0.0, MAX_SAMPLE)
}

fn valid_pitch(pitch: f32) -> f32 {
    finite_or(pitch, 1.0).clamp(1.0 / 64.0, 64.0)
}

fn valid_pan(pan: f32) -> f32 {
    finite_or(pan, 0.0).clamp(-1.0, 1.0)
}

/// The nearest whole number of frames.
fn frames_in(time: Duration, sample_rate: u32) -> usize {
    (time.as_secs_f64() * f64::from(sample_rate)).round() as usize
}

fn sanitized(sample: f32) -> f32 {
    finite_or(sample, 0.0).clamp(-MAX_SAMPLE, MAX_SAMPLE)
}
