use std::ops::Deref;
use std::sync::Arc;

use glam::{IVec2, Vec3};

use crate::error::Error;
use crate::math::Color;
use crate::tilemap::cell_grid::MAX_COORDINATE;
use crate::tilemap::geometry::Orientation;
use crate::tilemap::map::MapContents;
use crate::tilemap::stacks::CLEARED;
use crate::tilemap::{MapLayer, Terrain, Tile};

/// A layer that is being edited, from [`TileMap::layer_mut`](crate::TileMap::layer_mut). It has
/// all of [`MapLayer`]'s methods too.
///
/// A change to a cell costs its chunk of 16 by 16, when that is next in view. A cell outside the
/// layer is an error.
#[derive(Debug)]
pub struct MapLayerMut<'a> {
    pub(super) map: &'a mut MapContents,
    pub(super) index: usize,
}

impl MapLayerMut<'_> {
    /// Puts a tile in a cell, in place of all that it held. Its neighbours do not change.
    pub fn set_tile(&mut self, cell: IVec2, tile: &Tile) -> Result<(), Error> {
        self.check(cell, 0)?;
        self.put(cell, Some(tile));
        self.note_terrain(cell, Some(tile));
        Ok(())
    }

    /// Removes a cell's tiles. Its neighbours do not change.
    pub fn clear_tile(&mut self, cell: IVec2) -> Result<(), Error> {
        self.check(cell, 0)?;
        self.put(cell, None);
        self.note_terrain(cell, None);
        Ok(())
    }

    /// Sets a cell's [`value`](MapLayer::value). No tile changes: LDtk's rules run only in LDtk.
    /// In an IntGrid, that changes what is [solid](crate::Solids::layer).
    pub fn set_value(&mut self, cell: IVec2, value: u32) -> Result<(), Error> {
        self.check(cell, 0)?;
        let layer = self.layer();
        let extent = layer.values.extent;
        Arc::make_mut(&mut layer.values).set(cell, value);
        if self.values.extent != extent && self.map.is_infinite {
            self.map.fit_bounds();
        }
        Ok(())
    }

    /// Paints a cell with a terrain, and picks the tiles that join it to its neighbours. The same
    /// cells give the same tiles, in whatever order they are painted.
    ///
    /// A corner terrain is painted where cells meet: `cell` then names its own top-left corner.
    pub fn set_terrain(&mut self, cell: IVec2, terrain: &Terrain) -> Result<(), Error> {
        self.check(cell, u32::from(terrain.is_on_corners()))?;
        if matches!(self.geometry.orientation, Orientation::Staggered { .. }) {
            return Err(self.error("terrain cannot be painted on staggered or hexagonal cells"));
        }
        self.repaint(cell, Some(terrain));
        Ok(())
    }

    /// Removes a cell's terrain or tile, and mends the terrain around it.
    pub fn clear_terrain(&mut self, cell: IVec2) -> Result<(), Error> {
        self.check(cell, u32::from(self.painting.terrains.iter().any(Terrain::is_on_corners)))?;
        if self.painting.wish(cell, self.limits()).is_none() {
            self.put(cell, None);
        }
        self.repaint(cell, None);
        Ok(())
    }

    /// Sets the seed from which later painting picks among a terrain's variants. It starts at 0.
    pub fn set_terrain_seed(&mut self, seed: u64) {
        Arc::make_mut(&mut self.layer().painting).seed = seed;
    }

    /// Sets whether drawing its map draws it. A hidden layer is still solid.
    pub fn set_visible(&mut self, is_visible: bool) {
        self.layer().style.is_visible = is_visible;
    }

    /// Sets its opacity, from 0 to 1. That uploads nothing, so it can fade in every frame.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.layer().style.opacity = if opacity.is_nan() { 0.0 } else { opacity.clamp(0.0, 1.0) };
        self.recolor_objects();
    }

    /// Sets a colour that multiplies it. That uploads nothing either.
    pub fn set_tint(&mut self, tint: Color) {
        let [r, g, b, a] = tint.to_array().map(|channel| f32::from(channel) / 255.0);
        let style = &mut self.layer().style;
        (style.tint, style.tint_alpha) = (Vec3::new(r, g, b), a);
        self.recolor_objects();
    }

    pub(super) fn layer(&mut self) -> &mut MapLayer {
        &mut self.map.layers[self.index]
    }

    pub(super) fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.map.error(format!("layer {:?}: {cause}", self.name()))
    }

    /// `extra` is how many columns and rows past the last are allowed.
    pub(super) fn check(&self, cell: IVec2, extra: u32) -> Result<(), Error> {
        let (first, last) = self.limits();
        if cell.cmpge(first).all() && cell.cmple(last + extra as i32).all() {
            return Ok(());
        }
        let (x, y) = self.size().into();
        Err(self.error(if self.map.is_infinite {
            format!("the cell {cell} is past the limit of {MAX_COORDINATE} from the origin")
        } else {
            format!("the cell {cell} is outside its {x}x{y} cells")
        }))
    }

    /// Changes a cell's tile, and nothing else.
    pub(super) fn put(&mut self, cell: IVec2, tile: Option<&Tile>) {
        let layer = self.layer();
        let number = match tile {
            Some(tile) => layer.palette.find(tile).unwrap_or_else(|| {
                let number = Arc::make_mut(&mut layer.palette).add(tile, layer.geometry);
                layer.note_palette();
                number
            }),
            None if layer.stacks.between(cell, cell).is_empty() => 0,
            None => CLEARED,
        };
        let (old, extent) = (layer.cells.get(cell), layer.cells.extent);
        if number != old {
            Arc::make_mut(&mut layer.cells).set(cell, number);
            layer.redraw_cell(cell, old == 0);
        }
        if self.cells.extent != extent && self.map.is_infinite {
            self.map.fit_bounds();
        }
    }

    pub(super) fn store_terrain(&mut self, cell: IVec2, terrain: Option<&Terrain>) {
        if self.terrain(cell) != terrain {
            Arc::make_mut(&mut self.layer().painting).set(cell, terrain);
        }
    }

    /// The first and last cell that it can hold.
    fn limits(&self) -> (IVec2, IVec2) {
        let max = IVec2::splat(MAX_COORDINATE as i32);
        if self.map.is_infinite { (-max, max) } else { (IVec2::ZERO, self.size().as_ivec2() - 1) }
    }

    /// Keeps the terrain in step with a tile that was placed by hand.
    fn note_terrain(&mut self, cell: IVec2, tile: Option<&Tile>) {
        let told = tile.map(|it| Terrain::told_by(it, &self.map.tilesets)).unwrap_or_default();
        for (step, terrain) in &told {
            self.store_terrain(cell + step, terrain.as_ref());
        }
        if !told.is_empty() || self.painting.terrains.is_empty() {
            return;
        }
        // A corner's terrain belongs to four cells, and lasts until none of them has a tile.
        let square = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE];
        for corner in square.map(|step| cell + step) {
            let is_gone = match self.terrain(corner) {
                Some(terrain) if terrain.is_on_corners() => {
                    square.iter().all(|step| self.tile(corner - step).is_none())
                }
                _ => corner == cell,
            };
            if is_gone {
                self.store_terrain(corner, None);
            }
        }
    }

    fn repaint(&mut self, center: IVec2, terrain: Option<&Terrain>) {
        let limits @ (first, last) = self.limits();
        let near = (0..9).map(|index| center + IVec2::new(index % 3 - 1, index / 3 - 1));
        let near = near.filter(move |cell| cell.cmpge(first).all() && cell.cmple(last).all());
        let before: Vec<_> = near.map(|cell| (cell, self.painting.wish(cell, limits))).collect();
        self.store_terrain(center, terrain);
        for (cell, old_wish) in before {
            let wish = self.painting.wish(cell, limits);
            // Other tiles stay, such as a variant or a slope that the map's designer chose.
            let reach = terrain.map(|it| i32::from(it.is_on_corners()));
            let is_painted = reach
                .is_some_and(|reach| cell.cmple(center).all() && cell.cmpge(center - reach).all());
            if wish != old_wish || is_painted {
                let tile = wish.and_then(|wish| self.painting.tile_for(wish, cell));
                self.put(cell, tile.as_ref());
            }
        }
    }

    fn recolor_objects(&mut self) {
        let layer = self.layer();
        if !layer.objects.all.is_empty() {
            Arc::make_mut(&mut layer.objects).set_color(layer.style.color());
        }
    }
}

impl Deref for MapLayerMut<'_> {
    type Target = MapLayer;

    fn deref(&self) -> &MapLayer {
        &self.map.layers[self.index]
    }
}
