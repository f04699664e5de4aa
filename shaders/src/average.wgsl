// Minification: each pixel is the mean of the texels that it covers. It needs no mipmaps, so the
// atlas needs no padding and a neighbour never bleeds in. It follows `shaded_sprite.wgsl`.

// The most samples along each axis. A linear sample reads two texels, so up to 31 are exact.
const SPRIGHTLY_TAPS = 16.0;

fn sprightly_fetch(texel: vec2f) -> vec4f {
    let sharpness = sprightly_sprite.extras.zw;
    if all(sharpness >= vec2f(1.0)) {
        return sprightly_tap(texel);
    }
    // The box that the pixel covers, slid back inside the image if it reaches out. The pixels on the
    // quad's edge also take whatever lies between them and the image's edge, so no border is lost.
    let stored = sprightly_stored();
    let drawn = sprightly_sprite.drawn;
    let width = 1.0 / sharpness;
    let is_first = texel - width < drawn.xy;
    let is_last = texel + width > drawn.zw;
    let start = max(min(texel - width / 2.0, stored.zw - width), stored.xy);
    let low = select(start, stored.xy, is_first);
    let high = select(min(start + width, stored.zw), stored.zw, is_last);

    let first = floor(low);
    let pairs = ceil((high - first) / 2.0);
    let taps = min(pairs, vec2f(SPRIGHTLY_TAPS));
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var y = 0.0; y < taps.y; y += 1.0) {
        for (var x = 0.0; x < taps.x; x += 1.0) {
            let tap = vec2f(x, y);
            // One sample between two texels weighs each by how much of it is in the box.
            let seam = first + 2.0 * tap + 1.0;
            let before = max(min(high, seam) - max(low, seam - 1.0), vec2f(0.0));
            let after = max(min(high, seam + 1.0) - max(low, seam), vec2f(0.0));
            let exact = seam - 0.5 + after / max(before + after, vec2f(1e-6));
            // In a wider box, each row and column of samples is offset from the last, so that
            // together they meet any stripe evenly.
            let spread = mix(low, high, (tap + (tap.yx + 0.5) / taps.yx) / taps);
            let is_exact = pairs <= taps;
            let weights = select(vec2f(1.0), before + after, is_exact);
            let uv = select(spread, exact, is_exact) / SPRIGHTLY_PAGE_SIDE;
            let limits = sprightly_sprite.limits;
            sum += sprightly_sample(clamp(uv, limits.xy, limits.zw)) * weights.x * weights.y;
            total += weights.x * weights.y;
        }
    }
    return sum / max(total, 1e-12);
}
