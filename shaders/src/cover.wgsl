// A full-screen triangle, and the fragment shaders that draw a finished frame in a host's pass.

@group(0) @binding(0) var frame: texture_2d<f32>;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

fn corner(index: u32) -> vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return corner(index);
}

@vertex
fn cover_with_uv(@builtin(vertex_index) index: u32) -> Fragment {
    return Fragment(corner(index), corner(index).xy * vec2f(0.5, -0.5) + 0.5);
}

@fragment
fn as_stored(in: Fragment) -> @location(0) vec4f {
    return fetch(in.uv);
}

@fragment
fn as_linear(in: Fragment) -> @location(0) vec4f {
    let color = fetch(in.uv);
    // Colour above the alpha came from additive sprites, so it is converted on its own.
    let covering = min(color.rgb, vec3f(color.a));
    return vec4f(decode(covering / max(color.a, 1e-6)) * color.a + decode(color.rgb - covering), color.a);
}

fn fetch(uv: vec2f) -> vec4f {
    return textureLoad(frame, vec2u(uv * vec2f(textureDimensions(frame))), 0);
}
