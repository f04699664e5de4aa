// The fragment stage of lit and custom-shaded sprites. It follows the prelude, and needs a
// `sprightly_atlas_sampler`, a `sprightly_fetch` that gives the image's colour for a pixel centred
// on a texel position, and a `sprightly_other_piece` for a point that this quad's piece does not hold.

@group(1) @binding(1) var sprightly_atlas: texture_2d_array<f32>;

var<private> sprightly_sprite: SprightlyFragment;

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
        return sprightly_fetch(texel);
    }
    return sprightly_other_piece(uv * sprightly_sprite.image.zw);
}

@fragment
fn sprightly_fragment(in: SprightlyFragment) -> @location(0) vec4f {
    sprightly_sprite = in;
    let texel = in.uv * SPRIGHTLY_PAGE_SIDE;
    let color: vec4f = shade(Pixel(
        sprightly_fetch(texel),
        (texel - in.image.xy) / in.image.zw,
        in.image.zw,
        sprightly_map(sprightly_scene.logical_from_px, in.position.xy),
        sprightly_scene.seconds,
    ));

    var place = sprightly_map(sprightly_scene.texel_from_px, in.position.xy);
    place = select(place, floor(place) + 0.5, sprightly_scene.has_hard_light != 0u);
    let uv = place / vec2f(textureDimensions(sprightly_picture));
    let light = max(textureSampleLevel(sprightly_picture, sprightly_sampler, uv, 0.0).rgb, vec3f(in.self_lit));
    // The flash is added after lighting, so that it shows in the dark.
    return color * in.tint * vec4f(light, 1.0) + vec4f(vec3f(color.a * in.extras.x), 0.0);
}
