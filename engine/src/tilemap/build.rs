//! Turns a map's plain data into layers that are ready to draw and to query.

use std::sync::Arc;

use foldhash::HashMap;
use glam::{IVec2, UVec2, Vec2};

use super::batches::Batches;
use super::data::{LayerContent, LayerData, LayerStyle, MapData};
use super::geometry::{Geometry, Orientation};
use super::map::MapContents;
use super::placement::{Placement, nudge_off_half_pixel};
use super::tile::{PackedTile, Tile};
use super::y_sorted::overhang;
use super::{MapLayer, TileMap};
use crate::draw::Sprite;
use crate::files::reloadable::Reloadable;
use crate::image::Image;
use crate::math::Rect;

impl TileMap {
    /// `images` are released when the map is freed. With `previous`, this reloads that map.
    pub(crate) fn build(data: MapData, images: Vec<Image>, previous: Option<&Self>) -> Self {
        let MapData { name, geometry, background, parallax_origin, properties, .. } = data;
        let layers =
            data.layers.into_iter().map(|layer| build_layer(layer, geometry, parallax_origin));
        let mut layers: Vec<_> = layers.collect();
        let filled = if data.is_infinite { filled_chunks(&layers) } else { None };
        let (first, count) = filled.unwrap_or((IVec2::ZERO, geometry.size));
        let bounds = geometry.block_bounds(first, count);
        let moved = layers.iter().map(|layer| bounds.moved(layer.offset()));
        let Rect { min, max } = moved.fold(bounds, Rect::union);
        let picture_bounds = Rect { min: min.floor(), max: max.ceil() };
        for layer in &mut layers {
            layer.map_bounds = picture_bounds;
        }
        let contents = MapContents {
            name,
            geometry,
            bounds,
            picture_bounds,
            background,
            properties,
            objects_by_id: objects_by_id(&layers),
            layers,
            images,
        };
        for layer in previous.map_or(&[][..], Self::layers) {
            layer.batches.discard();
        }
        Self(Reloadable::next_version(previous.map(|map| &map.0), contents))
    }
}

fn build_layer(data: LayerData, geometry: Geometry, parallax_origin: Vec2) -> MapLayer {
    let LayerData { name, class, groups, style, content } = data;
    let batches = batch_sprites(&content, &style, geometry);
    let (cells, tiles, objects, drawn_objects) = match content {
        LayerContent::Tiles { cells, tiles } => (cells, tiles, Vec::new(), Vec::new()),
        LayerContent::Objects { objects, mut draw_order } => {
            draw_order.retain(|&index| objects[index].is_visible());
            (Vec::new(), HashMap::default(), objects, draw_order)
        }
        LayerContent::Image { .. } | LayerContent::Empty => Default::default(),
    };
    MapLayer {
        name,
        groups,
        class,
        style,
        geometry,
        parallax_origin,
        map_bounds: Rect::default(),
        overhang: overhang(tiles.values().map(|tile| &**tile), geometry.tile_size),
        cells,
        tiles,
        objects,
        drawn_objects,
        batches,
    }
}

fn batch_sprites(content: &LayerContent, style: &LayerStyle, geometry: Geometry) -> Batches {
    match content {
        LayerContent::Empty => Batches::default(),
        LayerContent::Tiles { cells, tiles } => batch_tiles(cells.clone(), tiles, style, geometry),
        LayerContent::Objects { objects, draw_order } => {
            let visible =
                draw_order.iter().map(|&index| &objects[index]).filter(|it| it.is_visible());
            let tiles = visible.filter_map(|object| object.tile.as_ref());
            Batches::new(tiles.map(|(tile, _, sprite)| (*sprite, tile.clip.as_ref())))
        }
        LayerContent::Image { image, repeats } => {
            let sprite = Sprite::new(*image, nudge_off_half_pixel(style.offset));
            Batches::repeating(style.apply(sprite.pivot(0.0, 0.0)), *repeats)
        }
    }
}

fn batch_tiles(
    mut cells: Vec<(IVec2, PackedTile)>,
    tiles: &HashMap<u32, Arc<Tile>>,
    style: &LayerStyle,
    geometry: Geometry,
) -> Batches {
    let tile = |packed: PackedTile| &tiles[&packed.number()];
    let stays_in_its_cell = |&(_, packed): &(_, PackedTile)| {
        let Tile { tileset, image, .. } = &**tile(packed);
        let size = if tileset.fills_cell { geometry.tile_size } else { image.size() };
        let room = if packed.has(PackedTile::FLIP_DIAGONAL) {
            Vec2::splat(geometry.tile_size.min_element())
        } else {
            geometry.tile_size
        };
        tileset.offset == Vec2::ZERO && size.cmple(room).all()
    };
    if matches!(geometry.orientation, Orientation::Orthogonal { .. })
        && cells.iter().all(stays_in_its_cell)
    {
        // No tiles overlap, so all the still ones can go first, in a single retained batch.
        cells.sort_by_key(|&(_, packed)| tile(packed).clip.is_some());
    } else {
        cells.sort_by_key(|&(cell, _)| geometry.drawing_order(cell));
    }
    Batches::new(cells.into_iter().map(|(cell, packed)| {
        let (tile, bounds) = (tile(packed), geometry.cell_bounds(cell).moved(style.offset));
        let placement = Placement::in_cell(tile, packed, bounds, geometry.is_hexagonal());
        (style.apply(placement.sprite(tile)), tile.clip.as_ref())
    }))
}

/// Indexes the objects by id. An id of 0 means that the file gave the object none.
fn objects_by_id(layers: &[MapLayer]) -> HashMap<u32, (usize, usize)> {
    let mut places = HashMap::default();
    for (layer_index, layer) in layers.iter().enumerate() {
        for (index, object) in
            layer.objects.iter().enumerate().filter(|(_, object)| object.id() != 0)
        {
            places.entry(object.id()).or_insert((layer_index, index));
        }
    }
    places
}

/// The first cell and the size of the smallest block of 16 by 16 chunks that holds every tile.
fn filled_chunks(layers: &[MapLayer]) -> Option<(IVec2, UVec2)> {
    const CHUNK: IVec2 = IVec2::splat(16);
    let chunks =
        layers.iter().flat_map(|layer| &layer.cells).map(|(cell, _)| cell.div_euclid(CHUNK));
    let (min, max) = (chunks.clone().reduce(IVec2::min)?, chunks.reduce(IVec2::max)?);
    Some((min * CHUNK, ((max - min + 1) * CHUNK).as_uvec2()))
}
