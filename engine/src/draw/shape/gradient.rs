use glam::{Affine2, Mat2, Vec2, vec2};

use super::table::{ShapeTable, texel};
use crate::math::Color;

/// Colours that change across a [`Shape`](crate::Shape). Its points are in the same space as the
/// shape's own, and past its ends it keeps their colours.
///
/// ```
/// # use sprightly::prelude::*;
/// # let (mut list, screen) = (DrawList::new(), Rect::new(0.0, 0.0, 320.0, 180.0));
/// let [night, dusk, glow] = [0x1a1c3c, 0x8a4a78, 0xffa060].map(Color::hex);
/// let sky = Gradient::linear(vec2(0.0, 0.0), vec2(0.0, 180.0), night, glow).stop(0.7, dusk);
/// list.draw(Shape::rect(screen).filled(&sky));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Gradient {
    origin: Vec2,
    /// From an offset to a vector whose length, or whose x if it is linear, runs from 0 to 1.
    progress: Mat2,
    is_radial: bool,
    ends: [Color; 2],
    /// In order, each from 0 to 1.
    stops: Vec<(f32, Color)>,
}

impl Gradient {
    /// From `first` at `from` to `last` at `to`.
    pub fn linear(from: Vec2, to: Vec2, first: Color, last: Color) -> Self {
        let along = (to - from) / from.distance_squared(to);
        let progress = Mat2::from_cols(vec2(along.x, 0.0), vec2(along.y, 0.0));
        Self { origin: from, progress, is_radial: false, ends: [first, last], stops: Vec::new() }
    }

    /// From `inner` at `center` to `outer` at `radius`.
    pub fn radial(center: Vec2, radius: f32, inner: Color, outer: Color) -> Self {
        let progress = Mat2::IDENTITY / radius;
        Self { origin: center, progress, is_radial: true, ends: [inner, outer], stops: Vec::new() }
    }

    /// Adds a colour that lies `fraction` of the way along. Two at one place make a hard step.
    pub fn stop(mut self, fraction: f32, color: Color) -> Self {
        let fraction = if fraction > 0.0 { fraction.min(1.0) } else { 0.0 };
        let index = self.stops.partition_point(|&(other, _)| other <= fraction);
        self.stops.insert(index, (fraction, color));
        self
    }

    /// Appends it as `shape.wgsl` reads it. One of no length has its last colour everywhere.
    pub(super) fn store(&self, table: &mut ShapeTable, transform: Affine2) {
        let progress = self.progress * transform.matrix2.inverse();
        let origin = transform.transform_point2(self.origin);
        let is_valid = progress.is_finite() && origin.is_finite();
        let [first, last] = self.ends;
        let (progress, origin, mut previous, stops) = if is_valid {
            (progress, origin, (0.0, first), self.stops.as_slice())
        } else {
            (Mat2::ZERO, Vec2::ZERO, (0.0, last), &[][..])
        };
        let [x, y] = origin.to_array().map(f32::to_bits);
        table.push(texel(progress.to_cols_array()));
        table.push([x, y, self.is_radial.into(), stops.len() as u32 + 1]);
        for &next in stops.iter().chain([&(1.0, last)]) {
            let [from, to] = [previous.1, next.1].map(Color::to_bits);
            table.push([f32::to_bits(previous.0), next.0.to_bits(), from, to]);
            previous = next;
        }
    }
}

/// What a shape is filled or outlined with: a [`Color`], or a reference to a [`Gradient`].
#[derive(Clone, Copy, Debug)]
pub struct Paint<'a> {
    pub(super) color: Color,
    pub(super) gradient: Option<&'a Gradient>,
}

impl From<Color> for Paint<'_> {
    #[inline]
    fn from(color: Color) -> Self {
        Self { color, gradient: None }
    }
}

impl<'a> From<&'a Gradient> for Paint<'a> {
    fn from(gradient: &'a Gradient) -> Self {
        Self { color: Color::WHITE, gradient: Some(gradient) }
    }
}
