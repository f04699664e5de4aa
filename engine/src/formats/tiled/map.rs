//! Reads a parsed Tiled map's layers, objects and templates into [`MapData`].

use std::collections::hash_map::Entry;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::{BVec2, Vec2, Vec4, ivec2, uvec2, vec2};

use super::cells;
use super::gid::Gid;
use super::object::object_data;
use super::properties::parse_color;
use super::schema;
use super::sources::Sources;
use super::tileset::{SharedTileset, Tileset};
use crate::draw::Sprite;
use crate::formats::map_budget::LAYER_BYTES;
use crate::image::atlas::check_size;
use crate::math::{Blend, Color};
use crate::tilemap::cell_grid::MAX_COORDINATE;
use crate::tilemap::data::{LayerContent, LayerData, LayerImage, LayerStyle, MapData, Place};
use crate::tilemap::geometry::{Geometry, Orientation};
use crate::tilemap::{MapObject, Properties, Tile};

/// `origin` is where its world places it. Its tilesets are returned apart, still to be finished.
pub(super) fn read(
    path: &Path,
    mut file: schema::Map,
    origin: Vec2,
    sources: &mut Sources<'_>,
) -> Result<(MapData, Vec<SharedTileset>), String> {
    let mut reader = MapReader {
        path,
        sources,
        geometry: geometry(&file, origin)?,
        is_infinite: file.infinite,
        tilesets: Vec::new(),
        templates: HashMap::default(),
        warnings: HashSet::default(),
        layers: Vec::new(),
    };
    file.tilesets.sort_by_key(|entry| entry.firstgid);
    for entry in file.tilesets {
        reader.tilesets.push((entry.firstgid, Tileset::load(path, entry, reader.sources)?));
    }
    let parallax_origin = origin + vec2(file.parallaxoriginx, file.parallaxoriginy);
    reader.add_layers(
        file.layers,
        &[],
        &LayerStyle { parallax_origin, ..LayerStyle::default() },
    )?;
    let mut properties = reader.sources.properties(path, &file.properties)?;
    reader.sources.add_defaults(&mut properties, &file.class)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let map = MapData {
        file: path.to_string_lossy().into_owned(),
        place: Place { name, key: path.to_string_lossy().into_owned(), ..Place::default() },
        area: None,
        geometry: reader.geometry,
        is_infinite: file.infinite,
        background: file.backgroundcolor.as_deref().map(parse_color).transpose()?,
        properties,
        tilesets: Vec::new(),
        layers: reader.layers,
    };
    Ok((map, reader.tilesets.into_iter().map(|(_, tileset)| tileset).collect()))
}

fn geometry(map: &schema::Map, origin: Vec2) -> Result<Geometry, String> {
    let (size, tile_size) = (uvec2(map.width, map.height), uvec2(map.tilewidth, map.tileheight));
    check_size(tile_size).map_err(|cause| format!("its tile size: {cause}"))?;
    if size.max_element() > MAX_COORDINATE {
        let (x, y) = size.into();
        return Err(format!("it is {x}x{y} cells, and the limit is {MAX_COORDINATE} a side"));
    }
    let mut tile_size = tile_size.as_vec2();
    let orientation = match map.orientation.as_str() {
        "orthogonal" => Orientation::Orthogonal {
            order: match map.renderorder.as_deref().unwrap_or("right-down") {
                "right-down" => ivec2(1, 1),
                "right-up" => ivec2(1, -1),
                "left-down" => ivec2(-1, 1),
                "left-up" => ivec2(-1, -1),
                other => return Err(format!("the render order {other:?} is not supported")),
            },
        },
        "isometric" => Orientation::Isometric,
        name @ ("staggered" | "hexagonal") => {
            let (is_hexagonal, shifts_columns) =
                (name == "hexagonal", map.staggeraxis.as_deref() == Some("x"));
            let side = if is_hexagonal { map.hexsidelength as f32 } else { 0.0 };
            // As in Tiled since 1.10.1, the slopes beside the straight edge are whole pixels.
            let straight = if shifts_columns { vec2(side, 0.0) } else { vec2(0.0, side) };
            let slope = ((tile_size - straight) / 2.0).trunc();
            tile_size = (straight + 2.0 * slope).max(Vec2::ONE);
            Orientation::Staggered {
                shifts_columns,
                shifts_even: map.staggerindex.as_deref() == Some("even"),
                side,
                is_hexagonal,
            }
        }
        other => return Err(format!("the orientation {other:?} is not supported")),
    };
    Ok(Geometry { size, tile_size, origin, orientation })
}

struct MapReader<'a, 'b> {
    path: &'a Path,
    sources: &'a mut Sources<'b>,
    geometry: Geometry,
    is_infinite: bool,
    /// Each tileset with the number of its first tile, sorted by that number.
    tilesets: Vec<(u32, SharedTileset)>,
    /// By the link that names each.
    templates: HashMap<String, Rc<Template>>,
    warnings: HashSet<String>,
    layers: Vec<LayerData>,
}

struct Template {
    object: schema::Object,
    properties: Properties,
    tile: Option<Tile>,
}

impl MapReader<'_, '_> {
    /// `groups` names the groups that hold these layers, and `parent` is the innermost one's style.
    fn add_layers(
        &mut self,
        layers: Vec<schema::Layer>,
        groups: &[Arc<str>],
        parent: &LayerStyle,
    ) -> Result<(), String> {
        for layer in layers {
            let name = layer.name.clone();
            self.add_layer(layer, groups, parent)
                .map_err(|cause| format!("layer {name:?}: {cause}"))?;
        }
        Ok(())
    }

    fn add_layer(
        &mut self,
        file: schema::Layer,
        groups: &[Arc<str>],
        parent: &LayerStyle,
    ) -> Result<(), String> {
        let style = self.style(&file, parent)?;
        self.sources.budget.spend(LAYER_BYTES + style.properties.bytes() + size_of_val(groups))?;
        let content = match file.kind.as_str() {
            "group" => {
                let groups = [groups, &[file.name.into()]].concat();
                return self.add_layers(file.layers, &groups, &style);
            }
            "tilelayer" => self.tiles(&file)?,
            "objectgroup" => self.objects(file.objects, file.draworder.as_deref(), &style)?,
            "imagelayer" => self.image(&file, &style)?,
            other => return Err(format!("the layer type {other:?} is not supported")),
        };
        let (name, class, groups) = (file.name, file.class, groups.to_vec());
        let geometry = self.geometry;
        self.layers.push(LayerData { name, class, groups, geometry, style, content, values: None });
        Ok(())
    }

    /// As in Tiled, a group's opacity applies to each member on its own, not to them as one image.
    fn style(&mut self, layer: &schema::Layer, parent: &LayerStyle) -> Result<LayerStyle, String> {
        let tint = layer.tintcolor.as_deref().map_or(Ok(Color::WHITE), parse_color)?;
        let tint = Vec4::from(tint.to_array().map(f32::from)) / 255.0;
        let blend = match layer.mode.as_deref().unwrap_or("normal") {
            // Tiled saves a group's mode, but never draws with it.
            _ if layer.kind == "group" => Blend::Over,
            "normal" => Blend::Over,
            "add" => Blend::Add,
            mode => {
                self.warn(format!(
                    "the blend mode {mode:?} is not supported, and is drawn as normal"
                ));
                Blend::Over
            }
        };
        let mut properties = self.sources.properties(self.path, &layer.properties)?;
        self.sources.add_defaults(&mut properties, &layer.class)?;
        properties.inherit(&parent.properties);
        Ok(LayerStyle {
            is_visible: parent.is_visible && layer.visible.unwrap_or(true),
            tint: parent.tint * tint.truncate(),
            tint_alpha: parent.tint_alpha * tint.w,
            opacity: parent.opacity * layer.opacity.unwrap_or(1.0),
            blend,
            offset: parent.offset + own_offset(layer),
            parallax: parent.parallax
                * vec2(layer.parallaxx.unwrap_or(1.0), layer.parallaxy.unwrap_or(1.0)),
            properties: Arc::new(properties),
            ..*parent
        })
    }

    fn tiles(&mut self, file: &schema::Layer) -> Result<LayerContent, String> {
        let gids = cells::read(file, self.is_infinite, &mut self.sources.budget)?;
        let (mut tiles, mut indices) = (Vec::new(), HashMap::default());
        let mut cells = Vec::with_capacity(gids.len());
        for (cell, gid) in gids {
            let index = match indices.entry(gid) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(unknown) => {
                    let mut index = None;
                    if let Some(tile) = self.tile(gid)? {
                        index = Some(tiles.len() as u32);
                        tiles.push(tile);
                    }
                    *unknown.insert(index)
                }
            };
            if let Some(index) = index {
                cells.push((cell, index));
            }
        }
        Ok(LayerContent::Tiles { cells, tiles })
    }

    fn objects(
        &mut self,
        files: Vec<schema::Object>,
        order: Option<&str>,
        style: &LayerStyle,
    ) -> Result<LayerContent, String> {
        let mut draw_order: Vec<_> = (0..files.len()).collect();
        if order != Some("index") {
            draw_order.sort_by(|&a, &b| files[a].y.total_cmp(&files[b].y));
        }
        let mut objects = Vec::new();
        for file in files {
            let id = file.id;
            objects
                .push(self.object(file, style).map_err(|cause| format!("object {id}: {cause}"))?);
        }
        Ok(LayerContent::Objects { objects, draw_order })
    }

    fn object(
        &mut self,
        mut file: schema::Object,
        style: &LayerStyle,
    ) -> Result<MapObject, String> {
        let mut properties = self.sources.properties(self.path, &file.properties)?;
        let mut tile = None;
        if let Some(link) = &file.template {
            let template = self.template(link)?;
            file.inherit(&template.object);
            properties.inherit(&template.properties);
            tile.clone_from(&template.tile);
        }
        if let Some(gid) = file.gid.map(Gid).filter(|gid| gid.number() != 0) {
            tile = self.tile(gid)?;
        }
        if file.text.is_some() {
            self.warn("text objects can be read, but are not drawn".into());
        }
        let (geometry, size, opacity) = (self.geometry, file.size(), file.opacity.unwrap_or(1.0));
        let project = |point| geometry.world_from_object(point) + style.offset;
        let mut data = object_data(file, properties);
        if let Some(tile) = &tile {
            data.properties.inherit(&tile.def.details().own_properties);
            if data.class.is_empty() {
                data.class = tile.class().to_owned();
            }
        }
        self.sources.add_defaults(&mut data.properties, &data.class)?;
        let mut object = MapObject::new(data, project);
        if let Some(tile) = tile {
            object.show_tile(tile, size, geometry, |sprite| {
                sprite.blend(style.blend).opacity(opacity)
            });
        }
        self.sources.budget.spend(object.bytes())?;
        Ok(object)
    }

    fn template(&mut self, link: &str) -> Result<Rc<Template>, String> {
        if let Some(template) = self.templates.get(link) {
            return Ok(Rc::clone(template));
        }
        let path = self.sources.files.locate(self.path, link)?;
        let (mut warning, is_hexagonal) = (None, self.geometry.is_hexagonal());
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
                    tile = found.map(|def| Tile { def, flips: gid.flips(is_hexagonal) });
                }
                let properties = sources.properties(&path, &file.object.properties)?;
                Ok(Template { object: file.object, properties, tile })
            })?;
        if let Some(warning) = warning {
            self.warn(warning);
        }
        Ok(Rc::clone(self.templates.entry(link.to_owned()).or_insert(Rc::new(template))))
    }

    fn image(&mut self, file: &schema::Layer, style: &LayerStyle) -> Result<LayerContent, String> {
        let Some(link) = file.image.as_deref().filter(|link| !link.is_empty()) else {
            return Ok(LayerContent::Empty);
        };
        let image = self.sources.image(self.path, link, file.transparentcolor.as_deref())?;
        Ok(LayerContent::Image(LayerImage {
            sprite: Sprite::new(image, self.geometry.origin + style.offset).pivot(0.0, 0.0),
            clip: None,
            repeats: BVec2::new(file.repeatx, file.repeaty),
        }))
    }

    /// A tile that is missing from its tileset is only a warning, since Tiled opens such maps.
    fn tile(&mut self, gid: Gid) -> Result<Option<Tile>, String> {
        let number = gid.number();
        let earlier = &self.tilesets[..self.tilesets.partition_point(|it| it.0 <= number)];
        let (first, tileset) =
            earlier.last().ok_or_else(|| format!("no tileset has tile {number}"))?;
        let tile = tileset.borrow_mut().tile(number - *first, self.sources)?;
        if tile.is_none() {
            self.warn(missing_tile(gid));
        }
        Ok(tile.map(|def| Tile { def, flips: gid.flips(self.geometry.is_hexagonal()) }))
    }

    /// Logs each distinct warning once, up to a limit.
    fn warn(&mut self, warning: String) {
        const MAX_WARNINGS: usize = 32;
        if self.warnings.len() < MAX_WARNINGS && !self.warnings.contains(&warning) {
            log::warn!("{}: {warning}", self.path.display());
            self.warnings.insert(warning);
        }
    }
}

fn own_offset(layer: &schema::Layer) -> Vec2 {
    match (layer.offsetx, layer.offsety) {
        // Old versions of Tiled save an image layer's offset as x and y, and some save both.
        (None, None) if layer.kind == "imagelayer" => vec2(layer.x, layer.y),
        (x, y) => vec2(x.unwrap_or(0.0), y.unwrap_or(0.0)),
    }
}

fn missing_tile(gid: Gid) -> String {
    format!("tile {} is not in its tileset, and is left out", gid.number())
}
