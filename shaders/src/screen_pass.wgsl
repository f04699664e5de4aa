// The fragment stage of a custom full-screen pass. It follows the prelude.

fn color_at(uv: vec2f) -> vec4f {
    let from_px = sprightly_scene.logical_from_px;
    let size_px = sprightly_scene.screen_size / from_px.xy;
    // Clamp to half a pixel inside the screen, so that the letterbox bars are never sampled.
    let px = clamp(uv * size_px, vec2f(0.5), size_px - 0.5) - from_px.zw / from_px.xy;
    return textureSampleLevel(sprightly_picture, sprightly_sampler, px / vec2f(textureDimensions(sprightly_picture)), 0.0);
}

@fragment
fn sprightly_fragment(@builtin(position) px: vec4f) -> @location(0) vec4f {
    let position = sprightly_map(sprightly_scene.logical_from_px, px.xy);
    let size = sprightly_scene.screen_size;
    let color = textureLoad(sprightly_picture, vec2u(px.xy), 0);
    let shaded: vec4f = shade(Pixel(color, position / size, size, position, sprightly_scene.seconds));
    return shaded;
}
