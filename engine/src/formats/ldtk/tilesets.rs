//! A project's tilesets, whose tiles are cut from their images as levels ask for them.

use std::sync::Arc;

use foldhash::HashMap;
use glam::{UVec2, uvec2};

use super::Reader;
use super::schema::{TilesetDef, TilesetRect};
use crate::formats::linked_image::read_linked_image;
use crate::formats::map_budget::TILE_BYTES;
use crate::image::Image;
use crate::tilemap::tile::{TileDef, TileDetails, TilesetInfo};
use crate::tilemap::{Property, Tileset};

#[derive(Default)]
pub(super) struct Tilesets {
    all: Vec<Cutter>,
    by_uid: HashMap<i64, usize>,
    images_by_link: HashMap<String, Result<Image, String>>,
}

struct Cutter {
    info: Arc<TilesetInfo>,
    /// `None` for LDtk's own icons. A missing file is an error only for a layer that needs it.
    image: Option<Result<Image, String>>,
    side: u32,
    stride: u32,
    padding: u32,
    columns: Option<u32>,
    details: HashMap<u32, TileDetails>,
    tiles: HashMap<u32, Arc<TileDef>>,
}

impl Reader<'_> {
    pub(super) fn add_tilesets(&mut self, defs: Vec<TilesetDef>) -> Result<(), String> {
        for def in defs {
            let name = &def.identifier;
            if def.tile_grid_size == 0 {
                return Err(format!("tileset {name:?}: its tiles are 0 pixels wide"));
            }
            self.budget.spend(TILE_BYTES)?;
            let image = def.rel_path.as_ref().map(|link| self.image(link));
            if let Some(Err(cause)) = &image {
                log::warn!("{}: tileset {name:?} has no picture: {cause}", self.path.display());
            }
            let cutter = Cutter {
                info: Arc::new(TilesetInfo { name: name.clone(), ..TilesetInfo::default() }),
                image,
                side: def.tile_grid_size,
                stride: def.tile_grid_size.saturating_add(def.spacing),
                padding: def.padding,
                columns: def.columns.filter(|&columns| columns > 0),
                details: self.details(&def)?,
                tiles: HashMap::default(),
            };
            self.tilesets.by_uid.insert(def.uid, self.tilesets.all.len());
            self.tilesets.all.push(cutter);
        }
        Ok(())
    }

    pub(super) fn image(&mut self, link: &str) -> Result<Image, String> {
        if let Some(known) = self.tilesets.images_by_link.get(link) {
            return known.clone();
        }
        let image = self.budget.spend(8 * TILE_BYTES).and_then(|()| {
            let (path, bytes) = read_linked_image(self.files, self.path, link)?;
            let image = self.images.add(&path, &bytes, None).map_err(|cause| cause.to_string())?;
            self.budget.spend_on_image(image).map(|()| image)
        });
        self.tilesets.images_by_link.insert(link.to_owned(), image.clone());
        image
    }

    /// The tile whose top-left pixel is `corner`. `None` if there is no such tile, as after the
    /// artist has shrunk the image, or if the tileset is LDtk's own.
    pub(super) fn tile(&mut self, uid: i64, corner: UVec2) -> Result<Option<Arc<TileDef>>, String> {
        let index = self.tileset_index(uid)?;
        let cutter = &self.tilesets.all[index];
        let Some(image) = cutter.image.clone().transpose()? else { return Ok(None) };
        let Some(id) = cutter.id_at(corner, image) else { return Ok(None) };
        if !cutter.tiles.contains_key(&id) {
            self.budget.spend(TILE_BYTES)?;
        }
        self.cut(index, id, image)
    }

    /// Any rectangle of a tileset, as an entity or a field shows it, with the id of the tile at
    /// its corner. `None` if the tileset has no picture.
    pub(super) fn rectangle(&mut self, area: TilesetRect) -> Result<Option<Arc<TileDef>>, String> {
        let Ok(index) = self.tileset_index(area.tileset_uid) else { return Ok(None) };
        let Some(Ok(image)) = self.tilesets.all[index].image else { return Ok(None) };
        let (corner, size) = (uvec2(area.x, area.y), uvec2(area.w, area.h));
        let Some(tile) = self.tile(area.tileset_uid, corner)? else { return Ok(None) };
        let Some(image) = self.part(image, corner, size)? else { return Ok(None) };
        Ok(Some(if image == tile.image {
            tile
        } else {
            Arc::new(TileDef { image, ..(*tile).clone() })
        }))
    }

    /// As much of a rectangle as lies within the image.
    pub(super) fn part(
        &mut self,
        image: Image,
        corner: UVec2,
        size: UVec2,
    ) -> Result<Option<Image>, String> {
        let size = size.min(image.size().as_uvec2().saturating_sub(corner));
        if size.min_element() == 0 {
            return Ok(None);
        }
        self.images.part(image, corner, size).map(Some)
    }

    /// Cuts the tiles that no level uses, so that a game can place them.
    pub(super) fn finish_tilesets(&mut self) -> Vec<Tileset> {
        for index in 0..self.tilesets.all.len() {
            let Some(Ok(image)) = self.tilesets.all[index].image else { continue };
            let count: u64 = self.tilesets.all[index].grid(image).element_product().into();
            if self.budget.take_spare_tiles(count) {
                // The atlas can be full, and then the rest are left out.
                _ = (0..count as u32).try_for_each(|id| self.cut(index, id, image).map(drop));
            }
        }
        let all = std::mem::take(&mut self.tilesets.all).into_iter();
        let own = all.filter(|cutter| cutter.image.is_some());
        own.map(|cutter| Tileset::from_parts(cutter.info, cutter.tiles, Vec::new())).collect()
    }

    fn tileset_index(&self, uid: i64) -> Result<usize, String> {
        self.tilesets
            .by_uid
            .get(&uid)
            .copied()
            .ok_or_else(|| format!("no tileset has the uid {uid}"))
    }

    fn cut(&mut self, index: usize, id: u32, image: Image) -> Result<Option<Arc<TileDef>>, String> {
        let cutter = &self.tilesets.all[index];
        if let Some(tile) = cutter.tiles.get(&id) {
            return Ok(Some(Arc::clone(tile)));
        }
        let columns = cutter.grid(image).x;
        let corner = uvec2(id % columns, id / columns).saturating_mul(UVec2::splat(cutter.stride));
        let corner = corner.saturating_add(UVec2::splat(cutter.padding));
        let Some(image) = self.part(image, corner, UVec2::splat(cutter.side))? else {
            return Ok(None);
        };
        let cutter = &mut self.tilesets.all[index];
        let details = cutter.details.remove(&id).map(Box::new);
        let tile = Arc::new(TileDef { details, ..TileDef::plain(&cutter.info, id, image) });
        Ok(Some(Arc::clone(cutter.tiles.entry(id).or_insert(tile))))
    }

    /// A tile's custom data is its property `data`. Each enum tag is a property that is true.
    fn details(&mut self, def: &TilesetDef) -> Result<HashMap<u32, TileDetails>, String> {
        let mut all: HashMap<u32, TileDetails> = HashMap::default();
        for custom in &def.custom_data {
            self.budget.spend(2 * TILE_BYTES)?;
            let properties = &mut all.entry(custom.tile_id).or_default().properties;
            properties.0.insert("data".to_owned(), Property::Text(custom.data.clone()));
        }
        for tag in &def.enum_tags {
            for &id in &tag.tile_ids {
                self.budget.spend(2 * (TILE_BYTES + tag.enum_value_id.len()))?;
                let details = all.entry(id).or_default();
                details.properties.0.insert(tag.enum_value_id.clone(), Property::Bool(true));
                if details.class.is_empty() {
                    details.class.clone_from(&tag.enum_value_id);
                }
            }
        }
        Ok(all)
    }
}

impl Cutter {
    /// Its columns and rows. As in LDtk, a tile that the image's edge cuts short counts.
    fn grid(&self, image: Image) -> UVec2 {
        let room = image.size().as_uvec2().saturating_sub(UVec2::splat(self.padding));
        let fitted = room.map(|side| side.div_ceil(self.stride).max(1));
        uvec2(self.columns.unwrap_or(fitted.x).min(1 << 15), fitted.y)
    }

    fn id_at(&self, corner: UVec2, image: Image) -> Option<u32> {
        let (cell, grid) =
            (corner.saturating_sub(UVec2::splat(self.padding)) / self.stride, self.grid(image));
        cell.cmplt(grid).all().then(|| cell.y * grid.x + cell.x)
    }
}
