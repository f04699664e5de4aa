use glam::{UVec2, uvec2};

/// How the cells of a tilesheet are laid out, for [`Assets::grid`](crate::Assets::grid).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Grid<'a> {
    pub(crate) cell: UVec2,
    margin: u32,
    spacing: u32,
    pub(crate) names: &'a [&'a str],
}

impl<'a> Grid<'a> {
    /// Cells of this size, packed tightly from the top-left corner.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { cell: uvec2(width, height), margin: 0, spacing: 0, names: &[] }
    }

    /// Sets the pixels above and to the left of the first cell.
    pub const fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Sets the pixels between cells.
    pub const fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    /// Names the first cells, in order, for [`Sheet::frame`](crate::Sheet::frame).
    pub const fn names(self, names: &'a [&'a str]) -> Self {
        Self { names, ..self }
    }

    /// How many cells fit in `size`.
    pub(crate) fn count(&self, size: UVec2) -> u32 {
        self.columns_and_rows(size).map_or(0, UVec2::element_product)
    }

    /// The top-left corner of cell `index`, counting row by row, if that cell fits in `size`.
    pub(crate) fn corner(&self, index: u32, size: UVec2) -> Option<UVec2> {
        let count = self.columns_and_rows(size)?;
        (index / count.x < count.y)
            .then(|| uvec2(index % count.x, index / count.x) * self.stride() + self.margin)
    }

    fn columns_and_rows(&self, size: UVec2) -> Option<UVec2> {
        let spare = size.checked_sub(self.cell.saturating_add(UVec2::splat(self.margin)))?;
        Some(spare.checked_div(self.stride()).filter(|_| self.cell.min_element() > 0)? + 1)
    }

    fn stride(&self) -> UVec2 {
        self.cell.saturating_add(UVec2::splat(self.spacing))
    }
}
