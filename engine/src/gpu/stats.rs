use std::time::Duration;

/// What one frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Quads drawn: sprites, fills, lines, the parts of nine-slices, and visible retained sprites.
    pub sprites: usize,
    /// Draw calls of every kind: sprites, text, light maps and screen passes.
    pub draw_calls: usize,
    /// Bytes sent to the GPU: instances, uniforms, lights, new images and changed text's quads.
    /// Newly rasterised glyphs are left out, as glyphon does not report them.
    pub upload_bytes: usize,
    /// Bytes kept between frames for ordinary sprites, spare room included: the draw list's, the
    /// sort keys and the GPU's buffer. wgpu also stages each upload until the GPU has taken it.
    pub held_bytes: usize,
    /// Texts shaped since the previous frame. It is zero while no text changes.
    pub texts_shaped: usize,
    /// The time taken to turn the draw list into a finished command buffer.
    pub encode_time: Duration,
}
