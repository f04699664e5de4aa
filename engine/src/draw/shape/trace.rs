//! Turns a shape's geometry into runs of points.

use std::f32::consts::{PI, TAU};

use glam::{Affine2, Vec2};

use super::table::{Point, Texel};
use crate::math::Rect;

/// The most straight lines that stand for one curve.
const MAX_STEPS: f32 = 4096.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Geometry<'a> {
    Oval(Oval),
    Rounded(Rect, f32),
    Triangle([Vec2; 3]),
    Regular { center: Vec2, radius: f32, sides: u32, start: f32 },
    Polygon(&'a [Vec2], &'a [&'a [Vec2]]),
    Line([Vec2; 2]),
    Polyline(&'a [Vec2]),
    Bezier([Vec2; 4]),
    Beziers(&'a [Vec2]),
    Spline(&'a [Vec2]),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Oval {
    pub center: Vec2,
    pub radii: Vec2,
    /// A ring's inner radius, as a fraction of the outer one.
    pub hole: f32,
    pub start: f32,
    pub sweep: f32,
    /// Whether it is only a line along the rim.
    pub is_arc: bool,
}

impl Oval {
    #[inline]
    pub fn new(center: Vec2, radii: Vec2) -> Self {
        Self { center, radii, hole: 0.0, start: 0.0, sweep: TAU, is_arc: false }
    }

    #[inline]
    pub fn is_whole(&self) -> bool {
        self.sweep.abs() >= TAU
    }

    #[inline]
    pub fn is_valid(&self) -> bool {
        self.radii.cmpgt(Vec2::ZERO).all() && self.hole < 1.0 && self.sweep.abs() > 0.0
    }
}

impl Geometry<'_> {
    pub fn is_closed(&self) -> bool {
        match self {
            Self::Oval(oval) => !oval.is_arc,
            Self::Rounded(..) | Self::Triangle(_) | Self::Regular { .. } | Self::Polygon(..) => {
                true
            }
            _ => false,
        }
    }

    /// Whether every corner between its points is only part of a curve.
    pub fn is_smooth(&self) -> bool {
        match self {
            Self::Oval(oval) => oval.is_arc || oval.is_whole(),
            Self::Bezier(_) | Self::Beziers(_) | Self::Spline(_) => true,
            _ => false,
        }
    }
}

/// Appends transformed points to a table.
pub(super) struct Tracer<'a> {
    texels: &'a mut Vec<Texel>,
    transform: Option<Affine2>,
    /// How far a straight line may stray from its curve, before the transform.
    tolerance: f32,
    is_stroke: bool,
    run_start: usize,
    last: Vec2,
    bounds: Rect,
    /// Zero, unless a point was not finite. `min` and `max` would hide a NaN.
    poison: Vec2,
}

impl<'a> Tracer<'a> {
    pub fn new(
        texels: &'a mut Vec<Texel>,
        transform: Option<Affine2>,
        tolerance: f32,
        is_stroke: bool,
    ) -> Self {
        let (run_start, last, bounds, poison) =
            (texels.len(), Vec2::NAN, Rect::NOTHING, Vec2::ZERO);
        Self { texels, transform, tolerance, is_stroke, run_start, last, bounds, poison }
    }

    /// Returns the box around the points, unless there are none or one is not finite.
    #[inline]
    pub fn trace(mut self, geometry: &Geometry<'_>) -> Option<Rect> {
        match *geometry {
            Geometry::Oval(oval) if oval.is_valid() => self.oval(oval),
            Geometry::Oval(_) => {}
            Geometry::Rounded(area, _) if area.is_empty() => {}
            Geometry::Rounded(area, _) => self.lines(&area.corners()),
            Geometry::Triangle(ref points) => self.lines(points),
            Geometry::Regular { center, radius, sides, start } => {
                let sides =
                    if sides < 3 || radius <= 0.0 { 0 } else { sides.min(MAX_STEPS as u32) };
                for corner in 0..sides {
                    let angle = start + TAU * corner as f32 / sides as f32;
                    self.line_to(center + radius * Vec2::from_angle(angle));
                }
            }
            Geometry::Polygon(points, holes) => {
                self.lines(points);
                for hole in holes {
                    self.end_run(true);
                    self.lines(hole);
                }
            }
            Geometry::Line(ref points) => self.lines(points),
            Geometry::Polyline(points) => self.lines(points),
            Geometry::Bezier(points) => self.cubic(points),
            Geometry::Beziers(points) => {
                points.array_windows().step_by(3).for_each(|&curve| self.cubic(curve));
            }
            Geometry::Spline(points) => self.spline(points),
        }
        self.end_run(geometry.is_closed() || !self.is_stroke);
        (self.poison == Vec2::ZERO && self.bounds.is_finite()).then_some(self.bounds)
    }

    #[inline]
    fn lines(&mut self, points: &[Vec2]) {
        points.iter().for_each(|&point| self.line_to(point));
    }

    #[inline]
    fn line_to(&mut self, point: Vec2) {
        let point = self.transform.map_or(point, |it| it.transform_point2(point));
        if point != self.last {
            (self.last, self.bounds) = (point, self.bounds.including(point));
            self.poison += point * 0.0;
            let is_first = self.texels.len() == self.run_start;
            self.texels.push(bytemuck::cast(Point::new(point, is_first)));
        }
    }

    #[inline]
    fn end_run(&mut self, is_closed: bool) {
        let run: &[Point] = bytemuck::cast_slice(&self.texels[self.run_start..]);
        let Some(first) = run.first().map(|it| it.position) else { return };
        let second = run.get(1).map(|it| it.position);
        // A lone point is repeated, so that its caps make a dot.
        if second.is_none() || (is_closed && self.last != first) {
            self.texels.push(bytemuck::cast(Point::new(first, false)));
        }
        // Going over the first line again gives the first corner its join.
        if let Some(second) = second.filter(|_| is_closed && self.is_stroke) {
            self.texels.push(bytemuck::cast(Point::new(second, false)));
        }
        if let Some(last) = self.texels.last_mut() {
            bytemuck::cast_mut::<_, Point>(last).is_last = 1;
        }
        (self.run_start, self.last) = (self.texels.len(), Vec2::NAN);
    }

    fn oval(&mut self, oval: Oval) {
        let Oval { center, radii, hole, start, sweep, is_arc } = oval;
        self.arc(center, radii, start, sweep);
        if hole > 0.0 {
            if oval.is_whole() {
                self.end_run(true);
            }
            self.arc(center, radii * hole, start + sweep, -sweep);
        } else if !is_arc && !oval.is_whole() {
            self.line_to(center);
        }
    }

    fn arc(&mut self, center: Vec2, radii: Vec2, start: f32, sweep: f32) {
        let per_turn = PI * (radii.max_element() / (2.0 * self.tolerance)).sqrt();
        // A multiple of four keeps an ellipse symmetrical.
        let per_turn = ((per_turn / 4.0).ceil() * 4.0).clamp(8.0, MAX_STEPS);
        let steps = (per_turn * sweep.abs() / TAU).ceil().max(1.0) as u32;
        // A whole turn's last point would only nearly be its first.
        for step in 0..steps + u32::from(sweep.abs() < TAU) {
            let angle = start + sweep * (step as f32 / steps as f32);
            self.line_to(center + radii * Vec2::from_angle(angle));
        }
    }

    fn cubic(&mut self, [a, b, c, d]: [Vec2; 4]) {
        // Wang's formula bounds the error by the largest second difference.
        let bend = (a - 2.0 * b + c).length().max((b - 2.0 * c + d).length());
        let steps = (0.75 * bend / self.tolerance).sqrt().ceil().clamp(1.0, MAX_STEPS) as u32;
        self.line_to(a);
        for step in 1..=steps.max(1) {
            let t = step as f32 / steps as f32;
            let u = 1.0 - t;
            self.line_to(u * u * (u * a + 3.0 * t * b) + t * t * (3.0 * u * c + t * d));
        }
    }

    fn spline(&mut self, points: &[Vec2]) {
        let tangent = |index: usize| {
            (points[(index + 1).min(points.len() - 1)] - points[index.saturating_sub(1)]) / 6.0
        };
        self.lines(points.get(..1).unwrap_or_default());
        for (index, &[from, to]) in points.array_windows().enumerate() {
            self.cubic([from, from + tangent(index), to - tangent(index + 1), to]);
        }
    }
}
