// The light map cannot exceed white, so this brightens the ground and the light map dims it again.

struct Uniforms { gain: f32 }

fn shade(pixel: Pixel) -> vec4f {
    return vec4f(pixel.color.rgb * uniforms.gain, pixel.color.a);
}
