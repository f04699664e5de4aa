use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{IVec2, Vec2};

use super::batches::Batches;
use super::data::LayerStyle;
use super::geometry::Geometry;
use super::object::MapObject;
use super::placement::Placement;
use super::properties::Properties;
use super::tile::{Flips, PackedTile, Tile};
use crate::draw::{DrawList, Drawable};
use crate::image::Image;
use crate::math::Rect;

/// One layer of a [`TileMap`](crate::TileMap): tiles, objects or an image.
///
/// Draw layers one by one to put sprites between them. Drawn that way, a hidden layer shows too.
///
/// In a [y-sorted](crate::Layer::y_sorted) layer, each tile and object sorts among the sprites by
/// its feet: the bottom of a square cell or an object, or the middle of any other cell. So draw
/// the ground in a plain layer below.
pub struct MapLayer {
    pub(super) name: String,
    pub(super) groups: Vec<Arc<str>>,
    pub(super) class: String,
    pub(super) style: LayerStyle,
    pub(super) geometry: Geometry,
    pub(super) parallax_origin: Vec2,
    pub(super) map_bounds: Rect,
    /// The non-empty cells, sorted by row and then column. `tiles` has every tile that they use.
    pub(super) cells: Vec<(IVec2, PackedTile)>,
    pub(super) tiles: HashMap<u32, Arc<Tile>>,
    pub(super) objects: Vec<MapObject>,
    /// The indices of the visible objects, from the bottom up.
    pub(super) drawn_objects: Vec<usize>,
    /// How far from its cell a tile can show.
    pub(super) overhang: f32,
    pub(super) batches: Batches,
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

    /// Its class, which may be empty.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Whether it and all its groups are shown in Tiled.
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

    /// Its custom properties, including those that it inherits from its groups.
    pub fn properties(&self) -> &Properties {
        &self.style.properties
    }

    /// Its objects, in the file's order.
    pub fn objects(&self) -> &[MapObject] {
        &self.objects
    }

    /// Its tiles, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = MapTile<'_>> {
        self.cells.iter().map(|&cell| self.view(cell))
    }

    /// The tile in a cell, found by binary search.
    pub fn tile(&self, cell: IVec2) -> Option<MapTile<'_>> {
        let index = self.cells.binary_search_by_key(&(cell.y, cell.x), |(at, _)| (at.y, at.x));
        Some(self.view(self.cells[index.ok()?]))
    }

    /// Whether `path`, such as `"town/walls"`, is this layer's groups and name.
    pub(super) fn is_at(&self, path: &str) -> bool {
        let own =
            self.groups().try_fold(path, |rest, name| rest.strip_prefix(name)?.strip_prefix('/'));
        own == Some(self.name())
    }

    fn view(&self, (cell, packed): (IVec2, PackedTile)) -> MapTile<'_> {
        MapTile { layer: self, tile: &self.tiles[&packed.number()], cell, packed }
    }
}

impl Drawable for &MapLayer {
    fn draw_to(self, list: &mut DrawList) {
        let (camera, viewport) = (list.camera, list.viewport);
        // As in Tiled, layers line up when the middle of the view is on the parallax origin.
        let unfollowed = camera.placed(camera.position, camera.position);
        let middle = viewport.map(|viewport| viewport.visible_world(unfollowed).center());
        let travelled = middle.map_or(Vec2::ZERO, |middle| middle - self.parallax_origin);
        let position = camera.position - travelled * (1.0 - self.style.parallax);
        // Along an axis with parallax, snapping to the followed point would make the layer shake.
        let followed =
            Vec2::select(self.style.parallax.cmpeq(Vec2::ONE), camera.followed, position);
        let own_camera = camera.placed(position, followed);
        // Grow the visible area by one real pixel, since snapping can move a tile that far.
        let visible = viewport.map(|viewport| {
            let pixel = 1.0 / (viewport.scale() * camera.zoom);
            list.local_from_world(viewport.visible_world(own_camera).grown(pixel))
        });
        list.swap_camera(own_camera);
        let is_image = self.cells.is_empty() && self.objects.is_empty();
        if list.sorts_each_by_y() && !is_image {
            self.draw_y_sorted(list, visible);
        } else {
            let bounds = self.map_bounds;
            list.group(bounds.min.y, |list| self.batches.draw(list, visible, bounds));
        }
        list.swap_camera(camera);
    }
}

impl fmt::Debug for MapLayer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (tiles, objects) = (self.cells.len(), self.objects.len());
        write!(formatter, "MapLayer({:?}, {tiles} tiles, {objects} objects)", self.name)
    }
}

/// A tile in one cell of a [`MapLayer`].
#[derive(Clone, Copy, Debug)]
pub struct MapTile<'a> {
    layer: &'a MapLayer,
    tile: &'a Tile,
    cell: IVec2,
    packed: PackedTile,
}

impl<'a> MapTile<'a> {
    /// Its column and row.
    pub fn cell(self) -> IVec2 {
        self.cell
    }

    /// The axis-aligned box around its cell, moved by the layer's offset.
    pub fn bounds(self) -> Rect {
        self.layer.geometry.cell_bounds(self.cell).moved(self.layer.style.offset)
    }

    /// The name of its tileset.
    pub fn tileset(self) -> &'a str {
        &self.tile.tileset.name
    }

    /// Its number in its tileset, from 0.
    pub fn id(self) -> u32 {
        self.tile.id
    }

    /// Its class, which older versions of Tiled call its type.
    pub fn class(self) -> &'a str {
        &self.tile.class
    }

    /// The custom properties that its tileset gives it.
    pub fn properties(self) -> &'a Properties {
        &self.tile.properties
    }

    /// Its picture, unflipped.
    pub fn image(self) -> Image {
        self.tile.image
    }

    /// How it is flipped and turned in its cell.
    pub fn flips(self) -> Flips {
        self.packed.flips(self.layer.geometry.is_hexagonal())
    }

    /// Its collision shapes in world units, flipped and turned as it is.
    pub fn colliders(self) -> impl Iterator<Item = MapObject> + use<'a> {
        let is_hexagonal = self.layer.geometry.is_hexagonal();
        let placement = Placement::in_cell(self.tile, self.packed, self.bounds(), is_hexagonal);
        self.tile.colliders_at(placement)
    }
}
