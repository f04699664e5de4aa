//! Paints render targets. Each is drawn on a texture of its size, and copied into the atlas.
//!
//! `draw/target/history.rs` says what to paint, and what to read back.

use std::borrow::Cow;
use std::mem;

use foldhash::HashMap;
use glam::UVec2;

use super::device::check_target_size;
use super::encoder::FrameEncoder;
use super::list_renderer::{ListRenderer, RenderJob};
use super::read_back::{ReadBack, RequestedReads};
use super::resources::{RGBA, RenderTexture, extent, sampled_texture, texel_at, write_texels};
use super::stages::Stages;
use super::stages::text::TextStage;
use crate::assets::FrameAssets;
use crate::draw::batcher::PlanInput;
use crate::draw::target::history::{Content, Painting, Serial, Snapshot, Targets};
use crate::error::Error;
use crate::image::atlas::Atlas;
use crate::image::handle::ImageId;
use crate::image::resample::resample;
use crate::math::Viewport;
use crate::system::IS_WEB;
use crate::text::system::TextSystem;

/// Paintings in one submission cannot share buffers or light maps, so these limit their memory.
const MAX_LISTS_PER_SUBMISSION: usize = 32;
const MAX_PIXELS_PER_SUBMISSION: usize = 1 << 23;
/// Buffers and textures that go unused for this many frames are dropped.
const IDLE_FRAMES: u64 = 300;

#[derive(Default)]
pub(super) struct TargetRenderer {
    /// One for each painting in a submission.
    lists: Vec<ListRenderer>,
    lists_in_use: usize,
    pixels_in_use: usize,
    /// The most lists that a submission has used since idle ones were last dropped.
    peak_lists: usize,
    /// One for each size of target, with the frame that last used it.
    textures: HashMap<UVec2, (RenderTexture, u64)>,
    /// Separate from the screen's, since a glyphon atlas serves only one texture format.
    text: Option<TextStage>,
    read_backs: Vec<(Serial, ReadBack)>,
    pub requested: RequestedReads,
    has_commands: bool,
    /// Whether some art has changed since the targets that drew it were painted.
    owes_repaint: bool,
    frame: u64,
    /// The atlas texture that was painted into, how far, and in which epoch of the targets.
    pages: Option<wgpu::Texture>,
    painted: Serial,
    epoch: u64,
}

impl TargetRenderer {
    /// Takes in the pixels that have arrived, and resizes the sharp targets for `scale`. It must
    /// come before the frame's first update of the atlas texture.
    pub fn begin_frame(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        assets: &mut FrameAssets<'_>,
        scale: f32,
    ) {
        let has_new_art = mem::take(&mut assets.targets.has_new_art);
        self.owes_repaint |= has_new_art;
        if has_new_art
            && (self.epoch, self.painted) == (assets.targets.epoch, assets.targets.rendered)
        {
            // Painting these again would change their recent additions and not their older ones.
            for (serial, target) in assets.targets.rendered_additions() {
                self.read_back(encoder, assets.atlas, serial, target);
            }
            if self.has_commands {
                self.submit(encoder);
                // If this fails the device is lost, and the paintings are still there to replay.
                encoder.device.poll(wgpu::PollType::wait_indefinitely()).ok();
            }
        }
        for (serial, read_back) in self.read_backs.extract_if(.., |(_, it)| it.is_settled()) {
            if let Some(snapshot) = read_back.finish() {
                assets.targets.save(assets.atlas, serial, snapshot);
            }
        }
        self.requested.deliver(assets);
        // A browser cannot wait for those pixels, so the repainting waits for them.
        if !IS_WEB || self.read_backs.is_empty() {
            assets.targets.epoch += u64::from(mem::take(&mut self.owes_repaint));
        }
        assets.targets.follow_scale(assets.atlas, scale);
        if mem::replace(&mut self.epoch, assets.targets.epoch) != self.epoch {
            self.painted = 0;
        }
        stages.sprites.begin_frame(encoder.device, assets.atlas);
        self.drop_idle();
    }

    /// Updates the atlas texture, and paints and submits each version that it lacks. Carries on
    /// past errors, and returns the first.
    pub fn catch_up(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        FrameAssets { atlas, targets, text }: &mut FrameAssets<'_>,
    ) -> Result<(), Error> {
        let mut outcome = Ok(());
        self.update_atlas(encoder, stages, atlas);
        self.start_requested(encoder, atlas, targets, 0);
        while let Some((serial, content, target, viewport)) = targets.next_after(self.painted) {
            let picture = check_target_size(encoder.device, &viewport).map(|()| match content {
                Content::Saved(snapshot) => Some((upload(encoder, snapshot, &viewport), Ok(()))),
                Content::Drawn(it) => self.draw(encoder, stages, (atlas, text), it, &viewport),
            });
            match picture {
                Err(error) => outcome = outcome.and(Err(error)),
                // The atlas texture was replaced, so painting starts over.
                Ok(None) => continue,
                Ok(Some((picture, drawn))) => {
                    outcome = outcome.and(drawn);
                    self.copy_to_atlas(encoder, &picture, atlas, target);
                }
            }
            self.painted = serial;
            if targets.mark_rendered(serial) {
                self.read_back(encoder, atlas, serial, target);
            }
            self.start_requested(encoder, atlas, targets, serial);
            self.pixels_in_use += viewport.window_size().element_product() as usize;
            if self.lists_in_use == MAX_LISTS_PER_SUBMISSION
                || self.pixels_in_use > MAX_PIXELS_PER_SUBMISSION
            {
                self.submit(encoder);
            }
        }
        for (serial, target) in targets.keeping_freed(atlas) {
            self.read_back(encoder, atlas, serial, target);
        }
        self.submit(encoder);
        outcome
    }

    /// Returns the picture and whether all of it was drawn, or `None` if its glyphs made the atlas
    /// grow.
    fn draw(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        stages: &mut Stages,
        (atlas, text): (&mut Atlas, &mut TextSystem),
        Painting { list, pinned, old_pixels, .. }: &Painting,
        viewport: &Viewport,
    ) -> Option<(wgpu::Texture, Result<(), Error>)> {
        let FrameEncoder { device, queue, .. } = *encoder;
        // Only this painting may see the freed or changed images that it keeps, so it is submitted alone.
        let is_alone =
            !old_pixels.is_empty() || pinned.iter().any(|&slot| atlas.slots()[slot].is_freed);
        if is_alone {
            self.submit(encoder);
        }
        let list_index = self.lists_in_use;
        if list_index == self.lists.len() {
            self.lists.push(ListRenderer::new(device, stages, RGBA));
        }
        self.lists[list_index].plan(PlanInput { list, viewport, atlas, text, is_transient: false });
        if self.update_atlas(encoder, stages, atlas) {
            return None;
        }
        stages.sprites.atlas.show_freed(queue, atlas, pinned, true);
        let changed = old_pixels.iter().filter_map(|old| {
            let entry = atlas.slots()[old.slot].entry.as_ref();
            Some((entry.filter(|entry| entry.revision == old.revision)?, &old.texels))
        });
        for (entry, old_texels) in changed.clone() {
            encoder.stats.upload_bytes +=
                stages.sprites.atlas.write(queue, entry.region, old_texels);
        }

        let size = viewport.window_size();
        let new_texture = || (RenderTexture::with_size(device, RGBA, size), 0);
        let (texture, last_used) = self.textures.entry(size).or_insert_with(new_texture);
        *last_used = self.frame;
        let target = &texture.view.clone();
        let stage = self.text.get_or_insert_with(|| TextStage::new(device, queue, RGBA, false));
        let job = RenderJob {
            list,
            viewport,
            target,
            list_index,
            is_last_in_frame: false,
            capture: None,
        };
        let drawn = self.lists[list_index].render(encoder, stages, stage, text, job);
        (self.lists_in_use, self.has_commands) = (list_index + 1, true);
        self.peak_lists = self.peak_lists.max(self.lists_in_use);
        self.pixels_in_use += list.extra_texture_pairs() * size.element_product() as usize;
        if is_alone {
            self.submit(encoder);
            stages.sprites.atlas.show_freed(queue, atlas, pinned, false);
            for (entry, _) in changed {
                encoder.stats.upload_bytes +=
                    stages.sprites.atlas.write(queue, entry.region, &entry.texels);
            }
        }
        Some((target.texture().clone(), drawn))
    }

    /// Returns whether the texture was replaced, so that every version must be painted again.
    fn update_atlas(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        Stages { sprites, .. }: &mut Stages,
        atlas: &Atlas,
    ) -> bool {
        encoder.stats.upload_bytes += sprites.atlas.update(encoder.device, encoder.queue, atlas);
        let is_replaced = self.pages.as_ref() != Some(sprites.atlas.pages());
        if is_replaced {
            (self.pages, self.painted) = (Some(sprites.atlas.pages().clone()), 0);
        }
        is_replaced
    }

    fn copy_to_atlas(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        picture: &wgpu::Texture,
        atlas: &Atlas,
        target: ImageId,
    ) {
        let Some(pages) = &self.pages else { return };
        for region in atlas.regions(target) {
            let from = texel_at(picture, region.corner_in_image, 0);
            let to = texel_at(pages, region.corner_in_page, region.page);
            encoder.commands.copy_texture_to_texture(from, to, extent(region.stored_size, 1));
        }
        self.has_commands = true;
    }

    fn read_back(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        atlas: &Atlas,
        serial: Serial,
        target: ImageId,
    ) {
        if let Some(pages) = &self.pages {
            self.read_backs.push((serial, ReadBack::start(encoder, pages, atlas.regions(target))));
            self.has_commands = true;
        }
    }

    /// Starts to read the targets that the game has asked for, as each reaches the right version.
    /// Versions before `first` have been looked at already.
    fn start_requested(
        &mut self,
        encoder: &mut FrameEncoder<'_>,
        atlas: &Atlas,
        targets: &Targets,
        first: Serial,
    ) {
        let Some(pages) = &self.pages else { return };
        for (id, target) in targets.due_requests(first..=self.painted) {
            if !self.requested.has_started(id) {
                self.requested.push(id, ReadBack::start(encoder, pages, atlas.regions(target)));
                self.has_commands = true;
            }
        }
    }

    fn submit(&mut self, encoder: &mut FrameEncoder<'_>) {
        if mem::take(&mut self.has_commands) {
            encoder.submit();
        }
        (self.lists_in_use, self.pixels_in_use) = (0, 0);
    }

    fn drop_idle(&mut self) {
        self.frame += 1;
        if self.frame.is_multiple_of(IDLE_FRAMES) {
            self.textures.retain(|_, (_, last_used)| *last_used + IDLE_FRAMES >= self.frame);
            self.lists.truncate(mem::take(&mut self.peak_lists));
            if self.lists.is_empty() {
                self.text = None;
            }
        }
    }
}

/// Goes through a texture of its own, since a write to the atlas would run before every pass.
fn upload(encoder: &mut FrameEncoder<'_>, saved: &Snapshot, viewport: &Viewport) -> wgpu::Texture {
    let size = viewport.window_size();
    let texels = if size == saved.size {
        Cow::Borrowed(&saved.texels)
    } else {
        Cow::Owned(resample(&saved.texels, saved.size, size))
    };
    let texture = sampled_texture(encoder.device, "saved target", extent(size, 1), RGBA);
    encoder.stats.upload_bytes +=
        write_texels(encoder.queue, texture.as_image_copy(), size, &texels);
    texture
}
