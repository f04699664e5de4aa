// Works out how much of a pixel a shape covers. It follows `shaded_sprite.wgsl` and `shape.wgsl`.

// A hard edge is a smooth one over this many times less than an art pixel, and then rounded.
const SPRIGHTLY_HARD_SCALE = 8192.0;
// These settle pixel centres that lie exactly on an edge, and so keep lines from doubling. The
// nudge's slope is the golden ratio, so that no line between two pixels runs along it.
const SPRIGHTLY_NUDGE = vec2f(0.002, 0.001236);
const SPRIGHTLY_TEXEL_NUDGE = 0.002;
const SPRIGHTLY_MITER_LIMIT: f32 = 4.0;
// The engine's `Join` and `Cap`.
const SPRIGHTLY_ROUND = 1u;
const SPRIGHTLY_BEVEL = 2u;
const SPRIGHTLY_SQUARE = 2u;

// What one pixel measures a shape with.
struct SprightlyProbe {
    // In the world.
    point: vec2f,
    local_from_world: mat2x2f,
    // The reciprocal of the width that an edge is smoothed over, in world units.
    sharpness: f32,
    style: u32,
    record: u32,
    // Of points, or zero for a shape that has none.
    count: u32,
}

// How much of the pixel is within `half_width` of a line. The pixel is `offset` from it along
// `normal`, in the shape's own space.
fn sprightly_band(probe: SprightlyProbe, offset: f32, half_width: f32, normal: vec2f) -> f32 {
    let slope = abs(normal * probe.local_from_world);
    // A line of single pixels is one pixel thick across the axis that it mostly runs along.
    let reach = select(half_width, 0.5 * max(slope.x, slope.y), (probe.style & SPRIGHTLY_IS_THIN) != 0u);
    let per_unit = probe.sharpness * inverseSqrt(max(dot(slope, slope), 1e-30));
    return saturate((reach - offset) * per_unit + 0.5) - saturate((-reach - offset) * per_unit + 0.5);
}

// `sizes` is its record.
fn sprightly_rounded(probe: SprightlyProbe, center: vec2f, sizes: vec4f) -> f32 {
    let local = probe.local_from_world * (probe.point - center);
    let corner = abs(local) - sizes.xy + sizes.z;
    let past = max(corner, vec2f(0.0));
    let reach = length(past);
    let side = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), corner.x > corner.y);
    let normal = select(side, past / max(reach, 1e-30), reach > 0.0) * select(vec2f(1.0), vec2f(-1.0), local < vec2f(0.0));
    let nudge = select(0.0, SPRIGHTLY_NUDGE.y, (probe.style & SPRIGHTLY_IS_HARD) != 0u) * length(normal * probe.local_from_world);
    let outside = reach + min(max(corner.x, corner.y), 0.0) - sizes.z + nudge;
    // A fill is a band too, so that one under a pixel wide fades. A dot fades along both axes.
    let is_fill = sizes.w == 0.0;
    let depth = select(0.0, min(sizes.x, sizes.y), is_fill);
    let tangent = vec2f(normal.y, -normal.x) * probe.local_from_world;
    let dot_size = saturate(2.0 * (max(sizes.x, sizes.y) + sizes.w) * probe.sharpness / length(tangent));
    return sprightly_band(probe, outside + depth, sizes.w + depth, normal) * dot_size;
}

// The signed area of the pixel that lies to the left of an edge. The pixel is a unit square about zero.
fn sprightly_area(a: vec2f, b: vec2f) -> f32 {
    let y = clamp(vec2f(a.y, b.y), vec2f(-0.5), vec2f(0.5));
    let x = a.x + (y - a.y) * ((b.x - a.x) / select(b.y - a.y, 1.0, y.x == y.y)) + 0.5;
    let ends = vec2f(min(x.x, x.y), max(x.x, x.y));
    let within = saturate(ends);
    let beyond = max(ends, vec2f(1.0));
    let sum = (within.y - within.x) * (within.x + within.y) / 2.0 + (beyond.y - beyond.x);
    let span = ends.y - ends.x;
    return (y.y - y.x) * select(within.x, sum / max(span, 1e-4), span > 1e-4);
}

fn sprightly_fill(probe: SprightlyProbe, nudge: vec2f) -> f32 {
    var area = 0.0;
    var a = vec2f(0.0);
    for (var index = 1u; index <= probe.count; index++) {
        let point = sprightly_shape_texel(probe.record + index);
        let b = (bitcast<vec2f>(point.xy) - probe.point + nudge) * probe.sharpness;
        area += select(sprightly_area(a, b), 0.0, point.z != 0u);
        a = b;
    }
    return abs(area - 2.0 * round(area / 2.0));
}

// The most that any line, join or cap covers, so where they overlap nothing is drawn twice. A line
// ends square at a corner, and the join takes exactly the wedge that is left between two.
fn sprightly_stroke(probe: SprightlyProbe, nudge: vec2f, half_width: f32) -> f32 {
    let join = (probe.style >> SPRIGHTLY_JOIN_SHIFT) & 3u;
    let cap = (probe.style >> SPRIGHTLY_CAP_SHIFT) & 3u;
    var coverage = 0.0;
    // Of the point before: the way from it to the pixel, and the line that ended there.
    var a = vec2f(0.0);
    var is_start = true;
    var earlier = vec2f(1.0, 0.0);
    var was_past = false;
    for (var index = 1u; (index <= probe.count) & (coverage < 1.0); index++) {
        let point = sprightly_shape_texel(probe.record + index);
        let b = probe.local_from_world * (probe.point - bitcast<vec2f>(point.xy) - nudge);
        let is_end = point.w != 0u;
        let squared = dot(a - b, a - b);
        let along = select(vec2f(1.0, 0.0), (a - b) * inverseSqrt(max(squared, 1e-30)), squared > 0.0);
        let before = -dot(a, along);
        let past = dot(b, along);
        let is_join = !is_start & was_past & (before > 0.0);
        let is_drawn = (point.z == 0u) & (is_join | ((is_start | (before <= 0.0)) & (is_end | (past <= 0.0))));
        let overshoot = max(select(-1e9, before, is_start), select(-1e9, past, is_end & !is_join));

        // The distance from the line's middle, and the direction that it is measured in.
        var normal = vec2f(-along.y, along.x);
        var offset = abs(dot(a, normal));
        let earlier_normal = vec2f(-earlier.y, earlier.x);
        let mitered = abs(dot(a, earlier_normal));
        normal = select(normal, earlier_normal, is_join & (mitered > offset));
        offset = select(offset, max(offset, mitered), is_join);
        let half_cosine = sqrt(saturate(0.5 + 0.5 * dot(earlier, along)));
        let outwards = (earlier - along) * inverseSqrt(max(dot(earlier - along, earlier - along), 1e-12));
        let bevelled = dot(a, outwards) + half_width * (1.0 - half_cosine);
        let is_bevelled = is_join & ((join == SPRIGHTLY_BEVEL) | (half_cosine * SPRIGHTLY_MITER_LIMIT < 1.0)) & (bevelled > offset);
        normal = select(normal, outwards, is_bevelled);
        offset = select(offset, bevelled, is_bevelled);
        let radial = select(a, b, (past > 0.0) & !is_join);
        let is_round = select((cap == SPRIGHTLY_ROUND) & (overshoot > 0.0), join == SPRIGHTLY_ROUND, is_join);
        normal = select(normal, radial / max(length(radial), 1e-30), is_round);
        offset = select(offset, length(radial), is_round);

        let flat_end = select(0.0, half_width, cap == SPRIGHTLY_SQUARE) - overshoot;
        let within_cap = saturate(flat_end * probe.sharpness / length(along * probe.local_from_world) + 0.5);
        let own = sprightly_band(probe, offset, half_width, normal) * select(within_cap, 1.0, cap == SPRIGHTLY_ROUND);
        coverage = max(coverage, select(0.0, own, is_drawn));
        a = b;
        is_start = point.z != 0u;
        earlier = along;
        was_past = past > 0.0;
    }
    return coverage;
}

// Premultiplied, so a fade to transparent has no fringe. `first` is the gradient's first texel.
fn sprightly_gradient(first: u32, point: vec2f) -> vec4f {
    let details = sprightly_shape_texel(first + 1u);
    let offset = point - bitcast<vec2f>(details.xy);
    let way = sprightly_apply(bitcast<vec4f>(sprightly_shape_texel(first)), vec2f(0.0), offset);
    let progress = saturate(select(way.x, length(way), details.z != 0u));
    var span = sprightly_shape_texel(first + 2u);
    for (var index = 1u; (index < details.w) & (bitcast<f32>(span.y) < progress); index++) {
        span = sprightly_shape_texel(first + 2u + index);
    }
    let ends = bitcast<vec2f>(span.xy);
    let fraction = saturate((progress - ends.x) / max(ends.y - ends.x, 1e-9));
    return mix(sprightly_premultiplied(span.z), sprightly_premultiplied(span.w), fraction);
}

// How much of the pixel the shape covers. It also sets `sprightly_paint`.
fn sprightly_cover(in: SprightlyShapeFragment) -> f32 {
    let style = in.links.x;
    let kind = in.links.y >> SPRIGHTLY_KIND_SHIFT;
    let is_hard = (style & SPRIGHTLY_IS_HARD) != 0u;
    let world = sprightly_apply(sprightly_scene.world_from_px, sprightly_scene.world_offset, in.position.xy);
    let point = select(world, floor(world) + 0.5, is_hard);
    let nudge = select(vec2f(0.0), SPRIGHTLY_NUDGE, is_hard);
    // Cells' quads overlap, but each pixel is in the bounds of only one.
    let is_own = ((style & SPRIGHTLY_IS_CELL) == 0u) | (all(point >= in.bounds.xy) & all(point < in.bounds.zw));
    let probe = SprightlyProbe(
        point,
        mat2x2f(in.local_from_world.xy, in.local_from_world.zw),
        select(sprightly_scene.px_per_unit, SPRIGHTLY_HARD_SCALE, is_hard),
        style,
        in.links.z,
        select(0u, u32(in.sizes.x), is_own & (kind >= SPRIGHTLY_FILL)),
    );
    var coverage = 1.0;
    if kind == SPRIGHTLY_ROUNDED {
        coverage = sprightly_rounded(probe, (in.bounds.xy + in.bounds.zw) / 2.0, in.sizes);
    } else if kind == SPRIGHTLY_FILL {
        coverage = sprightly_fill(probe, nudge);
    } else if kind == SPRIGHTLY_STROKE {
        coverage = sprightly_stroke(probe, nudge, in.sizes.w);
    }
    sprightly_paint = in.color;
    if (style & SPRIGHTLY_HAS_GRADIENT) != 0u {
        sprightly_paint = sprightly_gradient((in.links.y & SPRIGHTLY_LINK_BITS) + 1u, point);
    }
    return select(coverage, step(0.5, coverage), is_hard);
}

// The size of a whole shape's bounds in the world, or else of its image.
fn sprightly_size(in: SprightlyShapeFragment) -> vec2f {
    let is_cell = (in.links.x & SPRIGHTLY_IS_CELL) != 0u;
    let whole = bitcast<vec4f>(sprightly_shape_texel(select(0u, in.links.y & SPRIGHTLY_LINK_BITS, is_cell)));
    let bounds = select(in.bounds, whole, is_cell);
    return select(in.image.zw, bounds.zw - bounds.xy, in.links.y >> SPRIGHTLY_KIND_SHIFT > SPRIGHTLY_CORNERS);
}

@fragment
fn sprightly_shape_fragment(in: SprightlyShapeFragment) -> @location(0) vec4f {
    let style = in.links.x;
    let is_sprite = in.links.y == 0u;
    let size = select(in.image.zw, vec2f(SPRIGHTLY_PAGE_SIDE), is_sprite);
    let texel_per_px = mat2x2f(dpdx(in.uv) * size, dpdy(in.uv) * size);

    let is_nearest = in.extras.z >= SPRIGHTLY_HARD;
    let point = in.uv * size + select(0.0, SPRIGHTLY_TEXEL_NUDGE, is_nearest);
    let repeats = (vec2u(style) & vec2u(SPRIGHTLY_REPEAT_X, SPRIGHTLY_REPEAT_Y)) != vec2u(0u);
    let wrapped = select(point, point - floor(point / size) * size, repeats);
    let has_margin = ((style & SPRIGHTLY_IS_WHOLE_IMAGE) != 0u) & (sprightly_scene.has_margin != 0u);
    let in_image = select(clamp(wrapped, vec2f(0.0), size - SPRIGHTLY_TEXEL_NUDGE), point, has_margin);
    let texel = select(in.image.xy + in_image, in.uv * SPRIGHTLY_PAGE_SIDE, is_sprite);

    // A texel's size in pixels, as a sprite's vertex shader gives it.
    let texel_px = inverseSqrt(max(texel_per_px[0] * texel_per_px[0] + texel_per_px[1] * texel_per_px[1], vec2f(1e-8)));
    var sharpness = select(texel_px, min(texel_px, vec2f(1.0)), in.extras.z == 1.0);
    sharpness = select(max(sharpness, vec2f(1.0)), sharpness, SPRIGHTLY_AVERAGES);
    sharpness = select(sharpness, in.extras.zw, is_sprite | is_nearest);

    let coverage = sprightly_cover(in);
    let extras = vec4f(in.extras.x * coverage, in.extras.y, sharpness);
    let self_lit = f32((style & SPRIGHTLY_SELF_LIT) != 0u);
    sprightly_sprite = SprightlyFragment(in.position, in.uv, in.limits, in.tint * coverage, extras, in.image, self_lit, in.drawn, in.links.w);

    // A quad covers the whole image, of which a trimmed frame or a first piece stores only part.
    var own = sprightly_own_color(texel);
    let stored = sprightly_stored();
    if !is_sprite & (any(texel < stored.xy) | any(texel >= stored.zw)) {
        own = sprightly_other_piece(in_image);
    }
    return sprightly_finish(own * sprightly_paint, sprightly_size(in), texel, texel_per_px);
}
