// Reads the other pieces of an image that is larger than a page. It follows `shaded_sprite.wgsl`.

fn sprightly_other_piece(point: vec2f) -> vec4f {
    var slot = sprightly_sprite.slot;
    while (sprightly_region(slot).z & SPRIGHTLY_HAS_PREVIOUS) != 0u {
        slot -= 1u;
    }
    var color = vec4f(0.0);
    for (var has_more = true; has_more; slot += 1u) {
        let region = sprightly_region(slot);
        let corner = sprightly_pair(region.x & SPRIGHTLY_PAGE_CORNER_BITS, 12u);
        let size = sprightly_pair(region.y, 12u);
        let within = point - sprightly_pair(region.z & SPRIGHTLY_CORNER_BITS, 16u);
        if all(within >= vec2f(0.0)) && all(within < size) {
            let limits = vec4f(corner + 0.5, corner + size - 0.5) / SPRIGHTLY_PAGE_SIDE;
            let uv = sprightly_sharpen(corner + within, max(sprightly_sprite.extras.zw, vec2f(1.0)), limits);
            color = textureSampleLevel(sprightly_atlas, sprightly_atlas_sampler, uv, i32(region.x >> 24u), 0.0);
        }
        has_more = (region.z & SPRIGHTLY_HAS_NEXT) != 0u;
    }
    return color;
}
