// One direction of a Gaussian blur.

struct Uniforms {
    // From one sample to the next, in logical pixels: a third of a standard deviation.
    step: vec2f,
}

fn shade(pixel: Pixel) -> vec4f {
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var tap = -8.0; tap <= 8.0; tap += 1.0) {
        let weight = exp(-tap * tap / 18.0);
        sum += color_at(pixel.uv + tap * uniforms.step / pixel.size) * weight;
        total += weight;
    }
    return sum / total;
}
