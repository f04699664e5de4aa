//! Converts between cells and world positions, for each orientation of map.

use glam::{IVec2, UVec2, Vec2, Vec2Swizzles, vec2};

use crate::math::Rect;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    /// The map's width and height in cells.
    pub size: UVec2,
    pub tile_size: Vec2,
    pub orientation: Orientation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Orientation {
    /// `order` is the direction in which columns (x) and rows (y) are drawn: 1 or -1.
    Orthogonal {
        order: IVec2,
    },
    Isometric,
    /// Every other row or column is shifted by half a cell. `side` is the length of a hexagon's
    /// straight edge, and zero for a diamond.
    Staggered {
        shifts_columns: bool,
        shifts_even: bool,
        side: f32,
        is_hexagonal: bool,
    },
}

impl Geometry {
    pub fn is_hexagonal(self) -> bool {
        matches!(self.orientation, Orientation::Staggered { is_hexagonal: true, .. })
    }

    /// The axis-aligned box around a cell.
    pub fn cell_bounds(self, cell: IVec2) -> Rect {
        let tile = self.tile_size;
        let corner = match self.orientation {
            Orientation::Orthogonal { .. } => cell.as_vec2() * tile,
            Orientation::Isometric => {
                self.world_from_object(cell.as_vec2() * tile.y) - vec2((tile.x / 2.0).ceil(), 0.0)
            }
            Orientation::Staggered { shifts_even, .. } => {
                let (row, cell) =
                    (if self.shifts_columns() { cell.x } else { cell.y }, cell.as_vec2());
                let shift = if (row % 2 == 0) == shifts_even { 0.5 } else { 0.0 };
                (cell + self.as_rows(vec2(shift, 0.0))) * self.stride()
            }
        };
        Rect::from_corner(corner, tile)
    }

    pub fn cell_at(self, point: Vec2) -> IVec2 {
        let tile = self.tile_size;
        match self.orientation {
            Orientation::Orthogonal { .. } => (point / tile).floor().as_ivec2(),
            Orientation::Isometric => {
                let from_top = (point - self.world_from_object(Vec2::ZERO)) / tile;
                vec2(from_top.y + from_top.x, from_top.y - from_top.x).floor().as_ivec2()
            }
            Orientation::Staggered { .. } => {
                let half = self.as_rows(tile / 2.0);
                let slope = (2.0 * half.y - self.as_rows(self.stride()).y) / half.x;
                // The factor by which a cell must grow to reach the point. The smallest wins.
                let reach = |cell: &IVec2| {
                    let away = self.as_rows(point - self.cell_bounds(*cell).center()).abs();
                    (away.x / half.x).max((away.y + away.x * slope) / half.y)
                };
                let near = (point / self.stride()).floor().as_ivec2();
                let choices = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
                    .map(|back| near.saturating_sub(back));
                choices.into_iter().min_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or(near)
            }
        }
    }

    /// An isometric map gives object positions along its grid axes, with one tile height to a cell.
    pub fn world_from_object(self, point: Vec2) -> Vec2 {
        if self.orientation != Orientation::Isometric {
            return point;
        }
        let (cells, half) = (point / self.tile_size.y, self.tile_size / 2.0);
        let top = vec2((self.size.y as f32 * half.x).floor(), 0.0);
        top + vec2(cells.x - cells.y, cells.x + cells.y) * half
    }

    /// Cells are drawn in the order of this key.
    pub fn drawing_order(self, cell: IVec2) -> (i32, i32) {
        match self.orientation {
            Orientation::Orthogonal { order } => (cell * order).yx().into(),
            Orientation::Isometric => (cell.x + cell.y, cell.x),
            Orientation::Staggered { shifts_columns: false, .. } => (cell.y, cell.x),
            Orientation::Staggered { shifts_even, .. } => {
                (2 * cell.y + i32::from((cell.x % 2 == 0) == shifts_even), cell.x)
            }
        }
    }

    /// The bounds, as Tiled draws them, of `count` columns and rows starting at the cell `first`.
    pub fn block_bounds(self, first: IVec2, count: UVec2) -> Rect {
        let (tile, first, count) = (self.tile_size, first.as_vec2(), count.as_vec2());
        match self.orientation {
            Orientation::Orthogonal { .. } => Rect::from_corner(first * tile, count * tile),
            Orientation::Isometric => {
                let top = self.world_from_object(first * tile.y);
                let corner = top - vec2(count.y * tile.x / 2.0, 0.0);
                Rect::from_corner(corner.ceil(), (count.element_sum() * tile / 2.0).floor())
            }
            Orientation::Staggered { side, .. } => {
                let stride = self.as_rows(self.stride());
                let shift = if self.as_rows(count).y > 1.0 { stride.x / 2.0 } else { 0.0 };
                let overhang = self.as_rows(vec2(shift, stride.y - side));
                Rect::from_corner(first * self.stride(), count * self.stride() + overhang)
            }
        }
    }

    fn shifts_columns(self) -> bool {
        matches!(self.orientation, Orientation::Staggered { shifts_columns: true, .. })
    }

    /// Swaps x and y if the map shifts columns, so that the code for shifted rows serves for both.
    fn as_rows(self, vector: Vec2) -> Vec2 {
        if self.shifts_columns() { vector.yx() } else { vector }
    }

    /// The distance from one cell to the next, along each axis.
    fn stride(self) -> Vec2 {
        let Orientation::Staggered { side, .. } = self.orientation else { return self.tile_size };
        let tile = self.as_rows(self.tile_size);
        self.as_rows(vec2(tile.x, ((tile.y - side) / 2.0).trunc() + side))
    }
}
