use std::ops::Range;

use glam::{UVec2, Vec2, vec2};

/// A handle to a picture in the atlas, from [`Assets`](crate::Assets). It is cheap to copy.
///
/// A freed image's handle draws nothing, and never another image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Image {
    pub(crate) id: ImageId,
    size: [u16; 2],
    pub(crate) pivot: Pivot,
}

impl Image {
    /// One white pixel, which every atlas holds. Fills and lines are made of it.
    pub const WHITE: Self = Self { id: ImageId::new(0, 0), size: [1, 1], pivot: Pivot::CENTER };

    pub(crate) fn new(id: ImageId, size: UVec2) -> Self {
        Self { id, size: [size.x as u16, size.y as u16], pivot: Pivot::CENTER }
    }

    /// Width and height in pixels, before any trimming.
    #[inline]
    pub fn size(self) -> Vec2 {
        vec2(self.size[0].into(), self.size[1].into())
    }

    /// The same picture with another default [pivot](crate::Sprite::pivot).
    #[must_use]
    pub fn with_pivot(self, x: f32, y: f32) -> Self {
        Self { pivot: Pivot::new(x, y), ..self }
    }
}

/// Bit fields, from the highest: log2 of the piece count (3), atlas slot (21), generation (8).
///
/// An image larger than a page is several pieces in consecutive slots. The GPU sees only pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ImageId(pub u32);

impl ImageId {
    pub const SLOT_BITS: u32 = 21;
    pub const COUNT_SHIFT: u32 = 8 + Self::SLOT_BITS;

    pub const fn new(slot: usize, generation: u8) -> Self {
        Self((slot as u32) << 8 | generation as u32)
    }

    pub fn slot(self) -> usize {
        (self.0 >> 8) as usize % (1 << Self::SLOT_BITS)
    }

    /// `count` is a power of two, up to 128.
    pub fn with_piece_count(self, count: usize) -> Self {
        Self(self.0 | count.ilog2() << Self::COUNT_SHIFT)
    }

    #[inline]
    pub fn has_pieces(self) -> bool {
        self.0 >> Self::COUNT_SHIFT != 0
    }

    #[inline]
    pub fn first_piece(self) -> Self {
        Self(self.0 % (1 << Self::COUNT_SHIFT))
    }

    pub fn slots(self) -> Range<usize> {
        self.slot()..self.slot() + (1 << (self.0 >> Self::COUNT_SHIFT))
    }

    pub fn generation(self) -> u8 {
        self.0 as u8
    }
}

/// A point in an image, in 4096ths of its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Pivot([i16; 2]);

impl Pivot {
    pub const UNITS: f32 = 4096.0;
    const CENTER: Self = Self([2048; 2]);

    #[inline]
    pub fn new(x: f32, y: f32) -> Self {
        Self([x, y].map(|fraction| (fraction * Self::UNITS + 0.5_f32.copysign(fraction)) as i16))
    }

    pub fn to_vec2(self) -> Vec2 {
        vec2(self.0[0].into(), self.0[1].into()) / Self::UNITS
    }
}
