use std::hash::Hash;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use crate::image::Image;

/// Frames, each with its own duration, and the order they play in. It loops unless told otherwise.
///
/// A clip is a pure function of time, counted in whole nanoseconds, so it shows the same frame at
/// the same moment at any frame rate. Clones share their frames.
///
/// ```
/// # use sprightly::prelude::*;
/// # use std::time::Duration;
/// # let frames = [Image::WHITE; 3];
/// let wave = Clip::even(frames, Duration::from_millis(100)).ping_pong().times(2);
/// assert_eq!(wave.duration(), Some(Duration::from_millis(500))); // 0 1 2 1 0
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Clip {
    frames: Arc<Frames>,
    /// For each frame, or for none if the clip has no events.
    events: Option<Arc<Vec<Events>>>,
    reversed: bool,
    ping_pong: bool,
    passes: Option<u32>,
}

/// Each frame, with the time at which it ends when played forwards, in nanoseconds. Being `Eq`
/// lets `Arc` compare the clones of a clip by address.
#[derive(Debug, PartialEq, Eq)]
struct Frames(Vec<(Image, u128)>);

/// The events of one frame.
pub(crate) type Events = Option<Arc<[String]>>;

impl Clip {
    /// From frames and how long each is shown.
    ///
    /// # Panics
    ///
    /// If there are no frames.
    pub fn new(frames: impl IntoIterator<Item = (Image, Duration)>) -> Self {
        let mut end = 0;
        let frames = Vec::from_iter(frames.into_iter().map(|(image, duration)| {
            end += duration.as_nanos();
            (image, end)
        }));
        assert!(!frames.is_empty(), "a clip needs at least one frame");
        Self {
            frames: Arc::new(Frames(frames)),
            events: None,
            reversed: false,
            ping_pong: false,
            passes: None,
        }
    }

    /// Like [`new`](Self::new), with the same duration for each frame.
    pub fn even(frames: impl IntoIterator<Item = Image>, each: Duration) -> Self {
        Self::new(frames.into_iter().map(|frame| (frame, each)))
    }

    /// Plays the frames backwards.
    pub fn reversed(self) -> Self {
        Self { reversed: !self.reversed, ..self }
    }

    /// Plays forwards and then backwards, without showing an end frame twice.
    pub fn ping_pong(self) -> Self {
        Self { ping_pong: true, ..self }
    }

    /// Plays one pass, then holds the last frame.
    pub fn once(self) -> Self {
        self.times(1)
    }

    /// Plays this many passes, at least one. As in Aseprite, a ping-pong there and back is two.
    pub fn times(self, passes: u32) -> Self {
        Self { passes: Some(passes.max(1)), ..self }
    }

    /// Plays for ever.
    pub fn looping(self) -> Self {
        Self { passes: None, ..self }
    }

    /// Adds an event, which an [`Animation`](crate::Animation::events) reports each time that it
    /// reaches the frame with this index. An Aseprite file's user data becomes such events.
    ///
    /// # Panics
    ///
    /// If there is no such frame.
    pub fn with_event(mut self, frame: usize, name: &str) -> Self {
        let count = self.frame_count();
        assert!(frame < count, "a clip of {count} frames has no frame {frame}");
        let events = Arc::make_mut(self.events.get_or_insert_with(|| vec![None; count].into()));
        let earlier = events[frame].iter().flat_map(|names| names.iter().cloned());
        events[frame] = Some(earlier.chain([name.to_owned()]).collect());
        self
    }

    /// The frames that it was made from, in that order.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = Image> {
        self.frames.0.iter().map(|&(image, _)| image)
    }

    /// How many frames it was made from.
    fn frame_count(&self) -> usize {
        self.frames.0.len()
    }

    /// How long it plays, or `None` if it loops.
    pub fn duration(&self) -> Option<Duration> {
        let (passes, count) = (u128::from(self.passes?), self.frames.0.len());
        let whole = self.start_of(count);
        let total = if self.is_ping_pong() {
            // A later pass skips its first frame, which the pass before it has just shown.
            let (back, out) = (self.start_of(count - 1), whole - self.start_of(1));
            (back.saturating_mul(passes / 2).saturating_add(whole))
                .saturating_add(out.saturating_mul((passes - 1) / 2))
        } else {
            whole.saturating_mul(passes)
        };
        Some(Duration::from_nanos_u128(total.min(Duration::MAX.as_nanos())))
    }

    /// The frame shown `time` after the start.
    pub fn frame_at(&self, time: Duration) -> Image {
        self.frames.0[self.frame_index_at(time)].0
    }

    /// The index of the frame shown `time` after the start.
    pub fn frame_index_at(&self, time: Duration) -> usize {
        let (frames, last) = (&self.frames.0, self.frames.0.len() - 1);
        let whole = self.start_of(last + 1);
        if whole == 0 || self.duration().is_some_and(|duration| time >= duration) {
            let ends_at_start =
                self.is_ping_pong() && self.passes.is_some_and(|passes| passes % 2 == 0);
            return if ends_at_start == self.reversed { last } else { 0 };
        }
        // Going back mirrors time. The last nanosecond of a frame is the one before its end.
        let mut time = time.as_nanos() % self.cycle();
        if time >= whole {
            time = self.start_of(last) - 1 - (time - whole);
        }
        if self.reversed {
            time = whole - 1 - time;
        }
        frames.partition_point(|(_, end)| *end <= time)
    }

    /// `events` has an item for each frame.
    pub(crate) fn with_events(self, events: impl Iterator<Item = Events>) -> Self {
        let events: Vec<_> = events.collect();
        Self { events: events.iter().any(Option::is_some).then(|| events.into()), ..self }
    }

    /// The nanoseconds until it repeats, or would if it looped.
    pub(super) fn cycle(&self) -> u128 {
        let count = self.frame_count();
        let back =
            if self.is_ping_pong() { self.start_of(count - 1) - self.start_of(1) } else { 0 };
        self.start_of(count) + back
    }

    /// The events of the frames that start within these nanoseconds.
    pub(super) fn events_within(
        &self,
        Range { start, end }: Range<u128>,
    ) -> impl Iterator<Item = &str> {
        let events = self.events.as_deref().map_or(&[][..], Vec::as_slice);
        let (cycle, length) = (self.cycle(), self.duration().map_or(u128::MAX, |it| it.as_nanos()));
        let last = if cycle == 0 { 0 } else { length };
        let end = if events.is_empty() { 0 } else { end.min(last.saturating_add(1)) };
        // A last frame with no duration starts as its cycle ends.
        let first = start.saturating_sub(1) / cycle.max(1);
        let cycles = if start < end { first..end.div_ceil(cycle.max(1)) } else { 0..0 };
        let reached = cycles.flat_map(move |number| {
            self.showings().filter(move |(_, times)| {
                let time = number * cycle + times.start;
                let is_played = time < length || (times.is_empty() && times.start == cycle);
                is_played && (start..end).contains(&time)
            })
        });
        reached.filter_map(|(index, _)| events[index].as_deref()).flatten().map(String::as_str)
    }

    /// The frames in the order that they play until it repeats, each with the nanosecond at which
    /// it ends.
    pub(super) fn frame_ends(&self) -> impl Iterator<Item = (Image, u128)> {
        self.showings().map(|(index, times)| (self.frames.0[index].0, times.end))
    }

    /// The index and nanoseconds of each frame, in the order that they play until it repeats.
    fn showings(&self) -> impl Iterator<Item = (usize, Range<u128>)> {
        let count = self.frames.0.len();
        let back = if self.is_ping_pong() { 1..count - 1 } else { 0..0 };
        (0..count).chain(back.rev()).scan(0, move |end, place| {
            let start = *end;
            *end += self.start_of(place + 1) - self.start_of(place);
            Some((if self.reversed { count - 1 - place } else { place }, start..*end))
        })
    }

    /// A few values that equal clips share, for hashing without reading every frame.
    pub(super) fn summary(&self) -> impl Hash {
        let frames = &self.frames.0;
        (frames[0].0.id, frames[frames.len() - 1].0.id, self.start_of(frames.len()), self.passes)
    }

    fn is_ping_pong(&self) -> bool {
        self.ping_pong && self.frames.0.len() > 1
    }

    /// How many nanoseconds the first `count` frames of the first pass take.
    fn start_of(&self, count: usize) -> u128 {
        let frames = &self.frames.0;
        let total = |count: usize| frames[..count].last().map_or(0, |(_, end)| *end);
        if self.reversed { total(frames.len()) - total(frames.len() - count) } else { total(count) }
    }
}
