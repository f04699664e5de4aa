use glam::{Affine2, Vec2, vec2};

use super::instance::Instance;
use super::shape::table::{Corner, ShapeTable, flags};
use super::{DrawList, Drawable, Retained, Sampling, Sprite};
use crate::image::Image;
use crate::math::{Blend, Color, Rect};

/// A corner of a [`Mesh`]'s triangles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Vertex {
    position: Vec2,
    uv: Vec2,
    color: Color,
}

impl Vertex {
    /// A white vertex that shows the top-left corner of the mesh's image.
    pub const fn new(position: Vec2) -> Self {
        Self { position, uv: Vec2::ZERO, color: Color::WHITE }
    }

    /// Sets its place in the image: `(0, 0)` is the top left and `(1, 1)` the bottom right. Beyond
    /// those, the image repeats.
    pub const fn uv(self, u: f32, v: f32) -> Self {
        Self { uv: vec2(u, v), ..self }
    }

    /// Sets a colour that multiplies the image here, and blends into those of its neighbours.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Where it is.
    pub const fn position(self) -> Vec2 {
        self.position
    }
}

#[derive(Clone, Copy, Debug)]
enum Topology<'a> {
    Triangles,
    Indexed(&'a [u32]),
    Strip,
    Fan,
}

/// Triangles with a colour and a place in an image for each [`Vertex`]: a trail, a rope or water.
///
/// A triangle costs 96 bytes a frame, and shares a draw call with shapes and sprites. To upload a
/// mesh only once, make a [`Retained`] of it, and move that with a
/// [transform](DrawList::push_transform).
///
/// ```
/// # use sprightly::prelude::*;
/// # let (mut list, cloth) = (DrawList::new(), Image::WHITE);
/// let corner = |x, y, u, v| Vertex::new(vec2(x, y)).uv(u, v);
/// let flag = [
///     corner(0.0, 0.0, 0.0, 0.0),
///     corner(0.0, 20.0, 0.0, 1.0),
///     corner(30.0, 4.0, 1.0, 0.0),
///     corner(30.0, 18.0, 1.0, 1.0),
/// ];
/// list.draw(Mesh::strip(&flag).image(cloth));
///
/// let kept = Retained::from(Mesh::strip(&flag).image(cloth));
/// list.draw(&kept);
/// ```
///
/// Edges are not smoothed. A triangle is left out if an index is out of range, or a number is not
/// finite. In a y-sorted layer, a mesh sorts as one thing by its top edge.
#[derive(Clone, Copy, Debug)]
#[must_use = "a mesh does nothing until it is drawn"]
pub struct Mesh<'a> {
    vertices: &'a [Vertex],
    topology: Topology<'a>,
    /// Holds the image and the style.
    look: Sprite,
}

impl<'a> Mesh<'a> {
    fn new(vertices: &'a [Vertex], topology: Topology<'a>) -> Self {
        Self { vertices, topology, look: Image::WHITE.at(0.0, 0.0) }
    }

    /// A triangle for every three vertices.
    pub fn triangles(vertices: &'a [Vertex]) -> Self {
        Self::new(vertices, Topology::Triangles)
    }

    /// A triangle for every three `indices` into `vertices`.
    pub fn indexed(vertices: &'a [Vertex], indices: &'a [u32]) -> Self {
        Self::new(vertices, Topology::Indexed(indices))
    }

    /// A ribbon: each vertex makes a triangle with the two before it.
    pub fn strip(vertices: &'a [Vertex]) -> Self {
        Self::new(vertices, Topology::Strip)
    }

    /// Each vertex makes a triangle with the one before it and the first.
    pub fn fan(vertices: &'a [Vertex]) -> Self {
        Self::new(vertices, Topology::Fan)
    }

    /// Sets its image. Without one, it has only its vertices' colours.
    pub fn image(self, image: Image) -> Self {
        Self { look: self.look.showing(image), ..self }
    }

    /// Sets a colour that multiplies every pixel.
    pub fn tint(self, tint: Color) -> Self {
        Self { look: self.look.tint(tint), ..self }
    }

    /// Sets its opacity, from 0 to 1.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { look: self.look.opacity(opacity), ..self }
    }

    /// Sets its blend mode.
    pub fn blend(self, blend: Blend) -> Self {
        Self { look: self.look.blend(blend), ..self }
    }

    /// Sets how its image is sampled.
    pub fn sampling(self, sampling: Sampling) -> Self {
        Self { look: self.look.sampling(sampling), ..self }
    }

    /// Makes it ignore [lighting](crate::Lighting).
    pub fn self_lit(self, is_self_lit: bool) -> Self {
        Self { look: self.look.self_lit(is_self_lit), ..self }
    }

    fn triangle_count(&self) -> usize {
        match self.topology {
            Topology::Triangles => self.vertices.len() / 3,
            Topology::Indexed(indices) => indices.len() / 3,
            Topology::Strip | Topology::Fan => self.vertices.len().saturating_sub(2),
        }
    }

    fn store_triangle(
        &self,
        number: usize,
        look: &Instance,
        transform: Affine2,
        table: &mut ShapeTable,
    ) -> Option<Instance> {
        let indices = match self.topology {
            Topology::Triangles => [0, 1, 2].map(|corner| 3 * number + corner),
            Topology::Indexed(all) => [0, 1, 2].map(|corner| all[3 * number + corner] as usize),
            Topology::Strip => [number, number + 1, number + 2],
            Topology::Fan => [0, number + 1, number + 2],
        };
        let [a, b, c] = indices.map(|index| self.vertices.get(index));
        let corners = [a?, b?, c?].map(|&Vertex { position, uv, color }| Corner {
            position: transform.transform_point2(position),
            uv,
            color,
        });
        // Rounding at an edge must not bring in the far side of an image that does not repeat.
        let used = corners.iter().fold(Rect::NOTHING, |used, corner| used.including(corner.uv));
        let repeats = used.min.cmplt(Vec2::ZERO) | used.max.cmpgt(Vec2::ONE);
        table.add_corners(corners, look, repeats.bitmask() * flags::REPEAT_X)
    }

    fn top(&self, transform: Affine2) -> f32 {
        let heights = self.vertices.iter().map(|it| transform.transform_point2(it.position).y);
        heights.fold(f32::INFINITY, f32::min)
    }
}

impl Drawable for Mesh<'_> {
    fn draw_to(self, list: &mut DrawList) {
        let (look, transform) = (self.look.instance(), list.transform().unwrap_or_default());
        list.kinds.note_image(&look);
        let top = if list.sorts_each_by_y() { self.top(transform) } else { 0.0 };
        list.group_in_world(top, |list| {
            list.blended(self.look.call_blend, |list| {
                for number in 0..self.triangle_count() {
                    if let Some(it) =
                        self.store_triangle(number, &look, transform, &mut list.shapes)
                    {
                        list.push_shape(it);
                    }
                }
            });
        });
    }
}

impl From<Mesh<'_>> for Retained {
    /// Keeps a mesh on the GPU. It is one draw call, and is culled only as a whole.
    fn from(mesh: Mesh<'_>) -> Self {
        let (look, mut table) = (mesh.look.instance(), ShapeTable::default());
        let store = |number| mesh.store_triangle(number, &look, Affine2::IDENTITY, &mut table);
        let instances = (0..mesh.triangle_count()).filter_map(store).collect();
        Self::of_triangles(instances, table.texels, &look, mesh.look.call_blend)
    }
}
