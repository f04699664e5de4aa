use std::ops::Range;
use std::time::Duration;

use super::{Clip, Timer};
use crate::draw::Sprite;
use crate::image::Image;

/// A speed of 1. Speeds are whole numbers of these parts, so that time adds up exactly.
const NORMAL_SPEED: u128 = 1 << 16;

/// A [`Clip`] being played.
///
/// ```
/// # use sprightly::prelude::*;
/// # use std::time::Duration;
/// let walk = Clip::even([Image::WHITE; 4], Duration::from_millis(100)).with_event(2, "step");
/// let mut hero = Animation::new(walk);
/// hero.set_speed(2.0);
/// hero.advance(Duration::from_millis(120));
/// assert_eq!(hero.frame_index(), 2);
/// assert!(hero.events().eq(["step"]));
/// ```
#[derive(Clone, Debug)]
pub struct Animation {
    clip: Clip,
    timer: Timer,
    speed: u32,
    /// What was left of a nanosecond by the latest advance, in parts.
    carry: u32,
    /// The frames that start within these nanoseconds are those that the latest advance reached.
    reached: Range<u64>,
}

impl Animation {
    /// Starts `clip` from its beginning.
    pub fn new(clip: Clip) -> Self {
        let timer = Timer::new(clip.duration().unwrap_or(Duration::MAX));
        Self { clip, timer, speed: NORMAL_SPEED as u32, carry: 0, reached: 0..0 }
    }

    /// Switches to `clip`, from its beginning, unless that is already playing. It can be called
    /// every frame. The speed stays.
    pub fn play(&mut self, clip: &Clip) {
        if self.clip != *clip {
            *self = Self { speed: self.speed, ..Self::new(clip.clone()) };
        }
    }

    /// Like [`play`](Self::play), but `clip` goes on from the same share of its cycle, as when a
    /// hero turns in mid-stride. The frame that it joins reports no event.
    pub fn play_synced(&mut self, clip: &Clip) {
        if self.clip == *clip {
            return;
        }
        let (from, to) = (self.clip.cycle().max(1), clip.cycle());
        let time = self.time().as_nanos();
        let within = if self.is_finished() { time.saturating_sub(1) } else { time } % from;
        let has_started = self.reached.end > 0;
        self.play(clip);
        self.seek(Duration::from_nanos_u128(within.saturating_mul(to) / from));
        let next = self.reached.end.saturating_add(has_started.into());
        self.reached = next..next;
    }

    /// Starts again from the beginning.
    pub fn restart(&mut self) {
        self.seek(Duration::ZERO);
    }

    /// Jumps to a time since the start, with no events for the frames before it.
    pub fn seek(&mut self, time: Duration) {
        self.timer.set_elapsed(time);
        (self.reached, self.carry) = (self.nanos()..self.nanos(), 0);
    }

    /// How many times as fast as its clip it plays.
    pub fn speed(&self) -> f32 {
        self.speed as f32 / NORMAL_SPEED as f32
    }

    /// Sets its speed: 2 is twice as fast, and 0 or less pauses it.
    pub fn set_speed(&mut self, speed: f32) {
        self.speed = (speed * NORMAL_SPEED as f32).round() as u32;
    }

    /// Advances by `delta`. Returns true exactly once: on the call that reaches the end.
    pub fn advance(&mut self, mut delta: Duration) -> bool {
        if u128::from(self.speed) != NORMAL_SPEED {
            let parts = delta.as_nanos() * u128::from(self.speed) + u128::from(self.carry);
            self.carry = (parts % NORMAL_SPEED) as u32;
            delta = Duration::from_nanos_u128((parts / NORMAL_SPEED).min(Duration::MAX.as_nanos()));
        }
        let has_ended = self.timer.advance(delta);
        self.reached = self.reached.end..self.nanos().saturating_add(1);
        has_ended
    }

    /// The [events](Clip::with_event) of each frame that the latest [`advance`](Self::advance)
    /// reached, in order, even if it passed straight over the frame. Each showing of a frame is
    /// reported once. Read them before changing the clip.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.clip.events_within(self.reached.start.into()..self.reached.end.into())
    }

    /// Whether the end has been reached. A looping clip has none.
    pub fn is_finished(&self) -> bool {
        self.timer.is_finished()
    }

    /// The clip that it plays.
    pub fn clip(&self) -> &Clip {
        &self.clip
    }

    /// The clip's own time since it started. It keeps growing as the clip loops.
    pub fn time(&self) -> Duration {
        self.timer.elapsed()
    }

    /// The place of the frame shown now among the clip's frames, from 0.
    pub fn frame_index(&self) -> usize {
        self.clip.frame_index_at(self.time())
    }

    /// The frame shown now.
    pub fn frame(&self) -> Image {
        self.clip.frame_at(self.time())
    }

    /// A sprite of the frame shown now.
    pub fn at(&self, x: f32, y: f32) -> Sprite {
        self.frame().at(x, y)
    }

    fn nanos(&self) -> u64 {
        self.time().as_nanos().try_into().unwrap_or(u64::MAX)
    }
}

/// Animations are equal at the same time of the same clip and speed, however they got there.
impl PartialEq for Animation {
    fn eq(&self, other: &Self) -> bool {
        (&self.clip, &self.timer, self.speed) == (&other.clip, &other.timer, other.speed)
    }
}
