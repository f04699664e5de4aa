use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use glam::Vec2;

use super::data::MapData;
use super::{MapObject, TileMap};
use crate::error::Error;
use crate::files::reloadable::Reloadable;
use crate::image::Image;

/// The levels of an LDtk project or the maps of a Tiled world, from
/// [`Assets::world`](crate::Assets::world).
///
/// Each map lies at its place in the world, so its tiles, objects and solids line up with those of
/// its neighbours. As with a map, clones are cheap, an [edit](Self::map_mut) changes only the
/// clone that it is made on, and every clone follows the files when they are reloaded.
///
/// ```no_run
/// # use sprightly::prelude::*;
/// fn draw(frame: &mut Frame, world: &MapWorld, hero: Vec2) {
///     frame.set_camera(Camera::centered_on(hero));
///     if let Some(here) = world.maps_at(hero).next() {
///         world.neighbors(here).for_each(|map| frame.draw(map));
///         frame.draw(here);
///     }
/// }
/// ```
#[derive(Clone, Debug)]
pub struct MapWorld {
    source: Reloadable<WorldContents>,
    edited: Option<Arc<EditedMaps>>,
}

#[derive(Clone, Debug)]
struct EditedMaps {
    /// The version of the world that they are the maps of.
    version: u64,
    maps: Vec<TileMap>,
    /// Those of a later version, listed when the world is first read after a reload.
    next: OnceLock<Arc<Self>>,
}

#[derive(Debug)]
struct WorldContents {
    /// How often it has been reloaded.
    version: u64,
    file: String,
    maps: Vec<TileMap>,
    /// The shared images that its maps use, to release when it is freed.
    images: Vec<Image>,
}

impl MapWorld {
    /// Its maps, in the file's order.
    pub fn maps(&self) -> &[TileMap] {
        self.newest_edited().map_or(&self.source.maps, |edited| &edited.maps)
    }

    /// Its maps, to edit.
    pub fn maps_mut(&mut self) -> &mut [TileMap] {
        if self.edited.as_ref().is_none_or(|edited| edited.version < self.source.version) {
            self.edited = Some(EditedMaps::new(&self.source, self.maps()));
        }
        self.edited.as_mut().map_or(&mut [], |edited| &mut Arc::make_mut(edited).maps)
    }

    /// The first map with this [name](TileMap::name), or the one at a path such as
    /// `"Overworld/Level_0"`, which names its [world](TileMap::world_name) too.
    pub fn map(&self, name: &str) -> Result<&TileMap, Error> {
        Ok(&self.maps()[self.index_of(name)?])
    }

    /// The [map](Self::map) with this name, to edit.
    pub fn map_mut(&mut self, name: &str) -> Result<&mut TileMap, Error> {
        let index = self.index_of(name)?;
        Ok(&mut self.maps_mut()[index])
    }

    /// The maps whose bounds hold a position. There can be one for each world and depth.
    pub fn maps_at(&self, position: Vec2) -> impl Iterator<Item = &TileMap> {
        self.maps().iter().filter(move |map| map.bounds().contains(position))
    }

    /// The maps of the same world that touch or overlap `map`, even at a corner, and those that
    /// overlap it one [depth](TileMap::depth) above or below. It may be an edited clone.
    pub fn neighbors<'a>(&'a self, map: &TileMap) -> impl Iterator<Item = &'a TileMap> + use<'a> {
        let (id, bounds, depth) = (map.id(), map.bounds(), map.depth());
        let world = self.maps().iter().find(|own| own.id() == id).map(TileMap::world_name);
        self.maps().iter().filter(move |other| {
            let is_near = match other.depth().abs_diff(depth) {
                0 => other.bounds().overlaps(bounds.grown(0.5)),
                1 => other.bounds().overlaps(bounds),
                _ => false,
            };
            is_near && other.id() != id && Some(other.world_name()) == world
        })
    }

    /// The LDtk entity with this id, and its level, to follow a reference into any level. Tiled's
    /// ids repeat from map to map, so ask the map itself.
    pub fn object_by_id(&self, id: u32) -> Result<(&TileMap, &MapObject), Error> {
        let has_it = |map: &&TileMap| map.contents().objects_by_id.contains_key(&id);
        let missing =
            || Error::bad_asset(&self.source.file, format!("it has no object with the id {id}"));
        let map = self.maps().iter().find(has_it).ok_or_else(missing)?;
        Ok((map, map.object_by_id(id)?))
    }

    /// `images` are released when the world is freed. With `previous`, this reloads that world.
    pub(crate) fn build(
        file: String,
        maps: Vec<MapData>,
        images: Vec<Image>,
        previous: Option<&Self>,
    ) -> Self {
        let old = previous.map_or(&[][..], |world| &world.source.maps).iter();
        let mut old: HashMap<_, _> = old.map(|map| (map.source.place.key.clone(), map)).collect();
        let maps = maps.into_iter().map(|data| {
            let previous = old.remove(&data.place.key);
            TileMap::build(data, Vec::new(), previous)
        });
        let version = previous.map_or(0, |world| world.source.version + 1);
        let contents = WorldContents { version, file, maps: maps.collect(), images };
        let source = Reloadable::next_version(previous.map(|world| &world.source), contents);
        Self { source, edited: None }
    }

    pub(crate) fn id(&self) -> u64 {
        self.source.id()
    }

    pub(crate) fn images(&self) -> &[Image] {
        &self.source.images
    }

    fn index_of(&self, name: &str) -> Result<usize, Error> {
        let is_named = |map: &TileMap| {
            map.name() == name || name.split_once('/') == Some((map.world_name(), map.name()))
        };
        let missing =
            || Error::bad_asset(&self.source.file, format!("it has no map named {name:?}"));
        self.maps().iter().position(is_named).ok_or_else(missing)
    }

    fn newest_edited(&self) -> Option<&EditedMaps> {
        let mut edited = self.edited.as_ref()?;
        while edited.version < self.source.version {
            edited = edited.next.get_or_init(|| EditedMaps::new(&self.source, &edited.maps));
        }
        Some(edited)
    }
}

impl EditedMaps {
    /// A world's maps, each taken from `kept` if it is there. Those follow their own files.
    fn new(world: &WorldContents, kept: &[TileMap]) -> Arc<Self> {
        let kept: HashMap<_, _> = kept.iter().map(|map| (map.id(), map)).collect();
        let maps = world.maps.iter().map(|map| kept.get(&map.id()).copied().unwrap_or(map).clone());
        Arc::new(Self { version: world.version, maps: maps.collect(), next: OnceLock::new() })
    }
}
