//! Paints render targets. Each is drawn on a texture of its size, and copied into the atlas.

use glam::UVec2;

use super::device::check_target_size;
use super::encoder::FrameEncoder;
use super::list_renderer::{ListRenderer, RenderJob};
use super::resources::{RGBA, RenderTexture, extent, texel_at};
use super::stages::Stages;
use super::stages::text::TextStage;
use crate::assets::FrameAssets;
use crate::error::Error;

/// How many list renderers and textures are kept for reuse in a frame that needs fewer.
const SPARES: usize = 4;

#[derive(Default)]
pub(super) struct TargetRenderer {
    /// One for each painting in a frame.
    lists: Vec<ListRenderer>,
    /// One for each size of target. The first `textures_in_use` have been used in this frame.
    textures: Vec<RenderTexture>,
    textures_in_use: usize,
    /// Separate from the screen's, since a glyphon atlas serves only one texture format.
    text: Option<TextStage>,
    /// The atlas texture that was last painted into, and the revision of the targets that it holds.
    painted: Option<(wgpu::Texture, u64)>,
}

impl TargetRenderer {
    /// Paints each target that is out of date. Carries on past errors, and returns the first.
    pub fn render(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        assets: &mut FrameAssets<'_>,
    ) -> Result<(), Error> {
        let FrameEncoder { device, queue, .. } = *encoder;
        let pages = stages.sprites.atlas.pages().clone();
        // A grown atlas is a new texture, in which every target must be painted again.
        let painted = self.painted.replace((pages.clone(), assets.targets.revision));
        let revision = painted.filter(|(old, _)| *old == pages).map(|(_, revision)| revision);

        let (mut list_index, mut outcome) = (0, Ok(()));
        self.textures_in_use = 0;
        for (list, image, viewport) in assets.targets.paintings_since(revision) {
            if let Err(error) = check_target_size(device, viewport) {
                outcome = outcome.and(Err(error));
                continue;
            }
            if list_index == self.lists.len() {
                self.lists.push(ListRenderer::new(device, stages, RGBA));
            }
            let target = &self.texture_of_size(device, viewport.window_size());
            let text = self.text.get_or_insert_with(|| TextStage::new(device, queue, RGBA, false));
            let job = RenderJob { list, viewport, target, list_index, is_last_in_frame: false };
            let drawn = self.lists[list_index].render(encoder, stages, text, assets.text, job);
            outcome = outcome.and(drawn);
            list_index += 1;

            let slots = &assets.atlas.slots()[image.id.slots()];
            for region in slots.iter().filter_map(|slot| Some(slot.entry.as_ref()?.region)) {
                let from = texel_at(target.texture(), region.corner_in_image, 0);
                let to = texel_at(&pages, region.corner_in_page, region.page);
                encoder.commands.copy_texture_to_texture(from, to, extent(region.stored_size, 1));
            }
        }
        self.lists.truncate(list_index.max(SPARES));
        self.textures.truncate(self.textures_in_use.max(SPARES));
        outcome
    }

    fn texture_of_size(&mut self, device: &wgpu::Device, size: UVec2) -> wgpu::TextureView {
        let texture = match self.textures.iter().position(|texture| texture.size() == size) {
            Some(index) if index < self.textures_in_use => {
                return self.textures[index].view.clone();
            }
            Some(index) => self.textures.remove(index),
            None => RenderTexture::with_size(device, RGBA, size),
        };
        let view = texture.view.clone();
        self.textures.insert(self.textures_in_use, texture);
        self.textures_in_use += 1;
        view
    }
}
