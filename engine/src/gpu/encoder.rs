use super::Stats;
use super::timer::GpuTimer;
use crate::math::Color;

/// What a stage needs to upload data and record passes during one frame.
pub(super) struct FrameEncoder<'a> {
    pub device: &'a wgpu::Device,
    pub queue: &'a wgpu::Queue,
    pub commands: &'a mut wgpu::CommandEncoder,
    /// What the frame has cost so far.
    pub stats: Stats,
    /// Measures from the start of the frame's first pass to the end of its last.
    pub timer: Option<&'a GpuTimer>,
    pub has_begun: bool,
}

impl FrameEncoder<'_> {
    /// Submits what has been recorded, and starts afresh. Never do this to a host's encoder.
    pub fn submit(&mut self) {
        let next = self.device.create_command_encoder(&Default::default());
        self.queue.submit([std::mem::replace(self.commands, next).finish()]);
    }

    pub fn begin_pass(
        &mut self,
        label: &str,
        view: &wgpu::TextureView,
        clear: Color,
        is_last: bool,
    ) -> wgpu::RenderPass<'_> {
        let [r, g, b, a] = clear.to_premultiplied_floats().map(f64::from);
        self.begin_pass_with(
            label,
            [view],
            wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
            is_last,
        )
    }

    pub fn begin_pass_with<const N: usize>(
        &mut self,
        label: &str,
        views: [&wgpu::TextureView; N],
        load: wgpu::LoadOp<wgpu::Color>,
        is_last: bool,
    ) -> wgpu::RenderPass<'_> {
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        self.commands.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(label),
            color_attachments: &views.map(|view| {
                Some(wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
                })
            }),
            timestamp_writes: self.timer.and_then(|it| it.around_pass(is_first, is_last)),
            ..Default::default()
        })
    }
}
