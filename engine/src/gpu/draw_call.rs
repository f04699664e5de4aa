//! Prepared draw calls, and recording them. Every buffer and offset is already resolved.

use std::ops::Range;

use glam::Vec2;

use super::encoder::FrameEncoder;
use super::stages::shading::{ShadingBinding, ShadingBuffers};
use super::stages::text::TextStage;
use crate::math::{Color, Rect, Viewport};

pub(super) enum DrawCall {
    Sprites(SpriteCall),
    /// The index of one of the list's batches in the text stage.
    Text(usize),
    /// Ends the render pass, and starts another by drawing its result through a custom shader.
    ScreenPass {
        pipeline: wgpu::RenderPipeline,
        shading: ShadingBinding,
        output: PassOutput,
        scissor_px: Rect,
    },
    /// Enlarges a picture that was drawn at art resolution.
    Art {
        pipeline: wgpu::RenderPipeline,
        picture: wgpu::BindGroup,
        view_offset: u32,
        scissor_px: Rect,
    },
}

pub(super) struct SpriteCall {
    pub pipeline: wgpu::RenderPipeline,
    pub source: Instances,
    /// The table that its shapes point into.
    pub table: Option<wgpu::BindGroup>,
    pub instances: Range<u32>,
    /// The offset of the camera's uniform, in bytes.
    pub view_offset: u32,
    pub scissor_px: Rect,
    /// `None` for sprites with no lighting, mask, shapes or custom shader.
    pub shading: Option<ShadingBinding>,
}

/// Where a call's sprites are.
#[derive(PartialEq)]
pub(super) enum Instances {
    Buffer(wgpu::Buffer),
    Swarm(wgpu::BindGroup),
}

/// What a render pass draws on.
pub(super) struct PassOutput {
    pub texture: wgpu::TextureView,
    pub clear_color: Color,
    pub is_last_in_frame: bool,
}

impl PassOutput {
    /// For any pass but the frame's last.
    pub fn new(texture: wgpu::TextureView, clear_color: Color) -> Self {
        Self { texture, clear_color, is_last_in_frame: false }
    }
}

/// What the draw calls of one list have in common.
pub(super) struct CallContext<'a> {
    pub viewport: &'a Viewport,
    pub views: &'a wgpu::BindGroup,
    pub atlas: &'a wgpu::BindGroup,
    pub shading: &'a ShadingBuffers,
    pub text: &'a TextStage,
    /// As in [`RenderJob`](super::list_renderer::RenderJob).
    pub list_index: usize,
}

impl CallContext<'_> {
    pub fn record(&self, encoder: &mut FrameEncoder<'_>, first: &PassOutput, calls: &[DrawCall]) {
        encoder.stats.draw_calls += calls.len();
        let mut pass = self.begin_pass(encoder, first);
        let mut previous = None;
        for call in calls {
            match call {
                DrawCall::Sprites(call) => {
                    self.draw_sprites(&mut pass, call, previous);
                    previous = Some(call);
                }
                DrawCall::Text(batch) => {
                    // No scissor: glyphon clips each glyph, so one batch can mix different clips.
                    let window = self.viewport.window_size().as_vec2();
                    set_scissor(&mut pass, Rect::from_corner(Vec2::ZERO, window));
                    self.text.draw(&mut pass, self.list_index, *batch);
                    previous = None;
                }
                DrawCall::ScreenPass { pipeline, shading, output, scissor_px } => {
                    drop(pass);
                    pass = self.begin_pass(encoder, output);
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(1, self.atlas, &[]);
                    self.shading.bind(&mut pass, *shading);
                    set_scissor(&mut pass, *scissor_px);
                    pass.draw(0..3, 0..1);
                    previous = None;
                }
                DrawCall::Art { pipeline, picture, view_offset, scissor_px } => {
                    pass.set_pipeline(pipeline);
                    pass.set_bind_group(0, self.views, &[*view_offset]);
                    pass.set_bind_group(1, picture, &[]);
                    set_scissor(&mut pass, *scissor_px);
                    pass.draw(0..3, 0..1);
                    previous = None;
                }
            }
        }
    }

    fn begin_pass<'a>(
        &self,
        encoder: &'a mut FrameEncoder<'_>,
        output: &PassOutput,
    ) -> wgpu::RenderPass<'a> {
        encoder.begin_pass("frame", &output.texture, output.clear_color, output.is_last_in_frame)
    }

    /// `previous` is the call just before, if that drew sprites. Only what differs is bound.
    fn draw_sprites(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        call: &SpriteCall,
        previous: Option<&SpriteCall>,
    ) {
        if previous.is_none_or(|previous| previous.pipeline != call.pipeline) {
            pass.set_pipeline(&call.pipeline);
        }
        if previous.is_none_or(|previous| previous.view_offset != call.view_offset) {
            pass.set_bind_group(0, self.views, &[call.view_offset]);
        }
        if previous.is_none() {
            pass.set_bind_group(1, self.atlas, &[]);
        }
        if let Some(shading) = call.shading {
            self.shading.bind(pass, shading);
        }
        if previous.is_none_or(|previous| previous.scissor_px != call.scissor_px) {
            set_scissor(pass, call.scissor_px);
        }
        if previous.is_none_or(|previous| previous.source != call.source) {
            match &call.source {
                Instances::Buffer(buffer) => pass.set_vertex_buffer(0, buffer.slice(..)),
                Instances::Swarm(tables) => pass.set_bind_group(3, tables, &[]),
            }
        }
        if let Some(table) = &call.table {
            pass.set_bind_group(3, table, &[]);
        }
        pass.draw(0..4, call.instances.clone());
    }
}

fn set_scissor(pass: &mut wgpu::RenderPass<'_>, area_px: Rect) {
    let (corner, size) = (area_px.min.as_uvec2(), area_px.size().as_uvec2());
    pass.set_scissor_rect(corner.x, corner.y, size.x, size.y);
}
