// The fragment stage of lit and custom-shaded sprites. It follows the prelude, and needs a
// `sprightly_atlas_sampler`, a `sprightly_fetch` that gives the image's colour for a pixel centred
// on a texel position, and a `sprightly_other_piece` for a point that this quad's piece does not hold.

// How strongly a normal map's slopes catch the light. At 1, no slope could gain more than 41%.
const SPRIGHTLY_RELIEF = 1.5;

var<private> sprightly_sprite: SprightlyFragment;
// A shape's paint or a mesh's vertex colour, which a custom shader sees as part of the image.
var<private> sprightly_paint = vec4f(1.0);

fn sprightly_sample(uv: vec2f) -> vec4f {
    return textureSampleLevel(sprightly_atlas, sprightly_atlas_sampler, uv, i32(sprightly_sprite.extras.y), 0.0);
}

fn sprightly_tap(texel: vec2f) -> vec4f {
    return sprightly_sample(sprightly_sharpen(texel, sprightly_sprite.extras.zw, sprightly_sprite.limits));
}

// The corners of the image's stored rectangle, in texels of the page.
fn sprightly_stored() -> vec4f {
    return sprightly_sprite.limits * SPRIGHTLY_PAGE_SIDE + vec4f(-0.5, -0.5, 0.5, 0.5);
}

fn color_at(uv: vec2f) -> vec4f {
    let texel = sprightly_sprite.image.xy + uv * sprightly_sprite.image.zw;
    let stored = sprightly_stored();
    if all(texel >= stored.xy) && all(texel < stored.zw) {
        return sprightly_fetch(texel) * sprightly_paint;
    }
    return sprightly_other_piece(uv * sprightly_sprite.image.zw) * sprightly_paint;
}

fn sprightly_original(uv: vec2f) -> vec4f {
    return color_at(uv);
}

// The image's colour at a texel of the page. It is transparent in a material's margin.
fn sprightly_own_color(texel: vec2f) -> vec4f {
    let drawn = sprightly_sprite.drawn;
    let is_outside = any(texel < drawn.xy) | any(texel >= drawn.zw);
    return select(sprightly_fetch(texel), vec4f(0.0), is_outside & (sprightly_scene.has_margin != 0u));
}

@fragment
fn sprightly_fragment(in: SprightlyFragment) -> @location(0) vec4f {
    sprightly_sprite = in;
    let texel = in.uv * SPRIGHTLY_PAGE_SIDE;
    return sprightly_finish(sprightly_own_color(texel), in.image.zw, texel, mat2x2f(dpdx(texel), dpdy(texel)));
}

// Applies the custom shader, the tint, the light and the mask to the colour of `sprightly_sprite`.
fn sprightly_finish(own: vec4f, size: vec2f, texel: vec2f, texel_per_px: mat2x2f) -> vec4f {
    let in = sprightly_sprite;
    let color: vec4f = shade(Pixel(
        own,
        (texel - in.image.xy) / in.image.zw,
        size,
        sprightly_map(sprightly_scene.logical_from_px, in.position.xy),
        sprightly_scene.seconds,
    ));

    var place = sprightly_apply(sprightly_scene.light_from_px, sprightly_scene.light_offset, in.position.xy);
    place = select(place, floor(place) + 0.5, sprightly_scene.has_hard_light != 0u);
    let uv = place / vec2f(textureDimensions(sprightly_picture));
    var light = textureSampleLevel(sprightly_picture, sprightly_sampler, uv, 0.0).rgb;
    var lit = color * in.tint;
    if SPRIGHTLY_HAS_NORMALS {
        light *= sprightly_relief(uv, texel - in.image.xy, texel_per_px);
    }
    if SPRIGHTLY_HAS_NORMALS || SPRIGHTLY_HAS_BRIGHT_LIGHT {
        light = select(min(light, vec3f(sprightly_scene.max_brightness)), vec3f(1.0), in.self_lit > 0.0);
        // A colour above its alpha would add to what is behind, as only an additive sprite should.
        let most = select(max(lit.rgb, vec3f(lit.a)), vec3f(1.0), in.tint.a == 0.0);
        lit = vec4f(min(lit.rgb * light, most), lit.a);
    } else {
        lit *= vec4f(max(light, vec3f(in.self_lit)), 1.0);
    }
    // The flash is added after lighting, so that it shows in the dark.
    lit += vec4f(vec3f(color.a * in.extras.x), 0.0);
    if SPRIGHTLY_HAS_MASK {
        lit *= sprightly_through_mask(in.position.xy);
    }
    return lit;
}

// What the image's normal map multiplies the light by, at `point` of the image. A flat one gives 1.
fn sprightly_relief(light_uv: vec2f, point: vec2f, texel_per_px: mat2x2f) -> vec3f {
    let slot = sprightly_sprite.slot;
    let link = textureLoad(sprightly_regions, vec2u(slot % SPRIGHTLY_TABLE_WIDTH + SPRIGHTLY_TABLE_WIDTH, slot / SPRIGHTLY_TABLE_WIDTH), 0);
    let inside = clamp(point, vec2f(0.0), sprightly_sprite.image.zw - 0.5);
    let stored = sprightly_load(link.x, inside + sprightly_pair(link.y, 16u));
    // The colour is premultiplied, and green points up.
    let decoded = (stored.rgb * (255.0 / 128.0) - stored.a) * vec3f(1.0, -1.0, 1.0);
    let has_normal = (link.x != 0u) & (dot(decoded, decoded) > 1e-4);
    let normal = normalize(select(vec3f(0.0, 0.0, 1.0), decoded, has_normal));

    // Turn the slope as the image is turned and flipped, into the light map's axes.
    let slope = sprightly_apply(sprightly_scene.light_from_px, vec2f(0.0), normal.xy * texel_per_px);
    let lean = slope * (SPRIGHTLY_RELIEF * length(normal.xy) / max(length(slope), 1e-12));
    let across = textureSampleLevel(sprightly_second, sprightly_sampler, light_uv, 0.0);
    let down = textureSampleLevel(sprightly_third, sprightly_sampler, light_uv, 0.0);
    let direct = max(across.a * normal.z + across.rgb * lean.x + down.rgb * lean.y, vec3f(0.0));
    // The light map holds sRGB values.
    return pow(max(1.0 - across.a + direct, vec3f(1e-6)), vec3f(1.0 / 2.2));
}
