// What a custom shader can use. Internal names start with `sprightly`, to avoid clashes.

struct Pixel {
    // What the image or the screen holds here: sRGB values, premultiplied.
    color: vec4f,
    // From (0, 0) at the top left of the image or the screen to (1, 1).
    uv: vec2f,
    // The image's size in its own pixels, or the screen's in logical pixels.
    size: vec2f,
    // On the screen, in logical pixels.
    position: vec2f,
    seconds: f32,
}

struct SprightlyScene {
    // Each of these two transforms is a scale (xy) and an offset (zw).
    logical_from_px: vec4f,
    texel_from_px: vec4f,
    screen_size: vec2f,
    seconds: f32,
    has_hard_light: u32,
}

@group(2) @binding(0) var<uniform> sprightly_scene: SprightlyScene;
@group(2) @binding(1) var<uniform> uniforms: Uniforms;
// The light map for sprites, and what has been drawn so far for a full-screen pass.
@group(2) @binding(2) var sprightly_picture: texture_2d<f32>;
@group(2) @binding(3) var sprightly_sampler: sampler;

fn sprightly_map(transform: vec4f, point: vec2f) -> vec2f {
    return point * transform.xy + transform.zw;
}
