//! A map's edits as plain data, which name tiles and layers so that they outlast changes to the file.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use glam::IVec2;

use super::objects::Recipe;
use crate::tilemap::cell_grid::CellGrid;
use crate::tilemap::map::MapContents;
use crate::tilemap::{MapLayer, Terrain, Tile, Tileset};

pub(super) const VERSION: u32 = 1;

/// What a game has changed in a map, from [`TileMap::edits`](crate::TileMap::edits). Its size
/// follows the cells and objects that differ, however often they changed.
///
/// With the `serde` feature, it can be saved in any format. Later versions of the engine read it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct MapEdits {
    pub(super) version: u32,
    pub(super) next_id: u32,
    /// Where its world had the map, since objects are placed in the world.
    pub(super) origin: [f32; 2],
    pub(super) layers: Vec<LayerEdits>,
}

/// A column, a row and a number.
pub(super) type Cell = (i32, i32, u32);

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct LayerEdits {
    pub layer: Name,
    pub is_added: bool,
    pub is_visible: Option<bool>,
    pub opacity: Option<f32>,
    pub tint: Option<[u8; 4]>,
    pub seed: u64,
    pub tiles: Vec<SavedTile>,
    /// Each has a place in `tiles`, counting from 1, or 0 for none.
    pub cells: Vec<Cell>,
    pub values: Vec<Cell>,
    pub terrains: Vec<SavedTerrain>,
    /// Each has a place in `terrains`, counting from 1, or 0 for none.
    pub painted: Vec<Cell>,
    pub removed: Vec<u32>,
    pub added: Vec<AddedObject>,
    pub moved: Vec<(u32, [f32; 2])>,
    pub shown: Vec<(u32, bool)>,
}

/// A name, and how many earlier layers, tilesets or terrains have it too.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Name(pub String, pub usize);

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SavedTile {
    pub tileset: Name,
    pub id: u32,
    pub flips: u8,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct SavedTerrain {
    pub tileset: Name,
    pub path: Name,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct AddedObject {
    pub id: u32,
    pub tile: Option<SavedTile>,
    pub object: Recipe,
}

/// No edits, so applying it restores a map.
impl Default for MapEdits {
    fn default() -> Self {
        Self {
            version: VERSION,
            next_id: super::FIRST_ADDED_ID,
            origin: [0.0; 2],
            layers: Vec::new(),
        }
    }
}

impl MapEdits {
    /// Whether the map was as its file has it.
    pub fn is_empty(&self) -> bool {
        self.layers.is_empty()
    }

    pub(super) fn between(base: &MapContents, map: &MapContents) -> Self {
        let (mut layers, mut seen) = (Vec::new(), HashMap::default());
        for (index, layer) in map.layers.iter().enumerate() {
            let count: &mut usize = seen.entry(layer.path()).or_default();
            let name = Name(layer.path(), std::mem::replace(count, *count + 1));
            let unchanged = LayerEdits { layer: name, ..LayerEdits::default() };
            let mut edits =
                LayerEdits { is_added: index >= base.layers.len(), ..unchanged.clone() };
            let blank = MapLayer::blank(String::new(), layer.geometry, Default::default());
            let old = base.layers.get(index).unwrap_or(&blank);
            edits.compare_cells(map, old, layer);
            edits.compare_objects(map, old, layer);
            edits.is_visible = changed(old.is_visible(), layer.is_visible());
            edits.opacity = changed(old.opacity(), layer.opacity());
            edits.tint = changed(old.tint().to_array(), layer.tint().to_array());
            if edits != unchanged {
                layers.push(edits);
            }
        }
        Self { version: VERSION, next_id: map.next_id, origin: map.geometry.origin.into(), layers }
    }
}

impl LayerEdits {
    fn compare_cells(&mut self, map: &MapContents, old: &MapLayer, new: &MapLayer) {
        let tile = |number| new.palette.get(number).map(|it| SavedTile::new(&it.tile, map));
        (self.cells, self.tiles) = renumbered(&old.cells, &new.cells, tile);
        let terrain = |number| new.painting.terrain(number).map(|it| SavedTerrain::new(it, map));
        (self.painted, self.terrains) = renumbered(&old.painting.grid, &new.painting.grid, terrain);
        self.values = new.values.changes_from(&old.values).into_iter().map(flat).collect();
        self.seed = new.painting.seed;
    }

    fn compare_objects(&mut self, map: &MapContents, old: &MapLayer, new: &MapLayer) {
        if Arc::ptr_eq(&old.objects, &new.objects) {
            return;
        }
        let (kept, added) = new.objects().split_at(new.objects().len() - new.objects.added.len());
        let kept_ids: HashSet<u32> = kept.iter().map(|object| object.id()).collect();
        let (stayed, gone): (Vec<_>, Vec<_>) =
            old.objects().iter().partition(|object| kept_ids.contains(&object.id()));
        self.removed = gone.iter().map(|object| object.id()).collect();
        for (old, new) in stayed.into_iter().zip(kept) {
            if old.position() != new.position() {
                self.moved.push((new.id(), new.position().into()));
            }
            if old.is_visible() != new.is_visible() {
                self.shown.push((new.id(), new.is_visible()));
            }
        }
        for (object, new) in added.iter().zip(&new.objects.added) {
            let (id, mut recipe) = (object.id(), new.recipe.clone());
            recipe.position = object.position().into();
            let tile = new.tile.as_ref().map(|tile| SavedTile::new(tile, map));
            self.added.push(AddedObject { id, tile, object: recipe });
            if !object.is_visible() {
                self.shown.push((id, false));
            }
        }
    }
}

impl SavedTile {
    pub fn new(tile: &Tile, map: &MapContents) -> Self {
        let is_same = |it: &Tileset| it.def(tile.id()).is_some_and(|it| Arc::ptr_eq(it, &tile.def));
        let is_like = |it: &Tileset| it.def(tile.id()).is_some_and(|it| it.is_like(&tile.def));
        let tileset = tileset_name(map, &tile.def.tileset.name, is_same, is_like);
        Self { tileset, id: tile.id(), flips: tile.flips.bits() }
    }
}

impl SavedTerrain {
    pub fn new(terrain: &Terrain, map: &MapContents) -> Self {
        let (own, path) = (&terrain.tileset, terrain.path());
        let is_like = |it: &Tileset| it.terrains().any(|it| it == *terrain);
        let tileset = tileset_name(map, own.name(), |it| it.is(own), is_like);
        let earlier = own.terrains().take_while(|it| it != terrain).filter(|it| it.path() == path);
        let earlier = earlier.count();
        Self { tileset, path: Name(path, earlier) }
    }
}

/// Failing the tileset itself, it takes a copy, as from another map. A tileset that the map lacks
/// is named as it would be if it were added.
fn tileset_name(
    map: &MapContents,
    name: &str,
    is_same: impl Fn(&Tileset) -> bool,
    is_like: impl Fn(&Tileset) -> bool,
) -> Name {
    let namesakes = || map.tilesets.iter().filter(|tileset| tileset.name() == name);
    let place = namesakes().position(is_same).or_else(|| namesakes().position(is_like));
    Name(name.to_owned(), place.unwrap_or_else(|| namesakes().count()))
}

/// The changed cells, numbered by a list of just what they hold.
fn renumbered<T>(
    old: &CellGrid,
    new: &CellGrid,
    describe: impl Fn(u32) -> Option<T>,
) -> (Vec<Cell>, Vec<T>) {
    let (mut listed, mut numbers) = (Vec::new(), HashMap::default());
    let cells = new.changes_from(old).into_iter().map(|(cell, number)| {
        let place = numbers.entry(number).or_insert_with(|| {
            let Some(description) = describe(number) else { return 0 };
            listed.push(description);
            listed.len() as u32
        });
        flat((cell, *place))
    });
    (cells.collect(), listed)
}

fn flat((cell, number): (IVec2, u32)) -> Cell {
    (cell.x, cell.y, number)
}

fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
    (old != new).then_some(new)
}
