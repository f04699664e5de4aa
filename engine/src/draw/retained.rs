use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;

use super::instance::Instance;
use super::layer::Item;
use super::sprite_kinds::SpriteKinds;
use super::{DrawList, Drawable, Sprite};
use crate::image::handle::ImageId;
use crate::math::Rect;

/// In world units. A screen of pixel art spans two or three rows of such chunks.
const CHUNK_SIDE: f32 = 256.0;
/// Limits the search for overlapping chunks, which would be quadratic for scattered sprites.
const MAX_CHUNKS_AHEAD: usize = 1024;

/// Sprites that never change, such as a tile map: uploaded once, then culled by chunk.
///
/// Drawing it gives the same picture as drawing its sprites in order, but uploads nothing and costs
/// one draw call for each visible row of chunks. Sprites that overlap across a chunk's side must
/// keep their order, which can cost a draw call for each visible row of sprites instead.
///
/// Clones share everything, and the GPU's copy goes when the last one is dropped. In a y-sorted
/// layer it sorts as one thing, by its top edge.
///
/// ```
/// # use sprightly::prelude::*;
/// # let (grass, mut list) = (Image::WHITE, DrawList::new());
/// let tile = |index| grass.at((index % 100 * 16) as f32, (index / 100 * 16) as f32);
/// let ground: Retained = (0..10_000).map(tile).collect();
/// list.draw(&ground);
/// ```
#[derive(Clone)]
pub struct Retained(pub(crate) Arc<ChunkedSprites>);

#[derive(Default)]
pub(crate) struct ChunkedSprites {
    pub instances: Vec<Instance>,
    chunks: Vec<BoundedRange>,
    /// The rows of chunks. Each one's range indexes `chunks`.
    rows: Vec<BoundedRange>,
    top: f32,
    kinds: SpriteKinds,
    smallest_of_each: OnceLock<Vec<Instance>>,
}

struct BoundedRange {
    bounds: Rect,
    range: Range<usize>,
}

/// Chunks being filled, by row and then column, which is the order they are drawn in.
type OpenChunks = BTreeMap<(i32, i32), (Rect, Vec<Instance>)>;

impl FromIterator<Sprite> for Retained {
    fn from_iter<Sprites: IntoIterator<Item = Sprite>>(sprites: Sprites) -> Self {
        let mut chunked = ChunkedSprites { top: f32::INFINITY, ..ChunkedSprites::default() };
        let mut open = OpenChunks::new();
        let mut max_radius = 0.0_f32;
        let mut has_pieces = false;
        let instances = sprites.into_iter().flat_map(|sprite| {
            let whole = sprite.instance();
            has_pieces |= ImageId(whole.image).has_pieces();
            whole.pieces()
        });
        for instance in instances {
            let bounds = instance.bounds();
            if bounds.is_empty() {
                continue;
            }
            let cell = (bounds.center() / CHUNK_SIDE).floor().as_ivec2();
            let cell = (cell.y, cell.x);
            max_radius = max_radius.max(bounds.size().max_element() / 2.0);
            // If this sprite overlaps a chunk that is drawn later, start new chunks so it is on
            // top.
            if overlaps_later_chunk(&open, cell, bounds.grown(max_radius), bounds) {
                chunked.close(&mut open);
            }
            let (chunk_bounds, members) = open.entry(cell).or_insert((bounds, Vec::new()));
            *chunk_bounds = chunk_bounds.union(bounds);
            members.push(instance);
            chunked.top = chunked.top.min(bounds.min.y);
            chunked.kinds.note_sampling(&instance);
        }
        chunked.close(&mut open);
        chunked.kinds.has_pieces = has_pieces;
        chunked.instances.shrink_to_fit();
        Self(Arc::new(chunked))
    }
}

/// Whether a chunk drawn after `cell` overlaps `bounds`. None past the end of `nearby` can.
fn overlaps_later_chunk(open: &OpenChunks, cell: (i32, i32), nearby: Rect, bounds: Rect) -> bool {
    let last = (nearby.max / CHUNK_SIDE).floor().as_ivec2();
    let later = open.range(cell..=cell.max((last.y, last.x))).filter(|(other, _)| **other != cell);
    let mut boxes = later.map(|(_, (other, _))| other).enumerate();
    boxes.any(|(count, other)| count == MAX_CHUNKS_AHEAD || other.overlaps(bounds))
}

impl ChunkedSprites {
    fn close(&mut self, open: &mut OpenChunks) {
        let mut open_row = None;
        while let Some(((row, _), (bounds, members))) = open.pop_first() {
            let start = self.instances.len();
            self.instances.extend(members);
            self.chunks.push(BoundedRange { bounds, range: start..self.instances.len() });
            let end = self.chunks.len();
            match self.rows.last_mut() {
                Some(last) if open_row == Some(row) => {
                    last.bounds = last.bounds.union(bounds);
                    last.range.end = end;
                }
                _ => self.rows.push(BoundedRange { bounds, range: end - 1..end }),
            }
            open_row = Some(row);
        }
    }

    /// One instance for each image and sampling, with the least width and height that it is drawn
    /// at. Many games never need them, so they are found on first use.
    pub fn smallest_of_each(&self) -> &[Instance] {
        self.smallest_of_each.get_or_init(|| {
            let mut smallest = HashMap::default();
            for instance in &self.instances {
                let kept =
                    smallest.entry((instance.image, instance.is_linear())).or_insert(*instance);
                kept.size = kept.size.abs().min(instance.size.abs());
            }
            smallest.into_values().collect()
        })
    }

    /// Ranges of instances, in drawing order, that hold everything overlapping `area`.
    pub fn visible(&self, area: Rect) -> impl Iterator<Item = Range<usize>> {
        let rows = self.rows.iter().filter(move |row| row.bounds.overlaps(area));
        rows.filter_map(move |row| {
            let mut seen =
                self.chunks[row.range.clone()].iter().filter(|chunk| chunk.bounds.overlaps(area));
            let first = seen.next()?;
            Some(first.range.start..seen.next_back().unwrap_or(first).range.end)
        })
    }
}

impl Drawable for &Retained {
    fn draw_to(self, list: &mut DrawList) {
        list.kinds.include(self.0.kinds);
        list.push_item(Item::Retained(list.retained.len()), self.0.top);
        list.retained.push(self.clone());
    }
}

impl fmt::Debug for Retained {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Retained({} sprites)", self.0.instances.len())
    }
}
