//! A number for each cell, in chunks that copies share until one of them is changed.

use std::collections::BTreeSet;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{IVec2, ivec2};

/// A chunk's side, in cells.
pub(crate) const SIDE: i32 = 16;
/// The limit on a cell's column or row, which keeps arithmetic on cells far from overflow.
pub(crate) const MAX_COORDINATE: u32 = 1 << 24;

#[derive(Clone, Debug)]
struct Chunk {
    cells: Arc<[u32; (SIDE * SIDE) as usize]>,
    /// For each row, a bit for each cell that is not empty. Reading those saves a cache miss and a
    /// guess at a branch for every empty cell.
    filled: [u16; SIDE as usize],
}

/// Zero is an empty cell, and a chunk with only those is not kept.
#[derive(Clone, Debug, Default)]
pub(super) struct CellGrid {
    chunks: HashMap<IVec2, Chunk>,
    /// The same chunks, by row and then column.
    order: BTreeSet<(i32, i32)>,
    /// The first and last cell of a box around every chunk that it has ever had.
    pub extent: Option<(IVec2, IVec2)>,
}

#[inline]
pub(crate) fn chunk_of(cell: IVec2) -> IVec2 {
    cell >> SIDE.ilog2()
}

#[inline]
fn place_in_chunk(cell: IVec2) -> usize {
    ((cell.y & (SIDE - 1)) * SIDE + (cell.x & (SIDE - 1))) as usize
}

impl CellGrid {
    #[inline]
    pub fn get(&self, cell: IVec2) -> u32 {
        self.chunks.get(&chunk_of(cell)).map_or(0, |chunk| chunk.cells[place_in_chunk(cell)])
    }

    pub fn set(&mut self, cell: IVec2, value: u32) {
        let key = chunk_of(cell);
        let chunk = match self.chunks.entry(key) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(_) if value == 0 => return,
            Entry::Vacant(entry) => {
                self.order.insert((key.y, key.x));
                let (first, last) = (key * SIDE, key * SIDE + (SIDE - 1));
                let (min, max) = self.extent.unwrap_or((first, last));
                self.extent = Some((min.min(first), max.max(last)));
                entry.insert(Chunk { cells: Arc::new([0; _]), filled: [0; _] })
            }
        };
        Arc::make_mut(&mut chunk.cells)[place_in_chunk(cell)] = value;
        let (row, bit) =
            (&mut chunk.filled[(cell.y & (SIDE - 1)) as usize], 1 << (cell.x & (SIDE - 1)));
        *row = if value == 0 { *row & !bit } else { *row | bit };
        if chunk.filled == [0; _] {
            self.chunks.remove(&key);
            self.order.remove(&(key.y, key.x));
        }
    }

    /// The cells that are not empty, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let mut rows: Vec<i32> = self.order.iter().map(|&(row, _)| row).collect();
        rows.dedup();
        rows.into_iter()
            .flat_map(|row| row * SIDE..(row + 1) * SIDE)
            .flat_map(|y| self.row(y, i32::MIN, i32::MAX))
    }

    /// The cells of one row that are not empty, from the column `first` to `last`.
    pub fn row(
        &self,
        y: i32,
        first: i32,
        last: i32,
    ) -> impl DoubleEndedIterator<Item = (IVec2, u32)> {
        let [from, to] = [first, last.max(first)].map(|x| chunk_of(ivec2(x, y)));
        self.order.range((from.y, from.x)..=(to.y, to.x)).flat_map(move |&(row, column)| {
            let chunk = &self.chunks[&ivec2(column, row)];
            let columns = first.max(column * SIDE)..=last.min(column * SIDE + SIDE - 1);
            let cells =
                columns.map(move |x| (ivec2(x, y), chunk.cells[place_in_chunk(ivec2(x, y))]));
            cells.filter(|&(_, value)| value != 0)
        })
    }

    /// The nearest row to `y` that may have a cell, going down or up, and counting `y` itself.
    pub fn next_row(&self, y: i32, is_upward: bool) -> Option<i32> {
        let row = chunk_of(ivec2(0, y)).y;
        if is_upward {
            self.order.range(..=(row, i32::MAX)).next_back().map(|it| y.min(it.0 * SIDE + SIDE - 1))
        } else {
            self.order.range((row, i32::MIN)..).next().map(|it| y.max(it.0 * SIDE))
        }
    }

    /// Visits the cells from `first` to `last` that are not empty, chunk by chunk.
    #[inline]
    pub fn for_each_in(&self, first: IVec2, last: IVec2, mut visit: impl FnMut(IVec2, u32)) {
        let Some((min, max)) = self.extent else { return };
        let (first, last) = (first.max(min), last.min(max));
        if first.cmpgt(last).any() {
            return;
        }
        let (from, to) = (chunk_of(first), chunk_of(last));
        // Looking up each chunk of a wide box would be slow where few of them exist.
        let is_wide = (to - from).max_element() > 2;
        let mut row = from.y;
        while row <= to.y {
            let mut column = from.x;
            while column <= to.x {
                if is_wide {
                    let Some(&next) = self.order.range((row, column)..).next() else { return };
                    if next.0 > row || next.1 > to.x {
                        row = row.max(next.0 - 1);
                        break;
                    }
                    column = next.1;
                }
                let key = ivec2(column, row);
                if let Some(chunk) = self.chunks.get(&key) {
                    chunk.for_each_in(key * SIDE, first, last, &mut visit);
                }
                column += 1;
            }
            row += 1;
        }
    }

    /// The cells whose values differ from those of `base`. Shared chunks are not read.
    pub fn changes_from(&self, base: &Self) -> Vec<(IVec2, u32)> {
        let mut changes = Vec::new();
        for &(row, column) in self.order.union(&base.order) {
            let key = ivec2(column, row);
            let (own, old) = (self.chunks.get(&key), base.chunks.get(&key));
            if own.zip(old).is_some_and(|(own, old)| Arc::ptr_eq(&own.cells, &old.cells)) {
                continue;
            }
            for place in 0..SIDE * SIDE {
                let [own, old] =
                    [own, old].map(|chunk| chunk.map_or(0, |it| it.cells[place as usize]));
                if own != old {
                    changes.push((key * SIDE + ivec2(place % SIDE, place / SIDE), own));
                }
            }
        }
        changes
    }
}

impl Chunk {
    /// `corner` is its first cell.
    #[inline]
    fn for_each_in(
        &self,
        corner: IVec2,
        first: IVec2,
        last: IVec2,
        visit: &mut impl FnMut(IVec2, u32),
    ) {
        let (from, to) =
            ((first - corner).max(IVec2::ZERO), (last - corner).min(IVec2::splat(SIDE - 1)));
        let columns = (u16::MAX << from.x) & (u16::MAX >> (SIDE - 1 - to.x));
        for y in from.y..to.y + 1 {
            let mut filled = self.filled[y as usize] & columns;
            while filled != 0 {
                let within = ivec2(filled.trailing_zeros() as i32, y);
                visit(corner + within, self.cells[place_in_chunk(within)]);
                filled &= filled - 1;
            }
        }
    }
}
