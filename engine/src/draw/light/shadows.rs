use std::sync::Arc;

use glam::{IVec2, Vec2, ivec2, uvec2};

use crate::math::{Color, Rect};

/// Walls that stop light, in world units. Build them once and keep them: clones are cheap.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use = "shadows do nothing until they are part of a `Lighting`"]
pub struct Shadows {
    pub(crate) segments: Arc<Vec<Segment>>,
    /// For the walls that are added next.
    filter: Option<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub ends: [Vec2; 2],
    /// A block's edge stops only light that leaves the block. A zero normal stops both sides.
    pub outward: Vec2,
    /// What it multiplies light by, unless it stops all of it.
    pub filter: Option<Color>,
}

impl Segment {
    pub fn bounds(&self) -> Rect {
        let [from, to] = self.ends;
        Rect { min: from.min(to), max: from.max(to) }
    }

    /// Whether any part of a light source of this radius is on the side that this segment blocks.
    pub fn stops_light_from(&self, source: Vec2, radius: f32) -> bool {
        self.outward.dot(source - self.ends[0]) <= radius
    }
}

impl Shadows {
    /// No walls.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the walls that are added next translucent, as stained glass or smoke is: light that
    /// passes through one is multiplied by `color`. With black they are solid again.
    pub fn translucent(self, color: Color) -> Self {
        let is_solid = (color.r, color.g, color.b) == (0, 0, 0);
        Self { filter: (!is_solid).then_some(color), ..self }
    }

    /// Adds a line that stops light from either side.
    pub fn segment(mut self, from: Vec2, to: Vec2) -> Self {
        if from.is_finite() && to.is_finite() {
            let segment = Segment { ends: [from, to], outward: Vec2::ZERO, filter: self.filter };
            Arc::make_mut(&mut self.segments).push(segment);
        }
        self
    }

    /// Adds one side of a block, which stops the light that leaves it in the direction `outward`.
    pub(crate) fn side(mut self, ends: [Vec2; 2], outward: Vec2) -> Self {
        Arc::make_mut(&mut self.segments).push(Segment { ends, outward, filter: self.filter });
        self
    }

    /// Adds a solid block. It is lit itself, and shades what lies behind it.
    pub fn rect(self, area: Rect) -> Self {
        self.grid(area, 1, 1, |_, _| true)
    }

    /// Divides `area` into tiles, and adds each `(column, row)` that `is_solid` as a block.
    /// A straight run of tiles costs as much as one.
    pub fn grid(
        mut self,
        area: Rect,
        columns: u32,
        rows: u32,
        is_solid: impl Fn(u32, u32) -> bool,
    ) -> Self {
        if !area.is_finite() || area.is_empty() {
            return self;
        }
        let size = uvec2(columns, rows).as_ivec2();
        let is_solid = |tile: IVec2| {
            tile.cmpge(IVec2::ZERO).all()
                && tile.cmplt(size).all()
                && is_solid(tile.x as u32, tile.y as u32)
        };
        let segments = Arc::make_mut(&mut self.segments);
        for outward in [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y] {
            let along = outward.perp().abs();
            let has_edge = |tile| is_solid(tile) && !is_solid(tile + outward);
            let corner = |tile: IVec2| {
                let corner = tile + outward.max(IVec2::ZERO);
                area.min + corner.as_vec2() * area.size() / size.as_vec2()
            };
            let tiles = (0..size.y).flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)));
            for first in tiles.filter(|&tile| has_edge(tile) && !has_edge(tile - along)) {
                let mut end = first + along;
                while has_edge(end) {
                    end += along;
                }
                let ends = [corner(first), corner(end)];
                segments.push(Segment { ends, outward: outward.as_vec2(), filter: self.filter });
            }
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_straight_run_of_tiles_is_four_segments() {
        let wall = Shadows::new().grid(Rect::new(0.0, 0.0, 90.0, 30.0), 9, 3, |_, y| y == 1);
        let lengths: Vec<f32> =
            wall.segments.iter().map(|it| it.ends[0].distance(it.ends[1])).collect();
        assert_eq!(lengths, [10.0, 10.0, 90.0, 90.0]);
    }
}
