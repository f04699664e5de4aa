// Bloom's last pass: adds the blurred light to the screen.

struct Uniforms { strength: f32 }

fn shade(pixel: Pixel) -> vec4f {
    return saturate(original_at(pixel.uv) + pixel.color * uniforms.strength);
}
