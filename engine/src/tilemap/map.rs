use foldhash::HashMap;
use glam::{IVec2, UVec2, Vec2};

use super::geometry::Geometry;
use super::layer::MapLayer;
use super::object::MapObject;
use super::properties::Properties;
use crate::draw::{DrawList, Drawable};
use crate::error::Error;
use crate::files::reloadable::Reloadable;
use crate::image::Image;
use crate::math::{Color, Rect};

/// A Tiled map, from [`Assets::map`](crate::Assets::map). One of its pixels is one world unit.
///
/// Drawing it draws its visible layers, with their animation and parallax. Still tiles stay on the
/// GPU. Clones share everything, and follow the file when it is reloaded.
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
pub struct TileMap(pub(super) Reloadable<MapContents>);

#[derive(Debug)]
pub(super) struct MapContents {
    pub name: String,
    pub geometry: Geometry,
    pub bounds: Rect,
    pub picture_bounds: Rect,
    pub background: Option<Color>,
    pub properties: Properties,
    pub layers: Vec<MapLayer>,
    /// For each object id, the index of its layer and its index within that layer.
    pub objects_by_id: HashMap<u32, (usize, usize)>,
    /// The shared images that this map uses, to release when it is freed.
    pub images: Vec<Image>,
}

impl TileMap {
    /// Its columns and rows. An infinite map's tiles can lie outside them.
    pub fn size(&self) -> UVec2 {
        self.0.geometry.size
    }

    /// The width and height of a cell.
    pub fn tile_size(&self) -> Vec2 {
        self.0.geometry.tile_size
    }

    /// The box around its cells, or around the 16 by 16 chunks that hold an infinite map's tiles.
    pub fn bounds(&self) -> Rect {
        self.0.bounds
    }

    /// What Tiled exports as an image: [`bounds`](Self::bounds), grown by its layers' offsets.
    /// Oversized tiles, objects and images can reach outside it.
    ///
    /// Tiled 1.8 shifts an infinite isometric map sideways and can cut tiles off. This does not.
    pub fn picture_bounds(&self) -> Rect {
        self.0.picture_bounds
    }

    /// The axis-aligned box around a cell.
    pub fn cell_bounds(&self, cell: IVec2) -> Rect {
        self.0.geometry.cell_bounds(cell)
    }

    /// The cell whose square, diamond or hexagon holds a world position.
    pub fn cell_at(&self, position: Vec2) -> IVec2 {
        self.0.geometry.cell_at(position)
    }

    /// The colour that Tiled shows behind it. Drawing the map does not paint it.
    pub fn background(&self) -> Option<Color> {
        self.0.background
    }

    /// Its custom properties.
    pub fn properties(&self) -> &Properties {
        &self.0.properties
    }

    /// Its layers from the bottom up. Groups are folded into their members.
    pub fn layers(&self) -> &[MapLayer] {
        &self.0.layers
    }

    /// The lowest layer at a path such as `"town/walls"`, which names all its groups. Failing
    /// that, the lowest layer with this name in any group.
    pub fn layer(&self, name: &str) -> Result<&MapLayer, Error> {
        let layer = self.layers().iter().find(|layer| layer.is_at(name));
        let layer = layer.or_else(|| self.layers().iter().find(|layer| layer.name() == name));
        layer.ok_or_else(|| self.not_found("layer", name))
    }

    /// The objects of every layer, hidden or not.
    pub fn objects(&self) -> impl Iterator<Item = &MapObject> {
        self.layers().iter().flat_map(MapLayer::objects)
    }

    /// The first object with this name.
    pub fn object(&self, name: &str) -> Result<&MapObject, Error> {
        let object = self.objects().find(|object| object.name() == name);
        object.ok_or_else(|| self.not_found("object", name))
    }

    /// The object with this [id](MapObject::id), as in a
    /// [`Property::Object`](crate::Property::Object). No object has the id 0, which means "unset".
    pub fn object_by_id(&self, id: u32) -> Result<&MapObject, Error> {
        let MapContents { name, layers, objects_by_id, .. } = &*self.0;
        let object = objects_by_id.get(&id).map(|&(layer, index)| &layers[layer].objects[index]);
        object.ok_or_else(|| Error::bad_asset(name, format!("it has no object with the id {id}")))
    }

    pub(crate) fn id(&self) -> u64 {
        self.0.id()
    }

    pub(crate) fn images(&self) -> &[Image] {
        &self.0.images
    }

    fn not_found(&self, kind: &str, name: &str) -> Error {
        Error::bad_asset(&self.0.name, format!("it has no {kind} named {name:?}"))
    }
}

/// Maps are equal when they are handles to the same loaded file.
impl PartialEq for TileMap {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Drawable for &TileMap {
    fn draw_to(self, list: &mut DrawList) {
        self.layers().iter().filter(|layer| layer.is_visible()).for_each(|layer| list.draw(layer));
    }
}
