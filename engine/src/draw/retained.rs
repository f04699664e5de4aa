use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use glam::vec2;

use super::instance::Instance;
use super::layer::Item;
use super::shape::table::Texel;
use super::sprite_kinds::SpriteKinds;
use super::{DrawList, Drawable, Sprite};
use crate::math::{Blend, Color, Rect};

/// In world units. A screen of pixel art spans two or three rows of such chunks.
const CHUNK_SIDE: f32 = 256.0;
/// Limits the search for overlapping chunks, which would be quadratic for scattered sprites.
const MAX_CHUNKS_AHEAD: usize = 1024;

/// Sprites that never change, such as scenery: uploaded once, then culled by chunk.
///
/// Drawing it gives the same picture as drawing its sprites in order, but uploads nothing and costs
/// one draw call for each visible row of chunks. Sprites that overlap across a chunk's side must
/// keep their order, which can cost a draw call for each visible row of sprites instead.
///
/// Clones share everything, and the GPU's copy goes when the last one is dropped. In a y-sorted
/// layer it sorts as one thing, by its top edge. A [`Mesh`](crate::Mesh) can be kept in the same way.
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
    /// A mesh's corners. Empty for sprites.
    pub table: Vec<Texel>,
    chunks: Vec<BoundedRange>,
    /// The rows of chunks. Each one's range indexes `chunks`.
    rows: Vec<(BoundedRange, Blend)>,
    top: f32,
    /// The longest side of any sprite.
    pub max_side: f32,
    kinds: SpriteKinds,
    smallest_of_each: OnceLock<Vec<Instance>>,
}

/// Some of the chunks of retained sprites, in a draw list.
#[derive(Clone)]
pub(crate) struct DrawnChunks {
    pub sprites: Arc<ChunkedSprites>,
    pub chunks: Range<usize>,
    pub tint: Color,
}

/// Makes retained sprites whose chunks the caller chooses, and can draw on their own.
#[derive(Default)]
pub(crate) struct RetainedBuilder {
    chunked: ChunkedSprites,
    open_row: Option<i32>,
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
        let (mut kinds, mut open_blend) = (SpriteKinds::default(), Blend::Over);
        let instances = sprites.into_iter().flat_map(|sprite| {
            let whole = sprite.instance();
            kinds.note_image(&whole);
            whole.pieces().map(move |piece| (piece, sprite.call_blend))
        });
        for (instance, blend) in instances {
            let bounds = instance.bounds();
            if bounds.is_empty() {
                continue;
            }
            let cell = (bounds.center() / CHUNK_SIDE).floor().as_ivec2();
            let cell = (cell.y, cell.x);
            max_radius = max_radius.max(bounds.size().max_element() / 2.0);
            // If this sprite overlaps a chunk that is drawn later, start new chunks so it is on
            // top.
            if blend != open_blend
                || overlaps_later_chunk(&open, cell, bounds.grown(max_radius), bounds)
            {
                chunked.close(&mut open, open_blend);
                open_blend = blend;
            }
            let (chunk_bounds, members) = open.entry(cell).or_insert((bounds, Vec::new()));
            *chunk_bounds = chunk_bounds.union(bounds);
            members.push(instance);
            chunked.top = chunked.top.min(bounds.min.y);
        }
        chunked.close(&mut open, open_blend);
        (chunked.kinds, chunked.max_side) = (kinds, 2.0 * max_radius);
        chunked.instances.shrink_to_fit();
        Self(Arc::new(chunked))
    }
}

impl Retained {
    /// One chunk, of instances that point into `table` and have the image and style of `look`.
    pub(super) fn of_triangles(
        instances: Vec<Instance>,
        table: Vec<Texel>,
        look: &Instance,
        blend: Blend,
    ) -> Self {
        let bounds = instances.iter().map(Instance::listed_bounds).fold(Rect::NOTHING, Rect::union);
        let mut chunked = ChunkedSprites { table, top: bounds.min.y, ..ChunkedSprites::default() };
        chunked.kinds.note_image(look);
        chunked.close(&mut OpenChunks::from([((0, 0), (bounds, instances))]), blend);
        Self(Arc::new(chunked))
    }
}

impl RetainedBuilder {
    pub fn len(&self) -> usize {
        self.chunked.instances.len()
    }

    /// Returns the chunk's index and bounds, unless it is empty. Sprites must be `Over` or `Add`.
    pub fn add_chunk(
        &mut self,
        row: i32,
        sprites: impl Iterator<Item = Sprite>,
    ) -> Option<(usize, Rect)> {
        let chunked = &mut self.chunked;
        let (start, mut bounds) = (chunked.instances.len(), Rect::NOTHING);
        for whole in sprites.map(Sprite::instance) {
            let own = whole.bounds();
            if !own.is_empty() {
                chunked.kinds.note_image(&whole);
                chunked.max_side = chunked.max_side.max(own.size().max_element());
                chunked.instances.extend(whole.pieces());
                bounds = bounds.union(own);
            }
        }
        if bounds.is_empty() {
            return None;
        }
        chunked.end_chunk(start, bounds, self.open_row.replace(row) == Some(row), Blend::Over);
        Some((chunked.chunks.len() - 1, bounds))
    }

    pub fn finish(mut self) -> Retained {
        self.chunked.instances.shrink_to_fit();
        Retained(Arc::new(self.chunked))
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
    fn close(&mut self, open: &mut OpenChunks, blend: Blend) {
        let mut open_row = None;
        while let Some(((row, _), (bounds, members))) = open.pop_first() {
            let start = self.instances.len();
            self.instances.extend(members);
            self.end_chunk(start, bounds, open_row.replace(row) == Some(row), blend);
        }
    }

    /// Makes a chunk of the instances from `start` on.
    fn end_chunk(&mut self, start: usize, bounds: Rect, is_same_row: bool, blend: Blend) {
        self.chunks.push(BoundedRange { bounds, range: start..self.instances.len() });
        let end = self.chunks.len();
        match self.rows.last_mut() {
            Some((last, _)) if is_same_row => {
                last.bounds = last.bounds.union(bounds);
                last.range.end = end;
            }
            _ => self.rows.push((BoundedRange { bounds, range: end - 1..end }, blend)),
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.instances.as_slice()) + size_of_val(self.table.as_slice())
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
}

impl DrawnChunks {
    /// Ranges of instances, in drawing order, that hold everything overlapping `area`.
    pub fn visible(&self, area: Rect) -> impl Iterator<Item = (Range<usize>, Blend)> {
        let (ChunkedSprites { rows, chunks, .. }, Range { start, end }) =
            (&*self.sprites, self.chunks.clone());
        let rows = rows[rows.partition_point(|(row, _)| row.range.end <= start)..].iter();
        let rows = rows.take_while(move |(row, _)| row.range.start < end);
        rows.filter(move |(row, _)| row.bounds.overlaps(area)).filter_map(move |(row, blend)| {
            let own = &chunks[row.range.start.max(start)..row.range.end.min(end)];
            let mut seen = own.iter().filter(|chunk| chunk.bounds.overlaps(area));
            let first = seen.next()?;
            Some((first.range.start..seen.next_back().unwrap_or(first).range.end, *blend))
        })
    }
}

impl DrawList {
    /// The tint costs no upload.
    pub(crate) fn draw_chunks(&mut self, retained: &Retained, chunks: Range<usize>, tint: Color) {
        let sprites = Arc::clone(&retained.0);
        self.kinds.include(sprites.kinds);
        self.push_item(Item::Retained(self.retained.len()), self.world_y(vec2(0.0, sprites.top)));
        self.retained.push(DrawnChunks { sprites, chunks, tint });
    }
}

impl Drawable for &Retained {
    fn draw_to(self, list: &mut DrawList) {
        list.draw_chunks(self, 0..self.0.chunks.len(), Color::WHITE);
    }
}

impl fmt::Debug for DrawnChunks {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "DrawnChunks({:?})", self.chunks)
    }
}

impl fmt::Debug for Retained {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Retained({} sprites)", self.0.instances.len())
    }
}
