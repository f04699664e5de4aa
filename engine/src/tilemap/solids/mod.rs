//! Collision with a map: what is solid, sweeps against it, bodies that slide on it, and its shadows.

mod body;
mod nearby;
mod object_pieces;
mod piece;
mod shadows;
mod sweep;

use std::fmt;

use glam::{IVec2, Vec2};

pub use self::body::{Body, Contacts};
pub(super) use self::object_pieces::ObjectPieces;
pub use self::piece::CellShape;
pub(super) use self::piece::{Piece, TilePieces};
use super::MapLayer;
use crate::math::Rect;

/// What stops bodies, rays and light: some layers of some maps, and any other rectangles.
///
/// It borrows the layers, and copies nothing from them. So make it anew for each step, and it is
/// never behind an edit.
///
/// ```no_run
/// # use sprightly::prelude::*;
/// fn update(frame: &mut Frame, map: &TileMap, hero: &mut Body) {
///     while let Some(step) = frame.next_step() {
///         hero.velocity.y += 900.0 * step.delta.as_secs_f32();
///         hero.move_and_slide(&Solids::new().layer(&map["ground"]), step.delta);
///     }
/// }
/// ```
///
/// A tile, a shape or an object whose `solid` property is false is left out. One whose `one_way`
/// property is true stops only what comes down on it. Hidden layers are solid, and hidden objects
/// are not. Parallax is ignored.
#[derive(Clone)]
#[must_use]
pub struct Solids<'a> {
    layers: Vec<(&'a MapLayer, Rule)>,
    rects: Vec<Piece>,
    /// It holds everything.
    bounds: Rect,
    /// A long sweep is tested in steps of this length, so that it looks only at cells on its way.
    stride: f32,
}

#[derive(Clone)]
enum Rule {
    Tiles,
    Shapes,
    AnyValue,
    Values(Vec<(u32, Piece)>),
}

/// Where a piece is, and what it belongs to.
#[derive(Clone, Copy)]
struct Found {
    offset: Vec2,
    cell: Option<IVec2>,
    object: Option<u32>,
}

impl<'a> Solids<'a> {
    /// Nothing is solid.
    pub fn new() -> Self {
        Self { layers: Vec::new(), rects: Vec::new(), bounds: Rect::NOTHING, stride: f32::MAX }
    }

    /// Adds all of a layer. A tile is solid in its collision shapes, or in its whole cell if it has
    /// none. In a layer with values, such as LDtk's IntGrid, cells with a value are solid instead.
    pub fn layer(self, layer: &'a MapLayer) -> Self {
        self.with(layer, if layer.value_names.is_some() { Rule::AnyValue } else { Rule::Tiles })
    }

    /// Adds only a layer's shapes: those of its tiles, and its objects that are not just pictures.
    pub fn shapes(self, layer: &'a MapLayer) -> Self {
        self.with(layer, Rule::Shapes)
    }

    /// Adds the cells of a layer that have these [values](MapLayer::value), each with its shape.
    pub fn values(self, layer: &'a MapLayer, shapes: &[(u32, CellShape)]) -> Self {
        let piece = |shape: CellShape| match shape {
            CellShape::Full => Some(Piece::clone(&layer.whole_cell)),
            _ => shape.piece(|fraction| fraction * layer.geometry.tile_size),
        };
        let pieces = shapes.iter().filter_map(|&(value, shape)| Some((value, piece(shape)?)));
        self.with(layer, Rule::Values(pieces.collect()))
    }

    /// Adds a rectangle, such as a door or a lift. Every test looks at each one, so keep to dozens.
    pub fn rect(self, area: Rect) -> Self {
        self.with_rect(area, false)
    }

    /// Like [`rect`](Self::rect), but it stops only what comes down on it.
    pub fn one_way(self, area: Rect) -> Self {
        self.with_rect(area, true)
    }

    fn with_rect(mut self, area: Rect, is_one_way: bool) -> Self {
        if let Some(piece) = Piece::rect(area, is_one_way) {
            self.bounds = self.bounds.union(piece.bounds);
            self.rects.push(piece);
        }
        self
    }

    fn with(mut self, layer: &'a MapLayer, rule: Rule) -> Self {
        let reach = layer.palette.solid_overhang + layer.stacks.max_shift;
        for (first, last) in
            [layer.cells.extent, layer.values.extent, layer.stacks.extent].into_iter().flatten()
        {
            let block = layer.geometry.block_bounds(first, (last - first + 1).as_uvec2());
            let margin = reach + layer.geometry.tile_size.max_element();
            self.bounds = self.bounds.union(block.moved(layer.style.offset).grown(margin));
        }
        if let Some(bounds) = layer.objects.pieces.get(layer.objects()).bounds {
            self.bounds = self.bounds.union(bounds);
        }
        self.stride = self.stride.min(4.0 * layer.geometry.tile_size.min_element());
        self.layers.push((layer, rule));
        self
    }

    /// Visits each piece that may touch `area`, once, and always in the same order.
    #[inline]
    fn for_each_near<'s>(&'s self, area: Rect, mut visit: impl FnMut(&'s Piece, Found)) {
        for (layer, rule) in &self.layers {
            if let Rule::Tiles | Rule::Shapes = rule {
                for_each_tile_near(layer, matches!(rule, Rule::Tiles), area, &mut visit);
            } else {
                for_each_value_near(layer, rule, area, &mut visit);
            }
            if !layer.objects().is_empty() && !matches!(rule, Rule::Values(_)) {
                for_each_object_near(layer, rule, area, &mut visit);
            }
        }
        for piece in &self.rects {
            visit(piece, Found { offset: Vec2::ZERO, cell: None, object: None });
        }
    }
}

#[inline]
fn for_each_tile_near<'a>(
    layer: &'a MapLayer,
    fills_cells: bool,
    area: Rect,
    visit: &mut impl FnMut(&'a Piece, Found),
) {
    let area = area.moved(-layer.style.offset);
    let area = area.grown(layer.palette.solid_overhang + layer.stacks.max_shift);
    let (first, last) = layer.geometry.cells_over(area);
    let mut visit_tile = |cell: IVec2, number: u32, shift: Vec2| {
        let Some(entry) = layer.palette.get(number) else { return };
        let found = Found { offset: layer.cell_bounds(cell).min, cell: Some(cell), object: None };
        match &entry.pieces {
            TilePieces::Unshaped if fills_cells => visit(&layer.whole_cell, found),
            TilePieces::Unshaped => {}
            TilePieces::Shapes(pieces) => {
                let found = Found { offset: found.offset + shift, ..found };
                pieces.iter().for_each(|piece| visit(piece, found));
            }
        }
    };
    layer.cells.for_each_in(first, last, |cell, number| visit_tile(cell, number, Vec2::ZERO));
    layer.stacks.for_each_in(first, last, |tile| {
        if layer.cells.get(tile.cell) == 0 {
            visit_tile(tile.cell, tile.number, tile.shift);
        }
    });
}

fn for_each_value_near<'a>(
    layer: &'a MapLayer,
    rule: &'a Rule,
    area: Rect,
    visit: &mut impl FnMut(&'a Piece, Found),
) {
    let (first, last) = layer.geometry.cells_over(area.moved(-layer.style.offset));
    layer.values.for_each_in(first, last, |cell, value| {
        let piece = match rule {
            Rule::Values(pieces) => pieces.iter().find(|it| it.0 == value).map(|it| &it.1),
            _ => Some(&*layer.whole_cell),
        };
        if let Some(piece) = piece {
            visit(
                piece,
                Found { offset: layer.cell_bounds(cell).min, cell: Some(cell), object: None },
            );
        }
    });
}

fn for_each_object_near<'a>(
    layer: &'a MapLayer,
    rule: &Rule,
    area: Rect,
    visit: &mut impl FnMut(&'a Piece, Found),
) {
    layer.objects.pieces.get(layer.objects()).for_each_near(area, |object| {
        if !(object.is_unshaped && matches!(rule, Rule::Shapes)) {
            let found = Found { offset: Vec2::ZERO, cell: None, object: Some(object.id) };
            object.pieces.iter().for_each(|piece| visit(piece, found));
        }
    });
}

impl Default for Solids<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solids<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<_> = self.layers.iter().map(|(layer, _)| layer.name()).collect();
        write!(formatter, "Solids({names:?}, {} rectangles)", self.rects.len())
    }
}
