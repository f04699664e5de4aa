// How to read the table of regions that `sprite.wgsl` describes. A game's shader is compiled with
// this, so every name starts with `sprightly`.

const SPRIGHTLY_PAGE_SIDE: f32 = 2048.0;
const SPRIGHTLY_TABLE_WIDTH = 1024u;
// In the third word of an image's region, beside its corner.
const SPRIGHTLY_HAS_PREVIOUS = 0x8000u;
const SPRIGHTLY_HAS_NEXT = 0x80000000u;
const SPRIGHTLY_CORNER_BITS = 0x7fff7fffu;
// The first word has flags beside its corner too.
const SPRIGHTLY_PAGE_CORNER_BITS = 0x7ff7ffu;

fn sprightly_pair(bits: u32, width: u32) -> vec2f {
    return vec2f(vec2u(bits, bits >> width) & vec2u((1u << width) - 1u));
}
