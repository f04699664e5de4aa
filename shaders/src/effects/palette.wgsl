struct Uniforms { palette: Image, row: f32 }

fn shade(pixel: Pixel) -> vec4f {
    let color = pixel.color.rgb / max(pixel.color.a, 1e-6);
    let size = uniforms.palette.size;
    var nearest = 0.5;
    var least = 1e9;
    for (var column = 0.5; (column < min(size.x, 256.0)) & (least > 1e-7); column += 1.0) {
        let entry = image_at(uniforms.palette, vec2f(column, 0.5) / size);
        let difference = entry.rgb / max(entry.a, 1e-6) - color;
        // The eye is most sensitive to green. A transparent entry is a gap in the palette.
        let error = dot(difference * difference, vec3f(0.3, 0.5, 0.2)) + 9.0 * step(entry.a, 0.0);
        nearest = select(nearest, column, error < least);
        least = min(least, error);
    }
    return image_at(uniforms.palette, vec2f(nearest, uniforms.row + 0.5) / size) * pixel.color.a;
}
