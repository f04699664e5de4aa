//! A map's tilesets, whose tiles are cut from their images as the map asks for them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use foldhash::HashMap;
use glam::{UVec2, Vec2, uvec2, vec2};

use super::budget::Budget;
use super::schema;
use crate::animation::Clip;
use crate::assets::files::{Reader, canonical_path, resolve};
use crate::assets::map_images::MapImages;
use crate::image::Image;
use crate::image::atlas::Atlas;
use crate::math::Color;
use crate::tilemap::properties::parse_color;
use crate::tilemap::{MapObject, Properties};

/// About what a tile or a frame of its animation takes, with its place in the atlas.
const TILE_BYTES: usize = 512;
/// What opening a file counts as.
const FILE_BYTES: usize = 4096;

/// Where one map's files come from, and where its images go.
pub(crate) struct Sources<'a, 'files> {
    pub reader: &'a mut Reader<'files>,
    pub atlas: &'a mut Atlas,
    pub images: &'a mut MapImages,
    /// The images of the version that is being reloaded.
    pub replaceable: &'a [Image],
    /// One for each time an image was acquired.
    pub held: Vec<Image>,
    pub budget: Budget,
    /// By referrer, name and colour key, so that a file is read once however many tiles name it.
    pub pictures: HashMap<(PathBuf, String, Option<Color>), Image>,
    /// By file, since each of a map's templates names its tileset again.
    pub tilesets: HashMap<PathBuf, SharedTileset>,
}

impl Sources<'_, '_> {
    pub fn image(
        &mut self,
        referrer: &Path,
        written: &str,
        key: Option<&str>,
    ) -> Result<Image, String> {
        let key = key.map(parse_color).transpose()?;
        let name = (referrer.to_owned(), written.to_owned(), key);
        if let Some(&image) = self.pictures.get(&name) {
            return Ok(image);
        }
        let (path, bytes) = self.reader.read_linked_image(referrer, written)?;
        let image = self.images.acquire(self.atlas, &path, &bytes, key, self.replaceable);
        let image = image.map_err(|cause| cause.to_string())?;
        let is_new = self.held.iter().all(|other| other.id != image.id);
        self.held.push(image);
        self.pictures.insert(name, image);
        self.budget.spend(FILE_BYTES + if is_new { 0 } else { bytes.len() })?;
        if is_new {
            self.budget.spend_on_image(image)?;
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
        let bytes = self.reader.read(path).map_err(|cause| cause.to_string())?;
        // Parsing a byte is several times the work of copying it.
        self.budget.spend(FILE_BYTES + 4 * bytes.len())?;
        let used = schema::parse(&bytes, kind).and_then(|file| use_file(self, file));
        used.map_err(|cause| format!("{}: {cause}", path.display()))
    }
}

/// What all the tiles of a tileset share.
#[derive(Debug)]
pub(crate) struct Style {
    pub name: String,
    pub offset: Vec2,
    /// The point of a tile object that sits on its position, as a share of its size.
    pub alignment: Option<Vec2>,
    pub fills_cell: bool,
    pub keeps_aspect: bool,
}

#[derive(Debug)]
pub(crate) struct Tile {
    pub style: Arc<Style>,
    pub id: u32,
    pub image: Image,
    pub clip: Option<Clip>,
    pub class: String,
    pub properties: Properties,
    /// In pixels from the image's top-left corner.
    pub colliders: Vec<MapObject>,
}

pub(crate) type SharedTileset = Rc<RefCell<Tileset>>;

pub(crate) struct Tileset {
    /// The file that describes it, which may be the map.
    path: PathBuf,
    style: Arc<Style>,
    sheet: Option<Sheet>,
    /// The images of a collection.
    loose: HashMap<u32, Image>,
    details: BTreeMap<u32, schema::Tile>,
    made: HashMap<u32, Arc<Tile>>,
}

struct Sheet {
    image: Image,
    tile_size: UVec2,
    margin: u32,
    spacing: u32,
}

impl Tileset {
    /// `entry` is the tileset, or names its file.
    pub fn load(
        referrer: &Path,
        entry: schema::Tileset,
        sources: &mut Sources<'_, '_>,
    ) -> Result<SharedTileset, String> {
        let Some(written) = &entry.source else {
            let name = entry.name.clone();
            return Self::new(referrer, entry, sources)
                .map(|tileset| Rc::new(tileset.into()))
                .map_err(|cause| format!("tileset {name:?}: {cause}"));
        };
        if written.starts_with(":/") || written.starts_with("qrc:") {
            let name = referrer.display();
            log::warn!("{name}: the tileset {written:?} is built into Tiled, and is left out");
            return Self::load(referrer, schema::Tileset::default(), sources);
        }
        let path = resolve(referrer, written);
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
        sources: &mut Sources<'_, '_>,
    ) -> Result<Self, String> {
        let details = file.take_tiles()?;
        let schema::Tileset { margin, spacing, .. } = file;
        let tile_size = uvec2(file.tilewidth, file.tileheight);
        let mut sheet = None;
        if let Some(written) = file.image.filter(|written| !written.is_empty()) {
            if tile_size.min_element() == 0 {
                return Err(format!("its tiles are {}x{} pixels", tile_size.x, tile_size.y));
            }
            let image = sources.image(path, &written, file.transparentcolor.as_deref())?;
            sheet = Some(Sheet { image, tile_size, margin, spacing });
        }
        let mut loose = HashMap::default();
        for tile in details.values() {
            if let Some(written) = tile.image.as_ref().filter(|written| !written.is_empty()) {
                let image = sources.image(path, written, tile.transparentcolor.as_deref())?;
                let size = uvec2(tile.width, tile.height);
                let part = match size.min_element() {
                    0 => Ok(image),
                    _ => sources.atlas.part(image, uvec2(tile.x, tile.y), size),
                };
                loose.insert(tile.id, part.map_err(|cause| format!("tile {}: {cause}", tile.id))?);
            }
        }
        let style = Style {
            name: file.name,
            offset: vec2(file.tileoffset.x, file.tileoffset.y),
            alignment: alignment(file.objectalignment.as_deref().unwrap_or("unspecified"))?,
            fills_cell: file.tilerendersize.as_deref() == Some("grid"),
            keeps_aspect: file.fillmode.as_deref() == Some("preserve-aspect-fit"),
        };
        Ok(Self {
            path: path.to_owned(),
            style: Arc::new(style),
            sheet,
            loose,
            details,
            made: HashMap::default(),
        })
    }

    /// `None` if there is no such tile, as after the artist has shrunk the image.
    pub fn tile(
        &mut self,
        id: u32,
        sources: &mut Sources<'_, '_>,
    ) -> Result<Option<Arc<Tile>>, String> {
        if let Some(tile) = self.made.get(&id) {
            return Ok(Some(Arc::clone(tile)));
        }
        let Some(image) = self.image(id, sources.atlas)? else { return Ok(None) };
        let details = self.details.remove(&id).unwrap_or_default();
        sources.budget.spend(TILE_BYTES * (1 + details.animation.len()))?;
        let tile = self.describe(id, image, details, sources);
        let tile = tile.map_err(|cause| format!("{}: tile {id}: {cause}", self.path.display()))?;
        Ok(Some(Arc::clone(self.made.entry(id).or_insert(Arc::new(tile)))))
    }

    fn describe(
        &self,
        id: u32,
        image: Image,
        details: schema::Tile,
        sources: &mut Sources<'_, '_>,
    ) -> Result<Tile, String> {
        let mut frames = Vec::new();
        // As in Tiled, an animation stops for good on a frame of no duration.
        let stop = details.animation.iter().position(|frame| frame.duration == 0);
        let played = details.animation.into_iter().take(stop.map_or(usize::MAX, |at| at + 1));
        for schema::Frame { tileid, duration } in played {
            match self.image(tileid, sources.atlas)? {
                Some(image) => frames.push((image, Duration::from_millis(duration.into()))),
                None => log::warn!(
                    "{}: tile {id} plays tile {tileid}, which is missing",
                    self.path.display()
                ),
            }
        }
        let clip = (!frames.is_empty()).then(|| Clip::new(frames));
        let mut colliders = Vec::new();
        for mut object in details.objectgroup.into_iter().flat_map(|group| group.objects) {
            let mut properties = Properties::default();
            if let Some(written) = &object.template {
                let path = resolve(&self.path, written);
                sources.with_file(&path, "template", |_, file: schema::Template| {
                    object.inherit(&file.object);
                    properties.add(&path, &file.object.properties)
                })?;
            }
            properties.add(&self.path, &object.properties)?;
            let collider = MapObject::shape_of(object, properties, |point| point);
            sources.budget.spend(collider.bytes())?;
            colliders.push(collider);
        }
        Ok(Tile {
            style: Arc::clone(&self.style),
            id,
            image,
            clip: if stop.is_some() { clip.map(Clip::once) } else { clip },
            class: details.class,
            properties: Properties::read(&self.path, &details.properties)?,
            colliders,
        })
    }

    fn image(&self, id: u32, atlas: &mut Atlas) -> Result<Option<Image>, String> {
        let Some(Sheet { image, tile_size, margin, spacing }) = self.sheet else {
            return Ok(self.loose.get(&id).copied());
        };
        // As in Tiled, the image decides how many tiles there are, whatever the file says.
        let room = image.size().as_uvec2().saturating_sub(UVec2::splat(margin));
        let Some(spare) = room.checked_sub(tile_size) else { return Ok(None) };
        let stride = tile_size.saturating_add(UVec2::splat(spacing));
        let count = spare / stride + 1;
        if id >= count.element_product() {
            return Ok(None);
        }
        let corner = uvec2(id % count.x, id / count.x) * stride + margin;
        atlas.part(image, corner, tile_size).map(Some).map_err(|cause| cause.to_string())
    }
}

fn alignment(name: &str) -> Result<Option<Vec2>, String> {
    const NAMES: [&str; 9] = [
        "topleft",
        "top",
        "topright",
        "left",
        "center",
        "right",
        "bottomleft",
        "bottom",
        "bottomright",
    ];
    match NAMES.iter().position(|known| *known == name) {
        Some(index) => Ok(Some(vec2((index % 3) as f32, (index / 3) as f32) / 2.0)),
        None if name == "unspecified" => Ok(None),
        None => Err(format!("the object alignment {name:?} is not supported")),
    }
}
