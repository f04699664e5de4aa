//! What shapes, triangles and skewed sprites need beyond an instance's 32 bytes. `shape.wgsl`
//! describes the layout.

use glam::{Affine2, Vec2};

use crate::draw::instance::Instance;
use crate::image::handle::ImageId;
use crate::math::{Color, Rect};

/// One texel of a lookup table.
pub(crate) type Texel = [u32; 4];

/// The width of the table's texture, which every device allows.
pub(crate) const WIDTH: usize = 2048;

/// It goes in the top three bits of an instance's image, which are zero for a sprite's piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Three or four corners, each with a colour and a place in an image.
    Corners = 1,
    /// A rounded rectangle, filled or outlined. A circle is one too.
    Rounded,
    /// The inside of some closed outlines.
    Fill,
    /// A line along some runs of points.
    Stroke,
}

/// Flags for the bits of a style that hold a sprite's angle.
pub(crate) mod flags {
    pub const HARD: u32 = 1 << 12;
    /// A hard line of single pixels.
    pub const THIN: u32 = 1 << 13;
    /// One part of a shape, which draws only within its own bounds.
    pub const CELL: u32 = 1 << 14;
    pub const GRADIENT: u32 = 1 << 15;
    pub const TRIANGLE: u32 = 1 << 16;
    /// The corners snap to real pixels, as a sprite's do.
    pub const SNAPPED: u32 = 1 << 17;
    /// Past its edges the image repeats. Otherwise the edge's colour goes on.
    pub const REPEAT_X: u32 = 1 << 18;
    pub const REPEAT_Y: u32 = 1 << 19;
    /// It shows its image once, as a sprite does, so a material's margin widens it.
    pub const WHOLE_IMAGE: u32 = 1 << 20;
    /// Two bits each, for a `Join` and a `Cap`.
    pub const JOIN_SHIFT: u32 = 21;
    pub const CAP_SHIFT: u32 = 23;
}

/// One point of an outline, as a texel.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Point {
    pub position: Vec2,
    /// Whether it starts a run of points, and whether it ends one: 0 or 1.
    pub is_first: u32,
    pub is_last: u32,
}

impl Point {
    #[inline]
    pub fn new(position: Vec2, is_first: bool) -> Self {
        Self { position, is_first: is_first.into(), is_last: 0 }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub position: Vec2,
    pub uv: Vec2,
    pub color: Color,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct ShapeTable {
    pub texels: Vec<Texel>,
    /// The index on the GPU of the first texel, if the table goes after another.
    pub base: usize,
    /// Scratch space for the outline that is being cut into cells.
    pub(super) scratch: Vec<Point>,
}

impl ShapeTable {
    /// The index on the GPU of the next texel.
    #[inline]
    pub fn end(&self) -> u32 {
        (self.base + self.texels.len()) as u32
    }

    #[inline]
    pub(super) fn push(&mut self, texel: Texel) {
        self.texels.push(texel);
    }

    /// Stores a triangle, or a quad whose corners are in the order of a strip. Its image, colour
    /// and flags are those of the sprite `look`. `None` if a number is not finite.
    #[inline]
    pub fn add_corners<const N: usize>(
        &mut self,
        corners: [Corner; N],
        look: &Instance,
        own_flags: u32,
    ) -> Option<Instance> {
        if !corners.iter().all(|corner| corner.position.is_finite() && corner.uv.is_finite()) {
            return None;
        }
        let bounds = corners.iter().fold(Rect::NOTHING, |bounds, it| bounds.including(it.position));
        let record = self.end();
        self.push(std::array::from_fn(|index| corners[index.min(N - 1)].color.to_bits()));
        self.texels
            .extend(corners.map(|it| texel([it.position.x, it.position.y, it.uv.x, it.uv.y])));
        let image = ImageId(look.image).first_piece().0;
        let shape_flags = own_flags | if N == 3 { flags::TRIANGLE } else { 0 };
        let style = look.style & !Instance::ANGLE | shape_flags;
        Some(Instance::shape(Kind::Corners, image, bounds, record, style, look.color))
    }

    /// Stores a sprite as a quad, which can be skewed and never snaps.
    pub fn add_sprite(&mut self, sprite: &Instance, transform: Affine2) -> Option<Instance> {
        // In two steps, so that a corner which tiles share lands on exactly the same point.
        let placed = sprite.world_from_uv();
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|uv| Corner {
            position: transform.transform_point2(placed.transform_point2(uv)),
            uv,
            color: Color::WHITE,
        });
        self.add_corners(corners, sprite, flags::WHOLE_IMAGE)
    }
}

#[inline]
pub(super) fn texel(numbers: [f32; 4]) -> Texel {
    numbers.map(f32::to_bits)
}
