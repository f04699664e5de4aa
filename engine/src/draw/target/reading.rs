//! The game's requests for the pixels of a target or of the screen. Each stands until it is met, so
//! a lost device or a hidden window only delays it. Requests for one picture share its copy.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::UVec2;

use super::history::{Serial, Snapshot, Targets};
use crate::image::atlas::{Atlas, AtlasError};
use crate::image::handle::ImageId;
use crate::image::{Image, PendingPixels, Pixels};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum RequestId {
    Target(Serial),
    /// The number of a frame that was rendered.
    Screen(u64),
}

#[derive(Default)]
pub(crate) struct Requests {
    targets: BTreeMap<Serial, (ImageId, Vec<Reader>)>,
    screens: BTreeMap<u64, Vec<Reader>>,
    next_frame: u64,
}

struct Reader {
    /// The corner and the size of the part that was asked for, unless all of it was.
    part: Option<(UVec2, UVec2)>,
    pixels: PendingPixels,
}

impl Requests {
    pub fn is_empty(&self) -> bool {
        self.targets.is_empty() && self.screens.is_empty()
    }

    pub fn wants_a_target(&self) -> bool {
        !self.targets.is_empty()
    }

    /// Call it as a frame is rendered. Later requests are for a later frame.
    pub fn for_this_frame(&mut self) -> impl Iterator<Item = RequestId> {
        self.next_frame += 1;
        self.screens.keys().map(|&frame| RequestId::Screen(frame))
    }

    pub fn read_screen(&mut self) -> PendingPixels {
        add_reader(self.screens.entry(self.next_frame).or_default(), None)
    }
}

fn add_reader(readers: &mut Vec<Reader>, part: Option<(UVec2, UVec2)>) -> PendingPixels {
    let pixels = PendingPixels::new(None);
    readers.push(Reader { part, pixels: pixels.clone() });
    pixels
}

impl Targets {
    /// Any image but a target is in main memory, and is delivered at once.
    pub fn read_image(
        &mut self,
        atlas: &mut Atlas,
        image: Image,
    ) -> Result<PendingPixels, AtlasError> {
        let (whole, corner) = atlas.owner(image)?;
        let Some(serial) = self.latest(whole) else {
            return Ok(PendingPixels::new(Some(atlas.pixels(image)?)));
        };
        if !self.requests.targets.contains_key(&serial) {
            self.hold(serial);
            whole.slots().for_each(|slot| atlas.pin(slot));
        }
        let (_, readers) = self.requests.targets.entry(serial).or_insert((whole, Vec::new()));
        Ok(add_reader(readers, (image.id != whole).then(|| (corner, image.size().as_uvec2()))))
    }

    /// Of these versions, which have been rendered, those that are wanted and are still on the GPU.
    pub fn due_requests(
        &self,
        painted: RangeInclusive<Serial>,
    ) -> impl Iterator<Item = (RequestId, ImageId)> {
        let wanted = self.requests.targets.range(painted);
        let due = wanted.filter(|&(&serial, &(target, _))| self.is_showing(target, serial));
        due.map(|(&serial, &(target, _))| (RequestId::Target(serial), target))
    }

    pub fn deliver(
        &mut self,
        atlas: &mut Atlas,
        id: RequestId,
        Snapshot { size, texels }: Snapshot,
    ) {
        let readers = match id {
            RequestId::Screen(frame) => self.requests.screens.remove(&frame).unwrap_or_default(),
            RequestId::Target(serial) => {
                let Some((target, readers)) = self.requests.targets.remove(&serial) else { return };
                self.release(atlas, serial);
                target.slots().for_each(|slot| atlas.unpin(slot));
                readers
            }
        };
        // Additive drawing leaves colour with no alpha, which straight alpha cannot hold.
        let covered = texels.into_iter().map(|[r, g, b, a]| [r, g, b, a.max(r).max(g).max(b)]);
        let whole = Arc::new(Pixels::from_premultiplied(size, covered));
        for Reader { part, pixels } in readers {
            pixels.deliver(match part {
                Some((corner, size)) => Arc::new(whole.cropped(corner.x, corner.y, size.x, size.y)),
                None => Arc::clone(&whole),
            });
        }
    }
}
