//! Tiles that share cells, lie off the grid or are translucent, as LDtk's can. They are drawn in
//! their own order, and never change: an edit hides a cell's stack, and puts a plain tile there.

use glam::{IVec2, Vec2, ivec2};

/// In a layer's grid, a cell that has no tile and hides its stack.
pub(super) const CLEARED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stacked {
    pub cell: IVec2,
    /// Its number in the layer's palette.
    pub number: u32,
    /// From where it would be in its cell.
    pub shift: Vec2,
    pub opacity: f32,
}

#[derive(Debug, Default)]
pub(super) struct Stacks {
    /// From the bottom up.
    pub tiles: Vec<Stacked>,
    /// Indices into `tiles`, by row, column and then index.
    by_cell: Vec<u32>,
    /// The longest shift along either axis.
    pub max_shift: f32,
    /// The first and last cell of the box around them.
    pub extent: Option<(IVec2, IVec2)>,
}

impl Stacks {
    pub fn new(tiles: Vec<Stacked>) -> Self {
        let mut by_cell: Vec<u32> = (0..tiles.len() as u32).collect();
        by_cell.sort_by_key(|&index| row_first(tiles[index as usize].cell));
        let max_shift = tiles.iter().map(|it| it.shift.abs().max_element()).fold(0.0, f32::max);
        let cells = tiles.iter().map(|it| it.cell);
        let extent = cells.clone().reduce(IVec2::min).zip(cells.reduce(IVec2::max));
        Self { tiles, by_cell, max_shift, extent }
    }

    /// The indices of the tiles from the cell `first` to `last`, reading row by row.
    pub fn between(&self, first: IVec2, last: IVec2) -> &[u32] {
        let place = |index: &u32| row_first(self.tiles[*index as usize].cell);
        let head = &self.by_cell[..self.by_cell.partition_point(|it| place(it) <= row_first(last))];
        &head[head.partition_point(|it| place(it) < row_first(first))..]
    }

    /// Visits the tiles in the box of cells from `first` to `last`, row by row.
    pub fn for_each_in(&self, first: IVec2, last: IVec2, mut visit: impl FnMut(&Stacked)) {
        let Some((min, max)) = self.extent else { return };
        for y in first.y.max(min.y)..=last.y.min(max.y) {
            for &index in self.between(ivec2(first.x, y), ivec2(last.x, y)) {
                visit(&self.tiles[index as usize]);
            }
        }
    }
}

fn row_first(cell: IVec2) -> (i32, i32) {
    (cell.y, cell.x)
}
