// The light map stops at white, so the ground is drawn too bright and the map dims it again.

struct Uniforms { gain: f32 }

fn shade(pixel: Pixel) -> vec4f {
    return vec4f(pixel.color.rgb * uniforms.gain, pixel.color.a);
}
