//! The stack of transforms. A sprite is moved as it is drawn, so a transform ends no batch.

use glam::{Affine2, Mat2, Vec2};

use super::DrawList;
use super::instance::Instance;
use crate::image::Image;
use crate::math::Rect;
use crate::math::projection::snap;

impl DrawList {
    /// Moves, turns, scales or skews all that is drawn next, until
    /// [`pop_transform`](Self::pop_transform). It applies within any earlier transform, and before
    /// the camera. Clips and lights are not affected. The outermost one's origin snaps to real
    /// pixels as a sprite's position does, so what is drawn under it moves as one.
    ///
    /// ```
    /// # use sprightly::prelude::*;
    /// # let (mut list, turret) = (DrawList::new(), Image::WHITE);
    /// list.push_transform(Affine2::from_angle_translation(0.4, vec2(160.0, 90.0)));
    /// list.draw(turret.at(0.0, 0.0));
    /// list.draw(Shape::line(vec2(8.0, 0.0), vec2(60.0, 0.0)));
    /// list.draw(Text::new("Aim").at(8.0, 2.0));
    /// list.pop_transform();
    /// ```
    ///
    /// Under a transform that flattens the plane or is not finite, nothing is drawn.
    pub fn push_transform(&mut self, transform: Affine2) {
        self.transforms.push(self.current_transform() * transform);
        self.note_transform();
    }

    /// Ends the latest transform, if there is one.
    pub fn pop_transform(&mut self) {
        self.transforms.pop();
        self.note_transform();
    }

    /// All the transforms that are in force, as one: from what is drawn next to the world.
    fn current_transform(&self) -> Affine2 {
        self.transforms.last().copied().unwrap_or_default()
    }

    /// The transform to draw with, which has been snapped.
    #[inline]
    pub(crate) fn transform(&self) -> Option<Affine2> {
        self.snapped_transform
    }

    /// Call it when the transforms or the camera change.
    pub(super) fn note_transform(&mut self) {
        self.snapped_transform = self.transforms.last().map(|&all| {
            let origin = self.transforms[0].translation;
            Affine2 { translation: all.translation + (self.snapped(origin) - origin), ..all }
        });
        self.detour = if self.transforms.is_empty() { 0 } else { u32::MAX };
    }

    /// Where a sprite at `origin` lands. Moving the outermost transform there keeps the parts of a
    /// moving body from shaking against each other. A whole number stays, so that tiles still meet.
    fn snapped(&self, origin: Vec2) -> Vec2 {
        let Some(viewport) = self.viewport.filter(|_| self.camera.snapping) else { return origin };
        let scale = match self.camera.is_art && viewport.scale() > 1.0 {
            true => self.camera.zoom.min(1.0),
            false => viewport.scale() * self.camera.zoom,
        };
        Vec2::select(origin.cmpeq(origin.round()), origin, snap(origin * scale) / scale)
    }

    /// Where a point of what is drawn next sorts in a y-sorted layer.
    pub(crate) fn world_y(&self, point: Vec2) -> f32 {
        self.transform().map_or(point.y, |it| it.transform_point2(point).y)
    }

    /// The box around all that the transform takes into an area of the world.
    pub(crate) fn local_from_world(&self, area: Rect) -> Rect {
        self.transform().map_or(area, |it| area.transformed(it.inverse()))
    }

    /// Adds a whole image's instance under `transform`.
    pub(super) fn push_transformed(&mut self, sprite: Instance, transform: Affine2) {
        if let Some(moved) = stretched(sprite, transform) {
            return self.push_pieces(moved);
        }
        self.kinds.note_image(&sprite);
        if let Some(quad) = self.shapes.add_sprite(&sprite, transform) {
            let y = transform.transform_point2(sprite.position).y;
            self.group_in_world(y, |list| list.push_shape(quad));
        }
    }
}

/// The transformed sprite, if that is still an ordinary one. Those that are turned or mirrored
/// together would each snap in their own way, and cracks would show between them.
fn stretched(sprite: Instance, transform: Affine2) -> Option<Instance> {
    let mut moved = Instance { position: transform.transform_point2(sprite.position), ..sprite };
    if transform.matrix2 == Mat2::IDENTITY {
        return Some(moved);
    }
    let scale = transform.matrix2.diagonal();
    if transform.matrix2 != Mat2::from_diagonal(scale) || scale.min_element() < 0.0 {
        return None;
    }
    let turn = sprite.turn();
    let [across, down] = [turn, turn.perp()].map(|axis| transform.transform_vector2(axis));
    let stretch = Vec2::new(across.length(), down.length());
    if across.dot(down).abs() > 1e-5 * stretch.x * stretch.y {
        return None;
    }
    moved.size *= stretch;
    moved.style = sprite.style & !Instance::ANGLE | Instance::angle_bits(across.to_angle());
    if moved.image == Image::WHITE.id.0 && moved.size.abs().min_element() < 1.0 {
        // It has become a thin fill.
        moved.style |= Instance::LINEAR;
    }
    Some(moved)
}
