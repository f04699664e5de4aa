//! A map's tilesets, whose tiles are cut from their images as the map asks for them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
use glam::{Vec2, uvec2, vec2};

use super::object::object_data;
use super::schema;
use super::sources::Sources;
use crate::animation::Clip;
use crate::files::paths::canonical_path;
use crate::formats::StoreImage;
use crate::formats::map_budget::TILE_BYTES;
use crate::image::{Grid, Image};
use crate::tilemap::terrain::TerrainSet;
use crate::tilemap::tile::{TileDef, TileDetails, TilesetInfo};
use crate::tilemap::{self, MapObject};

pub(super) type SharedTileset = Rc<RefCell<Tileset>>;

pub(super) struct Tileset {
    /// The file that defines the tileset. For an embedded tileset, that is the map.
    path: PathBuf,
    info: Arc<TilesetInfo>,
    sheet: Option<(Image, Grid<'static>)>,
    /// For a tileset that is a collection of images, each tile's image by id.
    collection: HashMap<u32, Image>,
    details: BTreeMap<u32, schema::Tile>,
    tiles: HashMap<u32, Arc<TileDef>>,
    terrain_sets: Vec<TerrainSet>,
    finished: Option<tilemap::Tileset>,
}

impl Tileset {
    /// `entry` is either an embedded tileset or a link to a tileset file.
    pub fn load(
        referrer: &Path,
        entry: schema::Tileset,
        sources: &mut Sources<'_>,
    ) -> Result<SharedTileset, String> {
        let Some(link) = &entry.source else {
            let name = entry.name.clone();
            return Self::new(referrer, entry, sources)
                .map(|tileset| Rc::new(tileset.into()))
                .map_err(|cause| format!("tileset {name:?}: {cause}"));
        };
        if link.starts_with(":/") || link.starts_with("qrc:") {
            let name = referrer.display();
            log::warn!("{name}: the tileset {link:?} is built into Tiled, and is left out");
            return Self::load(referrer, schema::Tileset::default(), sources);
        }
        let path = sources.files.locate(referrer, link)?;
        let key = canonical_path(&path);
        if !sources.tilesets.contains_key(&key) {
            let tileset = sources
                .with_file(&path, "tileset", |sources, file| Self::new(&path, file, sources))?;
            sources.tilesets.insert(key.clone(), Rc::new(tileset.into()));
        }
        Ok(Rc::clone(&sources.tilesets[&key]))
    }

    fn new(
        path: &Path,
        mut file: schema::Tileset,
        sources: &mut Sources<'_>,
    ) -> Result<Self, String> {
        let details = file.take_tiles()?;
        let (width, height) = (file.tilewidth, file.tileheight);
        let mut sheet = None;
        if let Some(link) = file.image.filter(|link| !link.is_empty()) {
            if width == 0 || height == 0 {
                return Err(format!("its tiles are {width}x{height} pixels"));
            }
            let image = sources.image(path, &link, file.transparentcolor.as_deref())?;
            sheet =
                Some((image, Grid::new(width, height).margin(file.margin).spacing(file.spacing)));
        }
        let mut collection = HashMap::default();
        for tile in details.values() {
            if let Some(link) = tile.image.as_ref().filter(|link| !link.is_empty()) {
                let image = sources.image(path, link, tile.transparentcolor.as_deref())?;
                let size = uvec2(tile.width, tile.height);
                let part = match size.min_element() {
                    0 => Ok(image),
                    _ => sources.images.part(image, uvec2(tile.x, tile.y), size),
                };
                collection
                    .insert(tile.id, part.map_err(|cause| format!("tile {}: {cause}", tile.id))?);
            }
        }
        let info = TilesetInfo {
            name: file.name,
            offset: vec2(file.tileoffset.x, file.tileoffset.y),
            alignment: alignment(file.objectalignment.as_deref().unwrap_or("unspecified"))?,
            fills_cell: file.tilerendersize.as_deref() == Some("grid"),
            keeps_aspect: file.fillmode.as_deref() == Some("preserve-aspect-fit"),
        };
        let (path, info) = (path.to_owned(), Arc::new(info));
        let sets = file.wangsets.into_iter().map(|set| set.read(&details, file.transformations));
        let (terrain_sets, tiles) = (sets.collect(), HashMap::default());
        Ok(Self { path, info, sheet, collection, details, tiles, terrain_sets, finished: None })
    }

    /// Cuts the tiles that no cell uses, so that a game can place them. One of those that is
    /// broken is left out, with a warning.
    pub fn finish(&mut self, sources: &mut Sources<'_>) -> tilemap::Tileset {
        if let Some(finished) = &self.finished {
            return finished.clone();
        }
        let count = self.sheet.map_or(0, |(image, grid)| grid.count(image.size().as_uvec2()));
        let count = if sources.budget.take_spare_tiles(count.into()) { count } else { 0 };
        let ids: Vec<u32> = (0..count).chain(self.collection.keys().copied()).collect();
        let errors: Vec<_> = ids.into_iter().filter_map(|id| self.cut(id, sources).err()).collect();
        if let Some(first) = errors.first() {
            log::warn!("{} unused tiles are left out: {first}", errors.len());
        }
        let (tiles, sets) = (mem::take(&mut self.tiles), mem::take(&mut self.terrain_sets));
        self.finished
            .insert(tilemap::Tileset::from_parts(Arc::clone(&self.info), tiles, sets))
            .clone()
    }

    /// `None` if there is no such tile, as after the artist has shrunk the image.
    pub fn tile(
        &mut self,
        id: u32,
        sources: &mut Sources<'_>,
    ) -> Result<Option<Arc<TileDef>>, String> {
        if !self.tiles.contains_key(&id) {
            sources.budget.spend(TILE_BYTES)?;
        }
        self.cut(id, sources)
    }

    fn cut(&mut self, id: u32, sources: &mut Sources<'_>) -> Result<Option<Arc<TileDef>>, String> {
        if let Some(tile) = self.tiles.get(&id) {
            return Ok(Some(Arc::clone(tile)));
        }
        let Some(image) = self.image(id, sources.images)? else { return Ok(None) };
        let mut tile = TileDef::plain(&self.info, id, image);
        if let Some(file) = self.details.remove(&id) {
            sources.budget.spend(TILE_BYTES * file.animation.len())?;
            let details = self.read_details(id, file, sources);
            let wrong = |cause| format!("{}: tile {id}: {cause}", self.path.display());
            tile.details = Some(Box::new(details.map_err(wrong)?));
        }
        Ok(Some(Arc::clone(self.tiles.entry(id).or_insert(Arc::new(tile)))))
    }

    fn read_details(
        &self,
        id: u32,
        details: schema::Tile,
        sources: &mut Sources<'_>,
    ) -> Result<TileDetails, String> {
        let (file, mut frames) = (self.path.display(), Vec::new());
        // As in Tiled, an animation stops for good at a frame whose duration is zero.
        let stop = details.animation.iter().position(|frame| frame.duration == 0);
        let played = details.animation.into_iter().take(stop.map_or(usize::MAX, |at| at + 1));
        for schema::Frame { tileid, duration } in played {
            match self.image(tileid, sources.images)? {
                Some(image) => frames.push((image, Duration::from_millis(duration.into()))),
                None => log::warn!("{file}: tile {id} plays tile {tileid}, which is missing"),
            }
        }
        let clip = (!frames.is_empty()).then(|| Clip::new(frames));
        let mut colliders = Vec::new();
        for mut object in details.objectgroup.unwrap_or_default().objects {
            let mut properties = sources.properties(&self.path, &object.properties)?;
            if let Some(link) = &object.template {
                let path = sources.files.locate(&self.path, link)?;
                sources.with_file(&path, "template", |sources, file: schema::Template| {
                    object.inherit(&file.object);
                    properties.inherit(&sources.properties(&path, &file.object.properties)?);
                    Ok(())
                })?;
            }
            let mut data = object_data(object, properties);
            sources.add_defaults(&mut data.properties, &data.class)?;
            let collider = MapObject::new(data, |point| point);
            sources.budget.spend(collider.bytes())?;
            colliders.push(collider);
        }
        let own_properties = sources.properties(&self.path, &details.properties)?;
        let mut properties = own_properties.clone();
        sources.add_defaults(&mut properties, &details.class)?;
        sources.budget.spend(properties.bytes())?;
        Ok(TileDetails {
            clip: if stop.is_some() { clip.map(Clip::once) } else { clip },
            class: details.class,
            properties,
            own_properties,
            colliders,
            ..TileDetails::default()
        })
    }

    fn image(&self, id: u32, images: &mut dyn StoreImage) -> Result<Option<Image>, String> {
        let Some((image, grid)) = self.sheet else {
            return Ok(self.collection.get(&id).copied());
        };
        // As in Tiled, the image decides how many tiles there are, whatever the file says.
        let corner = grid.corner(id, image.size().as_uvec2());
        corner.map(|corner| images.part(image, corner, grid.cell)).transpose()
    }
}

fn alignment(name: &str) -> Result<Option<Vec2>, String> {
    let rows = [
        ["topleft", "top", "topright"],
        ["left", "center", "right"],
        ["bottomleft", "bottom", "bottomright"],
    ];
    match rows.as_flattened().iter().position(|known| *known == name) {
        Some(index) => Ok(Some(vec2((index % 3) as f32, (index / 3) as f32) / 2.0)),
        None if name == "unspecified" => Ok(None),
        None => Err(format!("the object alignment {name:?} is not supported")),
    }
}
