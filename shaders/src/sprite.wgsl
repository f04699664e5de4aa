// Instanced quads from one texture array, premultiplied, blended on sRGB values.
// A test in the engine compares these constants and layouts with the Rust side's.

const SELF_LIT = 128u;
const FLIP_X = 256u;
const FLIP_Y = 512u;
const ADDITIVE = 1024u;
const LINEAR = 2048u;
const ANGLE_SHIFT = 12u;
const PIVOT_UNITS: f32 = 4096.0;
const SNAP_BIAS: f32 = 0.497;
const ONE_TO_ONE_PX: f32 = 0.51;
// In the first word of an image's region.
const SHARP_TARGET = 0x800u;
const OVERSIZED = 0x800000u;

const TAU = 6.283185307;

// A texel for each image, from the low bits up:
//   x: left in the page (11), is a sharp target (1), top in the page (11), is oversized (1), page (8)
//   y: stored size (12, 12), generation (8)
//   z: left in the image (15), has a previous piece (1), top in the image (15), has a next piece (1)
//   w: untrimmed size (16, 16)
// To the right of those, a texel for each image's normal map: its handle, or zero, and the image's
// corner in it (16, 16).
@group(1) @binding(0) var regions: texture_2d<u32>;
@group(1) @binding(1) var atlas: texture_2d_array<f32>;
// GL allows a texture only one sampler in a pipeline, so each fragment shader uses one of these.
@group(1) @binding(2) var nearest_sampler: sampler;
@group(1) @binding(3) var linear_sampler: sampler;

struct Instance {
    // Position and size, as bits, since a compiler may optimise away a float's test for NaN.
    @location(0) rect: vec4u,
    // Image id, style, pivot, colour.
    @location(1) attributes: vec4u,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    // The centres of the first and last texels. Clamping to them stops neighbours bleeding in.
    @location(1) @interpolate(flat, either) limits: vec4f,
    // Premultiplied tint, already dimmed by the flash. Alpha is 0 for an additive sprite.
    @location(2) @interpolate(flat, either) tint: vec4f,
    // Flash, page, and sharpness on each axis, from 1 (linear) to `SPRIGHTLY_HARD` (nearest).
    // Below 1 it is the size of a texel that is to be averaged, in pixels.
    @location(3) @interpolate(flat, either) extras: vec4f,
}

fn snap(position_px: vec2f) -> vec2f {
    return floor(position_px + SNAP_BIAS);
}

fn region_of(image: u32) -> vec4u {
    let slot = image >> 8u;
    return textureLoad(regions, vec2u(slot % SPRIGHTLY_TABLE_WIDTH, slot / SPRIGHTLY_TABLE_WIDTH), 0);
}

struct Placed {
    fragment: Fragment,
    drawn: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Fragment {
    return place(index, instance, region_of(instance.attributes.x), false, 0.0).fragment;
}

@vertex
fn shaded_vertex(@builtin(vertex_index) index: u32, instance: Instance) -> SprightlyFragment {
    return place_shaded(index, instance, false);
}

@vertex
fn averaged_vertex(@builtin(vertex_index) index: u32, instance: Instance) -> SprightlyFragment {
    return place_shaded(index, instance, true);
}

fn place_shaded(index: u32, instance: Instance, may_average: bool) -> SprightlyFragment {
    let region = region_of(instance.attributes.x);
    // A plain fill is one white pixel, so a margin would be a multiple of its whole size.
    let margin = select(view.margin, 0.0, instance.attributes.x == 0u);
    let placed = place(index, instance, region, may_average, margin);
    let plain = placed.fragment;
    let self_lit = f32((instance.attributes.y & SELF_LIT) != 0u);
    let slot = instance.attributes.x >> 8u;
    return SprightlyFragment(plain.position, plain.uv, plain.limits, plain.tint, plain.extras, image_in_page(region), self_lit, placed.drawn, slot);
}

// The untrimmed image's corner in the page, and its size.
fn image_in_page(region: vec4u) -> vec4f {
    let corner_in_image = sprightly_pair(region.z & SPRIGHTLY_CORNER_BITS, 16u);
    return vec4f(sprightly_pair(region.x & SPRIGHTLY_PAGE_CORNER_BITS, 12u) - corner_in_image, sprightly_pair(region.w, 16u));
}

// `may_average` is a constant in each entry point, so the others compile without that work.
fn place(index: u32, instance: Instance, region: vec4u, may_average: bool, margin: f32) -> Placed {
    let image = instance.attributes.x;
    let style = instance.attributes.y;
    let corner_in_page = sprightly_pair(region.x & SPRIGHTLY_PAGE_CORNER_BITS, 12u);
    let stored_size = sprightly_pair(region.y, 12u);
    let corner_in_image = sprightly_pair(region.z & SPRIGHTLY_CORNER_BITS, 16u);
    let full_size = sprightly_pair(region.w, 16u);
    let position = bitcast<vec2f>(instance.rect.xy);

    // A multiple of 90 degrees is done by mirroring and swapping axes, so it is exact and can snap.
    let angle = style >> ANGLE_SHIFT;
    let upright = (angle & 0x3ffffu) == 0u;
    let quarters = select(0u, angle >> 18u, upright);
    let swapped = (quarters & 1u) != 0u;
    let signed_size = bitcast<vec2f>(instance.rect.zw)
        * select(vec2f(1.0), vec2f(-1.0), vec2(quarters >= 2u, quarters == 1u || quarters == 2u));
    let negative = signed_size < vec2f(0.0);
    let size = abs(signed_size);
    let mirrored = negative != ((vec2u(style) & vec2u(FLIP_X, FLIP_Y)) != vec2u(0u));
    let stored_pivot = vec2f(bitcast<vec2i>(vec2u(instance.attributes.z << 16u, instance.attributes.z)) >> vec2u(16u));
    let pivot = select(stored_pivot, PIVOT_UNITS - stored_pivot, negative) / PIVOT_UNITS;

    // No branch may test only uniforms: lavapipe would compile the shader again as the camera moves.
    let is_snapped = (view.flags & SNAPPING) != 0u;
    var size_px = size * view.scale;
    let anchor_px = select(position * view.scale, snap(position * view.scale), is_snapped);
    var start_px = -pivot * size_px;
    var span_px = size_px;
    if is_snapped & upright {
        // End the quad where the next tile in a row would start, so that there is no seam or
        // overlap. Texels keep their true scale, and only the last column is stretched or cut.
        let along = select(position, position.yx, swapped);
        start_px = -snap(-start_px);
        span_px = snap((along + size) * view.scale) - select(anchor_px, anchor_px.yx, swapped);
    }
    // A sharp target has the nearest whole size to the one that it is drawn at, and is copied
    // one to one. Filtering would blur it more each time that it is drawn into itself.
    let is_copy = is_snapped & ((region.x & SHARP_TARGET) != 0u) & all(abs(size_px - full_size) <= vec2f(ONE_TO_ONE_PX));
    size_px = select(size_px, full_size, is_copy);
    span_px = select(span_px, full_size, is_copy);

    // Only the stored rectangle of a trimmed image is covered.
    let texel_px = size_px / full_size;
    let first = select(corner_in_image, full_size - corner_in_image - stored_size, mirrored);
    let last = first + stored_size;
    let far_px = select(min(last * texel_px, span_px), span_px, last == full_size);
    let near_px = min(first * texel_px, far_px);
    let is_far = vec2((index & 1u) != 0u, index >= 2u);
    var edge_px = select(near_px, far_px, is_far);
    var across = edge_px / texel_px;
    var color = unpack4x8unorm(instance.attributes.w) * unpack4x8unorm(view.tint);
    var sharpness = select(vec2f(SPRIGHTLY_HARD), max(texel_px, vec2f(1.0)), (view.flags & SHARP_FILTERING) != 0u);
    sharpness = select(sharpness, vec2f(1.0), (style & LINEAR) != 0u);

    var drawn = vec4f(near_px / texel_px, far_px / texel_px);
    if may_average && (sharpness.x < SPRIGHTLY_HARD || ((region.x & OVERSIZED) != 0u && all(texel_px < vec2f(1.0)))) {
        sharpness = select(sharpness, texel_px, texel_px < vec2f(1.0));
        // What is under a pixel wide is widened to one, and faded by as much. That leaves out an
        // image that is only squeezed, as a panel's middle is, since its neighbours would not meet.
        let may_fade = (view.scale < 1.0) | ((style & LINEAR) != 0u);
        let stored_px = select(vec2f(1.0), stored_size * texel_px, may_fade);
        let is_thin = stored_px < vec2f(1.0);
        let middle_px = select((near_px + far_px) / 2.0, near_px + 0.5, far_px <= near_px);
        edge_px = select(edge_px, middle_px + vec2f(is_far) - 0.5, is_thin);
        across = select(across, (first + last) / 2.0, is_thin);
        // Faded tiles would let the background through a map. So a tile stays solid if it holds a
        // pixel's centre, which exactly one tile does.
        let origin_px = anchor_px + view.offset_px;
        let zero_px = select(origin_px, origin_px.yx, swapped) + start_px + 0.5;
        let holds_centre = all(floor(zero_px + far_px) > floor(zero_px + near_px));
        let is_tile = upright && all(size >= vec2f(4.0)) && all(size <= 4.0 * size.yx);
        let coverage = min(stored_px, vec2f(1.0));
        color.a *= select(coverage.x * coverage.y, 1.0, is_tile && holds_centre);
    }

    // The pieces of a large image must not grow into each other.
    let is_whole = (region.z & (SPRIGHTLY_HAS_PREVIOUS | SPRIGHTLY_HAS_NEXT)) == 0u;
    let is_end = select(first, last, is_far) == select(vec2f(0.0), full_size, is_far);
    let growth = select(vec2f(0.0), select(vec2f(-margin), vec2f(margin), is_far), vec2(is_whole) | is_end);
    across += growth;

    var local_px = start_px + edge_px + growth * texel_px;
    var base_px = anchor_px;
    if upright {
        // With no snapping, an edge is found in the world first. Tiles that share it there then
        // share it exactly, where rounding would let a pixel through now and then.
        let is_direct = is_end & vec2(!is_snapped);
        let edge = select(vec2f(0.0), (vec2f(is_far) - pivot) * size, is_direct);
        let rest_px = edge_px - select(vec2f(0.0), span_px, is_far) + growth * texel_px;
        base_px = select((position + select(edge, edge.yx, swapped)) * view.scale, anchor_px, is_snapped);
        local_px = select(local_px, rest_px, is_direct);
        local_px = select(local_px, local_px.yx, swapped);
    } else {
        // Use a signed angle, since WGSL guarantees an accurate sine only from -pi to pi.
        let radians = f32(bitcast<i32>(style) >> ANGLE_SHIFT) * (TAU / 1048576.0);
        let turn = vec2f(cos(radians), sin(radians));
        local_px = local_px.x * turn + local_px.y * vec2f(-turn.y, turn.x);
    }
    let clip = clip_position(base_px + view.offset_px + local_px);

    let exponent = vec4u(0x7f800000u);
    let is_drawn = all((instance.rect & exponent) != exponent) && all(size > vec2f(0.0))
        && region.y >> 24u == (image & 255u) && all(stored_size > vec2f(0.0));
    let flash = f32(style & 127u) / 127.0;

    var out: Fragment;
    out.position = vec4f(select(vec2f(-2.0), clip, is_drawn), 0.0, 1.0);
    out.uv = (corner_in_page - corner_in_image + select(across, full_size - across, mirrored)) / SPRIGHTLY_PAGE_SIDE;
    out.limits = vec4f(corner_in_page + 0.5, corner_in_page + stored_size - 0.5) / SPRIGHTLY_PAGE_SIDE;
    out.tint = vec4f(color.rgb * (1.0 - flash), f32(((style & ADDITIVE) == 0u) | ((view.flags & NEVER_ADDS) != 0u))) * color.a;
    out.extras = vec4f(flash * color.a, f32(region.x >> 24u), sharpness);
    drawn = select(drawn, full_size.xyxy - drawn.zwxy, mirrored.xyxy);
    return Placed(out, drawn + (corner_in_page - corner_in_image).xyxy);
}

fn shade(texel: vec4f, in: Fragment) -> vec4f {
    return texel * in.tint + vec4f(vec3f(texel.a * in.extras.x), 0.0);
}

// For a list with no linear sprite, at a whole scale: one fetch and no filtering. On llvmpipe a
// nearest sampler takes fewer instructions than textureLoad does.
@fragment
fn nearest(in: Fragment) -> @location(0) vec4f {
    let uv = clamp(in.uv, in.limits.xy, in.limits.zw);
    return shade(textureSampleLevel(atlas, nearest_sampler, uv, i32(in.extras.y), 0.0), in);
}

// Nearest, sharp and linear sampling from the one linear sampler.
@fragment
fn filtered(in: Fragment) -> @location(0) vec4f {
    let uv = sprightly_sharpen(in.uv * SPRIGHTLY_PAGE_SIDE, in.extras.zw, in.limits);
    return shade(textureSampleLevel(atlas, linear_sampler, uv, i32(in.extras.y), 0.0), in);
}
