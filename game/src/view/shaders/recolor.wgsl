// Swaps some of the palette's colours for others.

struct Uniforms { drawn: array<vec4f, 3>, shown: array<vec4f, 3> }

fn shade(pixel: Pixel) -> vec4f {
    var color = pixel.color;
    for (var index = 0; index < 3; index++) {
        // The match is approximate, since scaling by a fraction blends neighbouring pixels.
        let likeness = 1.0 - smoothstep(0.05, 0.2, distance(pixel.color, uniforms.drawn[index]));
        color = mix(color, uniforms.shown[index], likeness);
    }
    return color;
}
