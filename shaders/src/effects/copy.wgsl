fn shade(pixel: Pixel) -> vec4f {
    return pixel.color;
}
