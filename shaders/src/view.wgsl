// A camera, as the sprite, swarm and art shaders read it.

const SNAPPING = 1u;
// Set when the scale is not a whole number, where nearest sampling would make pixels uneven.
const SHARP_FILTERING = 2u;

struct View {
    // window = world * scale + offset_px
    offset_px: vec2f,
    clip_from_px: vec2f,
    scale: f32,
    flags: u32,
    // A swarm's time in microseconds, as its low and high words.
    now_us: vec2u,
}

@group(0) @binding(0) var<uniform> view: View;
