//! The solid shapes of tiles and objects, ready to be swept against.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use super::outline::PartTree;
use crate::math::Rect;
use crate::math::collision::cast::tolerance;
use crate::math::collision::convex::{Convex, edges, outward};
use crate::tilemap::data::CORNERS;
use crate::tilemap::placement::Placement;
use crate::tilemap::tile::TileDef;
use crate::tilemap::{MapObject, MapShape, Properties};

/// An ellipse is a polygon with this many sides, whose corners lie on it.
const ROUND_SIDES: usize = 24;
/// Every side of a convex part is tested, so a longer outline is split into its sides.
const MAX_CONVEX_SIDES: usize = 32;

/// The part of a cell that is solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CellShape {
    /// None of it.
    Empty,
    /// All of it.
    Full,
    /// Its top, which stops only what comes from above.
    OneWay,
    /// Ground whose height is this fraction of the cell at its left side, and then at its right.
    /// `Slope { left: 0.0, right: 1.0 }` rises to the right, and `Slope { left: 0.5, right: 0.5 }` is the lower half.
    Slope {
        /// The height at the left edge.
        left: f32,
        /// The height at the right edge.
        right: f32,
    },
}

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub bounds: Rect,
    /// One for a convex shape. Any other has one for each side.
    pub parts: Vec<Convex>,
    pub(super) tree: PartTree,
    /// Clockwise on screen, if it is closed.
    pub outline: Vec<Vec2>,
    pub is_closed: bool,
    pub is_one_way: bool,
}

/// What is solid of one tile, from the top-left corner of its cell.
#[derive(Clone, Debug)]
pub(crate) enum TilePieces {
    /// It has no shapes, so it is all of its cell or nothing.
    Unshaped,
    Shapes(Vec<Piece>),
}

impl CellShape {
    /// `place` takes fractions of the cell to where they are.
    pub(super) fn piece(self, place: impl Fn(Vec2) -> Vec2) -> Option<Piece> {
        let (left, right) = match self {
            Self::Empty => return None,
            Self::Full | Self::OneWay => (1.0, 1.0),
            Self::Slope { left, right } => (left.clamp(0.0, 1.0), right.clamp(0.0, 1.0)),
        };
        let outline = [vec2(0.0, 1.0 - left), vec2(1.0, 1.0 - right), Vec2::ONE, Vec2::Y];
        Some(Piece::closed(outline.map(place).to_vec(), self == Self::OneWay))
            .filter(Piece::is_valid)
    }
}

impl TilePieces {
    pub(in crate::tilemap) fn new(tile: &TileDef, placement: Placement) -> Self {
        let details = tile.details();
        let is_one_way = is_one_way(&details.properties);
        let shape = match details.shape {
            _ if !is_solid(&details.properties) => CellShape::Empty,
            Some(shape) => shape,
            None if !details.colliders.is_empty() => {
                let colliders = tile.colliders_at(placement);
                return Self::Shapes(
                    colliders.filter_map(|it| Piece::of(&it, is_one_way)).collect(),
                );
            }
            None if is_one_way => CellShape::OneWay,
            None => return Self::Unshaped,
        };
        Self::Shapes(shape.piece(|at| placement.world_from_uv(at)).into_iter().collect())
    }

    #[inline]
    pub fn shapes(&self) -> &[Piece] {
        if let Self::Shapes(pieces) = self { pieces } else { &[] }
    }
}

impl Piece {
    pub fn closed(mut outline: Vec<Vec2>, is_one_way: bool) -> Self {
        outline.dedup();
        if outline.len() > 1 && outline.first() == outline.last() {
            outline.pop();
        }
        let first = outline.first().copied().unwrap_or_default();
        if edges(&outline).map(|(from, to)| (from - first).perp_dot(to - first)).sum::<f32>() < 0.0
        {
            outline.reverse();
        }
        let has_all_behind = |(from, to): (Vec2, Vec2)| {
            let (normal, slack) = (outward(from, to), tolerance(from));
            outline.iter().all(|&point| normal.dot(point - from) <= slack)
        };
        let parts = if outline.len() <= MAX_CONVEX_SIDES && edges(&outline).all(has_all_behind) {
            vec![Convex::new(outline.clone())]
        } else {
            edges(&outline).map(|(from, to)| Convex::new(vec![from, to])).collect()
        };
        let (bounds, tree) = (bounds_of(&outline), PartTree::new(&parts));
        Self { bounds, parts, tree, outline, is_closed: true, is_one_way }
    }

    fn open(outline: Vec<Vec2>, is_one_way: bool) -> Self {
        let parts: Vec<_> = outline.windows(2).map(|ends| Convex::new(ends.to_vec())).collect();
        let (bounds, tree) = (bounds_of(&outline), PartTree::new(&parts));
        Self { bounds, parts, tree, outline, is_closed: false, is_one_way }
    }

    /// An object's own shape. Points and texts have none.
    pub(super) fn of(object: &MapObject, is_within_one_way: bool) -> Option<Self> {
        let (points, properties) = (object.points(), object.properties());
        let is_one_way = is_within_one_way || is_one_way(properties);
        let piece = match object.shape() {
            _ if !is_solid(properties) => return None,
            MapShape::Point | MapShape::Text => return None,
            MapShape::Polyline => Self::open(points.to_vec(), is_one_way),
            MapShape::Ellipse => Self::closed(rounded(points, false)?, is_one_way),
            MapShape::Capsule => Self::closed(rounded(points, true)?, is_one_way),
            _ => Self::closed(points.to_vec(), is_one_way),
        };
        Some(piece).filter(Self::is_valid)
    }

    /// The shapes of a tile object's tile, if it has any.
    pub(super) fn of_tile_object(object: &MapObject) -> Option<Vec<Self>> {
        let art = object.art.as_ref()?;
        let TilePieces::Shapes(mut pieces) = TilePieces::new(&art.tile.def, art.placement) else {
            return None;
        };
        pieces.retain(|_| is_solid(object.properties()));
        pieces.iter_mut().for_each(|piece| piece.is_one_way |= is_one_way(object.properties()));
        Some(pieces)
    }

    pub(super) fn rect(area: Rect, is_one_way: bool) -> Option<Self> {
        let corners = CORNERS.map(|corner| area.min + corner * area.size());
        Some(Self::closed(corners.to_vec(), is_one_way)).filter(Self::is_valid)
    }

    fn is_valid(&self) -> bool {
        self.outline.len() > 1 && self.outline.iter().all(|point| point.is_finite())
    }
}

fn is_solid(properties: &Properties) -> bool {
    properties.bool("solid") != Some(false)
}

fn is_one_way(properties: &Properties) -> bool {
    properties.bool("one_way") == Some(true)
}

fn bounds_of(points: &[Vec2]) -> Rect {
    points.iter().fold(Rect::NOTHING, |bounds, point| bounds.including(*point))
}

/// The ellipse or capsule within the four corners of a box.
fn rounded(corners: &[Vec2], is_capsule: bool) -> Option<Vec<Vec2>> {
    let &[first, second, third, fourth] = corners else { return None };
    let (center, across, down) = (first.midpoint(third), second - first, fourth - first);
    let size = vec2(across.length(), down.length());
    // The ends of a capsule are quarters of a circle, pushed apart.
    let radius = if is_capsule { size.min_element() / size / 2.0 } else { Vec2::splat(0.5) };
    let quarters = (0..4).flat_map(|quarter| {
        let push = Vec2::from_angle((quarter as f32 + 0.5) * TAU / 4.0).signum() * (0.5 - radius);
        (0..ROUND_SIDES / 4 + usize::from(is_capsule)).map(move |step| {
            let turn = (quarter * ROUND_SIDES / 4 + step) as f32 / ROUND_SIDES as f32;
            // Rounded, so that the ends of two quarters that meet are one point.
            push + (Vec2::from_angle(turn * TAU) * 4096.0).round() / 4096.0 * radius
        })
    });
    Some(quarters.map(|at| center + across * at.x + down * at.y).collect())
}
