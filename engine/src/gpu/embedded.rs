use std::fmt;

use wgpu::{ShaderStages, TextureFormat};

use super::device::check_target_size;
use super::pipeline::{PipelineSpec, bind_group, bind_group_layout, shader_module};
use super::renderer::Renderer;
use super::resources::{RGBA, RenderTexture};
use super::{Stats, pipeline};
use crate::assets::Assets;
use crate::draw::DrawList;
use crate::error::Error;
use crate::math::Viewport;
use crate::system::Instant;

/// What the host's render pass draws to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct HostPass {
    format: TextureFormat,
    depth: Option<TextureFormat>,
    samples: u32,
}

impl HostPass {
    /// A pass with one colour attachment. An sRGB or float format is given linear colour.
    pub const fn new(format: TextureFormat) -> Self {
        Self { format, depth: None, samples: 1 }
    }

    /// Says that the pass has a depth or stencil attachment. It is neither tested nor written.
    pub const fn depth(self, format: TextureFormat) -> Self {
        Self { depth: Some(format), ..self }
    }

    /// Says that the pass is multisampled.
    pub const fn samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }
}

/// Draws lists with a host's own device, inside the host's own pass.
///
/// [`prepare`](Self::prepare) draws the list on a texture of its own, and [`render`](Self::render)
/// lays that over the host's picture with one triangle. So the colours are those of the engine's
/// window in any format. To let the host's picture show through, give the list a transparent
/// background and bars.
///
/// The device needs no features, and no more than WebGL2's limits. `examples/embed.rs` is a whole
/// program. There is no runner, so the host feeds an [`Input`](crate::Input), sets the list's
/// [time](DrawList::set_time), and calls [`Ui::show`](crate::Ui::show) if it wants those.
///
/// ```
/// use sprightly::embed::{Embedded, wgpu};
/// use sprightly::prelude::*;
///
/// fn frame(
///     overlay: &mut Embedded,
///     assets: &mut Assets,
///     encoder: &mut wgpu::CommandEncoder,
///     host_pass: &wgpu::RenderPassDescriptor,
/// ) -> Result<(), Error> {
///     let mut list = DrawList::new();
///     list.set_background(Color::TRANSPARENT);
///     list.draw(Text::new("Over the host's picture").at(8.0, 8.0));
///     overlay.prepare(encoder, &list, assets, &Viewport::unscaled(1280, 720))?;
///
///     let mut pass = encoder.begin_render_pass(host_pass);
///     // The host draws here.
///     overlay.render(&mut pass);
///     Ok(())
/// }
/// ```
pub struct Embedded {
    device: wgpu::Device,
    renderer: Renderer,
    frame: RenderTexture,
    layout: wgpu::BindGroupLayout,
    frame_binding: Option<wgpu::BindGroup>,
    pipeline: wgpu::RenderPipeline,
}

impl Embedded {
    /// Makes the pipelines for passes like `pass`. wgpu's errors go to the host's handler.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, pass: HostPass) -> Self {
        use TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
        let is_linear = pass.format.is_srgb()
            || matches!(pass.format, Rgba16Float | Rgba32Float | Rg11b10Ufloat);
        let layout =
            bind_group_layout(device, "frame", [(ShaderStages::FRAGMENT, pipeline::COLORS)]);
        let module = shader_module(device, "cover", sprightly_shaders::COVER);
        let depth = pass.depth.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: format.has_depth_aspect().then_some(false),
            depth_compare: None,
            stencil: Default::default(),
            bias: Default::default(),
        });
        let spec = PipelineSpec {
            groups: &[Some(&layout)],
            instances: None,
            vertex: (&module, "cover_with_uv"),
            fragment: (&module, if is_linear { "as_linear" } else { "as_stored" }),
            format: pass.format,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        };
        Self {
            pipeline: spec.build_for_pass(
                device,
                wgpu::PrimitiveTopology::TriangleStrip,
                depth,
                pass.samples,
            ),
            device: device.clone(),
            renderer: Renderer::new(device, queue, RGBA),
            frame: RenderTexture::new(device, RGBA),
            layout,
            frame_binding: None,
        }
    }

    /// Uploads `list` and records its passes. Submit `encoder` before you call this again. Render
    /// targets that have been painted are submitted to the queue at once.
    ///
    /// The viewport's window size should be that of the host's target, or the picture is stretched.
    /// After [`Error::TextTooLarge`] the rest of the frame is still there to render.
    pub fn prepare(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        list: &DrawList,
        assets: &mut Assets,
        viewport: &Viewport,
    ) -> Result<Stats, Error> {
        let (started, device) = (Instant::now(), &self.device);
        check_target_size(device, viewport)?;
        if self.frame.resize(device, viewport.window_size()) || self.frame_binding.is_none() {
            let picture = wgpu::BindingResource::TextureView(&self.frame.view);
            self.frame_binding = Some(bind_group(device, &self.layout, [picture]));
        }
        let assets = assets.begin_frame();
        let stats = self.renderer.encode(encoder, &self.frame.view, list, assets, viewport)?;
        Ok(Stats { draw_calls: stats.draw_calls + 1, encode_time: started.elapsed(), ..stats })
    }

    /// Draws what was last prepared, if anything was, over the pass's viewport.
    /// It replaces the pipeline and bind group 0.
    pub fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(frame_binding) = &self.frame_binding {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, frame_binding, &[]);
            pass.draw(0..3, 0..1);
        }
    }
}

impl fmt::Debug for Embedded {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Embedded").finish_non_exhaustive()
    }
}
