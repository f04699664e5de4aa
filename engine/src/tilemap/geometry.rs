//! Converts between cells and world positions, for each orientation of map.

use glam::{IVec2, UVec2, Vec2, Vec2Swizzles, ivec2, vec2};

use super::data::CORNERS;
use crate::math::Rect;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    /// The map's width and height in cells.
    pub size: UVec2,
    pub tile_size: Vec2,
    /// Where its world places the map.
    pub origin: Vec2,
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
    pub fn orthogonal(size: UVec2, tile_size: Vec2, origin: Vec2) -> Self {
        Self { size, tile_size, origin, orientation: Orientation::Orthogonal { order: IVec2::ONE } }
    }

    #[inline]
    pub fn is_orthogonal(self) -> bool {
        matches!(self.orientation, Orientation::Orthogonal { .. })
    }

    pub fn is_hexagonal(self) -> bool {
        matches!(self.orientation, Orientation::Staggered { is_hexagonal: true, .. })
    }

    /// The axis-aligned box around a cell.
    #[inline]
    pub fn cell_bounds(&self, cell: IVec2) -> Rect {
        let corner =
            if self.is_orthogonal() { cell.as_vec2() * self.tile_size } else { self.corner(cell) };
        Rect::from_corner(corner + self.origin, self.tile_size)
    }

    fn corner(self, cell: IVec2) -> Vec2 {
        let tile = self.tile_size;
        match self.orientation {
            Orientation::Orthogonal { .. } => cell.as_vec2() * tile,
            Orientation::Isometric => {
                self.unplaced(cell.as_vec2() * tile.y) - vec2((tile.x / 2.0).ceil(), 0.0)
            }
            Orientation::Staggered { shifts_even, .. } => {
                let (row, cell) =
                    (if self.shifts_columns() { cell.x } else { cell.y }, cell.as_vec2());
                let shift = if (row % 2 == 0) == shifts_even { 0.5 } else { 0.0 };
                (cell + self.as_rows(vec2(shift, 0.0))) * self.stride()
            }
        }
    }

    /// A cell's square, diamond or hexagon, clockwise, from the top-left corner of its bounds.
    pub fn cell_outline(self) -> Vec<Vec2> {
        let side = match self.orientation {
            Orientation::Orthogonal { .. } => {
                return CORNERS.map(|it| it * self.tile_size).to_vec();
            }
            Orientation::Isometric => 0.0,
            Orientation::Staggered { side, .. } => side,
        };
        let Vec2 { x: width, y: height } = self.as_rows(self.tile_size);
        let (middle, top, bottom) = (width / 2.0, (height - side) / 2.0, (height + side) / 2.0);
        let corners = [
            (middle, 0.0),
            (width, top),
            (width, bottom),
            (middle, height),
            (0.0, bottom),
            (0.0, top),
        ];
        corners.map(|corner| self.as_rows(corner.into())).to_vec()
    }

    /// The first and last cell of a box that holds every cell that overlaps `area`.
    #[inline]
    pub fn cells_over(&self, area: Rect) -> (IVec2, IVec2) {
        if self.is_orthogonal() {
            let cell = |point: Vec2| floor((point - self.origin) / self.tile_size);
            return (cell(area.min), cell(area.max));
        }
        self.slanted_cells_over(area)
    }

    #[cold]
    fn slanted_cells_over(self, area: Rect) -> (IVec2, IVec2) {
        let corners = area.corners().map(|corner| self.cell_at(corner));
        let [first, last] =
            [IVec2::min, IVec2::max].map(|pick| corners.into_iter().fold(corners[0], pick));
        (first.saturating_sub(IVec2::ONE), last.saturating_add(IVec2::ONE))
    }

    pub fn cell_at(self, point: Vec2) -> IVec2 {
        let tile = self.tile_size;
        match self.orientation {
            Orientation::Orthogonal { .. } => floor((point - self.origin) / tile),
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
                let near = floor((point - self.origin) / self.stride());
                let choices = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE]
                    .map(|back| near.saturating_sub(back));
                choices.into_iter().min_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or(near)
            }
        }
    }

    /// An isometric map gives object positions along its grid axes, with one tile height to a cell.
    pub fn world_from_object(self, point: Vec2) -> Vec2 {
        self.unplaced(point) + self.origin
    }

    fn unplaced(self, point: Vec2) -> Vec2 {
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

    /// The cell that has this [`drawing_order`](Self::drawing_order), if any has.
    pub fn cell_in_order(self, (row, place): (i32, i32)) -> Option<IVec2> {
        let cell = match self.orientation {
            Orientation::Orthogonal { order } => ivec2(place, row) * order,
            Orientation::Isometric => ivec2(place, row - place),
            Orientation::Staggered { shifts_columns: false, .. } => ivec2(place, row),
            Orientation::Staggered { .. } => ivec2(place, row.div_euclid(2)),
        };
        (self.drawing_order(cell) == (row, place)).then_some(cell)
    }

    /// The bounds, as Tiled draws them, of `count` columns and rows starting at the cell `first`.
    pub fn block_bounds(self, first: IVec2, count: UVec2) -> Rect {
        let (tile, first, count) = (self.tile_size, first.as_vec2(), count.as_vec2());
        let unplaced = match self.orientation {
            Orientation::Orthogonal { .. } => Rect::from_corner(first * tile, count * tile),
            Orientation::Isometric => {
                let top = self.unplaced(first * tile.y);
                let corner = top - vec2(count.y * tile.x / 2.0, 0.0);
                Rect::from_corner(corner.ceil(), (count.element_sum() * tile / 2.0).floor())
            }
            Orientation::Staggered { side, .. } => {
                let stride = self.as_rows(self.stride());
                let shift = if self.as_rows(count).y > 1.0 { stride.x / 2.0 } else { 0.0 };
                let overhang = self.as_rows(vec2(shift, stride.y - side));
                Rect::from_corner(first * self.stride(), count * self.stride() + overhang)
            }
        };
        unplaced.moved(self.origin)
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

/// `f32::floor` is a call on plain x86-64, and collision needs several for each body.
#[inline]
fn floor(value: Vec2) -> IVec2 {
    let cut = value.as_ivec2();
    cut.saturating_sub(IVec2::from(cut.as_vec2().cmpgt(value)))
}
