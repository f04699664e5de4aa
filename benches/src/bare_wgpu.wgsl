// The simplest shader that can draw the sprites scene: one texture, no camera and no options.

const SCREEN = vec2f(1280.0, 720.0);
const CELL_UV = 0.25;

@group(0) @binding(0) var sheet: texture_2d<f32>;
@group(0) @binding(1) var nearest: sampler;

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) opacity: f32,
}

// `rect` is the centre and size in pixels. `params` is the cell's top-left UV, radians and opacity.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) rect: vec4f, @location(1) params: vec4f) -> Fragment {
    let corner = vec2f(vec2u(index & 1u, index >> 1u));
    let local = (corner - 0.5) * rect.zw;
    let x_axis = vec2f(cos(params.z), sin(params.z));
    let position = rect.xy + local.x * x_axis + local.y * vec2f(-x_axis.y, x_axis.x);
    let clip = position / SCREEN * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    return Fragment(vec4f(clip, 0.0, 1.0), params.xy + corner * CELL_UV, params.w);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return textureSample(sheet, nearest, in.uv) * in.opacity;
}
