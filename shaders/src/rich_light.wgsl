// The light map's slower shaders, for light that passes white, has a direction, or shines through
// translucent walls. They follow `light.wgsl`, and draw on three textures at once.
//
// A surface's light is linear in its normal, so the sum of every light's direction, weighted by its
// colour, serves for any number of lights. Only their each stopping at zero is lost.

// Far below where the sum would overflow a 16-bit float.
const MAX_LIGHT = 256.0;

@group(1) @binding(1) var sum_across: texture_2d<f32>;
@group(1) @binding(2) var sum_down: texture_2d<f32>;

struct RichLight {
    @location(0) light: vec4f,
    // The light times its direction along each axis. Once finished, they are fractions of all the
    // light, and `across.a` is the fraction that has a direction.
    @location(1) across: vec4f,
    @location(2) down: vec4f,
}

@fragment
fn gather_rich_0(in: Fragment) -> RichLight {
    return directed(in, shine(in, 0u));
}

@fragment
fn gather_rich_any(in: Fragment) -> RichLight {
    let way = in.circle.xy - in.position.xy;
    let length_squared = max(dot(way, way), 1e-8);
    let ray = Ray(way, length_squared, sqrt(length_squared) * in.circle.w);
    var passed = vec3f(0.0);
    for (var index = in.segments.y; index < in.segments.z; index += 2u) {
        passed += occlusion(wall_at(index, in.origin.xy), ray) * bitcast<vec3f>(entry(index + 1u).xyz);
    }
    return directed(in, shine(in, 9u) * exp2(passed));
}

fn directed(in: Fragment, unlimited: vec3f) -> RichLight {
    let light = min(unlimited, vec3f(MAX_LIGHT));
    let way = vec3f(in.circle.xy - in.position.xy, in.origin.z);
    let direction = way.xy * inverseSqrt(max(dot(way, way), 1e-8));
    let dither = in.color.a;
    return RichLight(dithered(light, dither), dithered(light * direction.x, dither), dithered(light * direction.y, dither));
}

@fragment
fn finish_rich(in: Finishing) -> RichLight {
    return finish_directed(in, false);
}

@fragment
fn finish_bright(in: Finishing) -> RichLight {
    return finish_directed(in, true);
}

// The quick functions hold only up to white.
fn encode_light(light: vec3f, passes_white: bool) -> vec3f {
    if passes_white {
        return encode(light);
    }
    return quick_encode(light);
}

// `passes_white` is a constant in each entry point.
fn finish_directed(in: Finishing, passes_white: bool) -> RichLight {
    let texel = vec2u(in.position.xy);
    let most = vec3f(in.sizes.w);
    let direct = min(textureLoad(sum, texel, 0).rgb, vec3f(60000.0));
    var light = min(direct, most);
    let bands = in.light.w;
    if bands > 0.0 {
        let peak = max(peak_of(light), 1e-6);
        let band = floor(encode_light(vec3f(peak), passes_white).x * bands + 0.5) / bands;
        light *= select(quick_decode(band), decode(vec3f(band)).x, passes_white) / peak;
    }
    let free = encode_light(min(light + in.light.rgb, most), passes_white);
    let color = masked(in, free, select(1.0, encode(most).x, passes_white));

    // Where the mask has had its say, a slope must not undo that.
    let total = max(direct + in.light.rgb, vec3f(1e-6));
    let weight = f32(all(color == free)) * saturate(peak_of(light) * 1e6);
    let across = clamp(textureLoad(sum_across, texel, 0).rgb / total, vec3f(-1.0), vec3f(1.0));
    let down = clamp(textureLoad(sum_down, texel, 0).rgb / total, vec3f(-1.0), vec3f(1.0));
    return RichLight(vec4f(color, 1.0), vec4f(across, peak_of(direct) / peak_of(total)) * weight, vec4f(down, 0.0) * weight);
}

fn peak_of(light: vec3f) -> f32 {
    return max(max(light.r, light.g), light.b);
}
