//! Reads a level's background and layers.

use std::sync::Arc;

use glam::{BVec2, IVec2, UVec2, Vec2, uvec2, vec2};

use super::Reader;
use super::fields::{Grid, parse_color};
use super::schema::{Layer, Level};
use crate::draw::Sprite;
use crate::formats::map_budget::{LAYER_BYTES, TILE_BYTES};
use crate::math::Rect;
use crate::tilemap::cell_grid::MAX_COORDINATE;
use crate::tilemap::data::{
    FreeTile, LayerContent, LayerData, LayerImage, LayerStyle, MapData, Place, Values,
};
use crate::tilemap::geometry::Geometry;
use crate::tilemap::{Flips, Tile};

impl Reader<'_> {
    pub(super) fn level(
        &mut self,
        level: Level,
        place: Place,
        origin: Vec2,
    ) -> Result<MapData, String> {
        let size = uvec2(level.px_wid, level.px_hei);
        if size.max_element() > MAX_COORDINATE {
            let (x, y) = size.into();
            return Err(format!("it is {x}x{y} pixels, and the limit is {MAX_COORDINATE} a side"));
        }
        self.budget.spend(LAYER_BYTES)?;
        let area = Rect::from_corner(origin, size.as_vec2());
        let files = level.layer_instances.as_deref().ok_or("it has neither layers nor a file")?;
        let with_tiles = files.iter().rfind(|layer| layer.kind != "Entities");
        let side = with_tiles.map_or(self.default_grid_size, |layer| layer.grid_size.max(1));
        let cells = size.map(|pixels| pixels.div_ceil(side));
        let geometry = Geometry::orthogonal(cells, Vec2::splat(side as f32), origin);
        let mut layers = Vec::from_iter(self.background(&level, area, geometry)?);
        for file in files.iter().rev() {
            let layer = self.layer(file, area);
            layers.push(layer.map_err(|cause| format!("layer {:?}: {cause}", file.identifier))?);
        }
        let grid = Grid { corner: origin, side: self.default_grid_size as f32 };
        Ok(MapData {
            file: format!("{}: level {:?}", self.path.display(), place.name),
            place,
            geometry,
            area: Some(area),
            is_infinite: false,
            background: level.background_color.as_deref().map(parse_color).transpose()?,
            properties: self.properties(&level.field_instances, grid)?,
            tilesets: Vec::new(),
            layers,
        })
    }

    fn background(
        &mut self,
        level: &Level,
        area: Rect,
        geometry: Geometry,
    ) -> Result<Option<LayerData>, String> {
        let (Some(link), Some(place)) = (&level.bg_rel_path, &level.background_place) else {
            return Ok(None);
        };
        let image = self.image(link)?;
        let (mut clip, mut repeats) = (area, BVec2::FALSE);
        let sprite = if level.background_mode.as_deref() == Some("Repeat") {
            repeats = BVec2::TRUE;
            let pivot = vec2(level.bg_pivot_x, level.bg_pivot_y);
            Sprite::new(image, area.min + (pivot * (area.size() - image.size())).floor())
        } else {
            // The crop need not be whole pixels, so the whole image is placed, and then clipped.
            let ([x, y, width, height], scale) = (place.crop_rect, Vec2::from(place.scale));
            let corner = area.min + Vec2::from(place.top_left_px);
            clip = Rect::from_corner(corner, vec2(width, height) * scale);
            let size = image.size() * scale;
            Sprite::new(image, corner - vec2(x, y) * scale).size(size.x, size.y)
        };
        Ok(Some(LayerData {
            name: "Background".to_owned(),
            class: "Background".to_owned(),
            groups: Vec::new(),
            geometry,
            style: LayerStyle::default(),
            content: LayerContent::Image(LayerImage {
                sprite: sprite.pivot(0.0, 0.0),
                repeats,
                clip: Some(clip),
            }),
            values: None,
        }))
    }

    fn layer(&mut self, file: &Layer, level: Rect) -> Result<LayerData, String> {
        let size = uvec2(file.columns, file.rows);
        if file.grid_size == 0 || size.max_element() > MAX_COORDINATE {
            return Err(format!("it has {}x{} cells of {} pixels", size.x, size.y, file.grid_size));
        }
        self.budget.spend(LAYER_BYTES)?;
        let geometry = Geometry::orthogonal(size, Vec2::splat(file.grid_size as f32), level.min);
        let style = self.style(file, level);
        // The editor cuts tiles off at the level's edge.
        let shown = Rect { min: (-style.offset).min(Vec2::ZERO), max: level.size() - style.offset };
        let (content, values) = match file.kind.as_str() {
            "Entities" => (self.entities(file, level.min + style.offset)?, None),
            "IntGrid" => (self.tiles(file, shown)?, Some(self.values(file)?)),
            "Tiles" | "AutoLayer" => (self.tiles(file, shown)?, None),
            other => return Err(format!("the layer type {other:?} is not supported")),
        };
        let (name, class) = (file.identifier.clone(), file.kind.clone());
        Ok(LayerData { name, class, groups: Vec::new(), geometry, style, content, values })
    }

    /// A factor of 0 in LDtk moves with the world. A scaled layer shrinks towards the level's
    /// corner, and any other lines up at the level's middle.
    fn style(&self, file: &Layer, level: Rect) -> LayerStyle {
        let def = file.layer_def_uid.and_then(|uid| self.layer_defs.get(&uid)).map(|it| &it.0);
        let factor = def.map_or(Vec2::ZERO, |it| vec2(it.parallax_factor_x, it.parallax_factor_y));
        let is_scaled = def.is_some_and(|def| def.parallax_scaling != Some(false));
        LayerStyle {
            is_visible: file.visible.unwrap_or(true),
            opacity: file.opacity.unwrap_or(1.0),
            offset: vec2(file.offset_x, file.offset_y),
            parallax: 1.0 - factor,
            parallax_origin: if is_scaled { level.min } else { level.center() },
            parallax_scale: if is_scaled { (1.0 - factor.x).max(0.01) } else { 1.0 },
            ..LayerStyle::default()
        }
    }

    fn tiles(&mut self, file: &Layer, shown: Rect) -> Result<LayerContent, String> {
        let placed = if file.kind == "Tiles" { &file.grid_tiles } else { &file.auto_layer_tiles };
        let Some(uid) =
            file.override_tileset_uid.or(file.tileset_uid).filter(|_| !placed.is_empty())
        else {
            return Ok(LayerContent::Empty);
        };
        let side = file.grid_size as f32;
        self.budget.spend_on_tiles(placed.len(), 0)?;
        self.budget
            .spend_on_chunks(placed.iter().map(|it| (Vec2::from(it.px) / side).as_ivec2()))?;
        // A tile of another size than its cell is aligned in it by this pivot.
        let def = file.layer_def_uid.and_then(|uid| self.layer_defs.get(&uid));
        let def = def.map(|it| &it.0).filter(|_| file.kind == "Tiles");
        let pivot = def.map_or(Vec2::ZERO, |def| vec2(def.tile_pivot_x, def.tile_pivot_y));
        let (mut tiles, mut missing) = (Vec::with_capacity(placed.len()), 0);
        for tile in placed {
            let source = UVec2::try_from(IVec2::from(tile.src)).ok();
            let Some(def) = source.map(|it| self.tile(uid, it)).transpose()?.flatten() else {
                missing += 1;
                continue;
            };
            let corner = Vec2::from(tile.px) + pivot * (side - def.image.size());
            let (flips, opacity) = (Flips::from_bits(tile.flips & 3), tile.opacity.unwrap_or(1.0));
            let whole = FreeTile { tile: Tile { def, flips }, corner, opacity };
            if let Some(tile) = self.cropped(whole, shown)? {
                tiles.push(tile);
            }
        }
        if missing > 0 {
            let (path, name) = (self.path.display(), &file.identifier);
            log::warn!("{path}: layer {name:?}: {missing} tiles have no picture, and are left out");
        }
        Ok(LayerContent::FreeTiles(tiles))
    }

    /// As much of a tile as lies within `shown`.
    fn cropped(&mut self, mut free: FreeTile, shown: Rect) -> Result<Option<FreeTile>, String> {
        let (image, flips) = (free.tile.image(), free.tile.flips);
        let before = (shown.min - free.corner).max(Vec2::ZERO).floor();
        let after = (free.corner + image.size() - shown.max).max(Vec2::ZERO).floor();
        if before + after == Vec2::ZERO {
            return Ok(Some(free));
        }
        let corner = Vec2::select(BVec2::new(flips.x, flips.y), after, before).as_uvec2();
        let size = (image.size() - before - after).as_uvec2();
        let Some(image) = self.part(image, corner, size)? else { return Ok(None) };
        self.budget.spend(TILE_BYTES)?;
        let whole = Arc::clone(&free.tile.def);
        let def = Arc::make_mut(&mut free.tile.def);
        (def.image, def.details.get_or_insert_default().uncropped) = (image, Some(whole));
        Ok(Some(FreeTile { corner: free.corner + before, ..free }))
    }

    fn values(&mut self, file: &Layer) -> Result<Values, String> {
        let (size, cells) = (uvec2(file.columns, file.rows), &file.int_grid_csv);
        self.budget.spend_on_cells(size)?;
        if cells.len() != size.element_product() as usize {
            return Err(format!("it has {} values for {}x{} cells", cells.len(), size.x, size.y));
        }
        let filled = (0..).zip(cells).filter(|it| *it.1 != 0).map(|it: (u32, _)| it.0);
        self.budget
            .spend_on_chunks(filled.map(|at| UVec2::new(at % size.x, at / size.x).as_ivec2()))?;
        let def = file.layer_def_uid.and_then(|uid| self.layer_defs.get(&uid));
        Ok(Values {
            cells: cells.clone(),
            names: def.map_or_else(Arc::default, |it| Arc::clone(&it.1)),
        })
    }
}
