//! Collision with a map: what is solid, sweeps against it, bodies that slide on it, and its shadows.

mod body;
mod nearby;
mod object_pieces;
mod outline;
mod piece;
mod push_out;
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
    /// Each of these, and of `rects`, has its [`Hit::source`](crate::collision::Hit::source).
    layers: Vec<(&'a MapLayer, Rule<'a>, u32)>,
    rects: Vec<(Piece, u32)>,
    sources: u32,
    /// It holds everything.
    bounds: Rect,
    /// A long sweep is tested in steps of this length, so that it looks only at cells on its way.
    stride: f32,
}

#[derive(Clone)]
enum Rule<'a> {
    Tiles,
    Shapes,
    AnyValue,
    Values(Vec<(u32, Piece)>),
    Class(&'a str),
}

/// Where a piece is, and what it belongs to.
#[derive(Clone, Copy, Default)]
struct Found {
    offset: Vec2,
    cell: Option<IVec2>,
    object: Option<u32>,
    source: u32,
}

impl<'a> Solids<'a> {
    /// Nothing is solid.
    pub fn new() -> Self {
        let (layers, rects) = Default::default();
        Self { layers, rects, sources: 0, bounds: Rect::NOTHING, stride: f32::MAX }
    }

    /// Adds all of a layer. A tile is solid in its collision shapes, or in its whole cell if it has
    /// none. In LDtk's IntGrid, the cells with a value are solid instead.
    pub fn layer(self, layer: &'a MapLayer) -> Self {
        self.with(layer, if layer.value_names.is_some() { Rule::AnyValue } else { Rule::Tiles })
    }

    /// Adds only a layer's shapes: those of its tiles, and its objects that are not just pictures.
    pub fn shapes(self, layer: &'a MapLayer) -> Self {
        self.with(layer, Rule::Shapes)
    }

    /// Adds only the objects of a layer that have this class, such as LDtk's `Door` entities.
    pub fn objects(self, layer: &'a MapLayer, class: &'a str) -> Self {
        self.with(layer, Rule::Class(class))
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
    pub fn one_way_rect(self, area: Rect) -> Self {
        self.with_rect(area, true)
    }

    fn with_rect(mut self, area: Rect, is_one_way: bool) -> Self {
        if let Some(piece) = Piece::rect(area, is_one_way) {
            self.bounds = self.bounds.union(piece.bounds);
            self.rects.push((piece, self.sources));
        }
        self.sources += 1;
        self
    }

    fn with(mut self, layer: &'a MapLayer, rule: Rule<'a>) -> Self {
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
        self.layers.push((layer, rule, self.sources));
        self.sources += 1;
        self
    }

    /// Visits each piece that may touch `area`, once, and always in the same order.
    #[inline]
    fn for_each_near<'s>(&'s self, area: Rect, mut visit: impl FnMut(&'s Piece, Found)) {
        for (layer, rule, source) in &self.layers {
            let mut visit = |piece, found| visit(piece, Found { source: *source, ..found });
            match rule {
                Rule::Tiles | Rule::Shapes => {
                    for_each_tile_near(layer, matches!(rule, Rule::Tiles), area, &mut visit);
                }
                Rule::Class(_) => {}
                _ => for_each_value_near(layer, rule, area, &mut visit),
            }
            if !layer.objects().is_empty() && !matches!(rule, Rule::Values(_)) {
                for_each_object_near(layer, rule, area, &mut visit);
            }
        }
        for (piece, source) in &self.rects {
            visit(piece, Found { source: *source, ..Found::default() });
        }
    }
}

impl Found {
    #[inline]
    fn in_cell(layer: &MapLayer, cell: IVec2) -> Self {
        Self { offset: layer.cell_bounds(cell).min, cell: Some(cell), ..Self::default() }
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
        let found = Found::in_cell(layer, cell);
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
    rule: &'a Rule<'_>,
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
            visit(piece, Found::in_cell(layer, cell));
        }
    });
}

fn for_each_object_near<'a>(
    layer: &'a MapLayer,
    rule: &Rule<'_>,
    area: Rect,
    visit: &mut impl FnMut(&'a Piece, Found),
) {
    layer.objects.pieces.get(layer.objects()).for_each_near(area, |index, solid| {
        let object = &layer.objects()[index];
        let is_solid = match rule {
            Rule::Shapes => !solid.is_unshaped,
            Rule::Class(class) => object.class() == *class,
            _ => true,
        };
        if is_solid {
            let found = Found { object: Some(object.id()), ..Found::default() };
            solid.pieces.iter().for_each(|piece| visit(piece, found));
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
        let names: Vec<_> = self.layers.iter().map(|(layer, ..)| layer.name()).collect();
        write!(formatter, "Solids({names:?}, {} rectangles)", self.rects.len())
    }
}
