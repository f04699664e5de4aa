//! Draws a shape with macroquad's own shape functions. They do not smooth edges or join lines.

use macroquad::prelude::*;
use peer_common::figures::{
    CIRCLE_RADIUS, CORNER_RADIUS, Figure, LINE_THICKNESS, Outline, RECT_SIZE,
};

/// Enough for a corner of four pixels, and fewer than the 20 of `draw_circle`.
const CORNER_SIDES: u8 = 8;

pub fn draw(&Figure { pose, ref outline, color: [r, g, b] }: &Figure) {
    let (middle, color) = (vec2(pose.x, pose.y), Color::from_rgba(r, g, b, 255));
    match outline {
        Outline::Circle => draw_circle(middle.x, middle.y, CIRCLE_RADIUS, color),
        // It has no rounded rectangle, so this is a cross and four discs.
        Outline::RoundedRect => {
            let (outer, inner) =
                (Vec2::from(RECT_SIZE) / 2.0, Vec2::from(RECT_SIZE) / 2.0 - CORNER_RADIUS);
            for half in [vec2(outer.x, inner.y), vec2(inner.x, outer.y)] {
                draw_rectangle(
                    middle.x - half.x,
                    middle.y - half.y,
                    2.0 * half.x,
                    2.0 * half.y,
                    color,
                );
            }
            for way in [vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(-1.0, 1.0), vec2(1.0, 1.0)] {
                let center = middle + way * inner;
                draw_poly(center.x, center.y, CORNER_SIDES, CORNER_RADIUS, 0.0, color);
            }
        }
        Outline::Polyline(points) => {
            for [[x, y], [next_x, next_y]] in points.array_windows() {
                draw_line(*x, *y, *next_x, *next_y, LINE_THICKNESS, color);
            }
        }
        // It has no concave polygon, so this is the fewest triangles, chosen beforehand.
        Outline::Polygon(points) => {
            for corners in [[5, 0, 1], [1, 2, 3], [3, 4, 5], [1, 3, 5]] {
                let [a, b, c] = corners.map(|index| Vec2::from(points[index]));
                draw_triangle(a, b, c, color);
            }
        }
    }
}
