//! The WGSL shaders of the Sprightly engine.
//!
//! They are a separate crate so that they can be packaged. Their source and bindings change with
//! the engine and are not a stable interface: depend on `sprightly` instead.

/// Draws instanced quads from the atlas.
pub const SPRITE: &str = concat!(
    include_str!("view.wgsl"),
    include_str!("regions.wgsl"),
    include_str!("sprite.wgsl"),
    include_str!("sampling.wgsl")
);

/// Goes after [`SPRITE`], and adds vertex shaders that also place shapes and triangles.
pub const SHAPE_VERTEX: &str =
    concat!(include_str!("shape.wgsl"), include_str!("shape_vertex.wgsl"));

/// Goes after the fragment stage of shaded sprites, and adds one that also draws shapes.
pub const SHAPE_FRAGMENT: &str =
    concat!(include_str!("shape.wgsl"), include_str!("shape_fragment.wgsl"));

/// Goes after [`SPRITE`], and adds vertex shaders that work out each sprite of a swarm.
pub const SWARM: &str = include_str!("swarm.wgsl");

/// Writes single texels of a lookup table.
pub const SCATTER: &str = include_str!("scatter.wgsl");

/// Enlarges a picture that was drawn at art resolution.
pub const ART: &str = concat!(include_str!("view.wgsl"), include_str!("art.wgsl"));

/// Sums lights and their shadows into a light map.
pub const LIGHT: &str =
    concat!(include_str!("light.wgsl"), include_str!("rich_light.wgsl"), include_str!("srgb.wgsl"));

/// Draws a full-screen triangle, and can copy a finished frame onto it.
pub const COVER: &str = concat!(include_str!("cover.wgsl"), include_str!("srgb.wgsl"));

/// Declares what every custom shader can use.
pub const PRELUDE: &str = concat!(
    include_str!("prelude.wgsl"),
    include_str!("regions.wgsl"),
    include_str!("images.wgsl")
);

/// More names for a custom shader, each with its declaration. A shader may declare its own instead.
pub const OPTIONAL_NAMES: [(&str, &str); 5] = [
    ("Uniforms", "struct Uniforms { sprightly_unused: vec4f }\n"),
    ("Image", "alias Image = SprightlyImage;\n"),
    (
        "image_at",
        "fn image_at(image: SprightlyImage, uv: vec2f) -> vec4f {
            return sprightly_load(image.sprightly_handle.x, sprightly_point(image, uv));
        }\n",
    ),
    (
        "smooth_image_at",
        "fn smooth_image_at(image: SprightlyImage, uv: vec2f) -> vec4f {
            return sprightly_smooth(image, uv);
        }\n",
    ),
    ("original_at", "fn original_at(uv: vec2f) -> vec4f { return sprightly_original(uv); }\n"),
];

/// Goes after [`PRELUDE`], and calls a custom shader for each pixel of a sprite with hard pixels.
pub const NEAREST_SPRITE: &str = concat!(
    "@group(1) @binding(2) var sprightly_atlas_sampler: sampler;\n",
    include_str!("shaded_sprite.wgsl"),
    include_str!("sampling.wgsl"),
    "fn sprightly_fetch(texel: vec2f) -> vec4f {\n",
    "    let limits = sprightly_sprite.limits;\n",
    "    return sprightly_sample(clamp((floor(texel) + 0.5) / SPRIGHTLY_PAGE_SIDE, limits.xy, limits.zw));\n",
    "}\n",
    "fn sprightly_other_piece(point: vec2f) -> vec4f { return vec4f(0.0); }\n",
);

/// Like [`NEAREST_SPRITE`], and slower. It also does sharp filtering and linear sampling.
pub const SHADED_SPRITE: &str = concat!(
    "@group(1) @binding(3) var sprightly_atlas_sampler: sampler;\n",
    include_str!("shaded_sprite.wgsl"),
    include_str!("sampling.wgsl"),
    "fn sprightly_fetch(texel: vec2f) -> vec4f { return sprightly_tap(texel); }\n",
    "fn sprightly_other_piece(point: vec2f) -> vec4f { return vec4f(0.0); }\n",
);

/// Like [`SHADED_SPRITE`], and slower. It averages a sprite that is drawn smaller than its image,
/// and lets a custom shader read every piece of a large image.
pub const AVERAGED_SPRITE: &str = concat!(
    "@group(1) @binding(3) var sprightly_atlas_sampler: sampler;\n",
    include_str!("shaded_sprite.wgsl"),
    include_str!("sampling.wgsl"),
    include_str!("average.wgsl"),
    include_str!("pieces.wgsl"),
);

/// Goes after [`PRELUDE`], and calls a custom shader for each pixel of the screen.
pub const SCREEN_PASS: &str = include_str!("screen_pass.wgsl");

/// The ready-made effects. Each is a custom shader like any other.
pub mod effects {
    /// One direction of a Gaussian blur.
    pub const BLUR: &str = include_str!("effects/blur.wgsl");
    /// The first pass of bloom.
    pub const BRIGHT: &str = include_str!("effects/bright.wgsl");
    /// Changes nothing, for a pass that only resizes.
    pub const COPY: &str = include_str!("effects/copy.wgsl");
    /// An old monitor.
    pub const CRT: &str = include_str!("effects/crt.wgsl");
    /// The last pass of bloom.
    pub const GLOW: &str = include_str!("effects/glow.wgsl");
    /// An outline around a sprite's art.
    pub const OUTLINE: &str = include_str!("effects/outline.wgsl");
    /// Limits or swaps colours by a palette.
    pub const PALETTE: &str = include_str!("effects/palette.wgsl");
}
