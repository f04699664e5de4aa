use std::f64::consts::TAU;

use glam::{Affine2, Mat2, Vec2, vec2};

use super::shape::table::Kind;
use crate::image::handle::{ImageId, Pivot};
use crate::math::Rect;

/// One quad, as the sprite shader reads it. A [shape](Self::shape) uses the fields in its own way.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    pub position: Vec2,
    pub size: Vec2,
    pub image: u32,
    /// Bit fields, from the highest: angle as a fraction of a turn (20), flags (5), flash (7).
    pub style: u32,
    pub pivot: Pivot,
    /// RGBA with straight alpha and red in the low byte. A `u32` is written in one store.
    pub color: u32,
}

const _: () = assert!(size_of::<Instance>() == 32);

impl Instance {
    pub const FLASH: u32 = 127;
    pub const SELF_LIT: u32 = 1 << 7;
    pub const FLIP_X: u32 = 1 << 8;
    pub const FLIP_Y: u32 = 1 << 9;
    pub const ADDITIVE: u32 = 1 << 10;
    pub const LINEAR: u32 = 1 << 11;
    pub const ANGLE_SHIFT: u32 = 12;
    pub const ANGLE: u32 = u32::MAX << Self::ANGLE_SHIFT;
    const STEPS_PER_TURN: f64 = (1 << (32 - Self::ANGLE_SHIFT)) as f64;

    /// An instance that points at the texel `record` of a table of shapes. `link` is the image of
    /// some corners, or what the cells of any other shape share.
    #[inline]
    pub fn shape(kind: Kind, link: u32, bounds: Rect, record: u32, style: u32, color: u32) -> Self {
        let image = (kind as u32) << ImageId::COUNT_SHIFT | link;
        Self {
            position: bounds.min,
            size: bounds.max,
            image,
            style,
            pivot: bytemuck::cast(record),
            color,
        }
    }

    /// Only for an instance in a list, where images have been split into their pieces.
    #[inline]
    pub fn is_shape(&self) -> bool {
        self.image >> ImageId::COUNT_SHIFT != 0
    }

    /// The piece of an image that an instance in a list shows.
    #[inline]
    pub fn shown_image(&self) -> Option<ImageId> {
        let has_image = self.image >> ImageId::COUNT_SHIFT <= Kind::Corners as u32;
        has_image.then(|| ImageId(self.image).first_piece())
    }

    /// Wraps any angle into one turn, so that quarter turns are exact and the GPU's sine accurate.
    #[inline]
    pub fn angle_bits(radians: f32) -> u32 {
        // Adding 1.5 * 2^52 leaves the rounded, wrapped number in the low bits, with no branch.
        const ROUNDER: f64 = 6_755_399_441_055_744.0;
        ((f64::from(radians) * (Self::STEPS_PER_TURN / TAU) + ROUNDER).to_bits() as u32)
            << Self::ANGLE_SHIFT
    }

    /// From zero up to a whole turn.
    pub fn radians(&self) -> f32 {
        (f64::from(self.style >> Self::ANGLE_SHIFT) * (TAU / Self::STEPS_PER_TURN)) as f32
    }

    #[inline]
    pub fn is_linear(&self) -> bool {
        self.style & Self::LINEAR != 0
    }

    /// One instance for each atlas slot of its image. Most images have only one.
    pub fn pieces(self) -> impl Iterator<Item = Self> {
        let id = ImageId(self.image);
        id.slots().map(move |slot| Self { image: ImageId::new(slot, id.generation()).0, ..self })
    }

    /// The direction of a sprite's x axis.
    pub fn turn(&self) -> Vec2 {
        match self.style >> Self::ANGLE_SHIFT {
            0 => Vec2::X,
            0x4_0000 => Vec2::Y,
            0x8_0000 => Vec2::NEG_X,
            0xc_0000 => Vec2::NEG_Y,
            _ => Vec2::from_angle(self.radians()),
        }
    }

    /// From a sprite's image, whose corners are `(0, 0)` and `(1, 1)`, to the world.
    pub fn world_from_uv(&self) -> Affine2 {
        let turn = self.turn();
        let axes = Mat2::from_cols(turn * self.size.x, turn.perp() * self.size.y);
        let flip = |flag: u32| f32::from(self.style & flag != 0);
        let flips = vec2(flip(Self::FLIP_X), flip(Self::FLIP_Y));
        let corner = self.position + axes * (flips - self.pivot.to_vec2());
        Affine2::from_mat2_translation(axes * Mat2::from_diagonal(1.0 - 2.0 * flips), corner)
    }

    /// The bounding box of an instance in a list.
    pub fn listed_bounds(&self) -> Rect {
        if self.is_shape() { Rect { min: self.position, max: self.size } } else { self.bounds() }
    }

    /// A sprite's bounding box in the world, before snapping. Empty if a value is not finite.
    pub fn bounds(&self) -> Rect {
        let (corner, turn) = (-self.pivot.to_vec2() * self.size, self.turn());
        let center = self.position + turn.rotate(corner + self.size / 2.0);
        let (half, turn) = (self.size.abs() / 2.0, turn.abs());
        let extent = vec2(half.dot(turn), half.dot(vec2(turn.y, turn.x)));
        let bounds = Rect { min: center - extent, max: center + extent };
        if bounds.is_finite() { bounds } else { Rect::NOTHING }
    }
}
