use glam::{UVec2, uvec2};

use super::Assets;
use crate::animation::Sheet;
use crate::animation::sheet::SheetContents;
use crate::error::Error;
use crate::image::Image;

/// How the cells of a tilesheet are laid out, for [`Assets::grid`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Grid<'a> {
    cell: UVec2,
    margin: u32,
    spacing: u32,
    names: &'a [&'a str],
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

    /// Names the first cells, in order, for [`Sheet::frame`].
    pub const fn names(self, names: &'a [&'a str]) -> Self {
        Self { names, ..self }
    }

    pub(super) fn cut(self, assets: &mut Assets, image: Image) -> Result<Sheet, Error> {
        let name = assets.atlas.name(image).to_owned();
        let stride = self.cell.saturating_add(UVec2::splat(self.spacing));
        let room = image.size().as_uvec2().saturating_sub(UVec2::splat(self.margin));
        if self.cell.min_element() == 0 || self.cell.cmpgt(room).any() {
            let cause = format!("no cell of {}x{} fits in it", self.cell.x, self.cell.y);
            return Err(Error::bad_asset(name, cause));
        }
        let count = (room - self.cell) / stride + 1;
        let cells = count.element_product();
        if self.names.len() > cells as usize {
            let cause = format!("{} names were given for {cells} cells", self.names.len());
            return Err(Error::bad_asset(name, cause));
        }
        let frames = (0..cells)
            .map(|index| uvec2(index % count.x, index / count.x) * stride + self.margin)
            .map(|corner| assets.part(image, corner.x, corner.y, self.cell.x, self.cell.y))
            .collect::<Result<Vec<_>, _>>()?;
        let frame_names: Vec<_> = self.names.iter().map(|name| name.to_string()).collect();
        let frames_by_name = frame_names.iter().cloned().zip(frames.iter().copied()).collect();
        let sheet =
            SheetContents { name, frames, frame_names, frames_by_name, ..Default::default() };
        Ok(Sheet::new(sheet))
    }
}
