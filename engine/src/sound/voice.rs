//! One sound in the mixer. kira's own streams need a thread each, and run dry in an offline mix, so
//! this plays both kinds of sound, and decodes a packet when it gets to it.

use std::convert::Infallible;
use std::f32::consts::FRAC_PI_2;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use glam::Vec2;
use kira::info::Info;
use kira::{Frame, Panning};

use super::playing::{Link, Orders};
use super::source::Reader;
use super::{Sound, SoundGroup, frames_in, valid_volume};

/// The shortest that a change takes, in seconds. A sudden one would click.
const MIN_FADE: f32 = 0.005;
/// How long a placed sound takes to follow a move, in seconds. It is a little over a frame.
const MOVE_FADE: f32 = 0.02;
/// How far to one side a placed sound can be. All in one ear is tiring.
const MAX_PLACED_PAN: f32 = 0.8;

/// What every voice of a mixer follows.
#[derive(Debug, Default)]
pub(super) struct Stage {
    pub listeners: Vec<Vec2>,
    pub paused: Vec<SoundGroup>,
}

pub(super) struct Voice {
    reader: Reader,
    link: Arc<Link>,
    stage: Arc<Mutex<Stage>>,
    group: SoundGroup,
    place: Option<Vec2>,
    reach: f32,
    volume: Ramp,
    pitch: Ramp,
    pan: Ramp,
    /// What its place in the world multiplies its volume by, and adds to its pan.
    nearness: Ramp,
    side: Ramp,
    /// Each goes from 1 down to 0 as it is stopped, paused, or paused with its group.
    presence: Ramp,
    unpaused: Ramp,
    group_unpaused: Ramp,
    /// The latest sample, and the one before a seek with its share of those after, which fades.
    latest: Frame,
    before_seek: (Frame, f32),
}

/// A value that moves to its target in a straight line.
#[derive(Clone, Copy)]
struct Ramp {
    value: f32,
    target: f32,
    seconds_left: f32,
}

impl Voice {
    pub fn new(sound: &Sound, fade_in: Duration, stage: &Arc<Mutex<Stage>>) -> (Self, Arc<Link>) {
        let start = frames_in(sound.start, sound.sample_rate);
        let link = Arc::new(Link { sample_rate: sound.sample_rate, ..Link::default() });
        let mut voice = Self {
            reader: Reader::new(&sound.source, start, sound.looped.clone()),
            link: Arc::clone(&link),
            stage: Arc::clone(stage),
            group: sound.group,
            place: sound.place,
            reach: sound.reach,
            volume: Ramp::at(valid_volume(sound.volume)),
            pitch: Ramp::at(sound.pitch),
            pan: Ramp::at(sound.pan),
            nearness: Ramp::at(1.0),
            side: Ramp::at(0.0),
            presence: Ramp::at(1.0),
            unpaused: Ramp::at(1.0),
            group_unpaused: Ramp::at(1.0),
            latest: Frame::ZERO,
            before_seek: (Frame::ZERO, 0.0),
        };
        link.frame.store(voice.reader.position(), Ordering::Relaxed);
        if !fade_in.is_zero() {
            voice.presence = Ramp { value: 0.0, target: 1.0, seconds_left: fade_in.as_secs_f32() };
        }
        if let Ok(stage) = stage.lock() {
            voice.follow(&stage);
        }
        for ramp in [&mut voice.nearness, &mut voice.side, &mut voice.group_unpaused] {
            *ramp = Ramp::at(ramp.target);
        }
        (voice, link)
    }

    fn obey(&mut self, orders: Orders) {
        let pause = orders.pause.map(|(is_paused, fade)| (f32::from(!is_paused), fade));
        for (ramp, order) in [
            (&mut self.volume, orders.volume),
            (&mut self.pitch, orders.pitch),
            (&mut self.pan, orders.pan),
            (&mut self.unpaused, pause),
        ] {
            if let Some((target, fade)) = order {
                ramp.aim(target, fade.as_secs_f32().max(MIN_FADE));
            }
        }
        if let Some(fade) = orders.stop {
            self.presence.aim(0.0, fade.as_secs_f32());
        }
        if let Some(frame) = orders.seek {
            self.reader.seek(frame);
            self.before_seek = (self.latest, 1.0);
        }
        self.place = orders.place.or(self.place);
    }

    /// The nearest listener hears it. With none, it is heard as if it had no place.
    fn follow(&mut self, stage: &Stage) {
        let is_paused = stage.paused.iter().any(|&it| it == self.group || it == SoundGroup::MASTER);
        self.group_unpaused.aim(f32::from(!is_paused), MIN_FADE);
        let Some(place) = self.place else { return };
        let ways = stage.listeners.iter().map(|&listener| (place - listener) / self.reach);
        let way = ways.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        let way = if way.is_finite() { way } else { Vec2::Y };
        // It starts to fade gently, and reaches silence gently.
        self.nearness.aim((way.length().min(1.0) * FRAC_PI_2).cos().max(0.0).powi(2), MOVE_FADE);
        self.side.aim((2.0 * way.x).clamp(-1.0, 1.0) * MAX_PLACED_PAN, MOVE_FADE);
    }

    /// What each ear's samples are multiplied by.
    fn gains(&self) -> Frame {
        // Two sounds that cross-fade along a quarter of a sine keep a steady loudness.
        let fades = [self.presence, self.unpaused, self.group_unpaused];
        let fade: f32 = fades
            .iter()
            .filter(|it| it.value < 1.0)
            .map(|it| (it.value * FRAC_PI_2).sin())
            .product();
        let gain = fade * self.volume.value * self.nearness.value;
        Frame::from_mono(gain).panned(Panning(self.pan.value + self.side.value))
    }
}

impl kira::sound::Sound for Voice {
    fn on_start_processing(&mut self) {
        let (link, stage) = (Arc::clone(&self.link), Arc::clone(&self.stage));
        if let Ok(mut orders) = link.orders.try_lock() {
            self.obey(std::mem::take(&mut orders));
        }
        if let Ok(stage) = stage.try_lock() {
            self.follow(&stage);
        }
    }

    /// Blocks are short, so gains go in a straight line across each.
    fn process(&mut self, out: &mut [Frame], seconds_a_frame: f64, _: &Info) {
        let is_still =
            [self.presence, self.unpaused, self.group_unpaused].iter().any(|it| it.is_at_zero());
        let (mut gains, pitch) = (self.gains(), self.pitch.value);
        let Self { volume, pan, nearness, side, presence, unpaused, group_unpaused, .. } = self;
        for ramp in
            [volume, &mut self.pitch, pan, nearness, side, presence, unpaused, group_unpaused]
        {
            ramp.advance(seconds_a_frame as f32 * out.len() as f32);
        }
        if is_still {
            out.fill(Frame::ZERO);
        } else {
            let change = (self.gains() - gains) / out.len() as f32;
            let step = f64::from(pitch.midpoint(self.pitch.value))
                * f64::from(self.link.sample_rate)
                * seconds_a_frame;
            for frame in out {
                self.latest = self.reader.next(step);
                if let (before, share @ 0.001..) = self.before_seek {
                    self.latest += (before - self.latest) * share;
                    self.before_seek.1 -= seconds_a_frame as f32 / MIN_FADE;
                }
                *frame = Frame::new(self.latest.left * gains.left, self.latest.right * gains.right);
                gains += change;
            }
        }
        // A seek that is still to be taken has set the time already.
        if self.link.orders.try_lock().is_ok_and(|orders| orders.seek.is_none()) {
            self.link.frame.store(self.reader.position(), Ordering::Relaxed);
        }
        self.link.has_ended.store(self.finished(), Ordering::Relaxed);
    }

    fn finished(&self) -> bool {
        self.presence.is_at_zero() || self.reader.has_ended()
    }
}

impl kira::sound::SoundData for Voice {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn kira::sound::Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl Drop for Voice {
    fn drop(&mut self) {
        self.link.has_ended.store(true, Ordering::Relaxed);
    }
}

impl Ramp {
    fn at(value: f32) -> Self {
        Self { value, target: value, seconds_left: 0.0 }
    }

    /// Asking again for the same target can only hasten its fade.
    fn aim(&mut self, target: f32, seconds: f32) {
        if target != self.target || seconds < self.seconds_left {
            (self.target, self.seconds_left) = (target, seconds);
        }
    }

    fn advance(&mut self, seconds: f32) {
        if seconds < self.seconds_left {
            self.value += (self.target - self.value) * (seconds / self.seconds_left);
            self.seconds_left -= seconds;
        } else {
            *self = Self::at(self.target);
        }
    }

    fn is_at_zero(self) -> bool {
        self.value == 0.0 && self.target == 0.0
    }
}
