use std::ops::Index;
use std::sync::Arc;

use foldhash::HashMap;
use glam::{IVec2, UVec2, Vec2};

use super::data::{MapData, Place};
use super::edit::Edited;
use super::geometry::Geometry;
use super::{MapLayer, MapObject, Properties, Terrain, Tileset};
use crate::draw::{DrawList, Drawable};
use crate::error::Error;
use crate::files::reloadable::Reloadable;
use crate::image::Image;
use crate::math::{Color, Rect};

/// A Tiled map or an LDtk level, from [`Assets::map`](crate::Assets::map), or one made in code.
/// One of its pixels is one world unit.
///
/// Drawing it draws its visible layers, with their animation and parallax. Still tiles stay on the
/// GPU. A clone is cheap, and [edits](Self::layer_mut) change only the clone that they are made on.
/// Every clone follows the file when it is reloaded, and keeps its edits.
///
/// ```no_run
/// # use sprightly::prelude::*;
/// App::new("Cave").logical_size(320, 180).run(|assets| {
///     let map = assets.map("cave.tmx")?;
///     let start = map.object("start")?.position();
///     Ok(move |frame: &mut Frame| {
///         frame.set_camera(Camera::centered_on(start));
///         frame.draw(&map);
///     })
/// })?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct TileMap {
    pub(super) source: Reloadable<MapContents>,
    pub(super) edited: Option<Arc<Edited>>,
}

#[derive(Clone, Debug)]
pub(super) struct MapContents {
    /// How often its file has been reloaded.
    pub version: u64,
    pub file: String,
    pub place: Place,
    pub geometry: Geometry,
    pub is_infinite: bool,
    pub bounds: Rect,
    pub picture_bounds: Rect,
    pub background: Option<Color>,
    pub properties: Arc<Properties>,
    pub tilesets: Vec<Tileset>,
    pub layers: Vec<MapLayer>,
    /// For each object id, the index of its layer and its index within that layer.
    pub objects_by_id: Arc<HashMap<u32, (usize, usize)>>,
    /// The id for the next object that is added.
    pub next_id: u32,
    /// The shared images that this map uses, to release when it is freed.
    pub images: Vec<Image>,
}

impl TileMap {
    /// A map of square cells, with no layers. `size` is its columns and rows, up to 2<sup>24</sup>.
    ///
    /// # Panics
    ///
    /// If `tile_size` is not positive and finite.
    pub fn new(size: UVec2, tile_size: Vec2) -> Self {
        Self::build(MapData::blank(Some(size), tile_size), Vec::new(), None)
    }

    /// Like [`new`](Self::new), but it takes cells up to 2<sup>24</sup> from the origin in any
    /// direction, and its bounds grow to hold them.
    pub fn infinite(tile_size: Vec2) -> Self {
        Self::build(MapData::blank(None, tile_size), Vec::new(), None)
    }

    /// An LDtk level's identifier, or the name of a Tiled map's file without its extension.
    pub fn name(&self) -> &str {
        &self.contents().place.name
    }

    /// The name of its world, in an LDtk project that has several. Otherwise it is empty.
    pub fn world_name(&self) -> &str {
        &self.contents().place.world
    }

    /// How far above (positive) or below the other levels of its world LDtk puts it.
    pub fn depth(&self) -> i32 {
        self.contents().place.depth
    }

    /// Its columns and rows. An infinite map's tiles can lie outside them.
    pub fn size(&self) -> UVec2 {
        self.contents().geometry.size
    }

    /// The width and height of a cell. An LDtk level has those of its lowest layer with tiles.
    pub fn tile_size(&self) -> Vec2 {
        self.contents().geometry.tile_size
    }

    /// The box around its cells, or around the 16 by 16 chunks that hold an infinite map's tiles.
    /// A map of a [`MapWorld`](crate::MapWorld) lies where that world places it.
    pub fn bounds(&self) -> Rect {
        self.contents().bounds
    }

    /// What its editor exports as an image. For Tiled that is [`bounds`](Self::bounds), grown by
    /// its layers' offsets. Oversized tiles, objects and images can reach outside it.
    ///
    /// Tiled 1.8 shifts an infinite isometric map sideways and can cut tiles off. This does not.
    pub fn picture_bounds(&self) -> Rect {
        self.contents().picture_bounds
    }

    /// The axis-aligned box around a cell.
    pub fn cell_bounds(&self, cell: IVec2) -> Rect {
        self.contents().geometry.cell_bounds(cell)
    }

    /// The cell whose square, diamond or hexagon holds a world position.
    pub fn cell_at(&self, position: Vec2) -> IVec2 {
        self.contents().geometry.cell_at(position)
    }

    /// The colour that its editor shows behind it. Drawing the map does not paint it.
    pub fn background(&self) -> Option<Color> {
        self.contents().background
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.contents().properties
    }

    /// Its layers from the bottom up. Groups are folded into their members.
    pub fn layers(&self) -> &[MapLayer] {
        &self.contents().layers
    }

    /// The lowest layer at a path such as `"town/walls"`, which names all its groups. Failing
    /// that, the lowest layer with this name in any group. `map["walls"]` panics instead of failing.
    pub fn layer(&self, name: &str) -> Result<&MapLayer, Error> {
        Ok(&self.layers()[self.contents().layer_index(name)?])
    }

    /// The objects of every layer, hidden or not.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers().iter().flat_map(MapLayer::objects)
    }

    /// The first object with this name.
    pub fn object(&self, name: &str) -> Result<&MapObject, Error> {
        let object = self.objects().find(|object| object.name() == name);
        object.ok_or_else(|| self.contents().not_found("object", name))
    }

    /// The object with this [id](MapObject::id), as in a
    /// [`Property::Object`](crate::Property::Object). No object has the id 0, which means "unset".
    pub fn object_by_id(&self, id: u32) -> Result<&MapObject, Error> {
        let (layer, index) = self.contents().object_place(id)?;
        Ok(&self.layers()[layer].objects()[index])
    }

    /// The tilesets that its file names, and then those that were [added](Self::add_tileset).
    pub fn tilesets(&self) -> &[Tileset] {
        &self.contents().tilesets
    }

    /// The first of its tilesets with this name.
    pub fn tileset(&self, name: &str) -> Result<&Tileset, Error> {
        let tileset = self.tilesets().iter().find(|tileset| tileset.name() == name);
        tileset.ok_or_else(|| self.contents().not_found("tileset", name))
    }

    /// The [terrain](Tileset::terrain) with this name, from the first tileset that has it.
    pub fn terrain(&self, name: &str) -> Result<Terrain, Error> {
        let terrain = self.tilesets().iter().find_map(|tileset| tileset.terrain(name).ok());
        terrain.ok_or_else(|| self.contents().not_found("terrain", name))
    }

    pub(crate) fn id(&self) -> u64 {
        self.source.id()
    }

    pub(crate) fn images(&self) -> &[Image] {
        &self.source.images
    }
}

impl MapContents {
    pub fn layer_index(&self, name: &str) -> Result<usize, Error> {
        let index = self.layers.iter().position(|layer| layer.is_at(name));
        let index = index.or_else(|| self.layers.iter().position(|layer| layer.name() == name));
        index.ok_or_else(|| self.not_found("layer", name))
    }

    pub fn object_place(&self, id: u32) -> Result<(usize, usize), Error> {
        let place = self.objects_by_id.get(&id).copied();
        place.ok_or_else(|| self.error(format!("it has no object with the id {id}")))
    }

    pub fn not_found(&self, kind: &str, name: &str) -> Error {
        self.error(format!("it has no {kind} named {name:?}"))
    }

    pub fn error(&self, cause: String) -> Error {
        Error::bad_asset(&self.file, cause)
    }
}

/// Maps are equal when they are handles to the same loaded file, and neither has been edited since
/// one was cloned from the other.
impl PartialEq for TileMap {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.contents(), other.contents())
    }
}

impl Index<&str> for TileMap {
    type Output = MapLayer;

    /// # Panics
    ///
    /// If there is no such [layer](TileMap::layer).
    #[track_caller]
    fn index(&self, name: &str) -> &MapLayer {
        match self.layer(name) {
            Ok(layer) => layer,
            Err(error) => panic!("{error}"),
        }
    }
}

impl Drawable for &TileMap {
    fn draw_to(self, list: &mut DrawList) {
        self.layers().iter().filter(|layer| layer.is_visible()).for_each(|layer| list.draw(layer));
    }
}
