//! The WGSL shaders of the Sprightly engine.
//!
//! They are a crate of their own so that they can be packaged. Their text and bindings follow the
//! engine's insides and are no stable interface: depend on `sprightly` instead.

/// Draws instanced quads from the atlas.
pub const SPRITE: &str = include_str!("sprite.wgsl");
