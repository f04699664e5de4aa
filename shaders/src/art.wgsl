// Enlarges a picture that was drawn at art resolution. The view's world is the picture's texels.

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

struct Fragment {
    @builtin(position) position: vec4f,
    // A scale and an offset, from window pixels to the picture's uv.
    @location(0) @interpolate(flat, either) uv_from_px: vec4f,
    // The picture's size in texels, and a texel's size in pixels.
    @location(1) @interpolate(flat, either) sizes: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let clip = vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0;
    let size = vec2f(textureDimensions(picture));
    let uv_from_px = vec4f(1.0, 1.0, -view.offset_px) / (view.scale * size.xyxy);
    return Fragment(vec4f(clip, 0.0, 1.0), uv_from_px, vec3f(size, view.scale));
}

fn uv_of(in: Fragment) -> vec2f {
    return in.position.xy * in.uv_from_px.xy + in.uv_from_px.zw;
}

@fragment
fn nearest(in: Fragment) -> @location(0) vec4f {
    return textureSampleLevel(picture, picture_sampler, uv_of(in), 0.0);
}

// Narrows the linear blend between two texels to one pixel, as `sprightly_sharpen` does.
@fragment
fn sharp(in: Fragment) -> @location(0) vec4f {
    let texel = uv_of(in) * in.sizes.xy;
    let seam = floor(texel + 0.5);
    let squeezed = seam + clamp((texel - seam) * in.sizes.z, vec2f(-0.5), vec2f(0.5));
    return textureSampleLevel(picture, picture_sampler, squeezed / in.sizes.xy, 0.0);
}
