// Reads any image in the atlas, for uniforms and normal maps. It follows the prelude.

@group(1) @binding(0) var sprightly_regions: texture_2d<u32>;
@group(1) @binding(1) var sprightly_atlas: texture_2d_array<f32>;

struct SprightlyImage {
    // Only x is used. A whole vector aligns the struct as a uniform needs, which `@align` does not.
    sprightly_handle: vec4u,
    size: vec2f,
}

fn sprightly_region(slot: u32) -> vec4u {
    return textureLoad(sprightly_regions, vec2u(slot % SPRIGHTLY_TABLE_WIDTH, slot / SPRIGHTLY_TABLE_WIDTH), 0);
}

// The pixel at `point` of the untrimmed image, or the nearest one. A freed image is transparent.
fn sprightly_load(image: u32, point: vec2f) -> vec4f {
    var color = vec4f(0.0);
    var slot = image >> 8u;
    for (var has_more = true; has_more; slot += 1u) {
        let region = sprightly_region(slot);
        let inside = clamp(floor(point), vec2f(0.0), max(sprightly_pair(region.w, 16u), vec2f(1.0)) - 1.0);
        let within = inside - sprightly_pair(region.z & SPRIGHTLY_CORNER_BITS, 16u);
        if all(within >= vec2f(0.0)) & all(within < sprightly_pair(region.y, 12u)) & (region.y >> 24u == (image & 255u)) {
            let corner = sprightly_pair(region.x & SPRIGHTLY_PAGE_CORNER_BITS, 12u);
            color = textureLoad(sprightly_atlas, vec2i(corner + within), i32(region.x >> 24u), 0);
        }
        has_more = (region.z & SPRIGHTLY_HAS_NEXT) != 0u;
    }
    return color;
}

// A sharp target has more pixels than its handle says, so the size comes from the table.
fn sprightly_point(image: SprightlyImage, uv: vec2f) -> vec2f {
    return uv * sprightly_pair(sprightly_region(image.sprightly_handle.x >> 8u).w, 16u);
}

fn sprightly_smooth(image: SprightlyImage, uv: vec2f) -> vec4f {
    let point = sprightly_point(image, uv) - 0.5;
    let along = fract(point);
    let id = image.sprightly_handle.x;
    let top = mix(sprightly_load(id, point), sprightly_load(id, point + vec2f(1.0, 0.0)), along.x);
    let bottom = mix(sprightly_load(id, point + vec2f(0.0, 1.0)), sprightly_load(id, point + 1.0), along.x);
    return mix(top, bottom, along.y);
}
