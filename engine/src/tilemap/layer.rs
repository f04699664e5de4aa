use std::fmt;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};

use super::cell_grid::CellGrid;
use super::data::{LayerImage, LayerStyle, ValueNames};
use super::drawing::Pictures;
use super::geometry::Geometry;
use super::palette::Palette;
use super::solids::{ObjectPieces, Piece};
use super::stacks::{Stacked, Stacks};
use super::terrain::Painting;
use super::{MapObject, MapTile, NewObject, Properties, Terrain};
use crate::math::{Color, Rect};

/// One layer of a [`TileMap`](crate::TileMap): tiles, values, objects or an image.
///
/// Draw layers one by one to put sprites between them. Drawn that way, a hidden layer shows too.
///
/// In a [y-sorted](crate::Layer::y_sorted) layer, each tile and object sorts among the sprites by
/// its feet: the bottom of a square cell or an object, or the middle of any other cell. So draw
/// the ground in a plain layer below.
#[derive(Clone)]
pub struct MapLayer {
    pub(super) name: String,
    pub(super) groups: Vec<Arc<str>>,
    pub(super) class: String,
    pub(super) style: LayerStyle,
    pub(super) geometry: Geometry,
    pub(super) map_bounds: Rect,
    /// What is solid in a cell that is all solid, from its top-left corner.
    pub(super) whole_cell: Arc<Piece>,
    // An edited copy of the map shares each of these until it changes that one.
    pub(super) palette: Arc<Palette>,
    /// Numbers in the palette. Any but zero hides the cell's stack.
    pub(super) cells: Arc<CellGrid>,
    pub(super) stacks: Arc<Stacks>,
    pub(super) values: Arc<CellGrid>,
    /// Only an IntGrid has these.
    pub(super) value_names: Option<ValueNames>,
    pub(super) painting: Arc<Painting>,
    pub(super) objects: Arc<Objects>,
    pub(super) image: Option<LayerImage>,
    pub(super) pictures: Pictures,
}

#[derive(Clone, Default)]
pub(super) struct Objects {
    pub all: Vec<MapObject>,
    /// Indices into `all`, from the bottom up.
    pub draw_order: Vec<usize>,
    /// Each object's place in `draw_order`.
    pub ranks: Vec<usize>,
    /// What the last objects of `all` were made from, if the game added them.
    pub added: Vec<NewObject>,
    pub pieces: ObjectPieces,
}

impl MapLayer {
    /// Its name, without those of its groups.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The names of the groups that hold it, from the outermost.
    pub fn groups(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().map(|group| &**group)
    }

    /// Its class, which may be empty. An LDtk layer's is its type: `Tiles`, `AutoLayer`, `IntGrid`
    /// or `Entities`, or `Background` for the level's picture.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Whether drawing its map draws it. At first, that is whether it and all its groups are shown
    /// in the editor.
    pub fn is_visible(&self) -> bool {
        self.style.is_visible
    }

    /// Its offset plus those of its groups. Its tiles and objects already include it.
    pub fn offset(&self) -> Vec2 {
        self.style.offset
    }

    /// Its parallax factor times those of its groups. At 1 it moves with the world, and at 0 it
    /// stays on the screen.
    pub fn parallax(&self) -> Vec2 {
        self.style.parallax
    }

    /// Its opacity times those of its groups, from 0 to 1. A tint's alpha is not part of it.
    pub fn opacity(&self) -> f32 {
        self.style.opacity.clamp(0.0, 1.0)
    }

    /// The colour that multiplies it, times those of its groups.
    pub fn tint(&self) -> Color {
        LayerStyle { opacity: 1.0, ..self.style.clone() }.color()
    }

    /// Its custom properties, including those that it inherits from its groups.
    pub fn properties(&self) -> &Properties {
        &self.style.properties
    }

    /// Its columns and rows. Only LDtk gives layers grids of their own.
    pub fn size(&self) -> UVec2 {
        self.geometry.size
    }

    /// The cell that holds a world position, allowing for the layer's offset and its own grid.
    pub fn cell_at(&self, position: Vec2) -> IVec2 {
        self.geometry.cell_at(position - self.style.offset)
    }

    /// The axis-aligned box around a cell, moved by the layer's offset.
    #[inline]
    pub fn cell_bounds(&self, cell: IVec2) -> Rect {
        self.geometry.cell_bounds(cell).moved(self.style.offset)
    }

    /// Its objects, in the file's order, and then those that were added.
    pub fn objects(&self) -> &[MapObject] {
        &self.objects.all
    }

    /// Its tiles, row by row. Any that LDtk stacked or moved come first, from the bottom up.
    pub fn tiles(&self) -> impl Iterator<Item = MapTile<'_>> {
        let stacked = self.stacks.tiles.iter().filter_map(|tile| self.stacked_tile(tile));
        stacked.chain(self.cells.iter().filter_map(|(cell, number)| self.plain_tile(cell, number)))
    }

    /// The tile in a cell, or the top one of its [`stack`](Self::stack).
    pub fn tile(&self, cell: IVec2) -> Option<MapTile<'_>> {
        self.stack(cell).next_back()
    }

    /// The tiles in a cell, from the bottom up. Only LDtk puts more than one there.
    pub fn stack(&self, cell: IVec2) -> impl DoubleEndedIterator<Item = MapTile<'_>> {
        let stacked = self.stacks.between(cell, cell).iter();
        let stacked = stacked.filter_map(|&at| self.stacked_tile(&self.stacks.tiles[at as usize]));
        stacked.chain(self.plain_tile(cell, self.cells.get(cell)))
    }

    /// The tiles whose cells' boxes overlap `area`, row by row: the top one of each cell.
    pub fn tiles_in(&self, area: Rect) -> impl Iterator<Item = MapTile<'_>> {
        let (first, last) = self.geometry.cells_over(area.moved(-self.style.offset));
        let mut cells = Vec::new();
        self.cells.for_each_in(first, last, |cell, _| cells.push(cell));
        self.stacks.for_each_in(first, last, |tile| cells.push(tile.cell));
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        let tiles = cells.into_iter().filter_map(|cell| self.tile(cell));
        tiles.filter(move |tile| tile.bounds().overlaps(area))
    }

    /// A cell's number in an IntGrid layer, or one that was [set](crate::MapLayerMut::set_value).
    /// It is 0 for an empty cell.
    pub fn value(&self, cell: IVec2) -> u32 {
        self.values.get(cell)
    }

    /// The cells whose [`value`](Self::value) is not 0, row by row.
    pub fn values(&self) -> impl Iterator<Item = (IVec2, u32)> {
        self.values.iter()
    }

    /// The name that LDtk gives a value.
    pub fn value_name(&self, value: u32) -> Option<&str> {
        let named = self.value_names.as_deref()?.iter().find(|(own, _)| *own == value);
        named.map(|(_, name)| name.as_str())
    }

    /// The terrain that a cell was [painted](crate::MapLayerMut::set_terrain) with, here or in Tiled.
    pub fn terrain(&self, cell: IVec2) -> Option<&Terrain> {
        self.painting.get(cell)
    }

    /// Its groups and name, such as `"town/walls"`.
    pub(super) fn path(&self) -> String {
        self.groups().chain([self.name()]).collect::<Vec<_>>().join("/")
    }

    /// Whether `path` is its [`path`](Self::path).
    pub(super) fn is_at(&self, path: &str) -> bool {
        let own =
            self.groups().try_fold(path, |rest, name| rest.strip_prefix(name)?.strip_prefix('/'));
        own == Some(self.name())
    }

    pub(super) fn plain_tile(&self, cell: IVec2, number: u32) -> Option<MapTile<'_>> {
        let tile = &self.palette.get(number)?.tile;
        Some(MapTile { layer: self, tile, cell, shift: Vec2::ZERO, opacity: 1.0 })
    }

    /// `None` if an edit has hidden it.
    pub(super) fn stacked_tile(&self, stacked: &Stacked) -> Option<MapTile<'_>> {
        let &Stacked { cell, number, shift, opacity } = stacked;
        let tile = self.plain_tile(cell, number).filter(|_| self.cells.get(cell) == 0)?;
        Some(MapTile { shift, opacity, ..tile })
    }
}

impl Objects {
    pub fn set_draw_order(&mut self, draw_order: Vec<usize>) {
        self.ranks = vec![0; draw_order.len()];
        for (rank, &index) in draw_order.iter().enumerate() {
            self.ranks[index] = rank;
        }
        self.draw_order = draw_order;
    }

    /// Gives the sprites that objects hand out their layer's colour.
    pub fn set_color(&mut self, color: Color) {
        for art in self.all.iter_mut().filter_map(|object| object.art.as_mut()) {
            art.layer_color = color;
        }
    }
}

impl fmt::Debug for MapLayer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tiles, objects) = (self.tiles().count(), self.objects().len());
        write!(formatter, "MapLayer({:?}, {tiles} tiles, {objects} objects)", self.name)
    }
}
