//! The effects and materials that come with the engine. Their WGSL uses only the public prelude.

use std::sync::{Arc, OnceLock};

use glam::Vec2;
use sprightly_shaders::effects;

use super::effect::Effect;
use super::material::{Material, Shader};
use super::program::Program;
use crate::files::reloadable::Reloadable;
use crate::image::Image;
use crate::math::Color;

/// In logical pixels.
const MAX_BLUR_RADIUS: f32 = 512.0;
/// In pixels of the image. The cost grows with its square.
const MAX_OUTLINE_WIDTH: f32 = 16.0;

/// A material of the named shader, which is checked on first use and then shared.
macro_rules! material {
    ($name:ident) => {{
        static SHADER: OnceLock<Shader> = OnceLock::new();
        SHADER.get_or_init(|| load(stringify!($name), effects::$name)).material()
    }};
}

fn load(name: &str, wgsl: &str) -> Shader {
    let program = Program::new(name, wgsl).expect("the engine's own shaders are valid");
    Shader(Reloadable::new(Arc::new(program)))
}

impl Effect {
    /// A Gaussian blur that spreads each point about `radius` logical pixels, up to 512. A wide one
    /// runs at a low resolution, so it costs no more than a narrow one.
    pub fn blur(radius: f32) -> Self {
        Self::new().then_blur(radius)
    }

    /// Makes whatever is brighter than `threshold`, from 0 to 1, glow for `radius` logical pixels.
    /// A `strength` of 1 adds the blurred light once.
    pub fn bloom(threshold: f32, strength: f32, radius: f32) -> Self {
        let (threshold, strength) = (threshold.max(0.0), strength.max(0.0));
        let bright = Self::new().reduced_pass(material!(BRIGHT).with("threshold", threshold), 1.0);
        bright.then_blur(radius).pass(material!(GLOW).with("strength", strength))
    }

    /// An old monitor: a bulging picture with dark corners, and a scanline for each row of logical
    /// pixels. Both amounts run from 0 to 1. The mouse is not bent with the picture.
    pub fn crt(curvature: f32, scanlines: f32) -> Self {
        let (curvature, scanlines) = (curvature.max(0.0), scanlines.max(0.0));
        Self::new().pass(material!(CRT).with("curvature", curvature).with("scanlines", scanlines))
    }

    fn then_blur(self, radius: f32) -> Self {
        if radius.is_nan() || radius <= 0.0 {
            return self;
        }
        // The shader's samples are a third of a standard deviation apart, and the radius is two.
        let step = radius.min(MAX_BLUR_RADIUS) / 6.0;
        // They must be at most a pixel apart. Powers of two let a changing radius keep its textures.
        let resolution = step.recip().log2().floor().exp2();
        let along = |axis: Vec2| material!(BLUR).with("step", axis * step);
        let shrunk = self.reduced_pass(material!(COPY), resolution);
        shrunk.reduced_pass(along(Vec2::X), resolution).reduced_pass(along(Vec2::Y), resolution)
    }
}

impl Material {
    /// Outlines a sprite's art, `width` of its pixels wide, up to 16. It brings its own
    /// [`margin`](Self::margin). The sprite's tint and light apply to the outline too.
    pub fn outline(color: Color, width: f32) -> Self {
        let width = if width > 0.0 { width.min(MAX_OUTLINE_WIDTH) } else { 0.0 };
        material!(OUTLINE).with("color", color).with("width", width).margin(width.ceil())
    }

    /// Finds each pixel's nearest colour in the top row of `palette`, and shows the one in `row` of
    /// that column. So row 0 limits sprites or the screen to a palette, and other rows swap their
    /// colours. Only the first 256 columns count.
    pub fn palette(palette: Image, row: u32) -> Self {
        material!(PALETTE).with("palette", palette).with("row", row)
    }
}
