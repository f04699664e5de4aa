//! From a parsed map to layers that are ready to draw and to query.

use std::iter;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::{BVec2, IVec2, UVec2, Vec2, Vec4, vec2};

use super::cells::{Gid, Totals};
use super::tileset::{SharedTileset, Sources, Tile, Tileset};
use super::{cells, schema};
use crate::assets::files::resolve;
use crate::draw::{Blend, Sprite};
use crate::math::{Color, Rect};
use crate::tilemap::batches::Drawing;
use crate::tilemap::geometry::{Geometry, Orientation};
use crate::tilemap::map::Contents;
use crate::tilemap::placement::{Placement, past_half};
use crate::tilemap::properties::parse_color;
use crate::tilemap::{MapLayer, MapObject, Properties};

pub(crate) fn map(
    path: &Path,
    mut file: schema::Map,
    sources: &mut Sources<'_, '_>,
) -> Result<Contents, String> {
    let geometry = Geometry::of(&file)?;
    let mut builder = Builder {
        path,
        sources,
        geometry,
        is_infinite: file.infinite,
        parallax_origin: vec2(file.parallaxoriginx, file.parallaxoriginy),
        tilesets: Vec::new(),
        templates: HashMap::default(),
        totals: Totals::default(),
        warnings: HashSet::default(),
        layers: Vec::new(),
    };
    file.tilesets.sort_by_key(|entry| entry.firstgid);
    for entry in file.tilesets {
        builder.tilesets.push((entry.firstgid, Tileset::load(path, entry, builder.sources)?));
    }
    builder.add_layers(file.layers, &Look::plain())?;
    let mut layers = builder.layers;
    let (first, count) =
        filled_chunks(&layers).filter(|_| file.infinite).unwrap_or((IVec2::ZERO, geometry.size));
    let bounds = geometry.frame(first, count);
    let moved = layers.iter().map(|layer| bounds.moved(layer.offset));
    let Rect { min, max } = moved.fold(bounds, Rect::union);
    let picture_bounds = Rect { min: min.floor(), max: max.ceil() };
    layers.iter_mut().for_each(|layer| layer.map_bounds = picture_bounds);
    Ok(Contents {
        name: path.to_string_lossy().into_owned(),
        geometry,
        bounds,
        picture_bounds,
        background: file.backgroundcolor.as_deref().map(parse_color).transpose()?,
        properties: Properties::read(path, &file.properties)?,
        objects_by_id: objects_by_id(&layers),
        layers,
        images: Vec::new(),
    })
}

/// Old versions of Tiled save no ids, which then read as 0.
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

/// The first cell and the size of a block that holds every tile. An infinite map grows by chunks.
fn filled_chunks(layers: &[MapLayer]) -> Option<(IVec2, UVec2)> {
    const CHUNK: IVec2 = IVec2::splat(16);
    let chunks =
        layers.iter().flat_map(|layer| &layer.cells).map(|(cell, _)| cell.div_euclid(CHUNK));
    let (min, max) = (chunks.clone().reduce(IVec2::min)?, chunks.reduce(IVec2::max)?);
    Some((min * CHUNK, ((max - min + 1) * CHUNK).as_uvec2()))
}

struct Builder<'a, 'sources, 'files> {
    path: &'a Path,
    sources: &'a mut Sources<'sources, 'files>,
    geometry: Geometry,
    is_infinite: bool,
    parallax_origin: Vec2,
    /// With the number of each one's first tile, in that order.
    tilesets: Vec<(u32, SharedTileset)>,
    templates: HashMap<PathBuf, Rc<Template>>,
    totals: Totals,
    warnings: HashSet<String>,
    layers: Vec<MapLayer>,
}

struct Template {
    object: schema::Object,
    properties: Properties,
    tile: Option<(Arc<Tile>, Gid)>,
}

/// What a layer takes from its groups. As in Tiled, each layer fades on its own.
struct Look {
    /// Those of its groups from the outermost, then its own.
    names: Vec<Arc<str>>,
    is_visible: bool,
    /// Tint and opacity, from 0 to 1.
    color: Vec4,
    /// Without the tint's alpha.
    opacity: f32,
    blend: Blend,
    offset: Vec2,
    parallax: Vec2,
    properties: Properties,
}

impl Look {
    fn plain() -> Self {
        Self {
            names: Vec::new(),
            is_visible: true,
            color: Vec4::ONE,
            opacity: 1.0,
            blend: Blend::Over,
            offset: Vec2::ZERO,
            parallax: Vec2::ONE,
            properties: Properties::default(),
        }
    }

    fn paint(&self, sprite: Sprite) -> Sprite {
        let [r, g, b, a] = self.color.to_array().map(|fraction| (fraction * 255.0 + 0.5) as u8);
        sprite.tint(Color { r, g, b, a }).blend(self.blend)
    }
}

impl Builder<'_, '_, '_> {
    fn add_layers(&mut self, layers: Vec<schema::Layer>, group: &Look) -> Result<(), String> {
        layers.into_iter().try_for_each(|layer| {
            let name = layer.name.clone();
            self.add_layer(layer, group).map_err(|cause| format!("layer {name:?}: {cause}"))
        })
    }

    fn add_layer(&mut self, file: schema::Layer, group: &Look) -> Result<(), String> {
        let look = self.look(&file, group)?;
        let mut layer = MapLayer {
            name: file.name.clone(),
            groups: group.names.clone(),
            class: file.class.clone(),
            is_visible: look.is_visible,
            properties: look.properties.clone(),
            geometry: self.geometry,
            opacity: look.opacity.clamp(0.0, 1.0),
            offset: look.offset,
            parallax: look.parallax,
            parallax_origin: self.parallax_origin,
            map_bounds: Rect::default(),
            cells: Vec::new(),
            tiles: HashMap::default(),
            objects: Vec::new(),
            drawing: Drawing::new(iter::empty()),
        };
        match file.kind.as_str() {
            "group" => return self.add_layers(file.layers, &look),
            "tilelayer" => self.add_tiles(&mut layer, &file, &look)?,
            "objectgroup" => self.add_objects(&mut layer, file, &look)?,
            "imagelayer" => self.add_image(&mut layer, &file, &look)?,
            other => return Err(format!("the layer type {other:?} is not supported")),
        }
        self.layers.push(layer);
        Ok(())
    }

    fn look(&mut self, layer: &schema::Layer, group: &Look) -> Result<Look, String> {
        let tint = layer.tintcolor.as_deref().map_or(Ok(Color::WHITE), parse_color)?;
        let opacity = Vec4::ONE.with_w(layer.opacity.unwrap_or(1.0));
        let blend = match layer.mode.as_deref().unwrap_or("normal") {
            "normal" => group.blend,
            "add" => Blend::Add,
            mode => {
                self.warn(format!(
                    "the blend mode {mode:?} is not supported, and is drawn as normal"
                ));
                Blend::Over
            }
        };
        let mut properties = group.properties.clone();
        properties.add(self.path, &layer.properties)?;
        self.sources.budget.spend(properties.bytes() + size_of_val(&*group.names))?;
        Ok(Look {
            names: group.names.iter().cloned().chain([layer.name.as_str().into()]).collect(),
            is_visible: group.is_visible && layer.visible.unwrap_or(true),
            color: group.color * opacity * Vec4::from(tint.to_array().map(f32::from)) / 255.0,
            opacity: group.opacity * opacity.w,
            blend,
            offset: group.offset + vec2(layer.offsetx, layer.offsety),
            parallax: group.parallax
                * vec2(layer.parallaxx.unwrap_or(1.0), layer.parallaxy.unwrap_or(1.0)),
            properties,
        })
    }

    fn add_tiles(
        &mut self,
        layer: &mut MapLayer,
        file: &schema::Layer,
        look: &Look,
    ) -> Result<(), String> {
        layer.cells = cells::read(file, self.is_infinite, &mut self.totals)?;
        let mut seen = HashSet::default();
        for (_, gid) in &layer.cells {
            if seen.insert(gid.number())
                && let Some(tile) = self.tile(*gid)?
            {
                layer.tiles.insert(gid.number(), tile);
            }
        }
        layer.cells.retain(|(_, gid)| layer.tiles.contains_key(&gid.number()));

        let geometry = self.geometry;
        let tile = |gid: Gid| &layer.tiles[&gid.number()];
        let stays_in_its_cell = |&(_, gid): &(_, Gid)| {
            let Tile { style, image, .. } = &**tile(gid);
            let size = if style.fills_cell { geometry.tile_size } else { image.size() };
            let room = match gid.has(Gid::FLIP_DIAGONAL) {
                true => Vec2::splat(geometry.tile_size.min_element()),
                false => geometry.tile_size,
            };
            style.offset == Vec2::ZERO && size.cmple(room).all()
        };
        let mut cells = layer.cells.clone();
        if matches!(geometry.orientation, Orientation::Orthogonal { .. })
            && cells.iter().all(stays_in_its_cell)
        {
            // Nothing overlaps, so all the still tiles can go first, as one retained run.
            cells.sort_by_key(|&(_, gid)| tile(gid).clip.is_some());
        } else {
            cells.sort_by_key(|&(cell, _)| geometry.drawing_order(cell));
        }
        layer.drawing = Drawing::new(cells.into_iter().map(|(cell, gid)| {
            let (tile, bounds) = (tile(gid), geometry.cell_bounds(cell).moved(look.offset));
            let placement = Placement::in_cell(tile, gid, bounds, geometry.is_hexagonal());
            (look.paint(placement.sprite(tile)), tile.clip.as_ref())
        }));
        Ok(())
    }

    fn add_objects(
        &mut self,
        layer: &mut MapLayer,
        file: schema::Layer,
        look: &Look,
    ) -> Result<(), String> {
        let mut order: Vec<_> = file.objects.iter().map(|object| object.y).zip(0..).collect();
        if file.draworder.as_deref() != Some("index") {
            order.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        for object in file.objects {
            let id = object.id;
            layer
                .objects
                .push(self.object(object, look).map_err(|cause| format!("object {id}: {cause}"))?);
        }
        let shown = order
            .iter()
            .map(|&(_, index)| &layer.objects[index])
            .filter(|object: &&MapObject| object.is_visible());
        let pictures = shown.filter_map(|object| object.picture.as_ref());
        layer.drawing =
            Drawing::new(pictures.map(|(tile, _, sprite)| (*sprite, tile.clip.as_ref())));
        Ok(())
    }

    fn object(&mut self, mut file: schema::Object, look: &Look) -> Result<MapObject, String> {
        let mut properties = Properties::read(self.path, &file.properties)?;
        let mut tile = None;
        if let Some(written) = &file.template {
            let template = self.template(resolve(self.path, written))?;
            file.inherit(&template.object);
            properties.inherit(&template.properties);
            tile.clone_from(&template.tile);
        }
        if let Some(gid) = file.gid.map(Gid).filter(|gid| gid.number() != 0) {
            tile = self.tile(gid)?.map(|tile| (tile, gid));
        }
        if file.text.is_some() {
            self.warn("text objects can be read, but are not drawn".into());
        }
        let (geometry, size, opacity) = (self.geometry, file.size(), file.opacity.unwrap_or(1.0));
        let project = |point| geometry.world_from_object(point) + look.offset;
        let mut object = MapObject::shape_of(file, properties, project);
        if let Some(tile) = tile {
            object.show_tile(tile, size, geometry, |sprite| look.paint(sprite).opacity(opacity));
        }
        self.sources.budget.spend(object.bytes())?;
        Ok(object)
    }

    fn template(&mut self, path: PathBuf) -> Result<Rc<Template>, String> {
        if let Some(template) = self.templates.get(&path) {
            return Ok(Rc::clone(template));
        }
        let mut warning = None;
        let template =
            self.sources.with_file(&path, "template", |sources, file: schema::Template| {
                let mut tile = None;
                if let Some(gid) = file.object.gid.map(Gid).filter(|gid| gid.number() != 0) {
                    let entry = file.tileset.ok_or("it shows a tile, but has no tileset")?;
                    let id = gid.number().wrapping_sub(entry.firstgid);
                    let found =
                        Tileset::load(&path, entry, sources)?.borrow_mut().tile(id, sources)?;
                    if found.is_none() {
                        warning = Some(format!("{}: {}", path.display(), missing_tile(gid)));
                    }
                    tile = found.map(|tile| (tile, gid));
                }
                let properties = Properties::read(&path, &file.object.properties)?;
                Ok(Template { object: file.object, properties, tile })
            })?;
        if let Some(warning) = warning {
            self.warn(warning);
        }
        Ok(Rc::clone(self.templates.entry(path).or_insert(Rc::new(template))))
    }

    fn add_image(
        &mut self,
        layer: &mut MapLayer,
        file: &schema::Layer,
        look: &Look,
    ) -> Result<(), String> {
        if let Some(written) = file.image.as_deref().filter(|written| !written.is_empty()) {
            let image = self.sources.image(self.path, written, file.transparentcolor.as_deref())?;
            // Old versions of Tiled save the offset as x and y.
            let sprite =
                Sprite::new(image, past_half(look.offset + vec2(file.x, file.y))).pivot(0.0, 0.0);
            layer.drawing =
                Drawing::repeating(look.paint(sprite), BVec2::new(file.repeatx, file.repeaty));
        }
        Ok(())
    }

    /// Tiled opens a map whose tiles have gone from their tileset, so that is only a warning.
    fn tile(&mut self, gid: Gid) -> Result<Option<Arc<Tile>>, String> {
        let number = gid.number();
        let earlier = &self.tilesets[..self.tilesets.partition_point(|it| it.0 <= number)];
        let (first, tileset) =
            earlier.last().ok_or_else(|| format!("no tileset has tile {number}"))?;
        let tile = tileset.borrow_mut().tile(number - *first, self.sources)?;
        if tile.is_none() {
            self.warn(missing_tile(gid));
        }
        Ok(tile)
    }

    /// Each warning is logged once, and only the first few.
    fn warn(&mut self, warning: String) {
        const MOST: usize = 32;
        if self.warnings.len() < MOST && !self.warnings.contains(&warning) {
            log::warn!("{}: {warning}", self.path.display());
            self.warnings.insert(warning);
        }
    }
}

fn missing_tile(gid: Gid) -> String {
    format!("tile {} is not in its tileset, and is left out", gid.number())
}
