//! A sound's samples, and reading them in order at any speed, round any loop.

use std::ops::Range;
use std::sync::Arc;

use kira::{Frame, interpolate_frame};

use super::decode::{Encoded, Stream};

/// This much of a stream's loop is decoded in advance, so that a tiny loop needs no seeking.
const LOOP_HEAD_FRAMES: usize = 1 << 13;

#[derive(Clone)]
pub(crate) enum Source {
    Decoded(Arc<[Frame]>),
    Encoded(Arc<Encoded>),
}

pub(super) struct Reader {
    frames: Frames,
    len: usize,
    looped: Option<Range<usize>>,
    /// The frame before the current one, that one and the next two, each with its index. An index
    /// of `len` is past the end.
    window: [(Frame, usize); 4],
    /// How far it is from the current frame to the next.
    fraction: f64,
}

enum Frames {
    Decoded(Arc<[Frame]>),
    /// With the first frames of the loop.
    Streamed(Box<Stream>, Vec<Frame>),
}

impl Source {
    pub fn len(&self) -> usize {
        match self {
            Self::Decoded(frames) => frames.len(),
            Self::Encoded(encoded) => encoded.len(),
        }
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Decoded(own), Self::Decoded(other)) => Arc::ptr_eq(own, other),
            (Self::Encoded(own), Self::Encoded(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }
}

impl Reader {
    /// `looped` is within the sound, and not empty. A stream's decoder is made here, and not on the
    /// mixer's thread.
    pub fn new(source: &Source, start: usize, looped: Option<Range<usize>>) -> Self {
        let frames = match source {
            Source::Decoded(frames) => Frames::Decoded(Arc::clone(frames)),
            Source::Encoded(encoded) => {
                let mut stream = Box::new(Stream::new(Arc::clone(encoded)));
                let head = looped.clone().unwrap_or_default().take(LOOP_HEAD_FRAMES);
                let head = head.map(|index| stream.frame(index)).collect();
                Frames::Streamed(stream, head)
            }
        };
        let window = [(Frame::ZERO, 0); 4];
        let mut reader = Self { frames, len: source.len(), looped, window, fraction: 0.0 };
        reader.seek(start);
        reader
    }

    /// The index of the current frame.
    pub fn position(&self) -> usize {
        self.window[1].1
    }

    pub fn has_ended(&self) -> bool {
        self.window[0].1 == self.len && self.position() == self.len
    }

    /// A place past the end of the loop is taken round it.
    pub fn seek(&mut self, index: usize) {
        let index = match &self.looped {
            Some(looped) if index >= looped.end => {
                looped.start + (index - looped.start) % looped.len()
            }
            _ => index.min(self.len),
        };
        self.window = [(Frame::ZERO, index); 4];
        self.window[3].0 = self.frame(index);
        self.shift();
        self.shift();
        self.fraction = 0.0;
    }

    /// The sample at the current place. Then it moves on by `step` frames.
    #[inline]
    pub fn next(&mut self, step: f64) -> Frame {
        let [before, current, next, after] = self.window.map(|(frame, _)| frame);
        let frame = interpolate_frame(before, current, next, after, self.fraction as f32);
        self.fraction += step;
        while self.fraction >= 1.0 {
            self.fraction -= 1.0;
            self.shift();
        }
        frame
    }

    #[inline]
    fn shift(&mut self) {
        let index = match &self.looped {
            Some(looped) if self.window[3].1 + 1 == looped.end => looped.start,
            _ => (self.window[3].1 + 1).min(self.len),
        };
        self.window = [self.window[1], self.window[2], self.window[3], (self.frame(index), index)];
    }

    #[inline]
    fn frame(&mut self, index: usize) -> Frame {
        match &mut self.frames {
            _ if index == self.len => Frame::ZERO,
            Frames::Decoded(frames) => frames[index],
            Frames::Streamed(stream, head) => {
                let start = self.looped.as_ref().map_or(0, |looped| looped.start);
                head.get(index.wrapping_sub(start)).copied().unwrap_or_else(|| stream.frame(index))
            }
        }
    }
}
