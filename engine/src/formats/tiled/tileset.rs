//! A map's tilesets, whose tiles are cut from their images as the map asks for them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use glam::{Vec2, uvec2, vec2};

use super::budget::Budget;
use super::object::object_data;
use super::properties::{add_properties, parse_color, read_properties};
use super::schema;
use crate::animation::Clip;
use crate::files::paths::{canonical_path, resolve};
use crate::formats::linked_image::read_linked_image;
use crate::formats::{ReadFile, StoreImage};
use crate::image::{Grid, Image};
use crate::math::Color;
use crate::tilemap::tile::{Tile, TilesetInfo};
use crate::tilemap::{MapObject, Properties};

/// The budget's charge for a tile or an animation frame: roughly its memory, atlas slot included.
const TILE_BYTES: usize = 512;
/// The budget's charge for opening a file.
const FILE_BYTES: usize = 4096;

/// Where one map's files come from, and where its images go.
pub(super) struct Sources<'a> {
    files: &'a mut dyn ReadFile,
    images: &'a mut dyn StoreImage,
    pub budget: Budget,
    /// By referring file, link and colour key, so that an image that many tiles name is read once.
    images_by_link: HashMap<(PathBuf, String, Option<Color>), Image>,
    /// The images that have been charged to the budget.
    counted: HashSet<Image>,
    /// By file, since each of a map's templates names its tileset again.
    tilesets: HashMap<PathBuf, SharedTileset>,
}

impl<'a> Sources<'a> {
    pub fn new(files: &'a mut dyn ReadFile, images: &'a mut dyn StoreImage) -> Self {
        let (budget, images_by_link, counted, tilesets) = Default::default();
        Self { files, images, budget, images_by_link, counted, tilesets }
    }

    /// `key` is the colour to make transparent.
    pub fn image(
        &mut self,
        referrer: &Path,
        link: &str,
        key: Option<&str>,
    ) -> Result<Image, String> {
        let key = key.map(parse_color).transpose()?;
        let name = (referrer.to_owned(), link.to_owned(), key);
        if let Some(&image) = self.images_by_link.get(&name) {
            return Ok(image);
        }
        let (path, bytes) = read_linked_image(self.files, referrer, link)?;
        let image = self.images.add(&path, &bytes, key).map_err(|cause| cause.to_string())?;
        self.images_by_link.insert(name, image);
        if self.counted.insert(image) {
            self.budget.spend(FILE_BYTES)?;
            self.budget.spend_on_image(image)?;
        } else {
            self.budget.spend(FILE_BYTES + bytes.len())?;
        }
        Ok(image)
    }

    /// Reads a tileset or a template and hands it to `use_file`. Any error names the file.
    pub fn with_file<File: serde::de::DeserializeOwned, T>(
        &mut self,
        path: &Path,
        kind: &str,
        use_file: impl FnOnce(&mut Self, File) -> Result<T, String>,
    ) -> Result<T, String> {
        let bytes = self.files.read(path).map_err(|cause| cause.to_string())?;
        // Parsing a byte is several times the work of copying it.
        self.budget.spend(FILE_BYTES + 4 * bytes.len())?;
        let used = schema::parse(&bytes, kind).and_then(|file| use_file(self, file));
        used.map_err(|cause| format!("{}: {cause}", path.display()))
    }
}

pub(super) type SharedTileset = Rc<RefCell<Tileset>>;

pub(super) struct Tileset {
    /// The file that defines the tileset. For an embedded tileset, that is the map.
    path: PathBuf,
    info: Arc<TilesetInfo>,
    sheet: Option<(Image, Grid<'static>)>,
    /// For a tileset that is a collection of images, each tile's image by id.
    collection: HashMap<u32, Image>,
    details: BTreeMap<u32, schema::Tile>,
    tiles: HashMap<u32, Arc<Tile>>,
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
        let path = resolve(referrer, link);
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
        Ok(Self { path, info, sheet, collection, details, tiles: HashMap::default() })
    }

    /// `None` if there is no such tile, as after the artist has shrunk the image.
    pub fn tile(
        &mut self,
        id: u32,
        sources: &mut Sources<'_>,
    ) -> Result<Option<Arc<Tile>>, String> {
        if let Some(tile) = self.tiles.get(&id) {
            return Ok(Some(Arc::clone(tile)));
        }
        let Some(image) = self.image(id, sources.images)? else { return Ok(None) };
        let details = self.details.remove(&id).unwrap_or_default();
        sources.budget.spend(TILE_BYTES * (1 + details.animation.len()))?;
        let tile = self.make_tile(id, image, details, sources);
        let tile = tile.map_err(|cause| format!("{}: tile {id}: {cause}", self.path.display()))?;
        Ok(Some(Arc::clone(self.tiles.entry(id).or_insert(Arc::new(tile)))))
    }

    fn make_tile(
        &self,
        id: u32,
        image: Image,
        details: schema::Tile,
        sources: &mut Sources<'_>,
    ) -> Result<Tile, String> {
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
            let mut properties = Properties::default();
            if let Some(link) = &object.template {
                let path = resolve(&self.path, link);
                sources.with_file(&path, "template", |_, file: schema::Template| {
                    object.inherit(&file.object);
                    add_properties(&mut properties, &path, &file.object.properties)
                })?;
            }
            add_properties(&mut properties, &self.path, &object.properties)?;
            let collider = MapObject::new(object_data(object, properties), |point| point);
            sources.budget.spend(collider.bytes())?;
            colliders.push(collider);
        }
        Ok(Tile {
            tileset: Arc::clone(&self.info),
            id,
            image,
            clip: if stop.is_some() { clip.map(Clip::once) } else { clip },
            class: details.class,
            properties: read_properties(&self.path, &details.properties)?,
            colliders,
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
