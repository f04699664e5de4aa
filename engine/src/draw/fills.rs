//! Fills, outlines and lines. Each is a sprite of one white pixel, so it batches with the rest.

use glam::{Vec2, vec2};

use super::{DrawList, Drawable, Sampling, Sprite};
use crate::image::Image;
use crate::math::{Color, Rect};

impl Image {
    /// A sprite of this image, stretched over `area`.
    pub fn filling(self, area: Rect) -> Sprite {
        let size = area.size();
        Sprite::new(self, area.min).pivot(0.0, 0.0).size(size.x, size.y)
    }
}

impl Rect {
    /// This rectangle in a flat colour. It is a tinted white pixel, so for a shader to see the
    /// colour, use [`Shape::rect`](crate::Shape::rect).
    pub fn filled(self, color: Color) -> Sprite {
        fading_if_thin(Image::WHITE.filling(self).tint(color))
    }

    /// A border of `thickness` just inside this rectangle.
    pub fn outlined(self, color: Color, thickness: f32) -> Outline {
        Outline { area: self, color, thickness }
    }
}

impl Sprite {
    /// A straight line with square ends.
    pub fn line(from: Vec2, to: Vec2, color: Color, thickness: f32) -> Self {
        let along = to - from;
        let bar = Self::new(Image::WHITE, from).pivot(0.0, 0.5).size(along.length(), thickness);
        fading_if_thin(bar.rotated(along.to_angle()).tint(color))
    }
}

/// At a whole scale only linear sprites are averaged, and any other could fall between pixels.
#[inline]
fn fading_if_thin(fill: Sprite) -> Sprite {
    let width = fill.size.abs().min_element();
    if width > 0.0 && width < 1.0 { fill.sampling(Sampling::Linear) } else { fill }
}

/// A rectangle's border, from [`Rect::outlined`]: four sprites that do not overlap.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "an outline does nothing until it is drawn"]
pub struct Outline {
    area: Rect,
    color: Color,
    thickness: f32,
}

impl Drawable for Outline {
    fn draw_to(self, list: &mut DrawList) {
        let outer = self.area;
        if outer.is_empty() {
            return;
        }
        let inset = Vec2::splat(self.thickness.max(0.0)).min(outer.size() / 2.0);
        let inner = Rect { min: outer.min + inset, max: outer.max - inset };
        let sides = [
            (outer.min, vec2(outer.max.x, inner.min.y)),
            (vec2(outer.min.x, inner.max.y), outer.max),
            (vec2(outer.min.x, inner.min.y), vec2(inner.min.x, inner.max.y)),
            (vec2(inner.max.x, inner.min.y), vec2(outer.max.x, inner.max.y)),
        ];
        list.group(outer.min.y, |list| {
            for (min, max) in sides {
                list.draw(Rect { min, max }.filled(self.color));
            }
        });
    }
}
