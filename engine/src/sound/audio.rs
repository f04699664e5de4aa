use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use glam::Vec2;
use kira::effect::compressor::{CompressorBuilder, CompressorHandle};
use kira::effect::filter::{FilterBuilder, FilterHandle};
use kira::track::{MainTrackBuilder, TrackBuilder, TrackHandle};
use kira::{AudioManager, AudioManagerSettings, Decibels, Easing, Mix, Tween};

use super::output::{DEFAULT_RATE, Output};
use super::voice::{Stage, Voice};
use super::{Playing, Sound, SoundGroup, finite_or};

/// The cutoff of the low-pass filter that muffles a group.
const MUFFLED_HZ: f64 = 500.0;
/// After a peak, the limiter lets go by about two thirds in this time.
const LIMITER_RELEASE: Duration = Duration::from_millis(120);

/// Plays sounds and music, from [`Frame::audio`](crate::Frame::audio).
///
/// The first sound opens the device, in the background. While there is none, sounds play on unheard
/// and the device is tried again. A group plays up to 128 sounds at once, and skips any more.
pub struct Audio {
    uses_device: bool,
    /// `None` until it is first needed, and then `Some(None)` if its threads could not start.
    mixer: Option<Option<Mixer>>,
    levels: Vec<Level>,
    ceiling: Option<f32>,
    music: Option<(Sound, Playing)>,
    stage: Arc<Mutex<Stage>>,
    /// What [`skip`](Self::skip) has left of a sample.
    unskipped: Duration,
}

struct Mixer {
    manager: AudioManager<Output>,
    master_filter: FilterHandle,
    limiter: CompressorHandle,
    tracks: Vec<(SoundGroup, TrackHandle, FilterHandle)>,
}

#[derive(Clone, Copy, PartialEq)]
struct Level {
    group: SoundGroup,
    volume: f32,
    muffle: f32,
}

impl Audio {
    /// Audio on the system's default device, for embedding. A runner makes its own.
    pub fn new() -> Self {
        Self {
            uses_device: true,
            mixer: None,
            levels: Vec::new(),
            ceiling: None,
            music: None,
            stage: Arc::default(),
            unskipped: Duration::ZERO,
        }
    }

    /// Audio with no device, as a headless game has. Its time passes only in [`mix`](Self::mix).
    pub fn offline() -> Self {
        Self { uses_device: false, ..Self::new() }
    }

    /// Starts a sound.
    pub fn play(&mut self, sound: &Sound) -> Playing {
        self.start(sound, Duration::ZERO)
    }

    /// Loops `sound` in the music group, cross-fading from the previous music. If it is already the
    /// music, with the same loop points, nothing changes, so this can be called every frame.
    pub fn play_music(&mut self, sound: &Sound, fade: Duration) {
        let sound = sound.looping().group(SoundGroup::MUSIC);
        let is_same = |(old, playing): &(Sound, Playing)| {
            old.source.is(&sound.source) && old.looped == sound.looped && !playing.is_stopped()
        };
        if !self.music.as_ref().is_some_and(is_same) {
            self.stop_music(fade);
            let playing = self.start(&sound, fade);
            self.music = Some((sound, playing));
        }
    }

    /// The music that is playing, to pause, seek or change.
    pub fn music(&self) -> Option<Playing> {
        self.music.as_ref().map(|(_, playing)| playing.clone())
    }

    /// Sets where [placed](Sound::at) sounds are heard from, such as the hero, or each player of a
    /// split screen. Until there is a listener, they are heard as if they had no place.
    pub fn set_listeners(&mut self, positions: impl IntoIterator<Item = Vec2>) {
        let listeners = &mut self.stage().listeners;
        listeners.clear();
        listeners.extend(positions);
    }

    /// Pauses or resumes every sound of a group, and any that starts in it meanwhile.
    pub fn set_paused(&mut self, group: SoundGroup, is_paused: bool) {
        let paused = &mut self.stage().paused;
        paused.retain(|other| *other != group);
        if is_paused {
            paused.push(group);
        }
    }

    /// Fades the music out.
    pub fn stop_music(&mut self, fade: Duration) {
        if let Some((_, mut playing)) = self.music.take() {
            playing.stop(fade);
        }
    }

    /// The amplitude that a group was last set to. It starts at 1.
    pub fn volume(&self, group: SoundGroup) -> f32 {
        self.level(group).volume
    }

    /// Fades a group to an amplitude: 0 is silent, and 1 is as recorded.
    pub fn set_volume(&mut self, group: SoundGroup, volume: f32, fade: Duration) {
        self.set_level(Level { volume: finite_or(volume, 0.0), ..self.level(group) }, fade);
    }

    /// Fades a group to sound as if behind a wall (1), or clear (0).
    pub fn set_muffle(&mut self, group: SoundGroup, muffle: f32, fade: Duration) {
        let muffle = finite_or(muffle, 0.0).clamp(0.0, 1.0);
        self.set_level(Level { muffle, ..self.level(group) }, fade);
    }

    /// Keeps the mix under an amplitude, by turning it down at each peak that would pass that. It
    /// acts before the `MASTER` volume. With `None`, as at first, a mix that passes 1 is clipped.
    pub fn set_limiter(&mut self, ceiling: Option<f32>) {
        if std::mem::replace(&mut self.ceiling, ceiling) != ceiling
            && let Some(Some(mixer)) = &mut self.mixer
        {
            mixer.limiter.set_threshold(threshold_db(ceiling), Tween::default());
        }
    }

    /// Renders the next `length` of an [`offline`](Self::offline) mix, as left and right samples at
    /// 48 kHz. With a real device it returns silence.
    pub fn mix(&mut self, length: Duration) -> Vec<[f32; 2]> {
        let count = length.as_nanos() * u128::from(DEFAULT_RATE) / 1_000_000_000;
        let mut frames = vec![[0.0; 2]; count as usize];
        if let Some(Some(mixer)) = &mut self.mixer {
            mixer.manager.backend_mut().mix(&mut frames);
        }
        frames
    }

    /// Lets an offline mix's time pass, in little memory however long that is.
    pub(crate) fn skip(&mut self, length: Duration) {
        const BLOCK: Duration = Duration::from_millis(5);
        self.unskipped =
            if self.mixer.is_some() { self.unskipped + length } else { Duration::ZERO };
        while let Some(left) = self.unskipped.checked_sub(BLOCK) {
            self.mix(BLOCK);
            self.unskipped = left;
        }
    }

    fn stage(&self) -> MutexGuard<'_, Stage> {
        self.stage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn level(&self, group: SoundGroup) -> Level {
        let known = self.levels.iter().find(|level| level.group == group);
        known.copied().unwrap_or(Level { group, volume: 1.0, muffle: 0.0 })
    }

    fn set_level(&mut self, level: Level, fade: Duration) {
        let old = self.level(level.group);
        self.levels.retain(|other| other.group != level.group);
        self.levels.push(level);
        let Some(Some(mixer)) = &mut self.mixer else { return };
        let (track, filter) = match mixer.tracks.iter_mut().find(|it| it.0 == level.group) {
            Some((_, track, filter)) => (Some(track), filter),
            None if level.group == SoundGroup::MASTER => (None, &mut mixer.master_filter),
            None => return,
        };
        if level.muffle != old.muffle {
            filter.set_mix(Mix(level.muffle), Tween { duration: fade, ..Tween::default() });
        }
        if level.volume != old.volume {
            let (volume, fade) = (decibels(level.volume), tween(fade, level.volume > old.volume));
            match track {
                Some(track) => track.set_volume(volume, fade),
                None => mixer.manager.main_track().set_volume(volume, fade),
            }
        }
    }

    fn start(&mut self, sound: &Sound, fade_in: Duration) -> Playing {
        let [master, level] = [SoundGroup::MASTER, sound.group].map(|group| self.level(group));
        let open = || Mixer::open(self.uses_device, master, self.ceiling);
        let mixer = self.mixer.get_or_insert_with(open);
        let Some(Mixer { manager, tracks, .. }) = mixer else { return Playing::default() };
        let (voice, link) = Voice::new(sound, fade_in, &self.stage);
        if level != master && tracks.iter().all(|(group, ..)| *group != level.group) {
            let mut builder = TrackBuilder::new().volume(decibels(level.volume));
            let filter = builder.add_effect(level.filter());
            if let Ok(track) = manager.add_sub_track(builder) {
                tracks.push((level.group, track, filter));
            }
        }
        let started = match tracks.iter_mut().find(|(group, ..)| *group == level.group) {
            Some((_, track, _)) => track.play(voice),
            None => manager.play(voice),
        };
        let started = started.inspect_err(|cause| log::debug!("a sound was skipped: {cause}"));
        Playing(started.is_ok().then_some(link))
    }
}

impl Mixer {
    fn open(uses_device: bool, master: Level, ceiling: Option<f32>) -> Option<Self> {
        let mut main_track_builder = MainTrackBuilder::new().volume(decibels(master.volume));
        let master_filter = main_track_builder.add_effect(master.filter());
        let limiter = CompressorBuilder::new().threshold(threshold_db(ceiling)).ratio(1e6);
        let limiter = limiter.attack_duration(Duration::ZERO).release_duration(LIMITER_RELEASE);
        let limiter = main_track_builder.add_effect(limiter);
        let settings = AudioManagerSettings {
            main_track_builder,
            backend_settings: uses_device,
            ..Default::default()
        };
        let manager = AudioManager::new(settings);
        let manager = manager.inspect_err(|cause| log::warn!("there will be no sound: {cause}"));
        Some(Self { manager: manager.ok()?, master_filter, limiter, tracks: Vec::new() })
    }
}

impl Level {
    fn filter(self) -> FilterBuilder {
        FilterBuilder::new().cutoff(MUFFLED_HZ).mix(Mix(self.muffle))
    }
}

fn decibels(amplitude: f32) -> Decibels {
    Decibels(
        finite_or(20.0 * amplitude.log10(), Decibels::SILENCE.0).clamp(Decibels::SILENCE.0, 24.0),
    )
}

/// With no ceiling, the threshold is above any sum of samples.
fn threshold_db(ceiling: Option<f32>) -> f64 {
    ceiling.map_or(400.0, |amplitude| decibels(amplitude).0.into())
}

/// kira fades in decibels, so a linear cross-fade would dip. This easing stays loud for longer.
fn tween(duration: Duration, is_rising: bool) -> Tween {
    let easing = if is_rising { Easing::OutPowi(4) } else { Easing::InPowi(4) };
    Tween { duration, easing, ..Tween::default() }
}

impl Default for Audio {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Audio {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Audio").finish_non_exhaustive()
    }
}
