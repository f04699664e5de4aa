//! The WGSL shaders of the Sprightly engine.
//!
//! They are a separate crate so that they can be packaged. Their source and bindings change with
//! the engine and are not a stable interface: depend on `sprightly` instead.

/// Draws instanced quads from the atlas.
pub const SPRITE: &str = concat!(include_str!("sprite.wgsl"), include_str!("sampling.wgsl"));

/// Sums lights and their shadows into a light map.
pub const LIGHT: &str = concat!(include_str!("light.wgsl"), include_str!("srgb.wgsl"));

/// Draws a full-screen triangle, and can copy a finished frame onto it.
pub const COVER: &str = concat!(include_str!("cover.wgsl"), include_str!("srgb.wgsl"));

/// Declares what every custom shader can use.
pub const PRELUDE: &str = include_str!("prelude.wgsl");

/// Goes after [`PRELUDE`], and calls a custom shader for each pixel of a sprite.
pub const SHADED_SPRITE: &str = concat!(
    include_str!("shaded_sprite.wgsl"),
    include_str!("sampling.wgsl"),
    "fn sprightly_fetch(texel: vec2f) -> vec4f { return sprightly_tap(texel); }\n",
    "fn sprightly_other_piece(point: vec2f) -> vec4f { return vec4f(0.0); }\n",
);

/// Like [`SHADED_SPRITE`], and slower. It averages a sprite that is drawn smaller than its image,
/// and lets a custom shader read every piece of a large image.
pub const AVERAGED_SPRITE: &str = concat!(
    include_str!("shaded_sprite.wgsl"),
    include_str!("sampling.wgsl"),
    include_str!("average.wgsl"),
    include_str!("pieces.wgsl"),
);

/// Goes after [`PRELUDE`], and calls a custom shader for each pixel of the screen.
pub const SCREEN_PASS: &str = include_str!("screen_pass.wgsl");
