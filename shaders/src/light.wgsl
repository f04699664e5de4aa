// The light map. `gather` sums lights in linear colour. `finish` applies bands, ambient and mask.

const TABLE_WIDTH = 1024u;
// A 16-bit float holds every multiple of one step exactly, up to white.
const SUM_STEPS = 2048.0;

struct LightMapUniform {
    // In world units: the top-left corner of the map, and its size.
    corner: vec2f,
    extent: vec2f,
    mask_corner: vec2f,
    mask_cell: vec2f,
    mask_size: vec2u,
    texel: f32,
    bands: f32,
    ambient: vec4f,
}

@group(0) @binding(0) var<uniform> map: LightMapUniform;
// The mask's cells (minimum and maximum colour), then each quadrant's walls (ends as float bits).
@group(0) @binding(1) var table: texture_2d<u32>;
@group(1) @binding(0) var sum: texture_2d<f32>;

// A quarter of a light's square, with only the walls that can cast a shadow in it.
struct Quadrant {
    @location(0) area: vec4f,
    // The light's position, its radius, and the radius of its source.
    @location(1) circle: vec4f,
    // The cone's direction, then the cosines of the angles where it is dark and fully bright.
    @location(2) cone: vec4f,
    // The colour in sRGB, and the intensity.
    @location(3) color: vec4f,
    @location(4) segments: vec2u,
    // From 0 to 1, added before the light is rounded down to a step. Negative for no rounding.
    @location(5) dither: f32,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) circle: vec4f,
    @location(1) @interpolate(flat, either) cone: vec4f,
    // The linear colour, and the dither.
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) segments: vec2u,
}

fn entry(index: u32) -> vec4u {
    return textureLoad(table, vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quadrant: Quadrant) -> Fragment {
    let world = select(quadrant.area.xy, quadrant.area.zw, vec2((index & 1u) != 0u, index >= 2u));
    let clip = (world - map.corner) / map.extent * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    let color = vec4f(decode(quadrant.color.rgb) * quadrant.color.a, quadrant.dither);
    return Fragment(vec4f(clip, 0.0, 1.0), quadrant.circle, quadrant.cone, color, quadrant.segments);
}

// The fraction of the light's source that a wall hides. The wall's ends are relative to the lit
// point: x runs from 0 there to 1 at the light, and y is sideways, in radii of the source. The
// fractions of joined walls add up exactly, so no light leaks between them.
fn occlusion(first: vec2f, second: vec2f) -> f32 {
    let near = select(first, second, second.x < first.x);
    let far = select(second, first, second.x < first.x);
    let along = clamp(vec2f(near.x, far.x), vec2f(1e-5), vec2f(1.0));
    let slope = (far.y - near.y) / max(far.x - near.x, 1e-9);
    let across = vec2f(near.y, far.y) + (along - vec2f(near.x, far.x)) * slope;
    let ends = clamp(across / along, vec2f(-1.0), vec2f(1.0));
    return select(0.0, abs(ends.x - ends.y) / 2.0, far.x > 1e-5 && near.x < 1.0);
}

@fragment
fn gather(in: Fragment) -> @location(0) vec4f {
    let world = map.corner + in.position.xy * map.texel;
    let to_light = in.circle.xy - world;
    let distance = max(length(to_light), 1e-4);
    let direction = to_light / distance;
    let nearness = max(1.0 - distance * distance / (in.circle.z * in.circle.z), 0.0);
    var strength = nearness * nearness * nearness * smoothstep(in.cone.z, in.cone.w, -dot(direction, in.cone.xy));

    let local_from_world = mat2x2f(direction / distance, vec2f(-direction.y, direction.x) / in.circle.w);
    var occluded = 0.0;
    for (var index = in.segments.x; index < in.segments.y && occluded < 1.0 && strength > 0.0; index++) {
        let ends = bitcast<vec4f>(entry(index));
        occluded += occlusion((ends.xy - world) * local_from_world, (ends.zw - world) * local_from_world);
    }
    let light = min(in.color.rgb * strength * max(1.0 - occluded, 0.0), vec3f(1.0));
    // Whole steps add with no error, and the lights' dithers cancel the error of rounding to them.
    return vec4f(select(light, floor(light * SUM_STEPS + in.color.a) / SUM_STEPS, in.color.a >= 0.0), 0.0);
}

// Returns sRGB values, since multiplying sRGB colours by them is close to lighting in linear.
@fragment
fn finish(@builtin(position) position: vec4f) -> @location(0) vec4f {
    var light = min(textureLoad(sum, vec2u(position.xy), 0).rgb, vec3f(1.0));
    if map.bands > 0.0 {
        let peak = vec3f(max(max(light.r, light.g), max(light.b, 1e-6)));
        light *= decode(floor(encode(peak) * map.bands + 0.5) / map.bands) / peak;
    }
    var color = encode(min(light + decode(map.ambient.rgb), vec3f(1.0)));
    let cell = floor((map.corner + position.xy * map.texel - map.mask_corner) / map.mask_cell);
    if all(cell >= vec2f(0.0)) && all(cell < vec2f(map.mask_size)) {
        let limits = entry(u32(cell.y) * map.mask_size.x + u32(cell.x));
        color = min(max(color, unpack4x8unorm(limits.x).rgb), unpack4x8unorm(limits.y).rgb);
    }
    return vec4f(color, 1.0);
}
