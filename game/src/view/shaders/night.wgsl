// Draws a body in the dark: shaded except for its eyes and flames, with a pale rim along its top.

struct Uniforms { shade: vec4f, rim: vec4f, ink: vec4f, glowing: array<vec4f, 3> }

// The match is approximate, since scaling by a fraction blends neighbouring pixels.
fn likeness(color: vec4f, wanted: vec4f) -> f32 {
    return 1.0 - smoothstep(0.02, 0.1, distance(color, wanted));
}

fn shade(pixel: Pixel) -> vec4f {
    var glow = 0.0;
    for (var index = 0; index < 3; index++) {
        glow = max(glow, likeness(pixel.color, uniforms.glowing[index]));
    }
    let is_top = 1.0 - color_at(pixel.uv - vec2f(0.0, 1.0 / pixel.size.y)).a;
    let below = color_at(pixel.uv + vec2f(0.0, 1.0 / pixel.size.y));
    let caps_body = below.a * (1.0 - likeness(below, uniforms.ink));
    let rim = is_top * caps_body * likeness(pixel.color, uniforms.ink);
    return mix(pixel.color * mix(uniforms.shade, vec4f(1.0), glow), uniforms.rim, rim);
}
