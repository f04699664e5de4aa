//! The order of the instances in the buffer that is filled each frame. Nothing is copied here.

use std::ops::Range;

use super::instance::Instance;
use super::sort::SortKey;

/// Some neighbouring instances of the stream, and where to find them.
pub(super) enum Segment {
    /// A range of the instances of the layer with this index.
    InOrder(usize, Range<usize>),
    /// A range of the plan's sort keys, which index that layer's instances.
    Sorted(usize, Range<usize>),
    /// A range of the text layout's sprites.
    Glyphs(Range<usize>),
}

/// The instances of one [`Segment`].
pub(crate) enum StreamSlice<'a> {
    InOrder(&'a [Instance]),
    Sorted(SortedInstances<'a>),
}

#[derive(Clone, Copy)]
pub(crate) struct SortedInstances<'a> {
    pub(super) instances: &'a [Instance],
    pub(super) keys: &'a [SortKey],
}

impl<'a> SortedInstances<'a> {
    pub fn iter(self) -> impl ExactSizeIterator<Item = &'a Instance> + Clone {
        self.keys.iter().map(|key| &self.instances[key.index()])
    }
}

#[derive(Default)]
pub(super) struct Stream {
    /// Each with the place in the stream at which it starts.
    pub segments: Vec<(usize, Segment)>,
    pub length: usize,
}

impl Stream {
    /// Returns where in the stream the segment's instances go.
    pub fn push(&mut self, segment: Segment) -> Range<usize> {
        use Segment::{Glyphs, InOrder, Sorted};
        let (InOrder(_, range) | Sorted(_, range) | Glyphs(range)) = &segment;
        let start = self.length;
        self.length += range.len();
        match (self.segments.last_mut().map(|(_, last)| last), segment) {
            (Some(InOrder(last_layer, last)), InOrder(layer, next))
            | (Some(Sorted(last_layer, last)), Sorted(layer, next))
                if (*last_layer, last.end) == (layer, next.start) =>
            {
                last.end = next.end;
            }
            (Some(Glyphs(last)), Glyphs(next)) if last.end == next.start => last.end = next.end,
            (_, segment) => self.segments.push((start, segment)),
        }
        start..self.length
    }

    /// The parts of the segments that lie in a range of the stream.
    pub fn within(&self, wanted: Range<usize>) -> impl Iterator<Item = Segment> {
        let first = self.segments.partition_point(|(start, _)| *start <= wanted.start);
        let end = self.segments.partition_point(|(start, _)| *start < wanted.end);
        self.segments[first.saturating_sub(1)..end].iter().map(move |(start, segment)| {
            let cut = |own: &Range<usize>| {
                own.start + wanted.start.saturating_sub(*start)
                    ..own.end.min(own.start + (wanted.end - start))
            };
            match segment {
                Segment::InOrder(layer, own) => Segment::InOrder(*layer, cut(own)),
                Segment::Sorted(layer, own) => Segment::Sorted(*layer, cut(own)),
                Segment::Glyphs(own) => Segment::Glyphs(cut(own)),
            }
        })
    }
}
