use glam::{Vec2, vec2};

use super::instance::Instance;
use super::{DrawList, Drawable};
use crate::image::Image;
use crate::image::handle::{ImageId, Pivot};
use crate::math::color::fraction_of;
use crate::math::{Blend, Color};

/// How an image is read when it is scaled or turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sampling {
    /// Hard-edged pixels. This is the default.
    #[default]
    Nearest,
    /// Smoothly mixed pixels.
    Linear,
}

/// An image with a position, size, rotation and colour. Drawing one costs 32 bytes.
///
/// ```
/// # use sprightly::prelude::*;
/// # let (hero, mut list) = (Image::WHITE, DrawList::new());
/// list.draw(hero.at(160.0, 90.0).rotated(0.5).scaled(2.0).opacity(0.8));
/// ```
///
/// A sprite whose position or size is NaN or infinite draws nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use = "a sprite does nothing until it is drawn"]
pub struct Sprite {
    image: ImageId,
    pub(crate) position: Vec2,
    pub(crate) size: Vec2,
    pivot: Pivot,
    radians: f32,
    pub(crate) tint: Color,
    pub(crate) opacity: f32,
    flash: f32,
    flags: u32,
    /// An instance has no room for this, so whatever stores one keeps it too.
    pub(crate) call_blend: Blend,
}

impl Image {
    /// A sprite of this image with its pivot, by default the centre, on `(x, y)`.
    #[inline]
    pub fn at(self, x: f32, y: f32) -> Sprite {
        Sprite::new(self, vec2(x, y))
    }
}

impl Sprite {
    /// [`Image::at`], for a position that is a vector.
    #[inline]
    pub fn new(image: Image, position: Vec2) -> Self {
        Self {
            image: image.id,
            position,
            size: image.size(),
            pivot: image.pivot,
            radians: 0.0,
            tint: Color::WHITE,
            opacity: 1.0,
            flash: 0.0,
            flags: 0,
            call_blend: Blend::Over,
        }
    }

    /// Shifts it by `offset`.
    #[inline]
    pub fn moved(self, offset: Vec2) -> Self {
        Self { position: self.position + offset, ..self }
    }

    /// Sets its drawn size. A negative side mirrors it about the pivot.
    #[inline]
    pub fn size(self, width: f32, height: f32) -> Self {
        Self { size: vec2(width, height), ..self }
    }

    /// Multiplies its size.
    #[inline]
    pub fn scaled(self, scale: f32) -> Self {
        Self { size: self.size * scale, ..self }
    }

    /// Turns it clockwise about the pivot, after any flip.
    #[inline]
    pub fn rotated(self, radians: f32) -> Self {
        Self { radians: self.radians + radians, ..self }
    }

    /// Sets the point that sits on its position, and about which it turns and scales: `(0, 0)` is
    /// the top-left corner and `(1, 1)` the bottom-right. Each coordinate is clamped to ±8.
    #[inline]
    pub fn pivot(self, x: f32, y: f32) -> Self {
        Self { pivot: Pivot::new(x, y), ..self }
    }

    /// Mirrors the picture left to right, in place.
    #[inline]
    pub fn flip_x(self, flip: bool) -> Self {
        self.flag(Instance::FLIP_X, flip)
    }

    /// Mirrors the picture top to bottom, in place.
    #[inline]
    pub fn flip_y(self, flip: bool) -> Self {
        self.flag(Instance::FLIP_Y, flip)
    }

    /// Sets a colour that multiplies every pixel.
    #[inline]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Sets its opacity, from 0 to 1.
    #[inline]
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Whitens it, from 0 to 1, keeping its shape.
    #[inline]
    pub fn flash(self, flash: f32) -> Self {
        Self { flash, ..self }
    }

    /// Sets its blend mode.
    #[inline]
    pub fn blend(self, blend: Blend) -> Self {
        Self { call_blend: blend.of_call(), ..self }.flag(Instance::ADDITIVE, blend == Blend::Add)
    }

    /// Sets its sampling. Sprites with different sampling still share a draw call.
    #[inline]
    pub fn sampling(self, sampling: Sampling) -> Self {
        self.flag(Instance::LINEAR, sampling == Sampling::Linear)
    }

    /// Makes it ignore [lighting](crate::Lighting), as flames and eyes do. It keeps its place in
    /// the order, and shares a draw call with lit sprites.
    #[inline]
    pub fn self_lit(self, is_self_lit: bool) -> Self {
        self.flag(Instance::SELF_LIT, is_self_lit)
    }

    /// The sprite that `instance` was made from, with its values as rounded there.
    pub(crate) fn from_instance(instance: Instance, call_blend: Blend) -> Self {
        let [r, g, b, a] = instance.color.to_le_bytes();
        Self {
            image: ImageId(instance.image),
            position: instance.position,
            size: instance.size,
            pivot: instance.pivot,
            radians: instance.radians(),
            tint: Color::rgb(r, g, b),
            opacity: f32::from(a) / 255.0,
            flash: (instance.style & Instance::FLASH) as f32 / Instance::FLASH as f32,
            flags: instance.style & !Instance::FLASH & !Instance::ANGLE,
            call_blend,
        }
    }

    /// Swaps the picture, and keeps the size and the pivot.
    pub(crate) fn showing(self, image: Image) -> Self {
        Self { image: image.id, ..self }
    }

    #[inline]
    fn flag(self, flag: u32, on: bool) -> Self {
        Self { flags: if on { self.flags | flag } else { self.flags & !flag }, ..self }
    }

    #[inline]
    pub(crate) fn instance(self) -> Instance {
        Instance {
            position: self.position,
            size: self.size,
            image: self.image.0,
            style: Instance::angle_bits(self.radians)
                | self.flags
                | u32::from(fraction_of(127, self.flash)),
            pivot: self.pivot,
            color: self.tint.faded(self.opacity).to_bits(),
        }
    }
}

impl Drawable for Sprite {
    #[inline]
    fn draw_to(self, list: &mut DrawList) {
        list.push_blended(self.instance(), self.call_blend);
    }
}
