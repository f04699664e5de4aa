use std::time::Duration;

/// What one frame cost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Quads drawn: sprites, fills, lines, nine-slices' parts, swarms, visible retained sprites,
    /// triangles, and the one or more of each shape.
    pub sprites: usize,
    /// Draw calls of every kind: sprites, text, light maps and screen passes.
    pub draw_calls: usize,
    /// Bytes sent to the GPU: instances, uniforms, lights, new images and changed text's quads.
    /// Newly rasterised glyphs are left out, as glyphon does not report them.
    pub upload_bytes: usize,
    /// Bytes kept between frames for ordinary sprites and shapes, spare room included: the draw list's, the
    /// sort keys and the GPU's buffer. Each frame on its way to the GPU also has a staging copy.
    pub held_bytes: usize,
    /// Bytes that swarms and large emitters take on the GPU, spare room included.
    pub swarm_bytes: usize,
    /// New texts that were laid out since the previous frame, by shaping or by copying digits. It is
    /// zero while no text changes.
    pub texts_shaped: usize,
    /// Texts that were scaled from a nearby size, because their own size was changing. The frames
    /// after the change make them sharp, and a runner sees to it that those are drawn.
    pub texts_scaled: usize,
    /// The time taken to turn the draw list into a finished command buffer.
    pub encode_time: Duration,
}
