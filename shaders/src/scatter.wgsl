// Writes single texels of a lookup table. Each is one point, on the texel's centre.

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) texel: vec4u,
}

@vertex
fn vertex(@location(0) position: vec2f, @location(1) texel: vec4u) -> Fragment {
    return Fragment(vec4f(position, 0.0, 1.0), texel);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4u {
    return in.texel;
}
