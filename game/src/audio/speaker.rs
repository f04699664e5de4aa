//! Plays the synthesised effects and tunes.

use std::sync::LazyLock;
use std::thread;
use std::time::Duration;

use sprightly::{Frame, Sound, SoundGroup};

use super::synth::SAMPLE_RATE;
use super::{Effect, Tune};
use crate::platform::Background;
use crate::settings::{Settings, fraction};

const CROSS_FADE: Duration = Duration::from_millis(1500);
const SHUTTER_FADE: Duration = Duration::from_millis(250);
/// When the thief is hurt, the music drops for this long, to this fraction of its volume.
const DUCKING: (Duration, f32) = (Duration::from_millis(500), 0.35);
/// The sounds are made with room for several at once, and the mix is this many times as loud, so
/// that walking at the default volumes is near -23 LUFS.
const MUSIC_GAIN: f32 = 4.0;
const EFFECTS_GAIN: f32 = 2.5;
/// The loudest fight is held to this amplitude, which is -3.5 dBFS.
const CEILING: f32 = 0.67;
/// These effects play so often that their pitch is varied. The others stay in the music's key.
const VARIED: [Effect; 5] = [Effect::Step, Effect::Swing, Effect::Hit, Effect::Miss, Effect::Shot];
const PITCHES: [f32; 5] = [1.0, 0.96, 1.03, 0.98, 1.05];

static EFFECTS: LazyLock<Vec<Sound>> = LazyLock::new(|| {
    Effect::ALL.iter().map(|effect| Sound::from_samples(SAMPLE_RATE, effect.samples())).collect()
});

#[derive(Default)]
pub struct Speaker {
    /// The effects to play this frame, each with a pan from left (-1) to right (1).
    waiting: Vec<(Effect, f32)>,
    played: usize,
    tune: Option<Tune>,
    /// The next tune, which takes several frames to synthesise.
    rendering: Option<Background<Option<Sound>>>,
    ducking_left: Duration,
}

impl Speaker {
    pub fn new() -> Self {
        // With no thread, a wait now is better than one at the first step.
        if thread::Builder::new().spawn(|| LazyLock::force(&EFFECTS)).is_err() {
            LazyLock::force(&EFFECTS);
        }
        Self::default()
    }

    /// Queues an effect once per frame at most, since copies would add in phase and clip.
    pub fn play(&mut self, effect: Effect, pan: f32) {
        if self.waiting.iter().all(|(other, _)| *other != effect) {
            self.waiting.push((effect, pan));
        }
    }

    /// Call this once a frame. It plays the queued effects, and a new `tune` once that is rendered.
    pub fn update(&mut self, frame: &mut Frame<'_>, settings: &Settings, tune: Tune, muffle: bool) {
        self.ducking_left = self.ducking_left.saturating_sub(frame.delta());
        let audio = frame.audio();
        audio.set_limiter(Some(CEILING));
        let volume = EFFECTS_GAIN * loudness(settings.effects_volume);
        audio.set_volume(SoundGroup::EFFECTS, volume, Duration::ZERO);
        for (effect, pan) in self.waiting.drain(..) {
            self.played += 1;
            let pitch =
                if VARIED.contains(&effect) { PITCHES[self.played % PITCHES.len()] } else { 1.0 };
            audio.play(&EFFECTS[effect as usize].pitch(pitch).pan(pan));
            if effect == Effect::PlayerHurt {
                self.ducking_left = DUCKING.0;
            }
        }
        let ducking = if self.ducking_left.is_zero() { 1.0 } else { DUCKING.1 };
        let volume = MUSIC_GAIN * loudness(settings.music_volume) * ducking;
        audio.set_volume(SoundGroup::MUSIC, volume, SHUTTER_FADE);
        audio.set_muffle(SoundGroup::MUSIC, f32::from(muffle), SHUTTER_FADE);
        if self.tune.replace(tune) != Some(tune) {
            let steps =
                tune.render().map(|samples| Some(Sound::from_samples(SAMPLE_RATE, samples?)));
            self.rendering = Some(Background::start(steps));
        }
        if let Some(Ok(Some(music))) = self.rendering.as_mut().map(Background::poll) {
            self.rendering = None;
            audio.play_music(&music, CROSS_FADE);
        }
    }
}

/// Returns a gain. It is the square of the setting, so that the slider's steps sound even.
fn loudness(percent: u16) -> f32 {
    fraction(percent).powi(2)
}
