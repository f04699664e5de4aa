//! Entities, as objects, and the ways in which LDtk fits a tile to one.

use std::sync::Arc;

use glam::{UVec2, Vec2, uvec2, vec2};

use super::Reader;
use super::fields::Grid;
use super::schema::{Entity, Layer};
use crate::draw::Sprite;
use crate::formats::map_budget::TILE_BYTES;
use crate::image::Image;
use crate::math::Rect;
use crate::tilemap::data::{CORNERS, LayerContent, ObjectData};
use crate::tilemap::object::ObjectArt;
use crate::tilemap::placement::Placement;
use crate::tilemap::tile::TileDef;
use crate::tilemap::{Flips, MapObject, MapShape, Tile};

impl Reader<'_> {
    /// `corner` is the layer's, in the world.
    pub(super) fn entities(&mut self, file: &Layer, corner: Vec2) -> Result<LayerContent, String> {
        let (grid, mut objects) = (Grid { corner, side: file.grid_size as f32 }, Vec::new());
        for entity in &file.entity_instances {
            let object = self.entity(entity, grid);
            objects
                .push(object.map_err(|cause| format!("entity {:?}: {cause}", entity.identifier))?);
        }
        Ok(LayerContent::Objects { draw_order: (0..objects.len()).collect(), objects })
    }

    fn entity(&mut self, entity: &Entity, grid: Grid) -> Result<MapObject, String> {
        let (size, pivot) = (vec2(entity.width, entity.height), Vec2::from(entity.pivot));
        let (id, position) = (self.ids[&entity.iid], grid.corner + Vec2::from(entity.px));
        let points = CORNERS.map(|corner| (corner - pivot) * size).to_vec();
        let data = ObjectData {
            name: entity.identifier.clone(),
            class: entity.identifier.clone(),
            tags: entity.tags.clone(),
            properties: self.properties(&entity.field_instances, grid)?,
            ..ObjectData::new(id, MapShape::Rectangle, position, points)
        };
        let mut object = MapObject::new(data, |point| point);
        self.budget.spend(TILE_BYTES)?;
        if let Some(def) = entity.tile.map(|area| self.rectangle(area)).transpose()?.flatten() {
            object.art =
                Some(self.art(entity, def, Rect::from_corner(position - pivot * size, size))?);
        }
        Ok(object)
    }

    fn art(
        &mut self,
        entity: &Entity,
        mut tile: Arc<TileDef>,
        area: Rect,
    ) -> Result<Box<ObjectArt>, String> {
        let def = entity.def_uid.and_then(|uid| self.entity_defs.get(&uid));
        let mode = def.and_then(|def| def.tile_render_mode.clone()).unwrap_or_default();
        let opacity = def.and_then(|def| def.tile_opacity).unwrap_or(1.0);
        let borders = def.and_then(|def| <[u32; 4]>::try_from(&*def.nine_slice_borders).ok());
        let (image, room, pivot) = (tile.image, area.size(), Vec2::from(entity.pivot));
        let natural = image.size();
        let (scale, is_cropped) = match mode.as_str() {
            "Stretch" | "Repeat" | "NineSlice" => (room / natural, false),
            "Cover" => (Vec2::splat((room / natural).max_element()), true),
            "FullSizeCropped" => (Vec2::ONE, true),
            "FullSizeUncropped" => (Vec2::ONE, false),
            _ => (Vec2::splat((room / natural).min_element()), false),
        };
        if is_cropped {
            let shown = (room / scale).round().min(natural).max(Vec2::ONE);
            let part =
                self.part(image, (pivot * (natural - shown)).as_uvec2(), shown.as_uvec2())?;
            Arc::make_mut(&mut tile).image = part.unwrap_or(image);
        }
        let size = tile.image.size() * scale;
        let tile = Tile { def: tile, flips: Flips::default() };
        let placement = Placement::in_box(&tile, area.min + pivot * (room - size), size);
        let mut art = ObjectArt::new(tile, placement, |sprite| sprite.opacity(opacity));
        let borders = match mode.as_str() {
            "Repeat" => [0; 4],
            "NineSlice" => borders.unwrap_or_default(),
            _ => return Ok(art),
        };
        art.parts = self.nine_slice(image, area, borders)?;
        art.parts.iter_mut().for_each(|part| *part = part.opacity(opacity));
        Ok(art)
    }

    /// The corners of `image` at those of `area`, with its sides and its middle repeated between.
    fn nine_slice(
        &mut self,
        image: Image,
        area: Rect,
        borders: [u32; 4],
    ) -> Result<Vec<Sprite>, String> {
        let [up, right, down, left] = borders;
        let cuts = |size: UVec2| {
            let first = uvec2(left, up).min(size);
            [UVec2::ZERO, first, size.saturating_sub(uvec2(right, down)).max(first), size]
        };
        let (from, to) = (cuts(image.size().as_uvec2()), cuts(area.size().as_uvec2()));
        let mut sprites = Vec::new();
        for (column, row) in (0..9).map(|index| (index % 3, index / 3)) {
            let corner =
                |cuts: [UVec2; 4], step: usize| uvec2(cuts[column + step].x, cuts[row + step].y);
            let (source, side) = (corner(from, 0), corner(from, 1) - corner(from, 0));
            let (start, end) = (corner(to, 0), corner(to, 1));
            if side.min_element() == 0 || start.x == end.x {
                continue;
            }
            for y in (start.y..end.y).step_by(side.y as usize) {
                for x in (start.x..end.x).step_by(side.x as usize) {
                    self.budget.spend(TILE_BYTES)?;
                    if let Some(part) = self.part(image, source, side.min(end - uvec2(x, y)))? {
                        sprites.push(
                            Sprite::new(part, area.min + uvec2(x, y).as_vec2()).pivot(0.0, 0.0),
                        );
                    }
                }
            }
        }
        Ok(sprites)
    }
}
