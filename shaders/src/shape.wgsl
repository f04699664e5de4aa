// What the two stages of a draw call with shapes share. A game's shader is compiled with this.
//
// The top three bits of an instance's image give its kind, which is zero for an ordinary sprite. Any
// other has its bounds in the world in place of a position and a size, and the index of its record
// in place of a pivot. Records, as texels of the table:
//   corners:       the four colours; then for each corner, its position and its uv
//   rounded:       half the size, the corners' radius, half the outline's thickness or zero
//   fill, stroke:  the number of points, 0, 0, half the thickness; then for each point, its
//                  position, whether it starts a run and whether it ends one
// The rest of the image is a handle for corners. For the others it is zero, or one more than the
// index of what all the shape's cells share:
//   the matrix from the world to the shape's own space; the whole shape's bounds;
//   and for a gradient: its matrix; its origin, whether it is radial, its number of spans; and for
//   each span, where it starts and ends, and its two colours

const SPRIGHTLY_SHAPES_WIDTH = 2048u;
const SPRIGHTLY_KIND_SHIFT = 29u;
const SPRIGHTLY_LINK_BITS = 0x1fffffffu;
const SPRIGHTLY_CORNERS = 1u;
const SPRIGHTLY_ROUNDED = 2u;
const SPRIGHTLY_FILL = 3u;
const SPRIGHTLY_STROKE = 4u;

const SPRIGHTLY_SELF_LIT = 128u;
// In a style, where a sprite has its angle. The engine's `shape/table.rs` says what each means.
const SPRIGHTLY_IS_HARD = 0x1000u;
const SPRIGHTLY_IS_THIN = 0x2000u;
const SPRIGHTLY_IS_CELL = 0x4000u;
const SPRIGHTLY_HAS_GRADIENT = 0x8000u;
const SPRIGHTLY_IS_TRIANGLE = 0x10000u;
const SPRIGHTLY_IS_SNAPPED = 0x20000u;
const SPRIGHTLY_REPEAT_X = 0x40000u;
const SPRIGHTLY_REPEAT_Y = 0x80000u;
const SPRIGHTLY_IS_WHOLE_IMAGE = 0x100000u;
const SPRIGHTLY_JOIN_SHIFT = 21u;
const SPRIGHTLY_CAP_SHIFT = 23u;

@group(3) @binding(0) var sprightly_shapes: texture_2d<u32>;

// It starts as `SprightlyFragment` does. For a shape, `uv` runs from 0 to 1 across it or its image.
struct SprightlyShapeFragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat, either) limits: vec4f,
    @location(2) @interpolate(flat, either) tint: vec4f,
    @location(3) @interpolate(flat, either) extras: vec4f,
    @location(4) @interpolate(flat, either) image: vec4f,
    @location(5) @interpolate(flat, either) drawn: vec4f,
    // A corner's colour, premultiplied, or a shape's, without its opacity.
    @location(6) color: vec4f,
    // The instance's bounds in the world.
    @location(7) @interpolate(flat, either) bounds: vec4f,
    @location(8) @interpolate(flat, either) local_from_world: vec4f,
    // The first texel of its record. A number of points is converted to a float.
    @location(9) @interpolate(flat, either) sizes: vec4f,
    // Its style, its kind with its link, its record's index, and its image's slot.
    @location(10) @interpolate(flat, either) links: vec4u,
}

fn sprightly_shape_texel(index: u32) -> vec4u {
    return textureLoad(sprightly_shapes, vec2u(index % SPRIGHTLY_SHAPES_WIDTH, index / SPRIGHTLY_SHAPES_WIDTH), 0);
}

fn sprightly_premultiplied(bits: u32) -> vec4f {
    let color = unpack4x8unorm(bits);
    return vec4f(color.rgb * color.a, color.a);
}
