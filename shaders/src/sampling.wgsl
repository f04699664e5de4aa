// Shared by the sprite shader and the fragment stage of lit and custom-shaded sprites. A game's
// shader is compiled with this, so every name starts with `sprightly`.

// A sharpness of this or more means nearest sampling.
const SPRIGHTLY_HARD = 1e6;

// The sprite shader's `Fragment`, and what lights and custom shaders need as well.
struct SprightlyFragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) limits: vec4f,
    @location(2) @interpolate(flat, either) tint: vec4f,
    @location(3) @interpolate(flat, either) extras: vec4f,
    // The untrimmed image's corner in the page, and its size.
    @location(4) @interpolate(flat, either) image: vec4f,
    @location(5) @interpolate(flat, either) self_lit: f32,
    // The corners of the quad in texels of the page. Snapping can leave it short of the image's end,
    // or past it.
    @location(6) @interpolate(flat, either) drawn: vec4f,
    @location(7) @interpolate(flat, either) slot: u32,
}

// The uv at which a linear sampler gives nearest, sharp or linear sampling. Sharp sampling narrows
// the blend between two texels to one screen pixel at their boundary.
fn sprightly_sharpen(texel: vec2f, sharpness: vec2f, limits: vec4f) -> vec2f {
    let seam = floor(texel + 0.5);
    let squeezed = seam + clamp((texel - seam) * sharpness, vec2f(-0.5), vec2f(0.5));
    let chosen = select(squeezed, floor(texel) + 0.5, sharpness.x >= SPRIGHTLY_HARD);
    return clamp(chosen / SPRIGHTLY_PAGE_SIDE, limits.xy, limits.zw);
}
