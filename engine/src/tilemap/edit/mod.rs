//! Editing a map. An edited map is a copy that shares all that it has not changed.

mod layer_mut;
mod objects;
mod restore;
mod saved;

use std::sync::{Arc, OnceLock};

pub use self::layer_mut::MapLayerMut;
pub(super) use self::objects::FIRST_ADDED_ID;
pub use self::objects::NewObject;
use self::restore::Restorer;
pub use self::saved::MapEdits;
use super::data::LayerStyle;
use super::map::MapContents;
use super::{MapLayer, TileMap, Tileset};
use crate::error::Error;

#[derive(Clone, Debug)]
pub(super) struct Edited {
    /// The version of the file that the edits were made on.
    base: MapContents,
    contents: MapContents,
    /// The same edits on a later version, made when the map is first read after a reload.
    next: OnceLock<Arc<Self>>,
}

impl TileMap {
    /// The [layer](Self::layer) with this name, to edit.
    ///
    /// ```no_run
    /// # use sprightly::prelude::*;
    /// # let mut map = Assets::new().map("cave.tmx")?;
    /// let plank = map.tileset("cave")?.tile(7)?;
    /// let mut ground = map.layer_mut("ground")?;
    /// ground.set_tile(ivec2(3, 9), &plank.flip_x(true))?;
    /// ground.clear_tile(ivec2(4, 9))?;
    /// # Ok::<(), Error>(())
    /// ```
    pub fn layer_mut(&mut self, name: &str) -> Result<MapLayerMut<'_>, Error> {
        let index = self.contents().layer_index(name)?;
        Ok(MapLayerMut { map: self.contents_mut(), index })
    }

    /// Adds an empty layer on top. It can hold tiles, values and objects.
    pub fn add_layer(&mut self, name: &str) -> MapLayerMut<'_> {
        self.contents_mut().add_layer(name)
    }

    /// Adds a tileset, unless the map has it. Tiles from any tileset can be set without this, but
    /// [`apply_edits`](Self::apply_edits) looks for them only among the map's own.
    pub fn add_tileset(&mut self, tileset: &Tileset) {
        self.contents_mut().add_tileset(tileset);
    }

    /// All that differs from the file, or from the empty map that it was made as.
    pub fn edits(&self) -> MapEdits {
        MapEdits::between(&self.source, self.contents())
    }

    /// Replaces its edits with these. On an error, such as a layer or a tile that the map no longer
    /// has, nothing changes.
    pub fn apply_edits(&mut self, edits: &MapEdits) -> Result<(), Error> {
        let mut contents = MapContents::clone(&self.source);
        self.tilesets().iter().for_each(|tileset| contents.add_tileset(tileset));
        Restorer { map: &mut contents, previous: None }.restore(edits)?;
        *self.contents_mut() = contents;
        Ok(())
    }

    #[inline]
    pub(super) fn contents(&self) -> &MapContents {
        self.newest_edited().map_or(&*self.source, |edited| &edited.contents)
    }

    fn newest_edited(&self) -> Option<&Arc<Edited>> {
        let mut edited = self.edited.as_ref()?;
        while edited.base.version < self.source.version {
            edited = edited.next.get_or_init(|| Arc::new(edited.rebased(&self.source)));
        }
        Some(edited)
    }

    fn contents_mut(&mut self) -> &mut MapContents {
        if self.edited.as_ref().is_some_and(|edited| edited.base.version < self.source.version) {
            (self.edited, self.source) = (self.newest_edited().cloned(), self.source.clone());
        }
        let edited = self.edited.get_or_insert_with(|| Arc::new(Edited::new(&self.source)));
        &mut Arc::make_mut(edited).contents
    }
}

impl Edited {
    fn new(source: &MapContents) -> Self {
        Self { base: source.clone(), contents: source.clone(), next: OnceLock::new() }
    }

    fn rebased(&self, source: &MapContents) -> Self {
        let mut next = Self::new(source);
        for tileset in &self.contents.tilesets[self.base.tilesets.len()..] {
            next.contents.add_tileset(tileset);
        }
        let edits = MapEdits::between(&self.base, &self.contents);
        let mut restorer = Restorer { map: &mut next.contents, previous: Some(&self.contents) };
        if let Err(error) = restorer.restore(&edits) {
            log::warn!("some edits no longer fit, and are dropped: {error}");
        }
        self.contents.layers.iter().for_each(MapLayer::discard_pictures);
        next
    }
}

impl MapContents {
    fn add_layer(&mut self, name: &str) -> MapLayerMut<'_> {
        let layer = MapLayer::blank(name.to_owned(), self.geometry, LayerStyle::default());
        self.layers.push(MapLayer { map_bounds: self.picture_bounds, ..layer });
        MapLayerMut { index: self.layers.len() - 1, map: self }
    }

    fn add_tileset(&mut self, tileset: &Tileset) {
        if !self.tilesets.iter().any(|own| own.is(tileset)) {
            self.tilesets.push(tileset.clone());
        }
    }
}
