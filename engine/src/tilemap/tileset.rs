use std::fmt;
use std::sync::Arc;

use foldhash::HashMap;

use super::terrain::TerrainSet;
use super::tile::{TileDef, TileDetails, TilesetInfo};
use super::{CellShape, Flips, Terrain, TerrainLayout, Tile};
use crate::animation::Clip;
use crate::error::Error;
use crate::image::Image;

/// Numbered tiles, and the terrains that they make. Get one from
/// [`TileMap::tileset`](crate::TileMap::tileset), or make one from a sheet. Clones are cheap.
///
/// ```no_run
/// # use sprightly::{TerrainLayout, Tileset, prelude::*};
/// # let mut assets = Assets::new();
/// let image = assets.image("ground.png")?;
/// let sheet = assets.grid(image, Grid::new(16, 16))?;
/// let tiles = Tileset::new("ground", sheet.frames())
///     .with_terrain("rock", TerrainLayout::Blob47, 0..47)?
///     .with_class(50, "crate")?;
/// let (rock, wooden) = (tiles.terrain("rock")?, tiles.tile(50)?);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Tileset(Arc<TilesetContents>);

#[derive(Clone)]
struct TilesetContents {
    info: Arc<TilesetInfo>,
    tiles: HashMap<u32, Arc<TileDef>>,
    terrain_sets: Vec<TerrainSet>,
}

impl Tileset {
    /// Numbers `images` from 0. Saved [edits](crate::MapEdits) find the tileset by its `name`.
    pub fn new(name: &str, images: &[Image]) -> Self {
        let info = Arc::new(TilesetInfo { name: name.to_owned(), ..TilesetInfo::default() });
        let tiles =
            (0..).zip(images).map(|(id, &it)| (id, Arc::new(TileDef::plain(&info, id, it))));
        Self::from_parts(Arc::clone(&info), tiles.collect(), Vec::new())
    }

    /// Makes a tile play `clip`, by the game's clock.
    pub fn with_clip(self, id: u32, clip: Clip) -> Result<Self, Error> {
        self.with_details(id, |details| details.clip = Some(clip))
    }

    /// Gives a tile a [class](crate::MapTile::class).
    pub fn with_class(self, id: u32, class: &str) -> Result<Self, Error> {
        self.with_details(id, |details| details.class = class.to_owned())
    }

    /// Sets the part of a tile that is [solid](crate::Solids). It is flipped with the tile.
    pub fn with_shape(self, id: u32, shape: CellShape) -> Result<Self, Error> {
        self.with_details(id, |details| details.shape = Some(shape))
    }

    /// Adds a terrain, from the ids of its tiles in the order of `layout`.
    pub fn with_terrain(
        mut self,
        name: &str,
        layout: TerrainLayout,
        ids: impl IntoIterator<Item = u32>,
    ) -> Result<Self, Error> {
        let set = layout.terrain_set(name, ids, |id| self.def(id).is_some());
        let set = set.map_err(|cause| self.error(format!("terrain {name:?}: {cause}")))?;
        Arc::make_mut(&mut self.0).terrain_sets.push(set);
        Ok(self)
    }

    /// Lets a terrain use the tile `id` wherever it uses the tile `like`, `weight` times as often.
    pub fn with_variant(mut self, id: u32, like: u32, weight: f32) -> Result<Self, Error> {
        let _exists = self.tile(id)?;
        let mut is_found = false;
        for set in &mut Arc::make_mut(&mut self.0).terrain_sets {
            is_found |= set.add_variant(id, like, weight);
        }
        if is_found { Ok(self) } else { Err(self.error(format!("tile {like} is in no terrain"))) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.0.info.name
    }

    /// The tile with this number, upright.
    pub fn tile(&self, id: u32) -> Result<Tile, Error> {
        let def = self.def(id).ok_or_else(|| self.error(format!("it has no tile {id}")))?;
        Ok(Tile { def: Arc::clone(def), flips: Flips::default() })
    }

    /// The first tile with this class. It searches them all, so keep the result.
    pub fn tile_by_class(&self, class: &str) -> Result<Tile, Error> {
        let ids = self.0.tiles.values().filter(|it| it.details().class == class).map(|it| it.id);
        self.tile(ids.min().ok_or_else(|| self.error(format!("no tile has the class {class:?}")))?)
    }

    /// The first terrain with this name, or the one at a path such as `"Ground/Grass"`, which names
    /// its terrain set too.
    pub fn terrain(&self, name: &str) -> Result<Terrain, Error> {
        let is_named = |it: &Terrain| it.name() == name || it.path() == name;
        let terrain = self.terrains().find(is_named);
        terrain.ok_or_else(|| self.error(format!("it has no terrain named {name:?}")))
    }

    /// Its terrains, in the file's order.
    pub fn terrains(&self) -> impl Iterator<Item = Terrain> {
        self.terrain_sets().iter().enumerate().flat_map(move |(set, it)| {
            (1..=it.colors.len() as u8).map(move |color| Terrain {
                tileset: self.clone(),
                set,
                color,
            })
        })
    }

    pub(crate) fn from_parts(
        info: Arc<TilesetInfo>,
        tiles: HashMap<u32, Arc<TileDef>>,
        terrain_sets: Vec<TerrainSet>,
    ) -> Self {
        Self(Arc::new(TilesetContents { info, tiles, terrain_sets }))
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn info(&self) -> &Arc<TilesetInfo> {
        &self.0.info
    }

    pub(crate) fn def(&self, id: u32) -> Option<&Arc<TileDef>> {
        self.0.tiles.get(&id)
    }

    pub(super) fn terrain_sets(&self) -> &[TerrainSet] {
        &self.0.terrain_sets
    }

    fn with_details(mut self, id: u32, edit: impl FnOnce(&mut TileDetails)) -> Result<Self, Error> {
        let mut def = TileDef::clone(&self.tile(id)?.def);
        let details = def.details.get_or_insert_default();
        details.is_changed_in_code = true;
        edit(details);
        Arc::make_mut(&mut self.0).tiles.insert(id, Arc::new(def));
        Ok(self)
    }

    fn error(&self, cause: String) -> Error {
        Error::bad_asset(format_args!("tileset {:?}", self.name()), cause)
    }
}

impl fmt::Debug for Tileset {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Tileset({:?}, {} tiles)", self.name(), self.0.tiles.len())
    }
}
