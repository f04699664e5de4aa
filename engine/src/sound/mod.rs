//! Sounds, and the mixer that plays them, built on kira.

mod audio;
mod decode;
mod device;
mod output;
mod playback;

use std::fmt;
use std::panic;
use std::sync::Arc;
use std::time::Duration;

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;

pub use self::audio::{Audio, Playing};
use self::decode::{MAX_FRAMES, decode};
use crate::error::Error;

/// The mixer's work grows with the sample rate, so a huge one from a damaged file would stall it.
const MAX_SAMPLE_RATE: u32 = 768_000;
/// Samples are clamped to this. It is far above full scale, but no sum of them can overflow.
const MAX_SAMPLE: f32 = 16.0;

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

/// Decoded samples, and how to play them. Clones and variations share the samples.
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
    data: StaticSoundData,
    volume: f32,
    group: SoundGroup,
}

impl Sound {
    /// Makes a sound from mono samples, from -1 to 1. A NaN or infinite sample is silence, and the
    /// sample rate is clamped to 768 kHz.
    pub fn from_samples(sample_rate: u32, samples: impl IntoIterator<Item = f32>) -> Self {
        let frames = samples.into_iter().map(|it| Frame::from_mono(sanitized(it))).collect();
        Self::new(sample_rate.clamp(1, MAX_SAMPLE_RATE), frames)
    }

    /// Decodes the bytes of a WAV, Ogg Vorbis, MP3 or FLAC file. `name` is for error messages.
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        // The decoders panic on some damaged headers.
        let decoded = panic::catch_unwind(|| decode(bytes, MAX_FRAMES))
            .map_err(|_| Error::bad_asset(name, "it is damaged, and its decoder failed"))?;
        let (sample_rate, frames) = decoded.map_err(|cause| Error::bad_asset(name, cause))?;
        Ok(Self::new(sample_rate, frames.into()))
    }

    /// How long it lasts, played once at the pitch that it was recorded at.
    pub fn duration(&self) -> Duration {
        self.data.duration()
    }

    /// This sound with its amplitude multiplied by `volume`.
    pub fn volume(&self, volume: f32) -> Self {
        Self { volume: self.volume * volume, ..self.clone() }
    }

    /// This sound played faster and higher: 2 is an octave up. It is kept within six octaves.
    pub fn pitch(&self, pitch: f32) -> Self {
        let rate = f64::from(finite_or(pitch, 1.0).clamp(1.0 / 64.0, 64.0));
        Self { data: self.data.playback_rate(rate), ..*self }
    }

    /// This sound placed between the left (-1) and the right (1).
    pub fn pan(&self, pan: f32) -> Self {
        Self { data: self.data.panning(finite_or(pan, 0.0).clamp(-1.0, 1.0)), ..*self }
    }

    /// This sound repeated until it is [stopped](crate::Playing::stop).
    pub fn looping(&self) -> Self {
        // Looping an empty sound would hang the mixer.
        let data =
            if self.data.num_frames() > 0 { self.data.loop_region(..) } else { self.data.clone() };
        Self { data, ..*self }
    }

    /// This sound in another volume group.
    pub fn group(&self, group: SoundGroup) -> Self {
        Self { group, ..self.clone() }
    }

    fn new(sample_rate: u32, frames: Arc<[Frame]>) -> Self {
        let data =
            StaticSoundData { sample_rate, frames, settings: Default::default(), slice: None };
        Self { data, volume: 1.0, group: SoundGroup::EFFECTS }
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

fn sanitized(sample: f32) -> f32 {
    finite_or(sample, 0.0).clamp(-MAX_SAMPLE, MAX_SAMPLE)
}
