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
    // Each of these two is a scale (xy) and an offset (zw).
    logical_from_px: vec4f,
    mask_from_px: vec4f,
    // Each of these two is the columns of a matrix, and has its offset below.
    light_from_px: vec4f,
    world_from_px: vec4f,
    // A corner and a size: of a screen pass's area in logical pixels, and of that area in the
    // picture that it reads and in the original screen.
    area: vec4f,
    source_px: vec4f,
    original_px: vec4f,
    // The corners of the area in which what is drawn is shown.
    shown_px: vec4f,
    light_offset: vec2f,
    world_offset: vec2f,
    mask_size: vec2f,
    // What the mask lets through outside its picture: 0 or 1.
    beyond_mask: f32,
    max_brightness: f32,
    px_per_unit: f32,
    seconds: f32,
    has_hard_light: u32,
    has_margin: u32,
}

@group(2) @binding(0) var<uniform> sprightly_scene: SprightlyScene;
@group(2) @binding(1) var<uniform> uniforms: Uniforms;
@group(2) @binding(2) var sprightly_sampler: sampler;
// For sprites: the light map, and how its light leans across and down. For a screen pass: the pass
// before, and the screen before the first.
@group(2) @binding(3) var sprightly_picture: texture_2d<f32>;
@group(2) @binding(4) var sprightly_second: texture_2d<f32>;
@group(2) @binding(5) var sprightly_third: texture_2d<f32>;
@group(2) @binding(6) var sprightly_mask: texture_2d<f32>;

fn sprightly_map(transform: vec4f, point: vec2f) -> vec2f {
    return point * transform.xy + transform.zw;
}

fn sprightly_apply(columns: vec4f, offset: vec2f, point: vec2f) -> vec2f {
    return point.x * columns.xy + (point.y * columns.zw + offset);
}

// How much the mask lets through at a pixel.
fn sprightly_through_mask(px: vec2f) -> f32 {
    // The middle of an art pixel at the edge of the view can lie outside it, where no mask is drawn.
    let in_view = min(max(px, sprightly_scene.shown_px.xy), sprightly_scene.shown_px.zw);
    let point = sprightly_map(sprightly_scene.mask_from_px, in_view);
    let inside = clamp(point, vec2f(0.0), max(sprightly_scene.mask_size - 0.5, vec2f(0.0)));
    let is_beyond = any(point < vec2f(0.0)) | any(point >= sprightly_scene.mask_size);
    return select(textureLoad(sprightly_mask, vec2u(inside), 0).a, sprightly_scene.beyond_mask, is_beyond);
}
