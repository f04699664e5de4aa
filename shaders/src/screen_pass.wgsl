// The fragment stage of a custom pass over the screen. It follows the prelude.

// The most samples along each axis when shrinking. A linear sample reads two pixels.
const SPRIGHTLY_SHRINK_TAPS = 16.0;

// Stays half a pixel inside the area, so that bars and other viewports are never sampled.
fn sprightly_within(area_px: vec4f, uv: vec2f) -> vec2f {
    return clamp(uv * area_px.zw, vec2f(0.5), round(area_px.zw) - 0.5) + area_px.xy;
}

fn color_at(uv: vec2f) -> vec4f {
    let px = sprightly_within(sprightly_scene.source_px, uv);
    return textureSampleLevel(sprightly_picture, sprightly_sampler, px / vec2f(textureDimensions(sprightly_picture)), 0.0);
}

fn sprightly_original(uv: vec2f) -> vec4f {
    let px = sprightly_within(sprightly_scene.original_px, uv);
    return textureSampleLevel(sprightly_second, sprightly_sampler, px / vec2f(textureDimensions(sprightly_second)), 0.0);
}

// The mean of what one pixel covers of the pass before.
fn sprightly_mean(uv: vec2f) -> vec4f {
    let size = sprightly_scene.logical_from_px.xy / sprightly_scene.area.zw;
    // The last term is zero. It keeps the loops from testing only uniforms, as `sprite.wgsl` explains.
    let pairs = ceil(size * sprightly_scene.source_px.zw / 2.0 - 0.01) + floor(saturate(uv) / 2.0);
    let taps = clamp(pairs, vec2f(1.0), vec2f(SPRIGHTLY_SHRINK_TAPS));
    var sum = vec4f(0.0);
    for (var y = 0.5; y < taps.y; y += 1.0) {
        for (var x = 0.5; x < taps.x; x += 1.0) {
            sum += color_at(uv + (vec2f(x, y) / taps - 0.5) * size);
        }
    }
    return sum / (taps.x * taps.y);
}

@fragment
fn sprightly_fragment(@builtin(position) px: vec4f) -> @location(0) vec4f {
    let position = sprightly_map(sprightly_scene.logical_from_px, px.xy);
    let area = sprightly_scene.area;
    let uv = (position - area.xy) / area.zw;
    var color: vec4f;
    if SPRIGHTLY_RESAMPLES {
        color = sprightly_mean(uv);
    } else {
        color = textureLoad(sprightly_picture, vec2u(px.xy), 0);
    }
    let shaded: vec4f = shade(Pixel(color, uv, area.zw, position, sprightly_scene.seconds));
    if SPRIGHTLY_IS_PARTIAL {
        var shown = f32(all(px.xy > sprightly_scene.shown_px.xy) & all(px.xy < sprightly_scene.shown_px.zw));
        if SPRIGHTLY_HAS_MASK {
            shown *= sprightly_through_mask(px.xy);
        }
        // `mix` alone would let a NaN from the shader spread outside.
        let original = textureLoad(sprightly_second, vec2u(px.xy), 0);
        return select(original, mix(original, saturate(shaded), shown), shown > 0.0);
    }
    return shaded;
}
