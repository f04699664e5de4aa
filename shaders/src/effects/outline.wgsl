struct Uniforms { color: vec4f, width: f32 }

fn shade(pixel: Pixel) -> vec4f {
    let reach = i32(uniforms.width);
    let side = 2 * reach + 1;
    var nearby = pixel.color.a;
    for (var index = 0; (index < side * side) & (nearby < 1.0); index++) {
        let offset = vec2f(vec2i(index % side, index / side) - reach);
        let alpha = color_at(pixel.uv + offset / pixel.size).a;
        nearby = max(nearby, alpha * step(length(offset), uniforms.width + 0.01));
    }
    return pixel.color + uniforms.color * (nearby - pixel.color.a);
}
