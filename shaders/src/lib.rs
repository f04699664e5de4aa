//! The WGSL shaders of the Sprightly engine.
//!
//! They are a crate of their own so that they can be packaged. Their text and bindings follow the
//! engine's insides and are no stable interface: depend on `sprightly` instead.

/// Draws instanced quads from the atlas.
pub const SPRITE: &str = concat!(include_str!("sprite.wgsl"), include_str!("sampling.wgsl"));

/// Sums lights and their shadows into a light map.
pub const LIGHT: &str = concat!(include_str!("light.wgsl"), include_str!("srgb.wgsl"));

/// Covers a target with one triangle, and lays a finished frame on it.
pub const COVER: &str = concat!(include_str!("cover.wgsl"), include_str!("srgb.wgsl"));

/// Declares what every custom shader can use.
pub const PRELUDE: &str = include_str!("prelude.wgsl");

/// Follows [`PRELUDE`], and calls a custom shader for each pixel of a sprite.
pub const SHADED_SPRITE: &str =
    concat!(include_str!("shaded_sprite.wgsl"), include_str!("sampling.wgsl"));

/// Follows [`PRELUDE`], and calls a custom shader for each pixel of the screen.
pub const SCREEN_PASS: &str = include_str!("screen_pass.wgsl");
