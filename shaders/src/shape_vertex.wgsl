// Places shapes, triangles and the sprites between them. It follows `sprite.wgsl` and `shape.wgsl`.

@vertex
fn shape_shaded_vertex(@builtin(vertex_index) index: u32, instance: Instance) -> SprightlyShapeFragment {
    return place_any(index, instance, false);
}

@vertex
fn shape_averaged_vertex(@builtin(vertex_index) index: u32, instance: Instance) -> SprightlyShapeFragment {
    return place_any(index, instance, true);
}

fn place_any(index: u32, instance: Instance, may_average: bool) -> SprightlyShapeFragment {
    let kind = instance.attributes.x >> SPRIGHTLY_KIND_SHIFT;
    var out: SprightlyShapeFragment;
    if kind == 0u {
        let sprite = place_shaded(index, instance, may_average);
        out.position = sprite.position;
        out.uv = sprite.uv;
        out.limits = sprite.limits;
        out.tint = sprite.tint;
        out.extras = sprite.extras;
        out.image = sprite.image;
        out.drawn = sprite.drawn;
        out.color = vec4f(1.0);
        out.links = vec4u(instance.attributes.y & SELF_LIT, 0u, 0u, sprite.slot);
    } else {
        out = place_shape(index, instance, kind);
    }
    return out;
}

fn place_shape(index: u32, instance: Instance, kind: u32) -> SprightlyShapeFragment {
    let link = instance.attributes.x & SPRIGHTLY_LINK_BITS;
    let record = instance.attributes.z;
    // Zoomed out, an art pixel is too small to show, and hard edges would only shimmer.
    let style = instance.attributes.y & ~select(0u, SPRIGHTLY_IS_HARD | SPRIGHTLY_IS_THIN, view.scale < 1.0);
    // Any other shape is drawn with the white pixel.
    let image = select(0u, link, kind == SPRIGHTLY_CORNERS);
    let region = region_of(image);
    let first = sprightly_shape_texel(record);
    let is_far = vec2((index & 1u) != 0u, index >= 2u);

    var out: SprightlyShapeFragment;
    out.image = image_in_page(region);
    out.bounds = bitcast<vec4f>(instance.rect);
    var color = unpack4x8unorm(instance.attributes.w);
    var world: vec2f;
    if kind == SPRIGHTLY_CORNERS {
        let corner = min(index, select(3u, 2u, (style & SPRIGHTLY_IS_TRIANGLE) != 0u));
        let own = bitcast<vec4f>(sprightly_shape_texel(record + 1u + corner));
        let left = bitcast<vec4f>(sprightly_shape_texel(record + 1u + (corner & 2u)));
        let right = bitcast<vec4f>(sprightly_shape_texel(record + 2u + (corner & 2u)));
        let other_row = bitcast<vec4f>(sprightly_shape_texel(record + 1u + (corner ^ 2u)));
        // A margin moves each corner outwards along the image's axes.
        let is_grown = ((style & SPRIGHTLY_IS_WHOLE_IMAGE) != 0u) & (image != 0u);
        let growth = view.margin / max(out.image.zw, vec2f(1.0));
        let outwards = (right - left) * select(-growth.x, growth.x, is_far.x) + (own - other_row) * growth.y;
        let placed = select(own, own + outwards, is_grown);
        world = placed.xy;
        out.uv = placed.zw;
        out.color = sprightly_premultiplied(first[corner]);
    } else {
        // Room for the pixel that an edge is smoothed over, or for the rest of a hard one.
        let room = 1.0 / view.scale + f32((style & SPRIGHTLY_IS_HARD) != 0u);
        world = select(out.bounds.xy - room, out.bounds.zw + room, is_far);
        out.color = vec4f(color.rgb, 1.0);
        color = vec4f(vec3f(1.0), color.a);
        let common_at = max(link, 1u) - 1u;
        let whole = select(bitcast<vec4f>(sprightly_shape_texel(common_at + 1u)), out.bounds, link == 0u);
        out.uv = (world - whole.xy) / max(whole.zw - whole.xy, vec2f(1e-6));
        out.local_from_world = select(bitcast<vec4f>(sprightly_shape_texel(common_at)), vec4f(1.0, 0.0, 0.0, 1.0), link == 0u);
        out.sizes = bitcast<vec4f>(first);
        out.sizes.x = select(f32(first.x), out.sizes.x, kind == SPRIGHTLY_ROUNDED);
    }

    let is_snapped = ((view.flags & SNAPPING) != 0u) & ((style & SPRIGHTLY_IS_SNAPPED) != 0u);
    let px = select(world * view.scale, snap(world * view.scale), is_snapped) + view.offset_px;
    let is_live = (region.y >> 24u == (image & 255u)) & (region.w != 0u);
    out.position = vec4f(select(vec2f(-2.0), clip_position(px), is_live), 0.0, 1.0);

    let corner_in_page = sprightly_pair(region.x & SPRIGHTLY_PAGE_CORNER_BITS, 12u);
    let flash = f32(style & 127u) / 127.0;
    // The fragment stage works out any sharpness between these.
    let sharpness = select(select(SPRIGHTLY_HARD, 2.0, (view.flags & SHARP_FILTERING) != 0u), 1.0, (style & LINEAR) != 0u);
    out.limits = vec4f(corner_in_page + 0.5, corner_in_page + sprightly_pair(region.y, 12u) - 0.5) / SPRIGHTLY_PAGE_SIDE;
    out.tint = vec4f(color.rgb * (1.0 - flash), f32(((style & ADDITIVE) == 0u) | ((view.flags & NEVER_ADDS) != 0u))) * color.a;
    out.extras = vec4f(flash * color.a, f32(region.x >> 24u), sharpness, sharpness);
    out.drawn = vec4f(-1e9, -1e9, 1e9, 1e9);
    out.links = vec4u(style, instance.attributes.x, record, image >> 8u);
    return out;
}
