//! Circles, polygons, lines and curves. This file has the builder.
//!
//! Nothing is tessellated. A shape is a quad among the sprites, whose pixels measure themselves
//! against its outline, which `table.rs` stores. `trace.rs` turns curves into points, and
//! `cells.rs` cuts a large outline up so that each pixel meets only the edges near it.

mod cells;
mod gradient;
pub(crate) mod place;
pub(crate) mod table;
mod trace;

use std::f32::consts::TAU;

use glam::Vec2;

pub use self::gradient::{Gradient, Paint};
use self::trace::{Geometry, Oval};
use crate::math::{Blend, Rect};

/// How an outline turns a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Join {
    /// To a point. A corner sharper than 29 degrees is bevelled.
    #[default]
    Miter,
    /// In an arc.
    Round,
    /// With the point cut off.
    Bevel,
}

/// How a line ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cap {
    /// Flat, at its last point.
    #[default]
    Butt,
    /// In a half circle.
    Round,
    /// Flat, half its thickness past its last point.
    Square,
}

/// A circle, polygon, line or curve, to be filled, outlined or both. Shapes share a draw call with
/// each other, and with the sprites between them.
///
/// ```
/// # use sprightly::prelude::*;
/// # let (mut list, gold) = (DrawList::new(), Color::hex(0xffc857));
/// list.draw(Shape::circle(vec2(40.0, 40.0), 12.0).filled(gold).outlined(Color::BLACK, 1.0));
///
/// let path = [vec2(0.0, 0.0), vec2(30.0, 10.0), vec2(10.0, 40.0)];
/// list.draw(Shape::polyline(&path).outlined(gold.faded(0.5), 4.0).join(Join::Round));
/// ```
///
/// With neither a fill nor an outline, a closed shape is solid white, and a line is white and one
/// unit thick. Angles are in radians, clockwise from the right. A shape with no area, or with a
/// number that is not finite, draws nothing.
#[derive(Clone, Copy, Debug)]
#[must_use = "a shape does nothing until it is drawn"]
pub struct Shape<'a> {
    geometry: Geometry<'a>,
    fill: Option<Paint<'a>>,
    outline: Option<(Paint<'a>, f32)>,
    opacity: f32,
    join: Join,
    cap: Cap,
    blend: Blend,
    is_hard: bool,
    is_self_lit: bool,
}

impl<'a> Shape<'a> {
    #[inline]
    fn new(geometry: Geometry<'a>) -> Self {
        Self {
            geometry,
            fill: None,
            outline: None,
            opacity: 1.0,
            join: Join::Miter,
            cap: Cap::Butt,
            blend: Blend::Over,
            is_hard: false,
            is_self_lit: false,
        }
    }

    /// A circle.
    #[inline]
    pub fn circle(center: Vec2, radius: f32) -> Self {
        Self::ellipse(center, Vec2::splat(radius))
    }

    /// An ellipse, with its radius across and its radius down.
    #[inline]
    pub fn ellipse(center: Vec2, radii: Vec2) -> Self {
        Self::new(Geometry::Oval(Oval::new(center, radii)))
    }

    /// The area between two circles.
    pub fn ring(center: Vec2, inner_radius: f32, outer_radius: f32) -> Self {
        let oval = Oval::new(center, Vec2::splat(outer_radius));
        Self::new(Geometry::Oval(Oval { hole: inner_radius / outer_radius, ..oval }))
    }

    /// A line along part of a circle, from the angle `start` and `sweep` further round.
    pub fn arc(center: Vec2, radius: f32, start: f32, sweep: f32) -> Self {
        let oval = Oval { is_arc: true, ..Oval::new(center, Vec2::splat(radius)) };
        Self::new(Geometry::Oval(oval)).sector(start, sweep)
    }

    /// A rectangle. For a plain one, [`Rect::filled`] is quicker.
    #[inline]
    pub fn rect(area: Rect) -> Self {
        Self::rounded_rect(area, 0.0)
    }

    /// A rectangle with round corners. The radius is at most half its shorter side.
    #[inline]
    pub fn rounded_rect(area: Rect, radius: f32) -> Self {
        Self::new(Geometry::Rounded(area, radius))
    }

    /// A triangle.
    #[inline]
    pub fn triangle(a: Vec2, b: Vec2, c: Vec2) -> Self {
        Self::new(Geometry::Triangle([a, b, c]))
    }

    /// A polygon with equal sides, up to 4,096 of them, and its first corner at the angle `start`.
    pub fn regular_polygon(center: Vec2, radius: f32, sides: u32, start: f32) -> Self {
        Self::new(Geometry::Regular { center, radius, sides, start })
    }

    /// Any polygon, in either direction. Where it crosses itself, areas are inside and outside by
    /// turns.
    #[inline]
    pub fn polygon(points: &'a [Vec2]) -> Self {
        Self::polygon_with_holes(points, &[])
    }

    /// A [`polygon`](Self::polygon) with others cut out of it.
    #[inline]
    pub fn polygon_with_holes(points: &'a [Vec2], holes: &'a [&'a [Vec2]]) -> Self {
        Self::new(Geometry::Polygon(points, holes))
    }

    /// A straight line.
    #[inline]
    pub fn line(from: Vec2, to: Vec2) -> Self {
        Self::new(Geometry::Line([from, to]))
    }

    /// Straight lines through `points`. A single point is a dot, unless its caps are [`Cap::Butt`].
    #[inline]
    pub fn polyline(points: &'a [Vec2]) -> Self {
        Self::new(Geometry::Polyline(points))
    }

    /// A quadratic Bézier curve.
    pub fn quadratic_bezier(from: Vec2, control: Vec2, to: Vec2) -> Self {
        let [first, second] = [from, to].map(|end| end.lerp(control, 2.0 / 3.0));
        Self::cubic_bezier(from, first, second, to)
    }

    /// A cubic Bézier curve.
    pub fn cubic_bezier(from: Vec2, first_control: Vec2, second_control: Vec2, to: Vec2) -> Self {
        Self::new(Geometry::Bezier([from, first_control, second_control, to]))
    }

    /// Cubic Bézier curves, end to end: a first point, and then two controls and an end for each.
    /// Points that are left over are ignored.
    pub fn cubic_path(points: &'a [Vec2]) -> Self {
        Self::new(Geometry::Beziers(points))
    }

    /// A smooth curve through `points`: a Catmull-Rom spline.
    pub fn spline(points: &'a [Vec2]) -> Self {
        Self::new(Geometry::Spline(points))
    }

    /// Keeps a slice of a circle, an ellipse or a ring, from the angle `start` and `sweep` further
    /// round. A negative sweep goes anticlockwise. Other shapes stay whole.
    pub fn sector(mut self, start: f32, sweep: f32) -> Self {
        if let Geometry::Oval(oval) = &mut self.geometry {
            (oval.start, oval.sweep) =
                (start, if sweep.is_finite() { sweep.clamp(-TAU, TAU) } else { 0.0 });
        }
        self
    }

    /// Fills it with a [`Color`](crate::Color) or a [`&Gradient`](Gradient). A line or a curve is
    /// filled as if its ends were joined.
    #[inline]
    pub fn filled(self, paint: impl Into<Paint<'a>>) -> Self {
        Self { fill: Some(paint.into()), ..self }
    }

    /// Draws its edge, over any fill. The line is centred on the edge, and never overlaps itself.
    #[inline]
    pub fn outlined(self, paint: impl Into<Paint<'a>>, thickness: f32) -> Self {
        Self { outline: Some((paint.into(), thickness)), ..self }
    }

    /// Sets how its outline turns corners. A curve's outline always turns smoothly.
    #[inline]
    pub fn join(self, join: Join) -> Self {
        Self { join, ..self }
    }

    /// Sets how a line or a curve ends.
    #[inline]
    pub fn cap(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    /// Draws it in whole art pixels, which are world units: those whose centres it covers. An
    /// outline up to one unit thick is then a line of single pixels.
    #[inline]
    pub fn hard_edges(self, is_hard: bool) -> Self {
        Self { is_hard, ..self }
    }

    /// Sets the opacity of its fill and of its outline, from 0 to 1.
    #[inline]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Sets its blend mode.
    #[inline]
    pub fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }

    /// Makes it ignore [lighting](crate::Lighting).
    #[inline]
    pub fn self_lit(self, is_self_lit: bool) -> Self {
        Self { is_self_lit, ..self }
    }
}
