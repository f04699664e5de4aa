// Bloom's first pass: keeps what is bright, with its hue.

struct Uniforms { threshold: f32 }

fn shade(pixel: Pixel) -> vec4f {
    let peak = max(pixel.color.r, max(pixel.color.g, pixel.color.b));
    return pixel.color * saturate((peak - uniforms.threshold) / max(1.0 - uniforms.threshold, 1e-3));
}
