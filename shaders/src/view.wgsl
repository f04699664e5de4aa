// A camera, as the sprite, swarm and art shaders read it.

const SNAPPING = 1u;
// Set when the scale is not a whole number, where nearest sampling would make pixels uneven.
const SHARP_FILTERING = 2u;
// Set while a mask is made. An additive sprite has no alpha, which is all that counts there.
const NEVER_ADDS = 4u;

struct View {
    // The columns of a matrix, and an offset, from `world * scale + offset_px` to clip space.
    clip_from_px: vec4f,
    clip_offset: vec2f,
    offset_px: vec2f,
    scale: f32,
    flags: u32,
    // A swarm's time in microseconds, as its low and high words.
    now_us: vec2u,
    // How far a material reaches beyond a sprite's art, in texels.
    margin: f32,
    // Multiplies every sprite, so that a map's layer fades with no upload.
    tint: u32,
}

@group(0) @binding(0) var<uniform> view: View;

fn clip_position(px: vec2f) -> vec2f {
    return px.x * view.clip_from_px.xy + (px.y * view.clip_from_px.zw + view.clip_offset);
}
