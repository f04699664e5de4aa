//! Turns a map's plain data into layers that are ready to draw and to query.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::{IVec2, UVec2, Vec2, vec2};

use super::cell_grid::{CellGrid, MAX_COORDINATE, chunk_of};
use super::data::{FreeTile, LayerContent, LayerData, LayerStyle, MapData, Place};
use super::edit::FIRST_ADDED_ID;
use super::geometry::Geometry;
use super::layer::Objects;
use super::map::MapContents;
use super::palette::{Entry, Palette};
use super::placement::{Placement, nudge_off_half_pixel};
use super::solids::Piece;
use super::stacks::{Stacked, Stacks};
use super::terrain::Painting;
use super::{MapLayer, TileMap, Tileset};
use crate::files::reloadable::Reloadable;
use crate::image::Image;
use crate::math::Rect;

impl MapData {
    /// With no `size`, it is infinite.
    pub(super) fn blank(size: Option<UVec2>, tile_size: Vec2) -> Self {
        let is_valid = tile_size.is_finite() && tile_size.min_element() > 0.0;
        assert!(is_valid, "a map's tile size must be positive and finite, and is {tile_size}");
        let cells = size.unwrap_or_default().min(UVec2::splat(MAX_COORDINATE));
        Self {
            file: "the map".to_owned(),
            place: Place::default(),
            geometry: Geometry::orthogonal(cells, tile_size, Vec2::ZERO),
            area: None,
            is_infinite: size.is_none(),
            background: None,
            properties: Default::default(),
            tilesets: Vec::new(),
            layers: Vec::new(),
        }
    }
}

impl TileMap {
    /// `images` are released when the map is freed. With `previous`, this reloads that map.
    pub(crate) fn build(data: MapData, images: Vec<Image>, previous: Option<&Self>) -> Self {
        let MapData { file, place, geometry, is_infinite, background, tilesets, .. } = data;
        let layers = data.layers.into_iter().map(|layer| MapLayer::build(layer, &tilesets));
        let layers: Vec<_> = layers.collect();
        let bounds = data.area.unwrap_or(geometry.block_bounds(IVec2::ZERO, geometry.size));
        let mut contents = MapContents {
            version: previous.map_or(0, |map| map.source.version + 1),
            file,
            place,
            geometry,
            is_infinite,
            bounds,
            picture_bounds: bounds,
            background,
            properties: Arc::new(data.properties),
            tilesets,
            objects_by_id: Arc::new(objects_by_id(&layers)),
            next_id: FIRST_ADDED_ID,
            layers,
            images,
        };
        if data.area.is_none() {
            contents.fit_bounds();
        }
        for layer in &mut contents.layers {
            layer.map_bounds = contents.picture_bounds;
        }
        for layer in previous.map_or(&[][..], |map| &map.source.layers) {
            layer.discard_pictures();
        }
        let source = Reloadable::next_version(previous.map(|map| &map.source), contents);
        Self { source, edited: None }
    }
}

impl MapContents {
    /// Fits an infinite map's bounds to its chunks, and any map's picture to its layers.
    pub(super) fn fit_bounds(&mut self) {
        let grids = self.layers.iter().flat_map(|layer| [&layer.cells, &layer.values]);
        let extents = grids.filter_map(|grid| grid.extent).filter(|_| self.is_infinite);
        if let Some((first, last)) = extents.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))) {
            self.bounds = self.geometry.block_bounds(first, (last - first + 1).as_uvec2());
        }
        let moved = self.layers.iter().map(|layer| self.bounds.moved(layer.offset()));
        let Rect { min, max } = moved.fold(self.bounds, Rect::union);
        self.picture_bounds = Rect { min: min.floor(), max: max.ceil() };
    }
}

impl MapLayer {
    pub(super) fn blank(name: String, geometry: Geometry, style: LayerStyle) -> Self {
        Self {
            name,
            groups: Vec::new(),
            class: String::new(),
            style,
            geometry,
            map_bounds: Rect::default(),
            whole_cell: Arc::new(Piece::closed(geometry.cell_outline(), false)),
            palette: Arc::default(),
            cells: Arc::default(),
            stacks: Arc::default(),
            values: Arc::default(),
            value_names: None,
            painting: Arc::default(),
            objects: Arc::default(),
            image: None,
            pictures: Default::default(),
        }
    }

    fn build(data: LayerData, tilesets: &[Tileset]) -> Self {
        let LayerData { name, class, groups, geometry, style, content, values } = data;
        let mut layer = Self { class, groups, ..Self::blank(name, geometry, style) };
        let (mut palette, mut grid) = (Palette::default(), CellGrid::default());
        match content {
            LayerContent::Empty => {}
            LayerContent::Tiles { cells, tiles } => {
                let numbers: Vec<_> = tiles.iter().map(|it| palette.add(it, geometry)).collect();
                for (cell, index) in cells {
                    grid.set(cell, numbers[index as usize]);
                }
            }
            LayerContent::FreeTiles(tiles) => {
                let stacked =
                    tiles.iter().map(|tile| place(tile, geometry, &mut palette)).collect();
                layer.stacks = Arc::new(stack(stacked, geometry, &palette, &mut grid));
            }
            LayerContent::Objects { objects, draw_order } => {
                let mut objects = Objects { all: objects, ..Objects::default() };
                objects.set_draw_order(draw_order);
                objects.set_color(layer.style.color());
                layer.objects = Arc::new(objects);
            }
            LayerContent::Image(mut image) => {
                image.sprite.position = nudge_off_half_pixel(image.sprite.position);
                image.sprite = image.sprite.blend(layer.style.blend);
                layer.image = Some(image);
            }
        }
        if let Some(values) = values {
            let (mut grid, width) = (CellGrid::default(), geometry.size.x.max(1));
            for (index, value) in (0..).zip(values.cells).filter(|&(_, value)| value != 0) {
                grid.set(UVec2::new(index % width, index / width).as_ivec2(), value);
            }
            (layer.values, layer.value_names) = (Arc::new(grid), Some(values.names));
        }
        layer.painting = Arc::new(Painting::read(&grid, &palette, tilesets));
        (layer.palette, layer.cells) = (Arc::new(palette), Arc::new(grid));
        layer.note_palette();
        layer
    }
}

/// Gives a tile the cell that is nearest to where it is.
fn place(free: &FreeTile, geometry: Geometry, palette: &mut Palette) -> Stacked {
    let last = geometry.size.max(UVec2::ONE).as_ivec2() - 1;
    let cell = (free.corner / geometry.tile_size).round().as_ivec2().clamp(IVec2::ZERO, last);
    // A tile in a cell stands on its bottom edge.
    let standing = vec2(0.0, geometry.tile_size.y - free.tile.image().size().y);
    let shift = free.corner - cell.as_vec2() * geometry.tile_size - standing;
    Stacked { cell, number: palette.add(&free.tile, geometry), shift, opacity: free.opacity }
}

/// If no tile leaves its cell, their order across cells does not matter. Then those that are alone,
/// opaque and in place go in `grid`, and the others are grouped by chunk, so that they are culled well.
fn stack(
    mut tiles: Vec<Stacked>,
    geometry: Geometry,
    palette: &Palette,
    grid: &mut CellGrid,
) -> Stacks {
    let cell = Rect::from_corner(Vec2::ZERO, geometry.tile_size);
    let is_in_cell = |it: &Stacked| {
        let placed = |entry: &Entry| Placement::in_cell(&entry.tile, cell.moved(it.shift)).bounds();
        it.shift == Vec2::ZERO
            || palette.get(it.number).is_some_and(|it| cell.union(placed(it)) == cell)
    };
    if palette.overhang == Vec2::ZERO && tiles.iter().all(is_in_cell) {
        let (mut seen, mut shared) = (HashSet::default(), HashSet::default());
        for tile in &tiles {
            if !seen.insert(tile.cell) || tile.opacity != 1.0 || tile.shift != Vec2::ZERO {
                shared.insert(tile.cell);
            }
        }
        for tile in tiles.extract_if(.., |tile| !shared.contains(&tile.cell)) {
            grid.set(tile.cell, tile.number);
        }
        tiles.sort_by_key(|tile| (chunk_of(tile.cell).y, chunk_of(tile.cell).x));
    }
    Stacks::new(tiles)
}

/// Indexes the objects by id. An id of 0 means that the file gave the object none.
fn objects_by_id(layers: &[MapLayer]) -> HashMap<u32, (usize, usize)> {
    let mut places = HashMap::default();
    for (layer_index, layer) in layers.iter().enumerate() {
        for (index, object) in layer.objects().iter().enumerate().filter(|it| it.1.id() != 0) {
            places.entry(object.id()).or_insert((layer_index, index));
        }
    }
    places
}
