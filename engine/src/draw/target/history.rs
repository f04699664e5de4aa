//! What it takes to make each render target's pixels again, on a new texture or a new device.
//!
//! Each call of `paint` makes a version of its target, which holds on to the versions of the
//! targets that it draws. Rendering every version in order gives every target's pixels. When a
//! chain of versions grows long, the renderer reads the last one back, and those pixels replace it.

use std::collections::BTreeMap;
use std::mem;
use std::ops::Bound;
use std::sync::Arc;
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use glam::UVec2;

use super::reading::Requests;
use super::resolution::Resolution;
use crate::draw::DrawList;
use crate::image::Image;
use crate::image::atlas::{Atlas, Slot};
use crate::image::handle::ImageId;
use crate::math::{Color, Viewport};

/// A chain of paintings that costs more is read back, and a backlog that does is rendered.
const MAX_BYTES: usize = 16 << 20;
/// Charged for each painting on top of its list, so that a chain has at most 256.
const PAINTING_BYTES: usize = MAX_BYTES / 256;
/// Once this many freed pixels are pinned, the targets that pin them are read back.
const MAX_PIXELS_KEPT: u64 = 1 << 16;

/// Numbers the versions of all targets, from 1, in the order that they were painted.
pub(crate) type Serial = u64;

pub(crate) enum Content {
    Drawn(Box<Painting>),
    Saved(Snapshot),
}

#[derive(Default)]
pub(crate) struct Painting {
    pub list: DrawList,
    /// The atlas slots that it draws from. They keep their pixels even if the game frees them.
    pub pinned: Vec<usize>,
    /// What some of those slots held when it was painted, if the game has changed them since.
    pub old_pixels: Vec<OldPixels>,
    /// The versions of the targets that it draws.
    shows: Vec<Serial>,
}

#[derive(Clone)]
pub(crate) struct OldPixels {
    pub slot: usize,
    /// The revision of the slot's entry. A reload changes that, and these no longer apply.
    pub revision: u64,
    pub texels: Arc<[[u8; 4]]>,
}

/// Premultiplied pixels, at the size that the target had when they were read back.
pub(crate) struct Snapshot {
    pub size: UVec2,
    pub texels: Vec<[u8; 4]>,
}

struct Version {
    target: ImageId,
    content: Content,
    /// The paintings that show it, and its target while this is the latest version.
    holders: usize,
    /// The cost of its own painting, and of the dearest chain of paintings before it.
    bytes: usize,
    chain_bytes: usize,
    /// What it adds to the backlog. For an addition that includes its pixels, which take time.
    backlog_bytes: usize,
    /// Whether it draws its own target, directly or through one other.
    is_addition: bool,
}

struct TargetState {
    resolution: Resolution,
    /// `None` once the target is freed. It then stays only while other targets show it.
    latest: Option<Serial>,
    /// The version that was rendered last.
    rendered: Serial,
    versions: usize,
    /// The allocations of a dropped painting, for the next one to reuse.
    spare: Option<Box<Painting>>,
}

#[derive(Default)]
pub(crate) struct Targets {
    versions: BTreeMap<Serial, Version>,
    targets: HashMap<ImageId, TargetState>,
    last_serial: Serial,
    /// The highest serial that any renderer has reached, and the cost of the versions after it.
    pub rendered: Serial,
    backlog_bytes: usize,
    /// Grows whenever every version has to be rendered again.
    pub epoch: u64,
    /// An asset has been reloaded, and no renderer has yet seen that.
    pub has_new_art: bool,
    /// The window's scale, once a frame has been rendered.
    scale: Option<f32>,
    /// The atlas's count of kept pixels when their users were last looked for.
    pixels_kept: u64,
    pub requests: Requests,
    /// Scratch space.
    seen: HashSet<ImageId>,
    dropped: Vec<Serial>,
}

impl Targets {
    /// With a `max_scale` it is a sharp target, which follows the window's scale up to that.
    pub fn add(&mut self, atlas: &mut Atlas, image: Image, max_scale: Option<f32>) {
        let mut resolution = Resolution::new(image, max_scale);
        resolution.follow(atlas, self.scale.unwrap_or(1.0));
        let state = TargetState { resolution, latest: None, rendered: 0, versions: 0, spare: None };
        self.targets.insert(image.id, state);
        // Clear it, since its space in the atlas may hold the pixels of a freed image.
        self.paint(atlas, image, |_| {});
    }

    pub fn paint(&mut self, atlas: &mut Atlas, image: Image, draw: impl FnOnce(&mut DrawList)) {
        let Some(state) = self.targets.get_mut(&image.id).filter(|_| atlas.contains(image)) else {
            return;
        };
        let mut painting = state.spare.take().unwrap_or_default();
        painting.list.set_background(Color::TRANSPARENT);
        painting.list.set_time(Duration::ZERO);
        painting.list.set_viewport(state.resolution.viewport);
        let pixels = state.resolution.viewport.window_size().element_product() as usize;
        draw(&mut painting.list);

        let chain_bytes = self.hold_sources(atlas, &mut painting);
        let is_addition = painting.shows.iter().any(|shown| {
            let mut near = self.shown_by(*shown).iter().chain([shown]);
            near.any(|serial| self.versions[serial].target == image.id)
        });
        let bytes = PAINTING_BYTES + painting.list.bytes();
        let backlog_bytes = bytes + if is_addition { pixels } else { 0 };
        let (target, content) = (image.id, Content::Drawn(painting));
        let version =
            Version { target, content, holders: 1, bytes, chain_bytes, backlog_bytes, is_addition };
        self.last_serial += 1;
        self.backlog_bytes += backlog_bytes;
        self.versions.insert(self.last_serial, version);
        if let Some(state) = self.targets.get_mut(&target) {
            state.versions += 1;
            self.dropped.extend(state.latest.replace(self.last_serial));
            let scale = self.scale.unwrap_or(1.0);
            self.epoch += u64::from(state.resolution.painted(atlas, scale, is_addition));
        }
        self.release_dropped(atlas);
    }

    /// Does nothing for an image that is no target.
    pub fn free(&mut self, atlas: &mut Atlas, image: Image) {
        if let Some(state) = self.targets.get_mut(&image.id) {
            self.dropped.extend(state.latest.take());
            self.release_dropped(atlas);
        }
    }

    /// Lets the paintings that drew an image keep its pixels, which are about to change.
    pub fn keep_pixels(&mut self, atlas: &Atlas, image: ImageId) {
        for slot in image.slots().filter(|&slot| atlas.slots()[slot].is_pinned()) {
            let Some(entry) = &atlas.slots()[slot].entry else { continue };
            let (revision, bytes) = (entry.revision, size_of_val(entry.texels.as_slice()));
            let (mut copy, mut charged) = (None, HashSet::default());
            for (&serial, version) in &mut self.versions {
                let Content::Drawn(painting) = &mut version.content else { continue };
                let is_kept = |it: &OldPixels| (it.slot, it.revision) == (slot, revision);
                let needs_it =
                    !painting.old_pixels.iter().any(is_kept) && painting.pinned.contains(&slot);
                // The copy is shared, so each chain is charged for it only once.
                if painting.shows.iter().any(|shown| charged.contains(shown)) {
                    version.chain_bytes += bytes;
                    charged.insert(serial);
                } else if needs_it {
                    version.bytes += bytes;
                    charged.insert(serial);
                }
                if !needs_it {
                    continue;
                }
                if copy.is_none() && serial > self.rendered {
                    version.backlog_bytes += bytes;
                    self.backlog_bytes += bytes;
                }
                let texels = Arc::clone(copy.get_or_insert_with(|| entry.texels.as_slice().into()));
                painting.old_pixels.push(OldPixels { slot, revision, texels });
            }
        }
    }

    /// `None` for an image that is no target.
    pub(super) fn latest(&self, target: ImageId) -> Option<Serial> {
        self.targets.get(&target)?.latest
    }

    /// Keeps a version until a matching [`release`](Self::release).
    pub(super) fn hold(&mut self, serial: Serial) {
        self.versions.entry(serial).and_modify(|version| version.holders += 1);
    }

    pub(super) fn release(&mut self, atlas: &mut Atlas, serial: Serial) {
        self.dropped.push(serial);
        self.release_dropped(atlas);
    }

    /// Whether this is the version that its target was last rendered from.
    pub(super) fn is_showing(&self, target: ImageId, serial: Serial) -> bool {
        self.targets.get(&target).is_some_and(|state| state.rendered == serial)
    }

    /// Resizes each sharp target for the window's `scale`.
    pub fn follow_scale(&mut self, atlas: &mut Atlas, scale: f32) {
        let previous = self.scale.replace(scale);
        if previous != Some(scale) {
            atlas.has_oversized = false;
            for state in self.targets.values_mut().filter(|state| state.latest.is_some()) {
                if previous.is_none() {
                    state.resolution.forget_peak();
                }
                self.epoch += u64::from(state.resolution.follow(atlas, scale));
            }
        }
    }

    /// Whether so much is waiting that it should be rendered even if no frame is shown.
    pub fn has_backlog(&self) -> bool {
        self.backlog_bytes > MAX_BYTES
    }

    /// The first version after `serial`, with its target and that target's viewport.
    pub fn next_after(&self, serial: Serial) -> Option<(Serial, &Content, ImageId, Viewport)> {
        let (&next, version) =
            self.versions.range((Bound::Excluded(serial), Bound::Unbounded)).next()?;
        Some((
            next,
            &version.content,
            version.target,
            self.targets[&version.target].resolution.viewport,
        ))
    }

    /// Notes that a version has been rendered. Returns whether to read it back now.
    pub fn mark_rendered(&mut self, serial: Serial) -> bool {
        let Some(version) = self.versions.get_mut(&serial) else { return false };
        let Some(state) = self.targets.get_mut(&version.target) else { return false };
        state.rendered = serial;
        if serial > self.rendered {
            self.rendered = serial;
            self.backlog_bytes -= version.backlog_bytes;
        }
        let is_due = state.latest == Some(serial) && version.chain_bytes >= MAX_BYTES;
        if is_due {
            // The pixels take a few frames to arrive, and later paintings must not ask again.
            version.chain_bytes = 0;
        }
        is_due
    }

    /// The latest versions that keep freed images alive, once those add up to enough to matter.
    pub fn keeping_freed(&mut self, atlas: &Atlas) -> Vec<(Serial, ImageId)> {
        if atlas.pixels_kept < self.pixels_kept + MAX_PIXELS_KEPT {
            return Vec::new();
        }
        self.pixels_kept = atlas.pixels_kept;
        let (mut keeping, mut latest) = (HashSet::default(), Vec::new());
        for (&serial, version) in &self.versions {
            if let Content::Drawn(painting) = &version.content
                && (painting.pinned.iter().any(|&slot| atlas.slots()[slot].is_freed)
                    || painting.shows.iter().any(|shown| keeping.contains(shown)))
            {
                keeping.insert(serial);
                if self.targets[&version.target].latest == Some(serial) {
                    latest.push((serial, version.target));
                }
            }
        }
        latest
    }

    /// The versions now on the GPU that add to their target.
    pub fn rendered_additions(&self) -> Vec<(Serial, ImageId)> {
        let rendered = self.targets.iter().map(|(&target, state)| (state.rendered, target));
        let is_addition = |serial| self.versions.get(&serial).is_some_and(|it| it.is_addition);
        rendered.filter(|&(serial, _)| is_addition(serial)).collect()
    }

    /// Replaces a version's painting with its pixels, and lets go of all that it drew.
    pub fn save(&mut self, atlas: &mut Atlas, serial: Serial, snapshot: Snapshot) {
        if let Some(version) = self.versions.get_mut(&serial) {
            let content = mem::replace(&mut version.content, Content::Saved(snapshot));
            (version.bytes, version.chain_bytes) = (PAINTING_BYTES, 0);
            let target = version.target;
            self.recycle(atlas, target, content);
            self.release_dropped(atlas);
        }
    }

    fn shown_by(&self, serial: Serial) -> &[Serial] {
        match &self.versions[&serial].content {
            Content::Drawn(painting) => &painting.shows,
            Content::Saved(_) => &[],
        }
    }

    /// Pins the images that a painting draws, and holds the versions of the targets among them.
    /// Returns the cost of the dearest chain of those.
    fn hold_sources(&mut self, atlas: &mut Atlas, painting: &mut Painting) -> usize {
        let (mut previous, mut chain_bytes) = (Image::WHITE.id, 0);
        self.seen.clear();
        let normals = |id| Some(atlas.slots().live(id).filter(|_| atlas.has_normals)?.normals?.0);
        let is_lit = !painting.list.lightings.all.is_empty();
        let normal_maps =
            is_lit.then(|| painting.list.images().filter_map(normals)).into_iter().flatten();
        for id in painting.list.images().chain(normal_maps) {
            // Neighbouring sprites often share an image, so skip the lookups for those.
            if mem::replace(&mut previous, id) == id {
                continue;
            }
            let Some(whole) = atlas.slots().live(id).map(|slot| slot.whole) else { continue };
            if !whole.slots().contains(&id.slot()) && self.seen.insert(id) {
                // A quad or a uniform names only the first piece of a part, and reads them all.
                let has_next = |slot: &&Slot| slot.entry.as_ref().is_some_and(|it| it.has_next);
                let later = atlas.slots()[id.slot()..].iter().take_while(has_next).count();
                painting.pinned.extend(id.slot()..=id.slot() + later);
            }
            if !self.seen.insert(whole) {
                continue;
            }
            painting.pinned.extend(whole.slots());
            if let Some(serial) = self.targets.get(&whole).and_then(|state| state.latest)
                && let Some(version) = self.versions.get_mut(&serial)
            {
                version.holders += 1;
                painting.shows.push(serial);
                chain_bytes = chain_bytes.max(version.chain_bytes + version.bytes);
            }
        }
        painting.pinned.iter().for_each(|&slot| atlas.pin(slot));
        chain_bytes
    }

    /// Takes one holder from each version in `dropped`. It loops, as a chain can be very long.
    fn release_dropped(&mut self, atlas: &mut Atlas) {
        while let Some(serial) = self.dropped.pop() {
            let Some(version) = self.versions.get_mut(&serial) else { continue };
            version.holders -= 1;
            if version.holders == 0
                && let Some(Version { target, content, backlog_bytes, .. }) =
                    self.versions.remove(&serial)
            {
                self.backlog_bytes -= if serial > self.rendered { backlog_bytes } else { 0 };
                self.recycle(atlas, target, content);
                let Some(state) = self.targets.get_mut(&target) else { continue };
                state.versions -= 1;
                if state.versions == 0 {
                    self.targets.remove(&target);
                }
            }
        }
    }

    fn recycle(&mut self, atlas: &mut Atlas, target: ImageId, content: Content) {
        let Content::Drawn(mut painting) = content else { return };
        painting.pinned.drain(..).for_each(|slot| atlas.unpin(slot));
        self.dropped.append(&mut painting.shows);
        painting.list.clear();
        painting.old_pixels.clear();
        if let Some(state) = self.targets.get_mut(&target) {
            state.spare = Some(painting);
        }
    }
}
