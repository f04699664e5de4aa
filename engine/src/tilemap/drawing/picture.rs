//! Sprites in blocks. Still ones stay on the GPU, and animated ones are drawn anew each frame.
//!
//! The first drawing puts every block in one buffer. A block that changes is built again when it is
//! next in view, in a small buffer, and the rest of the large one is drawn around it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::animation::Clip;
use crate::draw::retained::RetainedBuilder;
use crate::draw::{DrawList, Retained, Sprite};
use crate::math::{Color, Rect};

/// A layer with more is split, since a buffer holds only 256 MiB.
const MAX_RETAINED: usize = 1 << 22;
/// The most changed blocks that share a buffer, which lives until they have all changed again.
const MAX_SHARING: usize = 16;
/// A row that edits have split into more draw calls than this is joined up again,
const MAX_CALLS_IN_ROW: usize = 6;
/// once it has been left alone for this many drawings.
const QUIET_DRAWINGS: u64 = 300;

/// A row and a column.
pub(super) type Key = (i32, i32);

const EVERY_KEY: (Key, Key) = ((i32::MIN, i32::MIN), (i32::MAX, i32::MAX));

pub(super) trait Source {
    /// Every block that has sprites, in order.
    fn keys(&self) -> Vec<Key>;

    /// The first and last row and column of the blocks that may show in `area`.
    fn keys_over(&self, _area: Rect) -> (Key, Key) {
        EVERY_KEY
    }

    /// A block's sprites in order, with their animations.
    fn sprites(&self, key: Key, add: &mut dyn FnMut(Sprite, Option<&Clip>));

    /// If not, animated sprites can be drawn after all the still ones.
    fn may_overlap(&self) -> bool {
        true
    }
}

/// Drawing takes a shared reference, and builds whatever is missing.
#[derive(Default)]
pub(super) struct Picture(Mutex<Blocks>);

#[derive(Clone, Default)]
struct Blocks {
    is_built: bool,
    /// `None` is a block that has changed.
    rows: BTreeMap<i32, BTreeMap<i32, Option<Block>>>,
    drawings: u64,
    /// The longest side of any block.
    max_side: f32,
}

#[derive(Clone)]
struct Block {
    bounds: Rect,
    /// A buffer, and which of its chunks this is.
    kept: Option<(Retained, usize)>,
    loose: Arc<[(Sprite, Option<Clip>)]>,
    built_at: u64,
}

impl Picture {
    pub fn invalidate(this: &mut Arc<Self>, (row, column): Key) {
        let blocks = Arc::make_mut(this).0.get_mut().unwrap_or_else(PoisonError::into_inner);
        if blocks.is_built {
            blocks.rows.entry(row).or_default().insert(column, None);
        }
    }

    pub fn discard(&self) {
        *self.lock() = Blocks::default();
    }

    /// `visible` is the area on screen. Without it, only the renderer culls.
    pub fn draw(
        &self,
        source: &impl Source,
        list: &mut DrawList,
        visible: Option<Rect>,
        tint: Color,
    ) {
        let mut blocks = self.lock();
        blocks.drawings += 1;
        if !blocks.is_built {
            blocks.is_built = true;
            blocks.build(source, &source.keys());
        }
        if blocks.rows.is_empty() {
            return;
        }
        // A margin is in texels, and a texel is no larger than its block.
        let area = visible.map(|area| area.grown(list.material_margin() * blocks.max_side));
        let keys = area.map_or(EVERY_KEY, |area| source.keys_over(area));
        blocks.build_changed(source, keys);
        let area = area.unwrap_or(Rect::EVERYWHERE);
        let split_row = blocks.draw(list, keys, area, tint, source.may_overlap());
        if let Some(row) = split_row {
            let columns = blocks.rows[&row].range(keys.0.1..=keys.1.1);
            let row_keys: Vec<Key> = columns.map(|(&column, _)| (row, column)).collect();
            blocks.build(source, &row_keys);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Blocks> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Clone for Picture {
    fn clone(&self) -> Self {
        Self(Mutex::new(self.lock().clone()))
    }
}

impl Blocks {
    /// Builds these blocks into one buffer, or as few as will hold them.
    fn build(&mut self, source: &impl Source, keys: &[Key]) {
        let (mut builder, mut built) = (RetainedBuilder::default(), Vec::new());
        let mut sprites: Vec<(Sprite, Option<Clip>)> = Vec::new();
        for (index, &key) in keys.iter().enumerate() {
            source.sprites(key, &mut |sprite, clip| sprites.push((sprite, clip.cloned())));
            let is_all_loose = source.may_overlap() && sprites.iter().any(|it| it.1.is_some());
            let is_loose = |(_, clip): &(Sprite, Option<Clip>)| is_all_loose || clip.is_some();
            let still = sprites.iter().filter(|it| !is_loose(it)).map(|it| it.0);
            let chunk = builder.add_chunk(key.0, still);
            let loose: Arc<[_]> = sprites.drain(..).filter(is_loose).collect();
            let bounds = loose.iter().map(|it| it.0.instance().bounds());
            let bounds = bounds.fold(chunk.map_or(Rect::NOTHING, |it| it.1), Rect::union);
            let block = Block { bounds, kept: None, loose, built_at: self.drawings };
            built.push((key, chunk.map(|it| it.0), block));
            if builder.len() >= MAX_RETAINED || index + 1 == keys.len() {
                let retained = std::mem::take(&mut builder).finish();
                for (key, chunk, block) in built.drain(..) {
                    self.insert(
                        key,
                        Block { kept: chunk.map(|it| (retained.clone(), it)), ..block },
                    );
                }
            }
        }
    }

    fn insert(&mut self, (row, column): Key, block: Block) {
        let columns = self.rows.entry(row).or_default();
        if block.bounds.is_empty() {
            columns.remove(&column);
        } else {
            self.max_side = self.max_side.max(block.bounds.size().max_element());
            columns.insert(column, Some(block));
        }
        if columns.is_empty() {
            self.rows.remove(&row);
        }
    }

    fn build_changed(&mut self, source: &impl Source, (first, last): (Key, Key)) {
        let mut changed: Vec<Key> = Vec::new();
        for (&row, columns) in self.rows.range(first.0..=last.0) {
            let stale = columns.range(first.1..=last.1).filter(|(_, block)| block.is_none());
            changed.extend(stale.map(|(&column, _)| (row, column)));
        }
        for run in changed.chunk_by(|a, b| (a.0, a.1 + 1) == *b) {
            run.chunks(MAX_SHARING).for_each(|keys| self.build(source, keys));
        }
    }

    /// Returns a row that is worth joining up.
    fn draw(
        &self,
        list: &mut DrawList,
        (first, last): (Key, Key),
        area: Rect,
        tint: Color,
        may_overlap: bool,
    ) -> Option<i32> {
        let rows = self.rows.range(first.0..=last.0).map(|(&row, columns)| {
            (row, columns.range(first.1..=last.1).filter_map(|(_, block)| block.as_ref()))
        });
        let (mut run, mut split_row, mut has_loose) = (Run(None), None, false);
        for (row, blocks) in rows.clone() {
            let (mut calls, mut newest) = (0, 0);
            // Blocks that are out of view stay in the run, for the renderer to trim off its ends.
            for block in blocks {
                newest = newest.max(block.built_at);
                if let Some((retained, chunk)) = &block.kept {
                    calls += usize::from(run.add(list, retained, *chunk, tint));
                } else if may_overlap && block.bounds.overlaps(area) {
                    run.end(list, tint);
                    block.draw_loose(list, area, tint);
                }
                has_loose |= !block.loose.is_empty();
            }
            if !may_overlap && calls > MAX_CALLS_IN_ROW && self.drawings - newest > QUIET_DRAWINGS {
                split_row = Some(row);
            }
        }
        run.end(list, tint);
        if has_loose && !may_overlap {
            let blocks = rows.flat_map(|(_, blocks)| blocks).filter(|it| it.bounds.overlaps(area));
            blocks.for_each(|block| block.draw_loose(list, area, tint));
        }
        split_row
    }
}

impl Block {
    fn draw_loose(&self, list: &mut DrawList, area: Rect, tint: Color) {
        let is_all_in_view = area.union(self.bounds) == area;
        for (sprite, clip) in &*self.loose {
            if is_all_in_view || sprite.instance().bounds().overlaps(area) {
                let frame = clip.as_ref().map(|clip| clip.frame_at(list.time));
                list.draw(frame.map_or(*sprite, |frame| sprite.showing(frame)).tint(tint));
            }
        }
    }
}

/// Chunks that follow one another in a buffer, and are still to be drawn.
struct Run<'a>(Option<(&'a Retained, Range<usize>)>);

impl<'a> Run<'a> {
    /// Returns whether the chunk starts a new run.
    fn add(
        &mut self,
        list: &mut DrawList,
        retained: &'a Retained,
        chunk: usize,
        tint: Color,
    ) -> bool {
        if let Some((own, chunks)) = &mut self.0
            && Arc::ptr_eq(&own.0, &retained.0)
            && chunks.end == chunk
        {
            chunks.end += 1;
            return false;
        }
        self.end(list, tint);
        self.0 = Some((retained, chunk..chunk + 1));
        true
    }

    fn end(&mut self, list: &mut DrawList, tint: Color) {
        if let Some((retained, chunks)) = self.0.take() {
            list.draw_chunks(retained, chunks, tint);
        }
    }
}
