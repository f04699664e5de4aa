/// An sRGB colour with straight alpha, as a paint program shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Opacity: 0 is invisible and 255 is solid.
    pub a: u8,
}

impl Color {
    /// Solid white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Solid black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Fully transparent.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);

    /// A solid colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with an opacity.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// A solid colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r, g, b)
    }

    /// This colour with its alpha multiplied by `opacity`, from 0 to 1.
    #[inline]
    #[must_use]
    pub fn faded(self, opacity: f32) -> Self {
        Self { a: fraction_of(self.a, opacity), ..self }
    }

    /// The colour that lies `fraction` of the way to `other`, from 0 to 1.
    #[must_use]
    pub fn mixed(self, other: Self, fraction: f32) -> Self {
        let (from, to) = (self.to_array(), other.to_array());
        let [r, g, b, a] = std::array::from_fn(|channel| {
            let (from, to) = (from[channel], to[channel]);
            let step = fraction_of(from.abs_diff(to), fraction);
            if to > from { from + step } else { from - step }
        });
        Self { r, g, b, a }
    }

    /// The four channels, each from 0 to 1.
    pub(crate) fn to_floats(self) -> [f32; 4] {
        self.to_array().map(|channel| f32::from(channel) / 255.0)
    }

    pub(crate) fn to_premultiplied_floats(self) -> [f32; 4] {
        let [r, g, b, a] = self.to_floats();
        [r * a, g * a, b * a, a]
    }

    /// As shaders read it, with red in the low byte.
    #[inline]
    pub(crate) fn to_bits(self) -> u32 {
        u32::from_le_bytes(self.to_array())
    }

    /// Red, green, blue and alpha.
    #[inline]
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }
}

/// `whole` times `fraction`, rounded. The fraction is clamped to 0..=1, and NaN counts as 0.
#[inline]
pub(crate) fn fraction_of(whole: u8, fraction: f32) -> u8 {
    let fraction = if fraction > 0.0 { fraction } else { 0.0 };
    let fraction = if fraction < 1.0 { fraction } else { 1.0 };
    // Adding 2^23 leaves the rounded number in the low bits. That is faster than an `as` cast.
    (f32::from(whole) * fraction + 8_388_608.0).to_bits() as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fading_rounds_and_clamps() {
        let alphas = [-1.0, 0.0, 0.2, 0.5, 1.0, 9.0, f32::NAN, f32::INFINITY]
            .map(|opacity| Color::WHITE.faded(opacity).a);
        assert_eq!(alphas, [0, 0, 51, 128, 255, 255, 0, 255]);
    }
}
