struct Uniforms { curvature: f32, scanlines: f32 }

fn shade(pixel: Pixel) -> vec4f {
    let straight = pixel.uv * 2.0 - 1.0;
    let bent = straight * (1.0 + 0.15 * uniforms.curvature * straight.yx * straight.yx);
    let uv = bent * 0.5 + 0.5;
    let color = color_at(uv);

    // A scanline fades out as it nears one real pixel, where it would only make a moire.
    let row = uv.y * pixel.size.y;
    let is_resolved = saturate(1.0 / fwidth(row) - 1.0);
    // The darkest part is off the row's edge, so that two pixels to a row still differ.
    let gap = 0.5 + 0.5 * cos(6.2831853 * (row + 0.15));
    let beam = 1.0 + uniforms.scanlines * is_resolved * (0.2 - 0.8 * gap);
    let vignette = 1.0 - 0.25 * uniforms.curvature * dot(bent, bent);
    let inside = saturate((1.0 - abs(bent)) / fwidth(bent) + 0.5);
    return vec4f(color.rgb * beam * vignette * inside.x * inside.y, color.a);
}
