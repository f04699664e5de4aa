//! The `shapes` scene, as plain data.

use std::f32::consts::TAU;

use super::scene::{Pose, noise};

/// A sprite is drawn after each run of this many shapes, on top of the last.
pub const SHAPES_PER_SPRITE: usize = 4;
pub const CIRCLE_RADIUS: f32 = 8.0;
pub const RECT_SIZE: [f32; 2] = [22.0, 14.0];
pub const CORNER_RADIUS: f32 = 4.0;
pub const LINE_THICKNESS: f32 = 2.0;

pub enum Outline {
    Circle,
    RoundedRect,
    /// A zigzag.
    Polyline([[f32; 2]; 4]),
    /// A star with three points, so it is concave.
    Polygon([[f32; 2]; 6]),
}

pub struct Figure {
    /// Its middle, and the pose of any sprite that follows it.
    pub pose: Pose,
    pub outline: Outline,
    /// Opaque, so that a library which overlaps a shape's parts still gets the same picture.
    pub color: [u8; 3],
}

/// Fills `figures` with one for each pose. This stands for game logic, so no benchmark times it.
pub fn place_figures(poses: &[Pose], figures: &mut Vec<Figure>) {
    figures.clear();
    figures.extend(poses.iter().zip(0..).map(|(&pose, item)| {
        let (sin, cos) = pose.radians.sin_cos();
        let placed = |[x, y]: [f32; 2]| [pose.x + x * cos - y * sin, pose.y + x * sin + y * cos];
        let corner = |index: usize| {
            let (angle, reach) = (index as f32 * TAU / 6.0, [12.0, 4.0][index % 2]);
            placed([reach * angle.cos(), reach * angle.sin()])
        };
        let outline = match item % 4 {
            0 => Outline::Circle,
            1 => Outline::RoundedRect,
            2 => Outline::Polyline(
                [[-12.0, 4.0], [-4.0, -4.0], [4.0, 4.0], [12.0, -4.0]].map(placed),
            ),
            _ => Outline::Polygon(std::array::from_fn(corner)),
        };
        let [red, green, blue, _] = noise(item, 11).to_le_bytes();
        Figure { pose, outline, color: [red, green, blue] }
    }));
}
