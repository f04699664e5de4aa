// The light map. `gather` sums lights in linear colour. `finish` applies bands, ambient and mask.

const TABLE_WIDTH = 1024u;
// A 16-bit float holds every multiple of one step exactly, up to white.
const SUM_STEPS = 2048.0;

struct LightMapUniform {
    // The map's top-left corner in world units, and its size in texels.
    corner: vec2f,
    size: vec2f,
    mask_corner: vec2f,
    mask_cell: vec2f,
    mask_size: vec2u,
    texel: f32,
    bands: f32,
    // In linear colour, and then the most light that there can be.
    ambient: vec4f,
}

@group(0) @binding(0) var<uniform> map: LightMapUniform;
// The mask's cells (minimum and maximum colour), then each quadrant's walls (ends as float bits).
// Each translucent wall has a second texel: the base-2 logarithm of what it lets through.
@group(0) @binding(1) var table: texture_2d<u32>;
@group(1) @binding(0) var sum: texture_2d<f32>;

// A quarter of a light's square, with only the walls that can cast a shadow in it.
struct Quadrant {
    // In texels of the map.
    @location(0) area: vec4f,
    // The light's position, its radius, and the radius of its source.
    @location(1) circle: vec4f,
    // The cone's direction, then the cosines of the angles where it is dark and fully bright.
    @location(2) cone: vec4f,
    // The colour in sRGB, and the intensity.
    @location(3) color: vec4f,
    // Where its solid walls start, where its translucent ones do, and where those end.
    @location(4) segments: vec4u,
    // From 0 to 1, added before the light is rounded down to a step. Negative for no rounding.
    @location(5) dither: f32,
    @location(6) height: f32,
}

// Positions are in texels, and all that does not vary across a quadrant is worked out already.
struct Fragment {
    @builtin(position) position: vec4f,
    // The light's position, and the reciprocals of its squared radius and of its source's radius.
    @location(0) @interpolate(flat, either) circle: vec4f,
    // The cone's direction, then a scale and an offset from a cosine to how far inside the cone it is.
    @location(1) @interpolate(flat, either) cone: vec4f,
    // The linear colour, and the dither.
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) segments: vec4u,
    // The light's position in the world, for placing the walls that are read from the table, and its height.
    @location(4) @interpolate(flat, either) origin: vec3f,
    // The first eight walls, relative to the light, so that most fragments read no table.
    @location(5) @interpolate(flat, either) wall_0: vec4f,
    @location(6) @interpolate(flat, either) wall_1: vec4f,
    @location(7) @interpolate(flat, either) wall_2: vec4f,
    @location(8) @interpolate(flat, either) wall_3: vec4f,
    @location(9) @interpolate(flat, either) wall_4: vec4f,
    @location(10) @interpolate(flat, either) wall_5: vec4f,
    @location(11) @interpolate(flat, either) wall_6: vec4f,
    @location(12) @interpolate(flat, either) wall_7: vec4f,
}

fn entry(index: u32) -> vec4u {
    return textureLoad(table, vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

fn wall_at(index: u32, origin: vec2f) -> vec4f {
    return (bitcast<vec4f>(entry(index)) - origin.xyxy) / map.texel;
}

// Past a quadrant's last wall, it gives one of no length, which hides nothing.
fn wall(quadrant: Quadrant, number: u32) -> vec4f {
    let index = quadrant.segments.x + number;
    let is_wall = index < quadrant.segments.y;
    return select(vec4f(0.0), wall_at(select(0u, index, is_wall), quadrant.circle.xy), is_wall);
}

// From an area in texels to clip space.
fn corner_of(area: vec4f, index: u32) -> vec4f {
    let texel = select(area.xy, area.zw, vec2((index & 1u) != 0u, index >= 2u));
    return vec4f(texel / map.size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, in: Quadrant) -> Fragment {
    let per_radius = map.texel / in.circle.zw;
    let circle = vec4f((in.circle.xy - map.corner) / map.texel, per_radius.x * per_radius.x, per_radius.y);
    let cone = vec4f(in.cone.xy, vec2f(1.0, -in.cone.z) / (in.cone.w - in.cone.z));
    let color = vec4f(decode(in.color.rgb) * in.color.a, in.dither);
    return Fragment(
        corner_of(in.area, index), circle, cone, color, in.segments, vec3f(in.circle.xy, in.height / map.texel),
        wall(in, 0u), wall(in, 1u), wall(in, 2u), wall(in, 3u),
        wall(in, 4u), wall(in, 5u), wall(in, 6u), wall(in, 7u),
    );
}

// From a lit point to the light.
struct Ray {
    way: vec2f,
    length_squared: f32,
    // From a slope, as seen from the point, to radii of the light's source.
    radii_per_slope: f32,
}

// The fraction of the light's source that a wall hides. The fractions of joined walls add up
// exactly, so no light leaks between them.
//
// A software driver waits on the longest chain of operations, so only the last step divides.
fn occlusion(ends: vec4f, ray: Ray) -> f32 {
    // For each end, times the ray's length: how far it is along the ray, and how far to its side.
    let along = ends.xz * ray.way.x + ends.yw * ray.way.y + ray.length_squared;
    let aside = ends.yw * ray.way.x - ends.xz * ray.way.y;
    // Only the part of the wall between the point and the light counts.
    let nearest = 1e-5 * ray.length_squared;
    let kept = clamp(along, vec2f(nearest), vec2f(ray.length_squared));
    let is_cut = kept != along;
    let span = along.y - along.x;
    let cut_aside = aside * span + (kept - along) * (aside.y - aside.x);
    let slopes = select(aside, cut_aside, is_cut) / select(kept, kept * span, is_cut);
    let covered = clamp(slopes * ray.radii_per_slope, vec2f(-1.0), vec2f(1.0));
    let is_between = max(along.x, along.y) > nearest && min(along.x, along.y) < ray.length_squared;
    return select(0.0, abs(covered.x - covered.y) / 2.0, is_between);
}

@fragment
fn gather_0(in: Fragment) -> @location(0) vec4f {
    return gather(in, 0u);
}

@fragment
fn gather_2(in: Fragment) -> @location(0) vec4f {
    return gather(in, 2u);
}

@fragment
fn gather_4(in: Fragment) -> @location(0) vec4f {
    return gather(in, 4u);
}

@fragment
fn gather_8(in: Fragment) -> @location(0) vec4f {
    return gather(in, 8u);
}

@fragment
fn gather_any(in: Fragment) -> @location(0) vec4f {
    return gather(in, 9u);
}

fn gather(in: Fragment, most_walls: u32) -> vec4f {
    return dithered(min(shine(in, most_walls), vec3f(1.0)), in.color.a);
}

// Whole steps add with no error, and the lights' dithers cancel the error of rounding to them.
fn dithered(light: vec3f, dither: f32) -> vec4f {
    return vec4f(select(light, floor(light * SUM_STEPS + dither) / SUM_STEPS, dither >= 0.0), 0.0);
}

// The light that gets past the solid walls. `most_walls` is a constant in each entry point, so each
// compiles only the work that it needs. Over eight means any number.
fn shine(in: Fragment, most_walls: u32) -> vec3f {
    let way = in.circle.xy - in.position.xy;
    let length_squared = max(dot(way, way), 1e-8);
    let distance = sqrt(length_squared);
    let nearness = max(1.0 - length_squared * in.circle.z, 0.0);
    let in_cone = saturate(in.cone.w - dot(way, in.cone.xy) * in.cone.z / distance);
    let strength = nearness * nearness * nearness * (in_cone * in_cone * (3.0 - 2.0 * in_cone));

    let ray = Ray(way, length_squared, distance * in.circle.w);
    var occluded = 0.0;
    if most_walls > 0u {
        occluded = occlusion(in.wall_0, ray) + occlusion(in.wall_1, ray);
    }
    if most_walls > 2u {
        occluded += occlusion(in.wall_2, ray) + occlusion(in.wall_3, ray);
    }
    if most_walls > 4u {
        occluded += occlusion(in.wall_4, ray) + occlusion(in.wall_5, ray);
        occluded += occlusion(in.wall_6, ray) + occlusion(in.wall_7, ray);
    }
    if most_walls > 8u {
        for (var index = in.segments.x + 8u; index < in.segments.y && occluded < 1.0 && strength > 0.0; index++) {
            occluded += occlusion(wall_at(index, in.origin.xy), ray);
        }
    }
    return in.color.rgb * strength * max(1.0 - occluded, 0.0);
}

// The map's uniform, for each fragment. A software driver reads a flat input far quicker.
struct Finishing {
    @builtin(position) position: vec4f,
    // The ambient light, and the number of bands.
    @location(0) @interpolate(flat, either) light: vec4f,
    // From the mask's corner to the map's, and the size of one of the mask's cells.
    @location(1) @interpolate(flat, either) mask: vec4f,
    // The mask's columns and rows, the size of a texel, and the most light.
    @location(2) @interpolate(flat, either) sizes: vec4f,
}

// Covers an area of the map that something reads.
@vertex
fn cover(@builtin(vertex_index) index: u32, @location(0) area: vec4f) -> Finishing {
    return Finishing(
        corner_of(area, index),
        vec4f(map.ambient.rgb, map.bands),
        vec4f(map.corner - map.mask_corner, map.mask_cell),
        vec4f(vec2f(map.mask_size), map.texel, map.ambient.a),
    );
}

@fragment
fn finish_plain(in: Finishing) -> @location(0) vec4f {
    return finish(in, false);
}

@fragment
fn finish_with_bands_and_mask(in: Finishing) -> @location(0) vec4f {
    return finish(in, true);
}

// Returns sRGB values, since multiplying sRGB colours by them is close to lighting in linear.
// `has_extras` is a constant, as a software driver pays for a branch that it does not take.
fn finish(in: Finishing, has_extras: bool) -> vec4f {
    var light = min(textureLoad(sum, vec2u(in.position.xy), 0).rgb, vec3f(1.0));
    let bands = in.light.w;
    if has_extras && bands > 0.0 {
        let peak = max(max(light.r, light.g), max(light.b, 1e-6));
        let band = floor(quick_encode(vec3f(peak)).x * bands + 0.5) / bands;
        light *= quick_decode(band) * (1.0 / peak);
    }
    var color = quick_encode(min(light + in.light.rgb, vec3f(1.0)));
    if has_extras {
        color = masked(in, color, 1.0);
    }
    return vec4f(color, 1.0);
}

// Clamps sRGB values to the mask's limits. A white upper limit stands for `white`.
fn masked(in: Finishing, color: vec3f, white: f32) -> vec3f {
    let cell = floor((in.mask.xy + in.position.xy * in.sizes.z) / in.mask.zw);
    if all(cell >= vec2f(0.0)) && all(cell < in.sizes.xy) {
        let limits = entry(u32(cell.y) * u32(in.sizes.x) + u32(cell.x));
        let most = unpack4x8unorm(limits.y).rgb;
        return min(max(color, unpack4x8unorm(limits.x).rgb), select(most, vec3f(white), most == vec3f(1.0)));
    }
    return color;
}

// `encode`, from 0 to 1, to within 3e-6. A software driver takes three times as long over `pow`.
// The polynomial is Chebyshev's interpolant of the curve, in the fourth root.
fn quick_encode(light: vec3f) -> vec3f {
    let t = sqrt(sqrt(light));
    let square = t * t;
    let high = (0.62100228 - 0.29424764 * t) + 0.061734308 * square;
    let low = (-0.059739011 + 0.14195826 * t) + (1.3545726 - 0.82528002 * t) * square;
    return select(low + high * (square * square), light * 12.92, light <= vec3f(0.0031308));
}

// `decode`, from 0 to 1, to within 6e-6 of its value. The polynomial stands for `t` to the power 0.8.
fn quick_decode(srgb: f32) -> f32 {
    let base = (srgb + 0.055) * (1.0 / 1.055);
    let t = sqrt(base);
    let high = (-1.0130545 + 0.48949024 * t) - 0.1019075 * base;
    let low = (0.032225095 + 1.3769973 * t) + (-0.99035229 + 1.2066008 * t) * base;
    let square = base * base;
    return select((low + high * square) * square, srgb * (1.0 / 12.92), srgb <= 0.04045);
}
