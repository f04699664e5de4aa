//! Makes saved edits again.

use std::sync::Arc;

use foldhash::HashSet;
use glam::{Vec2, ivec2};

use super::objects::finite;
use super::saved::{LayerEdits, Name, SavedTerrain, SavedTile, VERSION};
use super::{FIRST_ADDED_ID, MapEdits, MapLayerMut, NewObject};
use crate::error::Error;
use crate::math::Color;
use crate::tilemap::map::MapContents;
use crate::tilemap::{Flips, Terrain, Tile, Tileset};

pub(super) struct Restorer<'a> {
    pub map: &'a mut MapContents,
    /// In a reload, the map that the edits were made on. It has any tiles from other maps.
    pub previous: Option<&'a MapContents>,
}

impl Restorer<'_> {
    /// Restores all that it can, and returns the first error.
    pub fn restore(&mut self, edits: &MapEdits) -> Result<(), Error> {
        if edits.version != VERSION {
            let cause =
                format!("the edits have format {}, and this engine reads {VERSION}", edits.version);
            return Err(self.map.error(cause));
        }
        self.map.next_id = edits.next_id.max(FIRST_ADDED_ID);
        let (mut outcome, shift) = (Ok(()), self.map.geometry.origin - Vec2::from(edits.origin));
        for layer in &edits.layers {
            outcome = outcome.and(self.restore_layer(layer, shift));
        }
        outcome
    }

    /// `shift` is how far the map has moved in its world.
    fn restore_layer(&mut self, edits: &LayerEdits, shift: Vec2) -> Result<(), Error> {
        let tiles: Vec<_> = edits.tiles.iter().map(|it| self.tile(it)).collect::<Result<_, _>>()?;
        let terrains: Vec<_> =
            edits.terrains.iter().map(|it| self.terrain(it)).collect::<Result<_, _>>()?;
        let index = self.layer_index(edits)?;
        let mut layer = MapLayerMut { map: self.map, index };
        restore_style(&mut layer, edits);
        let mut outcome = Ok(());
        for &(x, y, number) in &edits.cells {
            let tile = layer.check(ivec2(x, y), 0).and_then(|()| listed(&tiles, number, &layer));
            outcome = outcome.and(tile.map(|tile| layer.put(ivec2(x, y), tile)));
        }
        for &(x, y, number) in &edits.painted {
            let found =
                layer.check(ivec2(x, y), 1).and_then(|()| listed(&terrains, number, &layer));
            outcome = outcome.and(found.map(|terrain| layer.store_terrain(ivec2(x, y), terrain)));
        }
        for &(x, y, value) in &edits.values {
            outcome = outcome.and(layer.set_value(ivec2(x, y), value));
        }
        outcome.and(self.restore_objects(index, edits, shift))
    }

    fn layer_index(&mut self, edits: &LayerEdits) -> Result<usize, Error> {
        let Name(path, earlier) = &edits.layer;
        if edits.is_added {
            return Ok(self.map.add_layer(path).index);
        }
        let mut found = (0..self.map.layers.len()).filter(|&it| self.map.layers[it].is_at(path));
        found.nth(*earlier).ok_or_else(|| self.map.not_found("layer", path))
    }

    /// An object that the file no longer has needs no moving, hiding or removing.
    fn restore_objects(
        &mut self,
        index: usize,
        edits: &LayerEdits,
        shift: Vec2,
    ) -> Result<(), Error> {
        let removed: HashSet<u32> = edits.removed.iter().copied().filter(|&id| id != 0).collect();
        let places = removed.iter().filter_map(|id| self.map.objects_by_id.get(id));
        for layer in places.map(|place| place.0).collect::<HashSet<_>>() {
            self.map.remove_objects(layer, |id| removed.contains(&id));
        }
        for added in &edits.added {
            if added.id == 0 || self.map.objects_by_id.contains_key(&added.id) {
                return Err(self.map.error(format!("the object id {} is taken", added.id)));
            }
            let tile = added.tile.as_ref().map(|tile| self.tile(tile)).transpose()?;
            let mut object = NewObject { tile, recipe: added.object.clone() };
            object.recipe.position = finite(Vec2::from(added.object.position) + shift);
            MapLayerMut { map: self.map, index }.insert_object(added.id, object);
        }
        for &(id, position) in &edits.moved {
            let position = finite(Vec2::from(position) + shift);
            _ = self.map.edit_object(id, |object| object.move_to(position.into()));
        }
        for &(id, is_visible) in &edits.shown {
            _ = self.map.edit_object(id, |object| object.data.is_visible = is_visible);
        }
        Ok(())
    }

    fn tileset(&self, Name(name, earlier): &Name) -> Result<&Tileset, Error> {
        let found = self.map.tilesets.iter().filter(|it| it.name() == name).nth(*earlier);
        let which = if *earlier == 0 { "the" } else { "another" };
        let cause =
            || format!("the edits use {which} tileset {name:?}, which must be added to it first");
        found.ok_or_else(|| self.map.error(cause()))
    }

    fn tile(&self, saved: &SavedTile) -> Result<Tile, Error> {
        let own = self.tileset(&saved.tileset).and_then(|tileset| tileset.tile(saved.id));
        let own = own.map(|tile| Tile { flips: Flips::from_bits(saved.flips), ..tile });
        own.or_else(|error| {
            let Some(map) = self.previous else { return Err(error) };
            let in_cells = map.layers.iter().flat_map(|layer| layer.palette.tiles());
            let added = map.layers.iter().flat_map(|layer| &layer.objects.added);
            let mut used = in_cells.chain(added.filter_map(|object| object.tile.as_ref()));
            used.find(|tile| SavedTile::new(tile, map) == *saved).cloned().ok_or(error)
        })
    }

    fn terrain(&self, saved: &SavedTerrain) -> Result<Terrain, Error> {
        let Name(path, earlier) = &saved.path;
        let own = self.tileset(&saved.tileset).and_then(|tileset| {
            let found = tileset.terrains().filter(|it| it.path() == *path).nth(*earlier);
            found.ok_or_else(|| self.map.not_found("terrain", path))
        });
        own.or_else(|error| {
            let Some(map) = self.previous else { return Err(error) };
            let mut used = map.layers.iter().flat_map(|layer| &layer.painting.terrains);
            used.find(|terrain| SavedTerrain::new(terrain, map) == *saved).cloned().ok_or(error)
        })
    }
}

fn restore_style(layer: &mut MapLayerMut<'_>, edits: &LayerEdits) {
    if let Some(is_visible) = edits.is_visible {
        layer.set_visible(is_visible);
    }
    if let Some(opacity) = edits.opacity {
        layer.set_opacity(opacity);
    }
    if let Some([r, g, b, a]) = edits.tint {
        layer.set_tint(Color { r, g, b, a });
    }
    if edits.seed != 0 {
        Arc::make_mut(&mut layer.layer().painting).seed = edits.seed;
    }
}

/// The item at a place that counts from 1, or none for 0.
fn listed<'a, T>(
    items: &'a [T],
    place: u32,
    layer: &MapLayerMut<'_>,
) -> Result<Option<&'a T>, Error> {
    match place.checked_sub(1).map(|index| items.get(index as usize)) {
        Some(None) => Err(layer.error(format!("the edits are damaged: they list no tile {place}"))),
        found => Ok(found.flatten()),
    }
}
